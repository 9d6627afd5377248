//! The vectors of AVX2 and AVX-512.

use super::sse2::Xmm;
use super::{Lanes, Quad, Simd, Vector, intrinsics, operators};
use crate::kernel::{Avx2, Avx512};
use core::arch::x86_64::*;

/// The truth tables of a ternary operation's three inputs.
pub(in crate::kernel) const A: i32 = 0xf0;
pub(in crate::kernel) const B: i32 = 0xcc;
pub(in crate::kernel) const C: i32 = 0xaa;

// SAFETY: the token proves the features of these vectors.
unsafe impl Simd for Avx2 {
    type Lanes = U64x4;
    type Quad<const N: usize> = Words<N, false>;
    type Vector = Ymm;

    intrinsics! {
        fn splat(self, word: u64) -> U64x4 { U64x4(_mm256_set1_epi64x(word as i64)) }
        fn load(self, words: &[u64]) -> U64x4 { U64x4(_mm256_loadu_si256(words[..4].as_ptr().cast())) }
        fn nth_bit(self, mask: u64, rank: u32) -> u64 { _pdep_u64(1u64.wrapping_shl(rank), mask) }
    }

    #[inline(always)]
    fn quad<const N: usize>(self, words: [u64; 4]) -> Words<N, false> {
        Words(self.load(&words))
    }
}

// SAFETY: the token proves the features of these vectors.
unsafe impl Simd for Avx512 {
    type Lanes = U64x8;
    type Quad<const N: usize> = Words<N, true>;
    type Vector = Ymm;

    intrinsics! {
        fn splat(self, word: u64) -> U64x8 { U64x8(_mm512_set1_epi64(word as i64)) }
        fn load(self, words: &[u64]) -> U64x8 { U64x8(_mm512_loadu_si512(words[..8].as_ptr().cast())) }
        fn nth_bit(self, mask: u64, rank: u32) -> u64 { Avx2::from(self).nth_bit(mask, rank) }
    }

