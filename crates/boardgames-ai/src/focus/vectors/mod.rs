//! The two kinds of vector that the evaluation is written in.

mod plain;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use plain::Plain;

use super::network::Half;
use boardgames_core::MAX_SEATS;
use std::ops::{Add, BitAnd, BitOr, Not, Sub};

/// A `u64` for each of `N` seats.
pub(super) trait Words<const N: usize>:
    Copy + Add<Output = Self> + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    fn shift_up(self, bits: usize) -> Self;
    fn shift_down(self, bits: usize) -> Self;
    /// How many bits each word has, but no more than `most`.
    fn count(self, most: u32) -> Self;
    /// Gives each seat the word of the seat `step` places on.
    fn rotate(self, step: usize) -> Self;
    /// The words. Those past `N` mean nothing.
    fn to_array(self) -> [u64; MAX_SEATS];
}

/// A way to make vectors. A value shows that the CPU has its instructions.
pub(super) trait Vectors: Copy {
    type Words<const N: usize>: Words<N>;
    /// Half a row of weights. Its sums wrap.
    type Units: Copy + Add<Output = Self::Units> + Sub<Output = Self::Units>;

    fn words<const N: usize>(self, words: [u64; MAX_SEATS]) -> Self::Words<N>;
    fn load(self, half: &Half) -> Self::Units;
    fn store(self, units: Self::Units) -> Half;
    /// The sum of each weight times the greater of its unit and its floor.
    fn dot(self, units: Self::Units, floors: &Half, weights: &Half) -> i32;

    #[inline(always)]
    fn splat<const N: usize>(self, word: u64) -> Self::Words<N> {
        self.words([word; MAX_SEATS])
    }
}

/// Runs `$body` compiled for a position's kernel, with `$vectors` bound to what suits it.
macro_rules! with_vectors {
    ($game:expr, |$vectors:ident| $body:expr) => {{
        match boardgames_core::internals::token($game.kernel()) {
            #[cfg(target_arch = "x86_64")]
            boardgames_core::internals::Token::Avx2($vectors) => with_vectors!(@on $vectors, $body),
            #[cfg(target_arch = "x86_64")]
            boardgames_core::internals::Token::Avx512($vectors) => with_vectors!(@on $vectors, $body),
            _ => {
                let $vectors = $crate::focus::vectors::Plain;
                $body
            }
        }
    }};
    (@on $token:ident, $body:expr) => {
        boardgames_core::internals::Isa::run($token, #[inline(always)] || $body)
    };
}
pub(super) use with_vectors;
