//! 128-bit vectors of SSE2, which every x86-64 CPU has.

use super::{Vector, intrinsics};
use core::arch::x86_64::*;

#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Xmm(pub(super) __m128i);

// SAFETY: it holds nothing but integers.
unsafe impl Vector for Xmm {
    intrinsics! {
        fn saturating_add_i8(self, other: Self) -> Self { Xmm(_mm_adds_epi8(self.0, other.0)) }
        fn add_i16(self, other: Self) -> Self { Xmm(_mm_add_epi16(self.0, other.0)) }
        fn max_i16(self, other: Self) -> Self { Xmm(_mm_max_epi16(self.0, other.0)) }
        fn dot_i16(self, other: Self) -> Self { Xmm(_mm_madd_epi16(self.0, other.0)) }
        fn add_i32(self, other: Self) -> Self { Xmm(_mm_add_epi32(self.0, other.0)) }
        fn narrow_i32(self, other: Self) -> Self { Xmm(_mm_packs_epi32(self.0, other.0)) }

        fn shr_i32(self, bits: u32) -> Self {
            Xmm(_mm_sra_epi32(self.0, _mm_cvtsi32_si128(bits as i32)))
        }

        fn max_i8(self, other: Self) -> Self {
            let is_greater = _mm_cmpgt_epi8(self.0, other.0);
            let kept = _mm_and_si128(is_greater, self.0);
            Xmm(_mm_or_si128(kept, _mm_andnot_si128(is_greater, other.0)))
        }

        fn widen_i8(self) -> [Self; 2] {
            let (low, high) = (_mm_unpacklo_epi8(self.0, self.0), _mm_unpackhi_epi8(self.0, self.0));
            [Xmm(_mm_srai_epi16::<8>(low)), Xmm(_mm_srai_epi16::<8>(high))]
        }

        fn sum_i32(self) -> i32 {
            let two = _mm_add_epi32(self.0, _mm_unpackhi_epi64(self.0, self.0));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
        }
    }
}
