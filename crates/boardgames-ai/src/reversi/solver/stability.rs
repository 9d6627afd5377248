//! Discs that can never be flipped, which cap the other side's score.

use crate::reversi::board::Board;
use boardgames_core::internals::stable;

/// The count is worth taking only if the other side has this many discs to spare...
const SPARE_DISCS: i32 = 8;
/// ...and alpha is at least twice the count of empty squares, less this.
const ALPHA_SLACK: i32 = 4;

/// Stability cut-off: whether the other side has so many stable discs that the mover must
/// end below `alpha`.
#[inline(always)]
pub(super) fn cuts_off(board: Board, alpha: i32) -> bool {
    let needed = discs_to_beat(-alpha);
    (board.other.count_ones() as i32 >= needed + SPARE_DISCS)
        & (alpha >= 2 * board.empties() as i32 - ALPHA_SLACK)
        && stable(board.other, board.empty(), 0).count_ones() as i32 >= needed
}

/// The fewest discs on a full board that score above the odd `alpha`.
#[inline(always)]
pub(super) fn discs_to_beat(alpha: i32) -> i32 {
    (65 + alpha) / 2
}
