//! The narrow vector interface that perft and playouts are written over.

use super::Isa;
use core::ops::{BitAnd, BitOr, BitXor};

/// The most lanes that any kernel has.
pub const MAX_WIDTH: usize = 8;

/// An instruction set's widest vectors. Only its token can make one, so their methods are safe.
pub trait Wide: Isa {
    type Lanes: Lanes;

    fn splat(self, word: u64) -> Self::Lanes;

    /// Reads the first [`Lanes::WIDTH`] words.
    fn load(self, words: &[u64]) -> Self::Lanes;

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

/// A vector of 64-bit words. The three-input methods are one instruction on some CPUs.
pub trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const WIDTH: usize;

    /// Writes the first [`WIDTH`](Lanes::WIDTH) words.
    fn store(self, words: &mut [u64]);

    /// `self & !mask`.
    fn without(self, mask: Self) -> Self;

    /// Shifts each word toward its high bits.
    fn up(self, bits: u32) -> Self;

    /// Shifts each word toward its low bits.
    fn down(self, bits: u32) -> Self;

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
    fn exchange(self, other: Self, mask: Self, bits: u32) -> (Self, Self) {
        let differing = (self.down(bits) ^ other) & mask;
        (self ^ differing.up(bits), other ^ differing)
    }

    /// How many bits are set in all the words.
    #[inline(always)]
    fn count_ones(self) -> u64 {
        let mut words = [0; MAX_WIDTH];
        self.store(&mut words);
        words[..Self::WIDTH].iter().map(|&word| u64::from(u64::count_ones(word))).sum()
    }
}

/// Implements `&`, `|` and `^` for a vector type from its three intrinsics.
#[allow(unused_macros, reason = "some targets have no vector kernel")]
macro_rules! bit_operators {
    ($vector:ident: $and:ident, $or:ident, $xor:ident) => {
        super::lanes::bit_operators!($vector, BitAnd, bitand, $and);
        super::lanes::bit_operators!($vector, BitOr, bitor, $or);
        super::lanes::bit_operators!($vector, BitXor, bitxor, $xor);
    };
    ($vector:ident, $operator:ident, $method:ident, $intrinsic:ident) => {
        impl core::ops::$operator for $vector {
            type Output = $vector;

            #[inline(always)]
            #[allow(unused_unsafe, reason = "WebAssembly's intrinsics are safe")]
            fn $method(self, other: $vector) -> $vector {
                // SAFETY: only a token makes a vector, and it proves the features.
                $vector(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    };
}
#[allow(unused_imports, reason = "some targets have no vector kernel")]
pub(super) use bit_operators;
