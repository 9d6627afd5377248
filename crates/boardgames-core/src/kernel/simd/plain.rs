//! The portable kernel's vectors. Its `Lanes` and `Quad` are plain Rust.

use super::{Lanes, Quad, Simd};
use crate::kernel::Portable;
use core::array::from_fn;
use core::ops::{Add, BitAnd, BitOr, Not};

// SAFETY: these vectors need nothing that the target lacks.
unsafe impl Simd for Portable {
    type Lanes = u64;
    type Quad<const N: usize> = Array<N>;
    #[cfg(target_arch = "x86_64")]
    type Vector = super::pair::Pair<super::sse2::Xmm>;
    #[cfg(not(target_arch = "x86_64"))]
    type Vector = super::scalar::Scalars;

    #[inline(always)]
    fn splat(self, word: u64) -> u64 {
        word
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> u64 {
        words[0]
    }

    #[inline(always)]
    fn quad<const N: usize>(self, words: [u64; 4]) -> Array<N> {
        Array::new(words)
    }
}

impl Lanes for u64 {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }

    #[inline(always)]
    fn and_not(self, mask: u64) -> u64 {
        self & !mask
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> u64 {
        self << bits
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> u64 {
        self >> bits
    }

    #[inline(always)]
    fn interleave(self, other: u64) -> (u64, u64) {
        (self, other)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Array<const N: usize>([u64; N]);

impl<const N: usize> Array<N> {
    #[inline(always)]
    pub(super) fn new(words: [u64; 4]) -> Self {
        Array(from_fn(|place| words[place]))
    }

    #[inline(always)]
    fn zip(mut self, other: Self, f: impl Fn(u64, u64) -> u64) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(own, &other)| *own = f(*own, other));
        self
    }

    #[inline(always)]
    fn map(self, f: impl Fn(u64) -> u64) -> Self {
        self.zip(self, |own, _| f(own))
    }
}

macro_rules! array_operators {
    ($($operator:ident $method:ident $apply:ident),+) => {$(
        impl<const N: usize> $operator for Array<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u64::$apply)
            }
        }
    )+};
}
array_operators!(Add add wrapping_add, BitAnd bitand bitand, BitOr bitor bitor);

impl<const N: usize> Not for Array<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(u64::not)
    }
}

impl<const N: usize> Quad for Array<N> {
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.map(|word| word << bits)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.map(|word| word >> bits)
    }

    #[inline(always)]
    fn count(self, most: u32) -> Self {
        self.map(|word| word.count_ones().min(most).into())
    }

    #[inline(always)]
    fn rotate(self, step: usize) -> Self {
        Array(from_fn(|place| self.0[(place + step) % N]))
    }

    #[inline(always)]
    fn to_array(self) -> [u64; 4] {
        from_fn(|place| self.0[place % N])
    }
}
