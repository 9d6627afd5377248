//! Three intrinsics that Bochs 2.7 gets wrong, made from ones that it gets right.
//!
//! Its affine transform inverts every bit, and both masked forms misread their masks.

use core::arch::x86_64::{self as cpu, __m512i};
use core::hint::black_box;

#[inline(always)]
pub unsafe fn _mm512_gf2p8affine_epi64_epi8<const B: i32>(x: __m512i, matrix: __m512i) -> __m512i {
    // SAFETY: the caller has the features, as for the intrinsic itself.
    unsafe {
        // On a real CPU this is zero.
        let error =
            cpu::_mm512_gf2p8affine_epi64_epi8::<0>(black_box(cpu::_mm512_setzero_si512()), matrix);
        cpu::_mm512_xor_si512(cpu::_mm512_gf2p8affine_epi64_epi8::<B>(x, matrix), error)
    }
}

#[inline(always)]
pub unsafe fn _mm512_mask_gf2p8affine_epi64_epi8<const B: i32>(
    others: __m512i,
    mask: u64,
    x: __m512i,
    matrix: __m512i,
) -> __m512i {
    // SAFETY: as above.
    unsafe { blend(mask, others, _mm512_gf2p8affine_epi64_epi8::<B>(x, matrix)) }
}

#[inline(always)]
pub unsafe fn _mm512_mask_multishift_epi64_epi8(
    others: __m512i,
    mask: u64,
    shifts: __m512i,
    x: __m512i,
) -> __m512i {
    // SAFETY: as above.
    unsafe { blend(mask, others, cpu::_mm512_multishift_epi64_epi8(shifts, x)) }
}

#[inline(always)]
unsafe fn blend(mask: u64, others: __m512i, chosen: __m512i) -> __m512i {
    // SAFETY: as above. The black box keeps the compiler from making a masked form again.
    unsafe { cpu::_mm512_mask_blend_epi8(mask, others, black_box(chosen)) }
}
