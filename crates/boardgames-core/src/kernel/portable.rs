use super::Isa;

/// Plain Rust, for any CPU. On x86-64 its `Vector` uses SSE2, which every such CPU has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Portable;

impl Isa for Portable {
    /// On x86-64 this is only the fallback, so it is kept out of the other kernels' hot code.
    #[cfg(target_arch = "x86_64")]
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}
