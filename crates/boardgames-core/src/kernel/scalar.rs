//! The rules for one position in scalar registers.

use super::rays::{INNER, STEPS, rays};

/// A Kogge-Stone fill in each direction.
#[inline(always)]
pub(super) fn moves(mover: u64, other: u64) -> u64 {
    let mut ends = 0;
    for axis in 0..4 {
        let (step, inner) = (STEPS[axis], other & INNER[axis]);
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
    for axis in 0..4 {
        let stops = rays.up[axis] & !other;
        let outflank = stops & stops.wrapping_neg() & mover;
        flips |= outflank.saturating_sub(1) & rays.up[axis];

        let stops = rays.down[axis] & !other;
        let outflank = 1 << (stops | 1).ilog2() & stops & mover;
        flips |= (outflank << 1).wrapping_neg() & rays.down[axis];
    }
    flips
}
