use super::{Isa, Lanes, Wide};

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

impl Wide for Portable {
    type Lanes = u64;

    #[inline(always)]
    fn splat(self, word: u64) -> u64 {
        word
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> u64 {
        words[0]
    }
}

impl Lanes for u64 {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }

    #[inline(always)]
    fn without(self, mask: u64) -> u64 {
        self & !mask
    }

    #[inline(always)]
    fn up(self, bits: u32) -> u64 {
        self << bits
    }

    #[inline(always)]
    fn down(self, bits: u32) -> u64 {
        self >> bits
    }

    #[inline(always)]
    fn interleave(self, other: u64) -> (u64, u64) {
        (self, other)
    }
}
