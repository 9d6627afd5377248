use super::{last_flip, scalar};
use core::fmt::Debug;

/// An instruction set. A value has no size, and proves that this CPU can run it.
///
/// The methods are fast only when they are inlined into [`run`](Isa::run), so mark every
/// function and closure between the two `#[inline(always)]`. Bit 0 is a1 and bit 63 is h8.
pub trait Isa: Copy + Debug + Send + Sync + 'static {
    /// Runs `work` compiled with this instruction set's features.
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// The empty squares where `mover` brackets some of `other`.
    #[inline(always)]
    fn moves(self, mover: u64, other: u64) -> u64 {
        scalar::moves(mover, other)
    }

    /// The discs that `mover` turns by playing on the empty `square`: none for 64, the pass.
    #[inline(always)]
    fn flips(self, mover: u64, other: u64, square: u32) -> u64 {
        scalar::flips(mover, other, square)
    }

    /// The [`flips`](Isa::flips) of a move or a pass, and the other side's moves after it.
    #[inline(always)]
    fn flips_and_replies(self, mover: u64, other: u64, square: u32) -> (u64, u64) {
        let flips = self.flips(mover, other, square);
        (flips, self.moves(other ^ flips, mover | flips | 1u64.unbounded_shl(square)))
    }

    /// How many discs `mover` turns on `square` when it is the only empty one.
    #[inline(always)]
    fn last_flip_count(self, mover: u64, square: u32) -> u32 {
        last_flip::count(mover, square)
    }

    /// Whether the mover can end above the odd margin `bar` when only `squares` are empty, and
    /// how many positions a search that takes them in this order visits.
    #[inline(always)]
    fn last_four(self, mover: u64, other: u64, squares: [u32; 4], bar: i32) -> (bool, u32) {
        super::last_four::plain(self, mover, other, squares, bar)
    }

    /// The sums that enter the second layer of the Reversi evaluation.
    #[inline(always)]
    fn layers<const ROWS: usize>(self, layers: &super::Layers<ROWS>) -> [i32; 8] {
        super::network::portable(layers)
    }
}

/// Evaluates `body` with `isa` bound to a kernel's [`Isa`] token, inside that token's `run`.
///
/// The body is compiled once for each instruction set: `dispatch!(kernel, |isa| body)`.
/// `dispatch!(kernel, isa => body)` only binds the token, for a body that calls `run` itself.
#[doc(hidden)]
#[macro_export]
macro_rules! __dispatch {
    ($kernel:expr, |$isa:ident| $body:expr) => {
        $crate::__dispatch!($kernel, $isa => $crate::internals::Isa::run($isa, #[inline(always)] || $body))
    };
    ($kernel:expr, $isa:ident => $body:expr) => {
        match $crate::internals::token($kernel) {
            $crate::internals::Token::Portable($isa) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::internals::Token::Avx2($isa) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::internals::Token::Avx512($isa) => $body,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            $crate::internals::Token::Neon($isa) => $body,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            $crate::internals::Token::Simd128($isa) => $body,
        }
    };
}
