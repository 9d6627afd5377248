use super::{
    Avx2, Isa, Lanes, Wide,
    avx2::vector,
    rays::{INNER, STEPS, rays},
};
use core::arch::x86_64::*;

/// AVX-512 as Ice Lake, Zen 4 and later have it, with GFNI. A lane holds a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Avx512(());

super::x86_features!(Avx512:
    "avx2", "bmi1", "bmi2", "lzcnt", "popcnt", "gfni", "avx512f", "avx512vl", "avx512bw",
    "avx512dq", "avx512cd", "avx512vbmi", "avx512vbmi2", "avx512vpopcntdq", "avx512bitalg"
);

/// The truth tables of a ternary operation's three inputs.
const A: i32 = 0xf0;
const B: i32 = 0xcc;
const C: i32 = 0xaa;

impl Isa for Avx512 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: the token exists, so `detect` found the features.
        unsafe { Avx512::enter(work) }
    }

    #[inline(always)]
    fn layers<const ROWS: usize>(self, layers: &super::Layers<ROWS>) -> [i32; 8] {
        super::network::x86::avx512(self, layers)
    }

    #[inline(always)]
    fn last_four(self, mover: u64, other: u64, squares: [u32; 4], bar: i32) -> (bool, u32) {
        self.last_four_in_lanes(mover, other, squares, bar)
    }

    #[inline(always)]
    fn moves(self, mover: u64, other: u64) -> u64 {
        self.ends(self.splat(mover), self.splat(other)) & !(mover | other)
    }

    #[inline(always)]
    fn flips(self, mover: u64, other: u64, square: u32) -> u64 {
        self.turned(mover, other, square).first()
    }

    #[inline(always)]
    fn flips_and_replies(self, mover: u64, other: u64, square: u32) -> (u64, u64) {
        // The flips stay in a vector, since the way to a plain register and back is slow.
        let flips = self.turned(mover, other, square);
        let grown = mover | 1u64.unbounded_shl(square);
        let ends = self.ends(self.splat(other) ^ flips, self.splat(grown) | flips);
        (flips.first(), ends & !(grown | other))
    }
}

impl Avx512 {
    /// The squares just past each run of `other` that starts at one of `mover`.
    #[inline(always)]
    fn ends(self, mover: Words8, other: Words8) -> u64 {
        // A rotation by 64 - n steps backward, so one instruction serves all eight ways.
        let step = self.load([STEPS, backward(STEPS)].as_flattened());
        let leap = step.up(1);
        let inner = other & self.load([INNER, INNER].as_flattened());
        let pairs = inner & inner.rotate(step);
        let mut run = inner & mover.rotate(step);
        for (through, by) in [(inner, step), (pairs, leap), (pairs, leap)] {
            run = run.or_both(through, run.rotate(by));
        }
        // SAFETY: the token proves AVX-512.
        unsafe { _mm512_reduce_or_epi64(run.rotate(step).0) as u64 }
    }

    /// The flips, in every lane.
    #[inline(always)]
    fn turned(self, mover: u64, other: u64, square: u32) -> Words8 {
        let rays = rays(square);
        // SAFETY: the token proves AVX-512 with VL and CD.
        unsafe {
            let own = _mm256_set1_epi64x(mover as i64);
            let theirs = _mm256_set1_epi64x(other as i64);
            let ones = _mm256_set1_epi64x(-1);

            // Downward, the leading zeros find the first square that is not the other's.
            let ray = vector(rays.down);
            let stops = _mm256_andnot_si256(theirs, ray);
            let beyond = _mm256_srlv_epi64(ones, _mm256_lzcnt_epi64(stops));
            let closes =
                _mm256_cmpgt_epi64(_mm256_and_si256(own, stops), _mm256_andnot_si256(own, stops));
            let down = _mm256_ternarylogic_epi64::<{ !A & B & C }>(beyond, ray, closes);

            // Upward, a borrow runs to it.
            let ray = vector(rays.up);
            let stops = _mm256_andnot_si256(theirs, ray);
            let borrowed = _mm256_add_epi64(stops, ones);
            let reach = _mm256_ternarylogic_epi64::<{ (A ^ B) & C }>(stops, borrowed, ray);
            let run = _mm256_andnot_si256(own, reach);
            let open = _mm256_cmpeq_epi64(run, reach);
            let lines = _mm256_ternarylogic_epi64::<{ A | !B & C }>(down, open, run);
            Words8(_mm512_broadcastq_epi64(Avx2::from(self).union(lines)))
        }
    }
}

