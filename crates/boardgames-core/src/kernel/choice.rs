use super::{Isa, Portable};
use crate::{ParseError, internals::dispatch};
use alloc::vec::Vec;
use core::{fmt, str::FromStr};

/// The vector instructions that move generation uses.
///
/// A position starts with the best that the CPU has, so most programs never name one.
/// Every kernel gives the same results, and one that this CPU lacks cannot be made.
///
/// The kernels are `portable`; `avx2` and `avx512` on x86-64; `neon` on AArch64; and
/// `simd128` in WebAssembly that is built with `-C target-feature=+simd128`.
///
/// ```
/// use boardgames_core::{Game, Kernel, Reversi};
///
/// for kernel in Kernel::available() {
///     assert_eq!(Reversi::new().with_kernel(kernel).perft(4), 244, "{kernel}");
/// }
/// assert_eq!("portable".parse(), Ok(Kernel::portable()));
/// ```
#[doc(alias("simd", "avx2", "avx512", "neon"))]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kernel(pub(crate) Token);

/// Lists the kernels, from the slowest to the fastest. Each is a token with a `detect`.
macro_rules! kernels {
    ($($(#[$condition:meta])? $token:ident $name:literal,)+) => {
        /// The token behind a [`Kernel`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Token {
            $($(#[$condition])? #[doc = $name] $token(super::$token),)+
        }

        /// The name of every kernel, on any CPU.
        const NAMES: &[&str] = &[$($name),+];

        impl Kernel {
            /// Every kernel that this CPU has, from the slowest to the fastest.
            pub fn available() -> impl Iterator<Item = Kernel> + Clone {
                let tokens = [$($(#[$condition])? super::$token::detect().map(Token::$token)),+];
                tokens.into_iter().flatten().map(Kernel)
            }

            /// The name that `Display` writes and `FromStr` reads, such as `avx2`.
            pub const fn name(self) -> &'static str {
                match self.0 {
                    $($(#[$condition])? Token::$token(_) => $name,)+
                }
            }
        }
    };
}

kernels! {
    Portable "portable",
    #[cfg(target_arch = "x86_64")] Avx2 "avx2",
    #[cfg(target_arch = "x86_64")] Avx512 "avx512",
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))] Neon "neon",
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))] Simd128 "simd128",
}

impl Kernel {
    /// The fastest kernel that this CPU has.
    ///
    /// Without the `std` feature, the fastest that the build's target features allow.
    #[inline]
    pub fn best() -> Kernel {
        let detect = || Kernel::available().last().unwrap_or(Kernel::portable());
        #[cfg(feature = "std")]
        {
            static BEST: std::sync::OnceLock<Kernel> = std::sync::OnceLock::new();
            *BEST.get_or_init(detect)
        }
        #[cfg(not(feature = "std"))]
        detect()
    }

    /// The kernel in plain Rust, which runs anywhere.
    pub const fn portable() -> Kernel {
        Kernel(Token::Portable(Portable))
    }

    /// Runs `work` compiled with this kernel's CPU features.
    ///
    /// Only code that is inlined into `work` gains, so mark the closure `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        dispatch!(self, |_isa| work())
    }

    /// As [`run`](Kernel::run), but AVX-512 runs the AVX2 code, which saves a copy of `work`.
    #[inline(always)]
    pub(crate) fn run_narrow<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if let Some(isa) = match self.0 {
            Token::Portable(_) => None,
            Token::Avx2(isa) => Some(isa),
            Token::Avx512(isa) => Some(super::Avx2::from(isa)),
        } {
            return isa.run(work);
        }
        Portable.run(work)
    }
}

impl Default for Kernel {
    fn default() -> Kernel {
        Kernel::best()
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

crate::notation::debug_as_display!(Kernel);

impl FromStr for Kernel {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Kernel, ParseError> {
        let is_named = |name: &str| name.eq_ignore_ascii_case(text.trim());
        Kernel::available().find(|kernel| is_named(kernel.name())).ok_or_else(|| {
            let here = Kernel::available().map(Kernel::name).collect::<Vec<_>>().join(", ");
            match NAMES.iter().find(|name| is_named(name)) {
                Some(name) => {
                    ParseError::new("kernel", format_args!("this CPU lacks {name}; it has {here}"))
                }
                None => {
                    ParseError::new("kernel", format_args!("no such name; this CPU has {here}"))
                }
            }
        })
    }
}
