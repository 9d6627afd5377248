//! The rules for one position in plain registers.

use super::rays::{INNER, STEPS, rays};

#[inline(always)]
pub(super) fn moves(mover: u64, other: u64) -> u64 {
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
pub(super) fn flips(mover: u64, other: u64, square: u32) -> u64 {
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