#[inline(always)]
const fn backward([a, b, c, d]: [u64; 4]) -> [u64; 4] {
    [64 - a, 64 - b, 64 - c, 64 - d]
}

/// Eight words.
#[derive(Clone, Copy)]
pub struct Words8(__m512i);

super::lanes::bit_operators!(Words8: _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Wide for Avx512 {
    type Lanes = Words8;

    #[inline(always)]
    fn splat(self, word: u64) -> Words8 {
        // SAFETY: the token proves AVX-512.
        Words8(unsafe { _mm512_set1_epi64(word as i64) })
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Words8 {
        // SAFETY: the token proves AVX-512, and the slice is as long as the vector.
        Words8(unsafe { _mm512_loadu_si512(words[..Words8::WIDTH].as_ptr().cast()) })
    }

    #[inline(always)]
    fn nth_bit(self, mask: u64, rank: u32) -> u64 {
        // SAFETY: the token proves BMI2.
        unsafe { _pdep_u64(1u64.wrapping_shl(rank), mask) }
    }
}

impl Lanes for Words8 {
    const WIDTH: usize = 8;

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: the vector proves AVX-512, and the slice is as long as it is.
        unsafe { _mm512_storeu_si512(words[..Self::WIDTH].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn without(self, mask: Self) -> Self {
        // SAFETY: the vector proves AVX-512.
        Self(unsafe { _mm512_andnot_si512(mask.0, self.0) })
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> (Self, Self) {
        // SAFETY: the vector proves AVX-512.
        unsafe {
            (
                Self(_mm512_unpacklo_epi64(self.0, other.0)),
                Self(_mm512_unpackhi_epi64(self.0, other.0)),
            )
        }
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        // SAFETY: the vector proves AVX-512.
        Self(unsafe { _mm512_sllv_epi64(self.0, _mm512_set1_epi64(bits.into())) })
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        // SAFETY: the vector proves AVX-512.
        Self(unsafe { _mm512_srlv_epi64(self.0, _mm512_set1_epi64(bits.into())) })
    }

    #[inline(always)]
    fn or_both(self, b: Self, c: Self) -> Self {
        self.ternary::<{ A | B & C }>(b, c)
    }

    #[inline(always)]
    fn and_either(self, b: Self, c: Self) -> Self {
        self.ternary::<{ A & (B | C) }>(b, c)
    }

    #[inline(always)]
    fn full_add(self, b: Self, c: Self) -> (Self, Self) {
        // The carry is taken from the sum, so that neither instruction needs a copy.
        let sum = self.ternary::<{ A ^ B ^ C }>(b, c);
        (sum, b.ternary::<{ A & B | (A ^ B) & !C }>(c, sum))
    }

    #[inline(always)]
    fn exchange(self, other: Self, mask: Self, bits: u32) -> (Self, Self) {
        const B_WHERE_C: i32 = B & C | A & !C;
        (
            other.up(bits).ternary::<B_WHERE_C>(self, mask),
            other.ternary::<B_WHERE_C>(self.down(bits), mask),
        )
    }
}

impl Words8 {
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

    #[inline(always)]
    fn ternary<const TABLE: i32>(self, b: Self, c: Self) -> Self {
        // SAFETY: the vector proves AVX-512.
        Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(self.0, b.0, c.0) })
    }
}
