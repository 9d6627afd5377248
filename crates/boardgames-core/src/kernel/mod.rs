//! The vector code, and the choice of it at run time.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod choice;
mod isa;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
mod rays;
mod scalar;
mod simd;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

pub use choice::{Kernel, Token};
pub use isa::Isa;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub use neon::Neon;
pub use portable::Portable;
pub use rays::ray;
pub(crate) use rays::{INNER, STEPS};
pub use simd::{Lanes, MAX_WIDTH, Quad, Simd, Vector};
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub use simd128::Simd128;
#[cfg(target_arch = "x86_64")]
pub use {avx2::Avx2, avx512::Avx512};

/// Starts loading the cache line where `value` begins.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let _line = core::ptr::from_ref(value).cast::<i8>();
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(_line);
    }
}

/// Declares an x86 token's `detect` and `enter` from one list, so that they cannot disagree.
#[cfg(target_arch = "x86_64")]
macro_rules! x86_features {
    ($token:ident: $($feature:tt),+) => {
        impl $token {
            /// The token, if this CPU has the features. Without `std`, if the build has them.
            pub fn detect() -> Option<$token> {
                #[cfg(feature = "std")]
                let present = $(std::is_x86_feature_detected!($feature))&&+;
                #[cfg(not(feature = "std"))]
                let present = cfg!(all($(target_feature = $feature),+));
                present.then_some($token(()))
            }

            #[inline]
            $(#[target_feature(enable = $feature)])+
            fn enter<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
        }
    };
}
#[cfg(target_arch = "x86_64")]
use x86_features;
