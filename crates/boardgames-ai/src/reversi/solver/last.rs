//! The last few empty squares, where speed counts for more than the order of moves.

use super::{stability, worker::Worker};
use crate::reversi::board::{Board, CORNERS, QUADRANTS, squares};
use boardgames_core::internals::Isa;
use std::hint::select_unpredictable;

#[inline(always)]
pub(super) fn quadrant(square: u32) -> u64 {
    QUADRANTS[0] << (square & 0o44)
}

/// The quadrants with an odd count of empty squares. Whoever moves there may also move last.
#[inline(always)]
pub(super) fn odd_quadrants(empty: u64) -> u64 {
    let mut odd = 0;
    for quadrant in QUADRANTS {
        odd |= quadrant & u64::from((empty & quadrant).count_ones() & 1).wrapping_neg();
    }
    odd
}

/// The part of `moves` within `liked`, or all of them if there is none.
#[inline(always)]
pub(super) fn prefer(moves: u64, liked: u64) -> u64 {
    select_unpredictable(moves & liked != 0, moves & liked, moves)
}

impl<I: Isa> Worker<'_, I> {
    /// Whether the score with four `empty` squares is above `bar`.
    #[inline(always)]
    fn clears_four(&mut self, board: Board, mut empty: u64, bar: i32, odd: u64) -> bool {
        let mut ordered = [0; 4];
        for square in &mut ordered {
            let choice = prefer(empty, odd);
            *square = choice.trailing_zeros();
            empty ^= choice & choice.wrapping_neg();
        }
        let (clears, nodes) = self.isa.last_four(board.own, board.other, ordered, bar);
        self.nodes += u64::from(nodes);
        clears
    }

    /// The same with five, where moves go by parity alone. `moves` are the legal squares.
    pub(super) fn clears_five(&mut self, board: Board, mut moves: u64, bar: i32, odd: u64) -> bool {
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if stability::rules_out(board, bar) {
                    return false;
                } else if moves == 0 {
                    return match board.passed().moves(isa) {
                        0 => board.margin() > bar,
                        theirs => !self.clears_five(board.passed(), theirs, -bar, odd),
                    };
                }
                while moves != 0 {
                    let square = prefer(prefer(moves, odd), CORNERS).trailing_zeros();
                    moves ^= 1 << square;
                    let (next, empty) = (board.play(isa, square), board.empty() ^ 1 << square);
                    if !self.clears_four(next, empty, -bar, odd ^ quadrant(square)) {
                        return true;
                    }
                }
                false
            },
        )
    }

    /// The same with four or fewer, which only a root that is nearly full leads to.
    pub(super) fn clears_tiny(&mut self, board: Board, bar: i32) -> bool {
        self.nodes += 1;
        let isa = self.isa;
        match (board.moves(isa), board.passed().moves(isa)) {
            (0, 0) => board.margin() > bar,
            (0, _) => !self.clears_tiny(board.passed(), -bar),
            (moves, _) => {
                squares(moves).any(|square| !self.clears_tiny(board.play(isa, square), -bar))
            }
        }
    }
}
