use super::rays::{INNER, STEPS, bit, rays};
use super::{Isa, Lanes, Simd, simd::x86::U64x4};
use core::{arch::x86_64::*, mem::transmute};

/// AVX2 with BMI1, BMI2, LZCNT and POPCNT: Haswell, Zen and later. A lane holds an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Avx2(());

impl Isa for Avx2 {
    super::x86_isa!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
}

impl Avx2 {
    /// The squares just past each run of `other` that starts at one of `mover`: a Kogge-Stone fill.
    #[inline(always)]
    fn ends(self, U64x4(own): U64x4, U64x4(other): U64x4) -> U64x4 {
        // SAFETY: the token proves AVX2.
        unsafe {
            let step = vector(STEPS);
            let leap = _mm256_add_epi64(step, step);
            let inner = _mm256_and_si256(other, vector(INNER));
            let up_pairs = _mm256_and_si256(inner, _mm256_sllv_epi64(inner, step));
            let down_pairs = _mm256_srlv_epi64(up_pairs, step);
            let mut up = _mm256_and_si256(inner, _mm256_sllv_epi64(own, step));
            let mut down = _mm256_and_si256(inner, _mm256_srlv_epi64(own, step));
            for (ups, downs, by) in
                [(inner, inner, step), (up_pairs, down_pairs, leap), (up_pairs, down_pairs, leap)]
            {
                up = _mm256_or_si256(up, _mm256_and_si256(ups, _mm256_sllv_epi64(up, by)));
                down = _mm256_or_si256(down, _mm256_and_si256(downs, _mm256_srlv_epi64(down, by)));
            }
            U64x4(_mm256_or_si256(_mm256_sllv_epi64(up, step), _mm256_srlv_epi64(down, step)))
        }
    }

    #[inline(always)]
    fn flips_by_axis(self, mover: u64, other: u64, square: u32) -> U64x4 {
        let rays = rays(square);
        // SAFETY: the token proves AVX2.
        unsafe {
            let own = _mm256_set1_epi64x(mover as i64);
            let theirs = _mm256_set1_epi64x(other as i64);

            // Toward the high bits, subtracting 1 finds the first square that is not the other's.
            let ray = vector(rays.up);
            let stops = _mm256_andnot_si256(theirs, ray);
            let borrowed = _mm256_add_epi64(stops, _mm256_set1_epi64x(-1));
            let reach = _mm256_and_si256(_mm256_xor_si256(stops, borrowed), ray);
            let run = _mm256_andnot_si256(own, reach);
            let up = _mm256_andnot_si256(_mm256_cmpeq_epi64(run, reach), run);

            // Toward the low bits, discs flip if the mover's highest is above every empty square.
            let ray = vector(rays.down);
            let mut behind = _mm256_and_si256(own, ray);
            let gaps = _mm256_xor_si256(_mm256_andnot_si256(theirs, ray), behind);
            let closes = _mm256_cmpgt_epi64(behind, gaps);
            let mut by = vector(STEPS);
            for _ in 0..3 {
                behind = _mm256_or_si256(behind, _mm256_srlv_epi64(behind, by));
                by = _mm256_add_epi64(by, by);
            }
            let down = _mm256_andnot_si256(behind, _mm256_and_si256(ray, closes));
            U64x4(_mm256_or_si256(up, down))
        }
    }

    /// The `ends` that are empty after a move, which leaves the mover with `discs`.
    #[inline(always)]
    fn replies(self, ends: U64x4, discs: U64x4, _unflipped: u64, other: u64) -> u64 {
        self.union(ends.and_not(discs | self.splat(other)))
    }

    /// The [`union`](Avx2::union), in every lane.
    #[inline(always)]
    fn spread(self, U64x4(lanes): U64x4) -> U64x4 {
        const SWAP_HALVES: i32 = 0b01_00_11_10;
        // SAFETY: the token proves AVX2.
        unsafe {
            let two = _mm256_or_si256(lanes, _mm256_permute4x64_epi64::<SWAP_HALVES>(lanes));
            U64x4(_mm256_or_si256(two, _mm256_shuffle_epi32::<SWAP_HALVES>(two)))
        }
    }

    /// The bits that are set in any lane.
    #[inline(always)]
    pub(super) fn union(self, U64x4(lanes): U64x4) -> u64 {
        // SAFETY: the token proves AVX2.
        unsafe {
            let two =
                _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
            _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
        }
    }
}

#[inline(always)]
pub(super) fn vector(lanes: [u64; 4]) -> __m256i {
    // SAFETY: both types are 32 bytes, and every bit pattern is valid in each.
    unsafe { transmute(lanes) }
}

impl From<super::Avx512> for Avx2 {
    /// The AVX-512 token's features include all of these.
    #[inline(always)]
    fn from(_: super::Avx512) -> Avx2 {
        Avx2(())
    }
}

impl U64x4 {
    #[inline(always)]
    fn first(self) -> u64 {
        // SAFETY: the vector proves AVX2.
        unsafe { _mm256_extract_epi64::<0>(self.0) as u64 }
    }
}
