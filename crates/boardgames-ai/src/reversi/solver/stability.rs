//! Discs that can never be flipped, which cap the other side's score.

use crate::reversi::board::Board;
use boardgames_core::internals::stable;

/// Stability cut-off: whether the other side has so many stable discs that the mover must
/// end below `alpha`.
#[inline(always)]
pub(super) fn cuts_off(board: Board, alpha: i32) -> bool {
    // The count is not worth taking unless the other side has discs to spare.
    let needed = discs_to_beat(-alpha);
    (board.other.count_ones() as i32 >= needed + 8) & (alpha >= 2 * board.empties() as i32 - 4)
        && stable(board.other, board.empty(), 0).count_ones() as i32 >= needed
}

/// The fewest discs on a full board that score above the odd `alpha`.
#[inline(always)]
pub(super) fn discs_to_beat(alpha: i32) -> i32 {
    (65 + alpha) / 2
}
