use super::Isa;

/// Plain Rust, for any CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Portable;

impl Isa for Portable {
    /// Out of line where it is the fallback, which keeps it out of the others' hot code.
    #[cfg(target_arch = "x86_64")]
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}
