use super::{Isa, Lanes, Wide};
use core::arch::aarch64::*;

/// NEON, which is in the build's target features. It speeds up batches of positions.
///
/// A single position stays in plain registers, where AArch64 shifts an operand for free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Neon;

impl Isa for Neon {}

/// Two words.
#[derive(Clone, Copy)]
pub struct Words2(uint64x2_t);

super::lanes::bit_operators!(Words2: vandq_u64, vorrq_u64, veorq_u64);

impl Wide for Neon {
    type Lanes = Words2;

    #[inline(always)]
    fn splat(self, word: u64) -> Words2 {
        // SAFETY: this module is built only with NEON.
        Words2(unsafe { vdupq_n_u64(word) })
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Words2 {
        // SAFETY: this module is built only with NEON, and the slice is as long as the vector.
        Words2(unsafe { vld1q_u64(words[..Words2::WIDTH].as_ptr()) })
    }
}

impl Lanes for Words2 {
    const WIDTH: usize = 2;

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: this module is built only with NEON, and the slice is as long as the vector.
        unsafe { vst1q_u64(words[..Self::WIDTH].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn without(self, mask: Self) -> Self {
        // SAFETY: this module is built only with NEON.
        Self(unsafe { vbicq_u64(self.0, mask.0) })
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        // SAFETY: this module is built only with NEON.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(bits.into())) })
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        // SAFETY: this module is built only with NEON.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))) })
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> (Self, Self) {
        // SAFETY: this module is built only with NEON.
        unsafe { (Self(vzip1q_u64(self.0, other.0)), Self(vzip2q_u64(self.0, other.0))) }
    }

    #[inline(always)]
    fn full_add(self, b: Self, c: Self) -> (Self, Self) {
        let odd = b ^ c;
        // SAFETY: this module is built only with NEON.
        (odd ^ self, Self(unsafe { vbslq_u64(odd.0, self.0, b.0) }))
    }
}
