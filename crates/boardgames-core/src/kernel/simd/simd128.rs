//! The vectors of WebAssembly's simd128.

use super::{Lanes, Simd, Vector, intrinsics, operators, pair::Pair, plain::Array};
use crate::kernel::Simd128;
use core::arch::wasm32::*;

// SAFETY: the token proves the features of these vectors.
unsafe impl Simd for Simd128 {
    type Lanes = V128;
    type Quad<const N: usize> = Array<N>;
    type Vector = Pair<V128>;

    intrinsics! {
        fn splat(self, word: u64) -> V128 { V128(u64x2_splat(word)) }
        fn load(self, words: &[u64]) -> V128 { V128(v128_load(words[..2].as_ptr().cast())) }
    }

    #[inline(always)]
    fn quad<const N: usize>(self, words: [u64; 4]) -> Array<N> {
        Array::new(words)
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct V128(v128);

operators!(V128: BitAnd bitand v128_and, BitOr bitor v128_or, BitXor bitxor v128_xor);

// SAFETY: it holds nothing but integers.
unsafe impl Vector for V128 {
    intrinsics! {
        fn saturating_add_i8(self, other: Self) -> Self { Self(i8x16_add_sat(self.0, other.0)) }
        fn max_i8(self, other: Self) -> Self { Self(i8x16_max(self.0, other.0)) }
        fn add_i16(self, other: Self) -> Self { Self(i16x8_add(self.0, other.0)) }
        fn max_i16(self, other: Self) -> Self { Self(i16x8_max(self.0, other.0)) }
        fn dot_i16(self, other: Self) -> Self { Self(i32x4_dot_i16x8(self.0, other.0)) }
        fn add_i32(self, other: Self) -> Self { Self(i32x4_add(self.0, other.0)) }
        fn shr_i32(self, bits: u32) -> Self { Self(i32x4_shr(self.0, bits)) }
        fn narrow_i32(self, other: Self) -> Self { Self(i16x8_narrow_i32x4(self.0, other.0)) }

        fn widen_i8(self) -> [Self; 2] {
            [Self(i16x8_extend_low_i8x16(self.0)), Self(i16x8_extend_high_i8x16(self.0))]
        }

        fn sum_i32(self) -> i32 {
            let two = i32x4_add(self.0, i32x4_shuffle::<2, 3, 0, 1>(self.0, self.0));
            i32x4_extract_lane::<0>(two).wrapping_add(i32x4_extract_lane::<1>(two))
        }
    }
}

impl Lanes for V128 {
    const WIDTH: usize = 2;

    intrinsics! {
        fn store(self, words: &mut [u64]) { v128_store(words[..2].as_mut_ptr().cast(), self.0) }
        fn and_not(self, mask: Self) -> Self { Self(v128_andnot(self.0, mask.0)) }
        fn shl(self, bits: u32) -> Self { Self(u64x2_shl(self.0, bits)) }
        fn shr(self, bits: u32) -> Self { Self(u64x2_shr(self.0, bits)) }

        fn interleave(self, other: Self) -> (Self, Self) {
            (Self(u64x2_shuffle::<0, 2>(self.0, other.0)), Self(u64x2_shuffle::<1, 3>(self.0, other.0)))
        }
    }
}
