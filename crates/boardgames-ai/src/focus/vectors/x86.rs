//! 256-bit vectors. The AVX-512 kernel uses them too, for its bit counts and three-way logic.

#![allow(unsafe_code)]

use super::{Half, MAX_SEATS, Vectors, Words};
use boardgames_core::internals::{Avx2, Avx512};
use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, Not, Sub};

/// Only a kernel's token makes one: [`Avx512`] if `AVX512` is set, and otherwise [`Avx2`].
#[derive(Clone, Copy)]
pub(in crate::focus) struct Quad<const AVX512: bool>(__m256i);

/// Only a kernel's token makes one.
#[derive(Clone, Copy)]
pub(in crate::focus) struct Units(__m256i);

macro_rules! operator {
    ($name:ident, $method:ident, $intrinsic:ident) => {
        impl<const AVX512: bool> $name for Quad<AVX512> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a `Quad` shows that the CPU has AVX2.
                Quad(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    };
}
operator!(Add, add, _mm256_add_epi64);
operator!(BitAnd, bitand, _mm256_and_si256);
operator!(BitOr, bitor, _mm256_or_si256);

impl<const AVX512: bool> Not for Quad<AVX512> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        // SAFETY: a `Quad` shows that the CPU has AVX2.
        Quad(unsafe { _mm256_xor_si256(self.0, _mm256_set1_epi64x(-1)) })
    }
}

impl Add for Units {
    type Output = Units;

    #[inline(always)]
    fn add(self, other: Units) -> Units {
        // SAFETY: `Units` show that the CPU has AVX2.
        Units(unsafe { _mm256_add_epi16(self.0, other.0) })
    }
}

impl Sub for Units {
    type Output = Units;

    #[inline(always)]
    fn sub(self, other: Units) -> Units {
        // SAFETY: `Units` show that the CPU has AVX2.
        Units(unsafe { _mm256_sub_epi16(self.0, other.0) })
    }
}

impl<const AVX512: bool> Quad<AVX512> {
    #[inline(always)]
    fn count_ones(self) -> __m256i {
        if AVX512 {
            // SAFETY: the AVX-512 token shows that the CPU has VPOPCNTDQ and VL.
            return unsafe { _mm256_popcnt_epi64(self.0) };
        }
        // SAFETY: a `Quad` shows that the CPU has AVX2.
        unsafe {
            let by_nibble = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let (table, nibble) = (_mm256_broadcastsi128_si256(by_nibble), _mm256_set1_epi8(15));
            let low = _mm256_shuffle_epi8(table, _mm256_and_si256(self.0, nibble));
            let high = _mm256_and_si256(_mm256_srli_epi64::<4>(self.0), nibble);
            let by_byte = _mm256_add_epi8(low, _mm256_shuffle_epi8(table, high));
            _mm256_sad_epu8(by_byte, _mm256_setzero_si256())
        }
    }
}

impl<const AVX512: bool, const N: usize> Words<N> for Quad<AVX512> {
    #[inline(always)]
    fn shift_up(self, bits: usize) -> Self {
        // SAFETY: a `Quad` shows that the CPU has AVX2.
        Quad(unsafe { _mm256_sll_epi64(self.0, _mm_cvtsi64_si128(bits as i64)) })
    }

    #[inline(always)]
    fn shift_down(self, bits: usize) -> Self {
        // SAFETY: a `Quad` shows that the CPU has AVX2.
        Quad(unsafe { _mm256_srl_epi64(self.0, _mm_cvtsi64_si128(bits as i64)) })
    }

    #[inline(always)]
    fn count(self, most: u32) -> Self {
        // SAFETY: a `Quad` shows that the CPU has AVX2.
        Quad(unsafe { _mm256_min_epu32(self.count_ones(), _mm256_set1_epi64x(most.into())) })
    }

    #[inline(always)]
    fn rotate(self, step: usize) -> Self {
        let halves = |seat: usize| ((seat + step) % N) as i64 * 0x2_0000_0002 + 0x1_0000_0000;
        // SAFETY: a `Quad` shows that the CPU has AVX2.
        Quad(unsafe {
            let order = _mm256_setr_epi64x(halves(0), halves(1), halves(2), halves(3));
            _mm256_permutevar8x32_epi32(self.0, order)
        })
    }

    #[inline(always)]
    fn to_array(self) -> [u64; MAX_SEATS] {
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe { transmute::<__m256i, [u64; MAX_SEATS]>(self.0) }
    }
}

macro_rules! vectors {
    ($token:ident, $avx512:literal) => {
        impl Vectors for $token {
            type Words<const N: usize> = Quad<$avx512>;
            type Units = Units;

            #[inline(always)]
            fn words<const N: usize>(self, words: [u64; MAX_SEATS]) -> Quad<$avx512> {
                // SAFETY: both types are 32 bytes of plain integers.
                Quad(unsafe { transmute::<[u64; MAX_SEATS], __m256i>(words) })
            }

            #[inline(always)]
            fn load(self, half: &Half) -> Units {
                // SAFETY: both types are 32 bytes of plain integers.
                Units(unsafe { transmute::<Half, __m256i>(*half) })
            }

            #[inline(always)]
            fn store(self, units: Units) -> Half {
                // SAFETY: both types are 32 bytes of plain integers.
                unsafe { transmute::<__m256i, Half>(units.0) }
            }

            #[inline(always)]
            fn dot(self, units: Units, floors: &Half, weights: &Half) -> i32 {
                // SAFETY: the token shows that the CPU has AVX2.
                unsafe {
                    let layer = _mm256_max_epi16(units.0, self.load(floors).0);
                    let eight = _mm256_madd_epi16(layer, self.load(weights).0);
                    let high = _mm256_extracti128_si256::<1>(eight);
                    let four = _mm_add_epi32(_mm256_castsi256_si128(eight), high);
                    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
                    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
                }
            }
        }
    };
}
vectors!(Avx2, false);
vectors!(Avx512, true);