    #[inline(always)]
    fn quad<const N: usize>(self, words: [u64; 4]) -> Words<N, true> {
        Words(Avx2::from(self).load(&words))
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Ymm(__m256i);

// SAFETY: it holds nothing but integers.
unsafe impl Vector for Ymm {
    intrinsics! {
        fn saturating_add_i8(self, other: Self) -> Self { Ymm(_mm256_adds_epi8(self.0, other.0)) }
        fn max_i8(self, other: Self) -> Self { Ymm(_mm256_max_epi8(self.0, other.0)) }
        fn add_i16(self, other: Self) -> Self { Ymm(_mm256_add_epi16(self.0, other.0)) }
        fn max_i16(self, other: Self) -> Self { Ymm(_mm256_max_epi16(self.0, other.0)) }
        fn dot_i16(self, other: Self) -> Self { Ymm(_mm256_madd_epi16(self.0, other.0)) }
        fn add_i32(self, other: Self) -> Self { Ymm(_mm256_add_epi32(self.0, other.0)) }

        fn shr_i32(self, bits: u32) -> Self {
            Ymm(_mm256_sra_epi32(self.0, _mm_cvtsi32_si128(bits as i32)))
        }

        fn widen_i8(self) -> [Self; 2] {
            let (low, high) = (_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            [Ymm(_mm256_cvtepi8_epi16(low)), Ymm(_mm256_cvtepi8_epi16(high))]
        }

        fn narrow_i32(self, other: Self) -> Self {
            // Packing works within each 128 bits, and leaves the quarters out of order.
            Ymm(_mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(self.0, other.0)))
        }

        fn sum_i32(self) -> i32 {
            let (low, high) = (_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            Xmm(low).add_i32(Xmm(high)).sum_i32()
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct U64x4(pub(in crate::kernel) __m256i);

operators!(U64x4:
    BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256,
    Add add _mm256_add_epi64
);

impl Lanes for U64x4 {
    const WIDTH: usize = 4;

    intrinsics! {
        fn store(self, words: &mut [u64]) { _mm256_storeu_si256(words[..4].as_mut_ptr().cast(), self.0) }
        fn and_not(self, mask: Self) -> Self { Self(_mm256_andnot_si256(mask.0, self.0)) }
        fn shl(self, bits: u32) -> Self { Self(_mm256_sllv_epi64(self.0, _mm256_set1_epi64x(bits.into()))) }
        fn shr(self, bits: u32) -> Self { Self(_mm256_srlv_epi64(self.0, _mm256_set1_epi64x(bits.into()))) }

        fn interleave(self, other: Self) -> (Self, Self) {
            (Self(_mm256_unpacklo_epi64(self.0, other.0)), Self(_mm256_unpackhi_epi64(self.0, other.0)))
        }
    }
}

/// The first `N` words of a register. Only the AVX-512 token makes one with `AVX512` set.
#[derive(Clone, Copy, Debug)]
pub struct Words<const N: usize, const AVX512: bool>(U64x4);

macro_rules! word_operators {
    ($($operator:ident $method:ident),+) => {$(
        impl<const N: usize, const AVX512: bool> core::ops::$operator for Words<N, AVX512> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Words(self.0.$method(other.0))
            }
        }
    )+};
}
word_operators!(Add add, BitAnd bitand, BitOr bitor);

impl<const N: usize, const AVX512: bool> core::ops::Not for Words<N, AVX512> {
    type Output = Self;

    intrinsics! {
        fn not(self) -> Self { Words(self.0 ^ U64x4(_mm256_set1_epi64x(-1))) }
    }
}

impl<const N: usize, const AVX512: bool> Quad for Words<N, AVX512> {
    intrinsics! {
        fn shl(self, bits: u32) -> Self { Words(self.0.shl(bits)) }
        fn shr(self, bits: u32) -> Self { Words(self.0.shr(bits)) }
        fn to_array(self) -> [u64; 4] { core::mem::transmute::<__m256i, [u64; 4]>(self.0.0) }

        fn count(self, most: u32) -> Self {
            let words = self.0.0;
            let counts = if AVX512 {
                _mm256_popcnt_epi64(words)
            } else {
                let by_nibble = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
                let (table, nibble) = (_mm256_broadcastsi128_si256(by_nibble), _mm256_set1_epi8(15));
                let low = _mm256_shuffle_epi8(table, _mm256_and_si256(words, nibble));
                let high = _mm256_and_si256(_mm256_srli_epi64::<4>(words), nibble);
                let by_byte = _mm256_add_epi8(low, _mm256_shuffle_epi8(table, high));
                _mm256_sad_epu8(by_byte, _mm256_setzero_si256())
            };
            Words(U64x4(_mm256_min_epu32(counts, _mm256_set1_epi64x(most.into()))))
        }

        fn rotate(self, step: usize) -> Self {
            let halves = |place: usize| ((place + step) % N) as i64 * 0x2_0000_0002 + 0x1_0000_0000;
            let order = _mm256_setr_epi64x(halves(0), halves(1), halves(2), halves(3));
            Words(U64x4(_mm256_permutevar8x32_epi32(self.0.0, order)))
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct U64x8(pub(in crate::kernel) __m512i);

operators!(U64x8:
    BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512
);

impl Lanes for U64x8 {
    const WIDTH: usize = 8;

    intrinsics! {
        fn store(self, words: &mut [u64]) { _mm512_storeu_si512(words[..8].as_mut_ptr().cast(), self.0) }
        fn and_not(self, mask: Self) -> Self { Self(_mm512_andnot_si512(mask.0, self.0)) }
        fn shl(self, bits: u32) -> Self { Self(_mm512_sllv_epi64(self.0, _mm512_set1_epi64(bits.into()))) }
        fn shr(self, bits: u32) -> Self { Self(_mm512_srlv_epi64(self.0, _mm512_set1_epi64(bits.into()))) }

        fn interleave(self, other: Self) -> (Self, Self) {
            (Self(_mm512_unpacklo_epi64(self.0, other.0)), Self(_mm512_unpackhi_epi64(self.0, other.0)))
        }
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
    fn delta_swap(self, other: Self, mask: Self, bits: u32) -> (Self, Self) {
        const B_WHERE_C: i32 = B & C | A & !C;
        (
            other.shl(bits).ternary::<B_WHERE_C>(self, mask),
            other.ternary::<B_WHERE_C>(self.shr(bits), mask),
        )
    }
}

impl U64x8 {
    #[inline(always)]
    fn ternary<const TABLE: i32>(self, b: Self, c: Self) -> Self {
        // SAFETY: the vector proves AVX-512.
        Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(self.0, b.0, c.0) })
    }
}
