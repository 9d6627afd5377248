//! The vectors of NEON.

use super::{Lanes, Simd, Vector, intrinsics, operators, pair::Pair, plain::Array};
use crate::kernel::Neon;
use core::arch::aarch64::*;

// SAFETY: the token proves the features of these vectors.
unsafe impl Simd for Neon {
    type Lanes = U64x2;
    type Quad<const N: usize> = Array<N>;
    type Vector = Pair<Register>;

    intrinsics! {
        fn splat(self, word: u64) -> U64x2 { U64x2(vdupq_n_u64(word)) }
        fn load(self, words: &[u64]) -> U64x2 { U64x2(vld1q_u64(words[..2].as_ptr())) }
    }

    #[inline(always)]
    fn quad<const N: usize>(self, words: [u64; 4]) -> Array<N> {
        Array::new(words)
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Register(int16x8_t);

impl Register {
    intrinsics! {
        fn i8s(self) -> int8x16_t { vreinterpretq_s8_s16(self.0) }
        fn i32s(self) -> int32x4_t { vreinterpretq_s32_s16(self.0) }
        fn from_i8s(lanes: int8x16_t) -> Self { Self(vreinterpretq_s16_s8(lanes)) }
        fn from_i32s(lanes: int32x4_t) -> Self { Self(vreinterpretq_s16_s32(lanes)) }
    }
}

// SAFETY: it holds nothing but integers.
unsafe impl Vector for Register {
    intrinsics! {
        fn saturating_add_i8(self, other: Self) -> Self { Self::from_i8s(vqaddq_s8(self.i8s(), other.i8s())) }
        fn max_i8(self, other: Self) -> Self { Self::from_i8s(vmaxq_s8(self.i8s(), other.i8s())) }
        fn add_i16(self, other: Self) -> Self { Self(vaddq_s16(self.0, other.0)) }
        fn max_i16(self, other: Self) -> Self { Self(vmaxq_s16(self.0, other.0)) }
        fn add_i32(self, other: Self) -> Self { Self::from_i32s(vaddq_s32(self.i32s(), other.i32s())) }
        fn narrow_i32(self, other: Self) -> Self { Self(vqmovn_high_s32(vqmovn_s32(self.i32s()), other.i32s())) }
        fn sum_i32(self) -> i32 { vaddvq_s32(self.i32s()) }

        fn shr_i32(self, bits: u32) -> Self {
            Self::from_i32s(vshlq_s32(self.i32s(), vdupq_n_s32(-(bits as i32))))
        }

        fn widen_i8(self) -> [Self; 2] {
            [Self(vmovl_s8(vget_low_s8(self.i8s()))), Self(vmovl_high_s8(self.i8s()))]
        }

        fn dot_i16(self, other: Self) -> Self {
            let low = vmull_s16(vget_low_s16(self.0), vget_low_s16(other.0));
            Self::from_i32s(vpaddq_s32(low, vmull_high_s16(self.0, other.0)))
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct U64x2(uint64x2_t);

operators!(U64x2: BitAnd bitand vandq_u64, BitOr bitor vorrq_u64, BitXor bitxor veorq_u64);

impl Lanes for U64x2 {
    const WIDTH: usize = 2;

    intrinsics! {
        fn store(self, words: &mut [u64]) { vst1q_u64(words[..2].as_mut_ptr(), self.0) }
        fn and_not(self, mask: Self) -> Self { Self(vbicq_u64(self.0, mask.0)) }
        fn shl(self, bits: u32) -> Self { Self(vshlq_u64(self.0, vdupq_n_s64(bits.into()))) }
        fn shr(self, bits: u32) -> Self { Self(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits)))) }

        fn interleave(self, other: Self) -> (Self, Self) {
            (Self(vzip1q_u64(self.0, other.0)), Self(vzip2q_u64(self.0, other.0)))
        }

        fn full_add(self, b: Self, c: Self) -> (Self, Self) {
            let odd = b ^ c;
            (odd ^ self, Self(vbslq_u64(odd.0, self.0, b.0)))
        }
    }
}
