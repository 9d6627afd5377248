use super::{
    Avx2, Isa, Lanes, Wide,
    avx2::vector,
    rays::{INNER, STEPS, rays},
};
use core::{arch::x86_64::*, mem::transmute};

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
    fn moves(self, mover: u64, other: u64) -> u64 {
        // SAFETY: the token proves AVX-512, and any 64 bytes are a valid vector.
        unsafe {
            // A rotation by 64 - n steps backward, so one instruction serves all eight ways.
            let step: __m512i = transmute([STEPS, const { backward(STEPS) }]);
            let leap = _mm512_add_epi64(step, step);
            let edges: __m512i = transmute([INNER, INNER]);
            let inner = _mm512_and_si512(_mm512_set1_epi64(other as i64), edges);
            let pairs = _mm512_and_si512(inner, _mm512_rolv_epi64(inner, step));
            let own = _mm512_set1_epi64(mover as i64);
            let mut run = _mm512_and_si512(inner, _mm512_rolv_epi64(own, step));
            for (through, by) in [(inner, step), (pairs, leap), (pairs, leap)] {
                let next = _mm512_rolv_epi64(run, by);
                run = _mm512_ternarylogic_epi64::<{ A | B & C }>(run, through, next);
            }
            _mm512_reduce_or_epi64(_mm512_rolv_epi64(run, step)) as u64 & !(mover | other)
        }
    }

    #[inline(always)]
    fn flips(self, mover: u64, other: u64, square: u32) -> u64 {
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
            Avx2::from(self).union(_mm256_ternarylogic_epi64::<{ A | !B & C }>(down, open, run))
        }
    }
}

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
    fn ternary<const TABLE: i32>(self, b: Self, c: Self) -> Self {
        // SAFETY: the vector proves AVX-512.
        Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(self.0, b.0, c.0) })
    }
}
