//! The null-window search of the last five empty squares, where speed counts for more than order.

use super::{last_four, stability, worker::Worker};
use crate::reversi::board::{Board, CORNERS, squares};
use crate::reversi::ordering::{prefer, quadrant};
use boardgames_core::internals::Isa;

impl<I: Isa> Worker<'_, I> {
    /// Whether the score with four `empty` squares is above `alpha`.
    #[inline(always)]
    fn search_four(&mut self, board: Board, mut empty: u64, alpha: i32, odd: u64) -> bool {
        debug_assert_eq!(empty.count_ones(), 4);
        let mut ordered = [0; 4];
        for square in &mut ordered {
            let choice = prefer(empty, odd);
            *square = choice.trailing_zeros();
            empty ^= choice & choice.wrapping_neg();
        }
        let (fails_high, nodes) =
            last_four::search(self.isa, board.own, board.other, ordered, alpha);
        self.nodes += u64::from(nodes);
        fails_high
    }

    /// The same with five, where moves go by parity, then corners. `moves` are the legal squares.
    pub(super) fn search_five(
        &mut self,
        board: Board,
        mut moves: u64,
        alpha: i32,
        odd: u64,
    ) -> bool {
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if stability::cuts_off(board, alpha) {
                    return false;
                } else if moves == 0 {
                    return match board.passed().moves(isa) {
                        0 => board.margin() > alpha,
                        theirs => !self.search_five(board.passed(), theirs, -alpha, odd),
                    };
                }
                while moves != 0 {
                    let square = prefer(prefer(moves, odd), CORNERS).trailing_zeros();
                    moves ^= 1 << square;
                    let (next, empty) = (board.play(isa, square), board.empty() ^ 1 << square);
                    if !self.search_four(next, empty, -alpha, odd ^ quadrant(square)) {
                        return true;
                    }
                }
                false
            },
        )
    }

    /// The same with four or fewer, which only a root that is nearly full leads to.
    pub(super) fn search_tiny(&mut self, board: Board, alpha: i32) -> bool {
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let moves = board.moves(isa);
                if moves == 0 {
                    return match board.passed().moves(isa) {
                        0 => board.margin() > alpha,
                        _ => !self.search_tiny(board.passed(), -alpha),
                    };
                }
                for square in squares(moves) {
                    if !self.search_tiny(board.play(isa, square), -alpha) {
                        return true;
                    }
                }
                false
            },
        )
    }
}
