//! The vector layer. It knows no game: perft, playouts and both networks are written over it.
//!
//! Only a kernel's token can make a vector, so a vector proves that the CPU has its instructions,
//! and its methods are safe. Every kernel gives the same bits.

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
#[allow(dead_code, reason = "some targets have no vector kernel")]
mod pair;
mod plain;
#[cfg(not(target_arch = "x86_64"))]
mod scalar;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod sse2;
#[cfg(target_arch = "x86_64")]
pub(super) mod x86;

use core::mem::transmute_copy;
use core::ops::{Add, BitAnd, BitOr, BitXor, Not};

/// The most words that any kernel's [`Lanes`] have.
pub const MAX_WIDTH: usize = 8;

/// A kernel's three kinds of vector.
///
/// # Safety
///
/// A value of the type proves that this CPU can run the methods of all three.
pub unsafe trait Simd: Copy {
    /// As many 64-bit words as the widest register holds.
    type Lanes: Lanes;
    /// `N` words, for an `N` of up to four.
    type Quad<const N: usize>: Quad;
    /// 256 bits of small integers.
    type Vector: Vector;

    /// `word` in every lane.
    fn splat(self, word: u64) -> Self::Lanes;

    /// Reads the first `Lanes::WIDTH` words.
    fn load(self, words: &[u64]) -> Self::Lanes;

    /// The first `N` of `words`.
    fn quad<const N: usize>(self, words: [u64; 4]) -> Self::Quad<N>;

    /// The vector with these lanes.
    #[inline(always)]
    fn vector<T: Integers>(self, lanes: &T) -> Self::Vector {
        const { assert!(size_of::<T>() == size_of::<Self::Vector>()) };
        // SAFETY: the sizes are equal, and any bits are a valid vector.
        unsafe { transmute_copy(lanes) }
    }

    /// The set bit of `mask` that has `rank` set bits below it: 0 if there is none.
    #[inline(always)]
    fn nth_bit(self, mut mask: u64, rank: u32) -> u64 {
        // Whole steps of 8, 4, 2 and 1 compile to selects, where a loop would mispredict.
        for _ in 0..rank / 8 {
            mask = without_lowest(mask, 8);
        }
        for step in [4, 2, 1] {
            mask = core::hint::select_unpredictable(
                rank & step != 0,
                without_lowest(mask, step),
                mask,
            );
        }
        mask & mask.wrapping_neg()
    }
}

#[inline(always)]
fn without_lowest(mask: u64, bits: u32) -> u64 {
    (0..bits).fold(mask, |mask, _| mask & mask.wrapping_sub(1))
}

/// An array that fills a [`Vector`].
///
/// # Safety
///
/// It has no padding, and any bits are a valid value.
pub unsafe trait Integers: Copy {}

// SAFETY: an array of integers.
unsafe impl Integers for [u8; 32] {}
// SAFETY: an array of integers.
unsafe impl Integers for [i16; 16] {}
// SAFETY: an array of integers.
unsafe impl Integers for [i32; 8] {}
// SAFETY: an array of integers.
unsafe impl Integers for [[i16; 2]; 8] {}

/// Signed integers, as wide as each method's name says. Sums wrap, unless the name says otherwise.
///
/// # Safety
///
/// It has no padding, and any bits are a valid value.
pub unsafe trait Vector: Copy {
    /// The sums, saturated to `i8`.
    fn saturating_add_i8(self, other: Self) -> Self;

    /// The greater of each pair.
    fn max_i8(self, other: Self) -> Self;

    /// The first half as `i16`s, then the second.
    fn widen_i8(self) -> [Self; 2];

    /// The sums.
    fn add_i16(self, other: Self) -> Self;

    /// The greater of each pair.
    fn max_i16(self, other: Self) -> Self;

    /// The products, summed in adjacent pairs into `i32`s.
    fn dot_i16(self, other: Self) -> Self;

    /// The sums.
    fn add_i32(self, other: Self) -> Self;

    /// Shifts each lane right, keeping its sign. `bits` is below 32.
    fn shr_i32(self, bits: u32) -> Self;

