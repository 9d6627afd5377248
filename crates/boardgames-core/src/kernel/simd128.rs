use super::{Isa, Lanes, Wide};
use core::arch::wasm32::*;

/// WebAssembly's simd128, which is in the build's target features. It speeds up batches.
///
/// A single position stays in plain registers, since lanes cannot shift by different amounts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Simd128;

impl Isa for Simd128 {
    #[inline(always)]
    fn layers<const ROWS: usize>(self, layers: &super::Layers<ROWS>) -> [i32; 8] {
        super::network::simd128(layers)
    }
}

/// Two words.
#[derive(Clone, Copy)]
pub struct Words2(v128);

super::lanes::bit_operators!(Words2: v128_and, v128_or, v128_xor);

impl Wide for Simd128 {
    type Lanes = Words2;

    #[inline(always)]
    fn splat(self, word: u64) -> Words2 {
        Words2(u64x2_splat(word))
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Words2 {
        // SAFETY: the slice is as long as the vector, and the load needs no alignment.
        Words2(unsafe { v128_load(words[..Words2::WIDTH].as_ptr().cast()) })
    }
}

impl Lanes for Words2 {
    const WIDTH: usize = 2;

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: the slice is as long as the vector, and the store needs no alignment.
        unsafe { v128_store(words[..Self::WIDTH].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn without(self, mask: Self) -> Self {
        Self(v128_andnot(self.0, mask.0))
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        Self(u64x2_shl(self.0, bits))
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        Self(u64x2_shr(self.0, bits))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> (Self, Self) {
        (Self(u64x2_shuffle::<0, 2>(self.0, other.0)), Self(u64x2_shuffle::<1, 3>(self.0, other.0)))
    }
}
