use super::{
    Isa, Lanes, Wide,
    rays::{INNER, STEPS, rays},
};

/// Plain Rust, for any CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Portable;

impl Isa for Portable {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        enter(work)
    }

    #[inline(always)]
    fn moves(self, mover: u64, other: u64) -> u64 {
        let mut ends = 0;
        for line in 0..4 {
            let (step, inner) = (STEPS[line], other & INNER[line]);
            let pairs = inner & inner << step;
            let mut up = inner & mover << step;
            let mut down = inner & mover >> step;
            up |= inner & up << step;
            down |= inner & down >> step;
            for _ in 0..2 {
                up |= pairs & up << (2 * step);
                down |= pairs >> step & down >> (2 * step);
            }
            ends |= up << step | down >> step;
        }
        ends & !(mover | other)
    }

    #[inline(always)]
    fn flips(self, mover: u64, other: u64, square: u32) -> u64 {
        let rays = rays(square);
        let mut flips = 0;
        for line in 0..4 {
            let stops = rays.up[line] & !other;
            let anchor = stops & stops.wrapping_neg() & mover;
            flips |= anchor.saturating_sub(1) & rays.up[line];

            let stops = rays.down[line] & !other;
            let anchor = 1 << (stops | 1).ilog2() & stops & mover;
            flips |= (anchor << 1).wrapping_neg() & rays.down[line];
        }
        flips
    }
}

/// Where there are faster kernels, this keeps the fallback out of their callers' hot code.
#[cfg_attr(target_arch = "x86_64", inline(never))]
#[cfg_attr(not(target_arch = "x86_64"), inline(always))]
fn enter<R>(work: impl FnOnce() -> R) -> R {
    work()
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