    /// These lanes and then those of `other`, each saturated to `i16`.
    fn narrow_i32(self, other: Self) -> Self;

    /// The sum of all the lanes.
    fn sum_i32(self) -> i32;

    /// The lanes.
    #[inline(always)]
    fn to_array<T: Integers>(self) -> T {
        const { assert!(size_of::<T>() == size_of::<Self>()) };
        // SAFETY: the sizes are equal, and any bits are valid `Integers`.
        unsafe { transmute_copy(&self) }
    }
}

/// Up to four 64-bit words, which can be rotated among their lanes.
pub trait Quad:
    Copy + Add<Output = Self> + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    /// Shifts each word toward its high bits.
    fn shl(self, bits: u32) -> Self;

    /// Shifts each word toward its low bits.
    fn shr(self, bits: u32) -> Self;

    /// How many bits each word has set, but no more than `most`.
    fn count(self, most: u32) -> Self;

    /// Lane `i` gets the word of lane `(i + step) % N`.
    fn rotate(self, step: usize) -> Self;

    /// The words. Those past the first `N` are meaningless.
    fn to_array(self) -> [u64; 4];
}

/// A register of 64-bit words. The three-input methods are one instruction on some CPUs.
pub trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// How many words it has.
    const WIDTH: usize;

    /// Writes the first [`WIDTH`](Lanes::WIDTH) words.
    fn store(self, words: &mut [u64]);

    /// `self & !mask`.
    fn and_not(self, mask: Self) -> Self;

    /// Shifts each word toward its high bits.
    fn shl(self, bits: u32) -> Self;

    /// Shifts each word toward its low bits.
    fn shr(self, bits: u32) -> Self;

    /// The even words of the two vectors in turn, then the odd ones: `a0 b0 a2 b2`, `a1 b1 a3 b3`.
    fn interleave(self, other: Self) -> (Self, Self);

    /// `self | b & c`.
    #[inline(always)]
    fn or_both(self, b: Self, c: Self) -> Self {
        self | b & c
    }

    /// `self & (b | c)`.
    #[inline(always)]
    fn and_either(self, b: Self, c: Self) -> Self {
        self & (b | c)
    }

    /// The sum and the carry of three bits.
    #[inline(always)]
    fn full_add(self, b: Self, c: Self) -> (Self, Self) {
        let odd = b ^ c;
        (odd ^ self, b & c | odd & self)
    }

    /// Swaps the `mask` bits of `other` with those `bits` higher in `self`.
    #[inline(always)]
    fn delta_swap(self, other: Self, mask: Self, bits: u32) -> (Self, Self) {
        let differing = (self.shr(bits) ^ other) & mask;
        (self ^ differing.shl(bits), other ^ differing)
    }

    /// How many bits are set in all the words.
    #[inline(always)]
    fn count_ones(self) -> u64 {
        let mut words = [0; MAX_WIDTH];
        self.store(&mut words);
        words[..Self::WIDTH].iter().map(|&word| u64::from(u64::count_ones(word))).sum()
    }
}

/// Defines methods whose bodies are intrinsics of the vector's own instruction set.
#[allow(unused_macros, reason = "some targets have no vector kernel")]
macro_rules! intrinsics {
    ($(fn $name:ident($($inputs:tt)*) $(-> $output:ty)? $body:block)+) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "some intrinsics are safe")]
        fn $name($($inputs)*) $(-> $output)? {
            // SAFETY: only a token makes a vector, and it proves the features. A slice is cut to
            // the vector's length before its pointer is taken.
            unsafe { $body }
        }
    )+};
}

/// Implements operators for a vector type, each from its intrinsic.
#[allow(unused_macros, reason = "some targets have no vector kernel")]
macro_rules! operators {
    ($vector:ty: $($operator:ident $method:ident $intrinsic:ident),+) => {$(
        impl core::ops::$operator for $vector {
            type Output = Self;

            super::intrinsics! {
                fn $method(self, other: Self) -> Self { Self($intrinsic(self.0, other.0)) }
            }
        }
    )+};
}

#[allow(unused_imports, reason = "some targets have no vector kernel")]
use {intrinsics, operators};
