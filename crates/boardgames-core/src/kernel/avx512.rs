use super::rays::{INNER, STEPS, bit, rays};
use super::simd::x86::{A, B, C, U64x4, U64x8};
use super::{Avx2, Isa, Lanes, Simd, avx2::vector};
use core::arch::x86_64::*;

/// AVX-512 as Ice Lake, Zen 4 and later have it, with GFNI. A lane holds a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Avx512(());

impl Isa for Avx512 {
    super::x86_isa! {
        "avx2", "bmi1", "bmi2", "lzcnt", "popcnt", "gfni", "avx512f", "avx512vl", "avx512bw",
        "avx512dq", "avx512cd", "avx512vbmi", "avx512vbmi2", "avx512vpopcntdq", "avx512bitalg"
    }

    #[inline(always)]
    fn avx512(self) -> Option<Avx512> {
        Some(self)
    }
}

impl Avx512 {
    /// The squares just past each run of `other` that starts at one of `mover`: a Kogge-Stone fill.
    #[inline(always)]
    fn ends(self, mover: U64x8, other: U64x8) -> U64x8 {
        // A rotation by 64 - n steps backward, so one instruction serves all eight directions.
        let step = self.load([STEPS, backward(STEPS)].as_flattened());
        let leap = step.shl(1);
        let inner = other & self.load([INNER, INNER].as_flattened());
        let pairs = inner & inner.rotate(step);
        let mut run = inner & mover.rotate(step);
        for (through, by) in [(inner, step), (pairs, leap), (pairs, leap)] {
            run = run.or_both(through, run.rotate(by));
        }
        run.rotate(step)
    }

    #[inline(always)]
    fn flips_by_axis(self, mover: u64, other: u64, square: u32) -> U64x4 {
        let rays = rays(square);
        // SAFETY: the token proves AVX-512 with VL and CD.
        unsafe {
            let own = _mm256_set1_epi64x(mover as i64);
            let theirs = _mm256_set1_epi64x(other as i64);
            let ones = _mm256_set1_epi64x(-1);

            // Toward the low bits, the leading zeros find the first square that is not the other's.
            let ray = vector(rays.down);
            let stops = _mm256_andnot_si256(theirs, ray);
            let beyond = _mm256_srlv_epi64(ones, _mm256_lzcnt_epi64(stops));
            let closes =
                _mm256_cmpgt_epi64(_mm256_and_si256(own, stops), _mm256_andnot_si256(own, stops));
            let down = _mm256_ternarylogic_epi64::<{ !A & B & C }>(beyond, ray, closes);

            // Toward the high bits, subtracting 1 finds it.
            let ray = vector(rays.up);
            let stops = _mm256_andnot_si256(theirs, ray);
            let borrowed = _mm256_add_epi64(stops, ones);
            let reach = _mm256_ternarylogic_epi64::<{ (A ^ B) & C }>(stops, borrowed, ray);
            let run = _mm256_andnot_si256(own, reach);
            let open = _mm256_cmpeq_epi64(run, reach);
            U64x4(_mm256_ternarylogic_epi64::<{ A | !B & C }>(down, open, run))
        }
    }

    /// The `ends` that are empty after a move, which leaves the mover with `unflipped` and some
    /// of `other`.
    #[inline(always)]
    fn replies(self, ends: U64x8, _discs: U64x8, unflipped: u64, other: u64) -> u64 {
        // Masked in a vector, the mover's discs would have no scalar use. The compiler then loads
        // them and the next word as one, which stalls just after their store.
        self.union(ends) & !(unflipped | other)
    }

    /// The bits that are set in any of four lanes, in every lane. It compiles to no scalar move.
    #[inline(always)]
    fn spread(self, lanes: U64x4) -> U64x8 {
        self.splat(Avx2::from(self).union(lanes))
    }

    /// The bits that are set in any lane.
    #[inline(always)]
    fn union(self, lanes: U64x8) -> u64 {
        // SAFETY: the token proves AVX-512.
        unsafe { _mm512_reduce_or_epi64(lanes.0) as u64 }
    }
}

#[inline(always)]
const fn backward([a, b, c, d]: [u64; 4]) -> [u64; 4] {
    [64 - a, 64 - b, 64 - c, 64 - d]
}

impl U64x8 {
    #[inline(always)]
    fn first(self) -> u64 {
        // SAFETY: the vector proves AVX-512.
        unsafe { _mm_cvtsi128_si64(_mm512_castsi512_si128(self.0)) as u64 }
    }

    #[inline(always)]
    fn rotate(self, bits: Self) -> Self {
        // SAFETY: the vector proves AVX-512.
        Self(unsafe { _mm512_rolv_epi64(self.0, bits.0) })
    }
}
