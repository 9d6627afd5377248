//! The evaluation of a build without weights: corners, mobility and, near the end, discs.

use super::board::{Board, CORNERS, EDGES};
use super::network::DISC;
use boardgames_core::internals::{Isa, dilated};

/// A rough guess at the mover's margin, in the network's units.
#[inline(never)]
pub(super) fn score(isa: impl Isa, board: Board, moves: u64) -> i32 {
    isa.run(
        #[inline(always)]
        || weigh(isa, board, moves),
    )
}

#[inline(always)]
fn weigh(isa: impl Isa, board: Board, moves: u64) -> i32 {
    let others_moves = board.passed().moves(isa);
    if moves | others_moves == 0 {
        return board.margin() * DISC;
    }
    let lead = |squares: u64| {
        (board.own & squares).count_ones() as i32 - (board.other & squares).count_ones() as i32
    };
    let risky = dilated(board.empty() & CORNERS);
    let score = 800 * lead(CORNERS) - 450 * lead(risky & !EDGES) - 120 * lead(risky & EDGES)
        + 30 * lead(EDGES)
        - 40 * lead(dilated(board.empty()))
        + 100 * (moves.count_ones() as i32 - others_moves.count_ones() as i32)
        + 5 * (16 - board.empties() as i32).max(0) * lead(u64::MAX);
    score.clamp(1 - 64 * DISC, 64 * DISC - 1)
}
