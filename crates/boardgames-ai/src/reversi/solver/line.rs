//! The play behind a proof, to the end of the game.

use super::root::{Window, move_at};
use super::table::PROVEN;
use super::worker::Worker;
use crate::reversi::board::{Board, NO_SQUARE};
use boardgames_core::internals::Isa;
use boardgames_core::reversi::Move;

impl<I: Isa> Worker<'_, I> {
    /// `first`, and then play in which each side keeps its proven score. `score` is the first
    /// mover's, within `window`. The line is cut short only if the search is stopped.
    pub(super) fn whole_line(
        &mut self,
        mut board: Board,
        first: Move,
        mut score: i32,
        mut window: Window,
    ) -> Vec<Move> {
        let (mut line, mut next) = (Vec::new(), Some(first.index() as u32));
        while let Some(square) = next {
            line.push(move_at(square));
            board = if square == NO_SQUARE { board.passed() } else { board.play(self.isa, square) };
            (score, window) = (-score, (-window.1, -window.0));
            next = self.move_reaching(board, score.clamp(window.0 + 2, window.1));
        }
        line
    }

    /// A move that scores at least `score` if any does, or a forced pass.
    fn move_reaching(&mut self, board: Board, score: i32) -> Option<u32> {
        let moves = board.moves(self.isa);
        if moves == 0 {
            return (board.passed().moves(self.isa) != 0).then_some(NO_SQUARE);
        } else if moves.is_power_of_two() {
            return Some(moves.trailing_zeros());
        }
        let known = self.shared.table.get(board);
        let is_known = known.lower.selectivity == PROVEN && known.lower.score >= score;
        if is_known && known.square != NO_SQUARE {
            return Some(known.square);
        }
        let finding = self.solve_among(board, moves, (score - 2, score));
        (finding.selectivity == Some(PROVEN)).then_some(finding.best.square)
    }
}
