//! The root: closes in on the score with tests, in passes of rising confidence.

use super::Window;
use super::far::Best;
use super::lookahead::{Child, Children, INFINITE, Node};
use super::table::{Confidence, PROVEN};
use super::worker::{Halt, Worker};
use crate::reversi::board::{Board, NO_SQUARE, squares};
use crate::reversi::network::DISC;
use boardgames_core::internals::Isa;

/// For each confidence, the fewest empty squares at which its pass saves more than it costs.
const FEWEST_EMPTIES: [u32; PROVEN as usize + 1] = [16, 21, 27, 0];

/// The best move so far among some of the root's.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub(super) best: Best,
    /// The confidence of the last pass that finished.
    pub(super) confidence: Option<Confidence>,
}

impl<I: Isa> Worker<'_, I> {
    /// The best of `moves`, which are legal and not none, as far as the limits allow.
    pub(super) fn solve_among(&mut self, board: Board, moves: u64, window: Window) -> Finding {
        let best = Best { score: 0, square: moves.trailing_zeros() };
        let mut finding = Finding { best, confidence: None };
        // A halt leaves the finding as it was, which is the answer then.
        let _ = self.run_passes(board, moves, window, &mut finding);
        finding
    }

    fn run_passes(
        &mut self,
        board: Board,
        moves: u64,
        window: Window,
        finding: &mut Finding,
    ) -> Result<(), Halt> {
        let empties = board.empties();
        let mut children: Children =
            squares(moves).map(|square| Child::new(self.isa, board, square)).collect();
        self.estimate(board, &mut children, &mut finding.best)?;
        for (confidence, fewest_empties) in (0..).zip(FEWEST_EMPTIES) {
            if confidence == PROVEN || self.network.is_some() && empties >= fewest_empties {
                self.confidence = confidence;
                let guesses = self.guesses;
                self.close_in(board, &children, window, &mut finding.best)?;
                finding.confidence =
                    Some(if self.guesses == guesses { PROVEN } else { confidence });
            }
            if finding.confidence == Some(PROVEN) {
                break;
            }
        }
        Ok(())
    }

    /// A first guess at the best move and its score, from deepening look-aheads.
    fn estimate(
        &mut self,
        board: Board,
        children: &mut Children,
        guess: &mut Best,
    ) -> Result<(), Halt> {
        let empties = board.empties();
        if let Some(network) = self.network.filter(|_| empties > 8) {
            let node = Node::new(board, board.moves(self.isa));
            for depth in 1..=(empties.saturating_sub(10) / 2).clamp(1, 12) {
                let mut best = Best { score: -INFINITE, square: NO_SQUARE };
                children.sort_by_key(|child| child.square != guess.square);
                for child in &*children {
                    let score = -self.look(
                        network,
                        &node.after(child),
                        depth - 1,
                        -INFINITE,
                        -best.score,
                    )?;
                    best.offer(score, child.square);
                }
                *guess = Best { score: (best.score + DISC).div_euclid(2 * DISC) * 2, ..best };
            }
        }
        Ok(())
    }

    /// Tests bars around the score in `best` until the bounds meet.
    fn close_in(
        &mut self,
        board: Board,
        children: &Children,
        window: Window,
        best: &mut Best,
    ) -> Result<(), Halt> {
        let (mut lower, mut upper) = window;
        let (mut bar, mut tests) = (best.score - 1, 0);
        while lower < upper {
            bar = bar.clamp(lower + 1, upper - 1);
            let found = self.test_root(board, children.clone(), best.square, bar)?;
            // A guess that was far out is left behind in growing strides.
            let stride = 1 + 2 * (tests / 3);
            if found.score > bar {
                (lower, best.square) = (found.score.min(upper), found.square);
                bar = (lower + stride).min(((lower + upper) / 2) | 1);
            } else {
                upper = found.score.max(lower);
                bar = (upper - stride).max(((lower + upper) / 2 - 1) | 1);
            }
            best.score = best.score.clamp(lower, upper);
            tests += 1;
        }
        Ok(())
    }

    fn test_root(
        &mut self,
        board: Board,
        mut children: Children,
        first: u32,
        bar: i32,
    ) -> Result<Best, Halt> {
        let mut best = Best::NONE;
        if let Some(index) = children.iter().position(|child| child.square == first) {
            best.offer(self.test_child(board, &children.swap_remove(index), bar)?, first);
        }
        if best.score < bar {
            self.rate(board, board.moves(self.isa), &mut children, bar)?;
            self.try_in_order(board, &mut children, &mut best, bar)?;
        }
        Ok(best)
    }

    /// The best play from `board`, whose score is proven to be `score`, as far as the table has it.
    pub(super) fn proven_line(&self, mut board: Board, mut score: i32) -> Vec<u32> {
        let mut line = Vec::new();
        loop {
            let known = self.team.table.get(board);
            if board.moves(self.isa) == 0 && board.passed().moves(self.isa) != 0 {
                line.push(NO_SQUARE);
                board = board.passed();
            } else if known.square != NO_SQUARE
                && known.lower.score == score
                && known.lower.confidence == PROVEN
            {
                line.push(known.square);
                board = board.play(self.isa, known.square);
            } else {
                return line;
            }
            score = -score;
        }
    }
}
