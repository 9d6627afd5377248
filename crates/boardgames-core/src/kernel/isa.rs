use super::{Simd, scalar};
use core::fmt::Debug;

/// An instruction set, with its move generation for a single Reversi position.
///
/// A value has no size, and proves that this CPU can run it.
///
/// The methods are fast only when they are inlined into [`run`](Isa::run), so mark every
/// function and closure between the two `#[inline(always)]`. Bit 0 is a1 and bit 63 is h8.
pub trait Isa: Simd + Debug + Send + Sync + 'static {
    /// The token, if this CPU has the features. Without `std`, if the build has them.
    fn detect() -> Option<Self>;

    /// Runs `work` compiled with this instruction set's features.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// This token, if it is AVX-512's, for code that has a special path for that kernel.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx512(self) -> Option<super::Avx512> {
        None
    }

    /// The empty squares where `mover` brackets some of `other`.
    #[inline(always)]
    fn moves(self, mover: u64, other: u64) -> u64 {
        scalar::moves(mover, other)
    }

    /// The discs that `mover` flips by playing on the empty `square`: none for 64, the pass.
    #[inline(always)]
    fn flips(self, mover: u64, other: u64, square: u32) -> u64 {
        scalar::flips(mover, other, square)
    }

    /// After a move or a pass: the mover's discs, the other side's, and that side's moves.
    #[inline(always)]
    fn discs_and_replies(self, mover: u64, other: u64, square: u32) -> (u64, u64, u64) {
        let discs = mover | self.flips(mover, other, square) | 1u64.unbounded_shl(square);
        let remaining = other & !discs;
        (discs, remaining, self.moves(remaining, discs))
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
