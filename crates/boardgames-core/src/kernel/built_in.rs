//! The kernels whose features the whole build has, so that they need no detection.

use super::Isa;

macro_rules! always_present {
    ($(#[$doc:meta])* $token:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $token;

        impl Isa for $token {
            fn detect() -> Option<Self> {
                Some(Self)
            }

            // In an unoptimised build it is a real call, which gives the stack of `work` back.
            #[cfg_attr(all(not(target_arch = "x86_64"), debug_assertions), inline)]
            #[cfg_attr(all(not(target_arch = "x86_64"), not(debug_assertions)), inline(always))]
            // On x86-64 it is only the fallback, so it is kept out of the other kernels' hot code.
            #[cfg_attr(target_arch = "x86_64", inline(never))]
            fn run<R>(self, work: impl FnOnce() -> R) -> R {
                work()
            }
        }
    };
}

always_present! {
    /// Plain Rust, for any CPU. On x86-64 its `Vector` uses SSE2, which every such CPU has.
    Portable
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
always_present! {
    /// NEON. It speeds up perft, playouts and the networks.
    ///
    /// A single position stays in scalar registers, where AArch64 shifts an operand for free.
    Neon
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
always_present! {
    /// WebAssembly's simd128. It speeds up perft, playouts and the networks.
    ///
    /// A single position stays in scalar registers, since lanes cannot shift by different amounts.
    Simd128
}
