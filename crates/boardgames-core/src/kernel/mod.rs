//! The vector code, and the choice of it at run time.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod built_in;
mod choice;
mod cpuid;
mod isa;
mod prefetch;
mod rays;
mod scalar;
mod simd;

pub use built_in::*;
pub use choice::{Kernel, Token};
pub use cpuid::is_amd;
pub use isa::Isa;
pub use prefetch::{WritePrefetcher, prefetch};
pub use rays::ray;
pub(crate) use rays::{INNER, STEPS};
pub use simd::{Lanes, MAX_WIDTH, Quad, Simd, Vector};
#[cfg(target_arch = "x86_64")]
pub use {avx2::Avx2, avx512::Avx512};

/// The `impl Isa` of an x86 token that has `ends`, `flips_by_axis`, `replies`, `spread` and
/// `union`. One list of features serves `detect` and `run`, so that they cannot disagree.
#[cfg(target_arch = "x86_64")]
macro_rules! x86_isa {
    ($($feature:tt),+) => {
        fn detect() -> Option<Self> {
            #[cfg(feature = "std")]
            let present = $(std::is_x86_feature_detected!($feature))&&+;
            #[cfg(not(feature = "std"))]
            let present = cfg!(all($(target_feature = $feature),+));
            present.then_some(Self(()))
        }

        #[inline(always)]
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            #[inline]
            $(#[target_feature(enable = $feature)])+
            fn enter<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: the token exists, so `detect` found the features.
            unsafe { enter(work) }
        }

        #[inline(always)]
        fn moves(self, mover: u64, other: u64) -> u64 {
            self.union(self.ends(self.splat(mover), self.splat(other))) & !(mover | other)
        }

        #[inline(always)]
        fn flips(self, mover: u64, other: u64, square: u32) -> u64 {
            Avx2::from(self).union(self.flips_by_axis(mover, other, square))
        }

        #[inline(always)]
        fn discs_and_replies(self, mover: u64, other: u64, square: u32) -> (u64, u64, u64) {
            // The discs stay in a vector, since moving to a scalar register and back is slow.
            let avx2 = Avx2::from(self);
            let unflipped = avx2.splat(mover) | avx2.load(&[bit(square), 0, 0, 0]);
            let discs = self.spread(unflipped | self.flips_by_axis(mover, other, square));
            let remaining = self.splat(other).and_not(discs);
            let ends = self.ends(remaining, discs);
            let replies = self.replies(ends, discs, mover | bit(square), other);
            (discs.first(), remaining.first(), replies)
        }
    };
}
#[cfg(target_arch = "x86_64")]
use x86_isa;
