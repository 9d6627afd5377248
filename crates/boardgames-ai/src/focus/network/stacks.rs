//! A stack and its square, as numbers.

use crate::focus::{Square, Stack};
use boardgames_core::{MAX_SEATS, Seat};

/// How many kinds of square there are.
pub(super) const KINDS: usize = 8;
/// How many stacks differ to their owner: a height, and which buried pieces are its own.
pub const PATTERNS: usize = 32;
/// How many differ to any seat.
pub(super) const VIEWS: usize = 2 * PATTERNS;

/// Squares that a symmetry maps onto each other are one kind.
static SQUARE_KINDS: [u8; 64] = {
    const QUARTER: [[u8; 4]; 4] = [[0, 0, 0, 1], [0, 2, 3, 4], [0, 3, 5, 6], [1, 4, 6, 7]];
    const FOLD: [usize; 8] = [0, 1, 2, 3, 3, 2, 1, 0];
    let mut kinds = [0; 64];
    let mut index = 0;
    while index < 64 {
        kinds[index] = QUARTER[FOLD[index / 8]][FOLD[index % 8]];
        index += 1;
    }
    kinds
};

/// By seat and `Stack::bits`: a one, then from the bottom up a bit for each piece of that seat's.
static STACK_VIEWS: [[u8; 2048]; MAX_SEATS] = {
    let mut views = [[1; 2048]; MAX_SEATS];
    let mut index = 0;
    while index < MAX_SEATS * 2048 {
        let (seat, bits) = (index / 2048, index % 2048);
        if bits >= 4 {
            views[seat][bits] = views[seat][bits >> 2] << 1 | (bits & 3 == seat) as u8;
        }
        index += 1;
    }
    views
};

#[inline(always)]
pub(super) fn square_kind(square: Square) -> usize {
    SQUARE_KINDS[square.index()] as usize % KINDS
}

/// The stack as `seat` sees it.
#[inline(always)]
pub(super) fn view(stack: Stack, seat: Seat) -> usize {
    STACK_VIEWS[seat.index()][stack.bits() as usize % 2048] as usize % VIEWS
}

/// The stack as its owner sees it. Zero for an empty square.
#[inline(always)]
pub(super) fn pattern(stack: Stack) -> usize {
    STACK_VIEWS[stack.bits() as usize % MAX_SEATS][stack.bits() as usize % 2048] as usize % VIEWS
        / 2
}
