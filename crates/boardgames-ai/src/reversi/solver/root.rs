//! The root: MTD(f), in passes that prune less and less.

use super::children::{Best, Child, Children};
use super::lookahead::{INFINITY, Node};
use super::solution::Solution;
use super::table::{PROVEN, Selectivity};
use super::worker::{Halt, Worker};
use crate::reversi::board::{Board, NO_SQUARE, squares};
use crate::reversi::network::DISC;
use boardgames_core::internals::Isa;
use boardgames_core::reversi::Move;

/// For each selectivity, the fewest empty squares at which its pass saves more than it costs.
const FEWEST_EMPTIES: [u32; PROVEN as usize + 1] = [16, 21, 27, 0];

/// Even scores between which the exact one is wanted. A result at either end is a bound.
pub(super) type Window = (i32, i32);
pub(super) const EVERY_SCORE: Window = (-64, 64);

#[derive(Clone, Copy)]
pub(super) struct RootQuery {
    pub(super) window: Window,
    /// How many of the best moves to score.
    pub(super) top: usize,
}

/// The best move so far among some of the root's.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub(super) best: Best,
    /// The selectivity of the last pass that finished.
    pub(super) selectivity: Option<Selectivity>,
}

impl<I: Isa> Worker<'_, I> {
    pub(super) fn solve(&mut self, board: Board, RootQuery { window, top }: RootQuery) -> Solution {
        let mut solution = Solution {
            score: board.margin(),
            proven: true,
            reached_end: true,
            moves: Vec::new(),
            lines: Vec::new(),
            nodes: 0,
            elapsed: Default::default(),
        };
        let mut moves = board.moves(self.isa);
        if moves == 0 && board.passed().moves(self.isa) != 0 {
            self.nodes += 1;
            solution =
                self.solve(board.passed(), RootQuery { window: (-window.1, -window.0), top: 1 });
            solution.score = -solution.score;
            solution.moves = vec![(Move::PASS, solution.score)];
        }
        while moves != 0 && solution.moves.len() < top && solution.proven {
            let Finding { best, selectivity } = self.solve_among(board, moves, window);
            moves ^= 1 << best.square;
            solution.proven = selectivity == Some(PROVEN);
            solution.reached_end = selectivity.is_some();
            let mut score = best.score;
            match solution.moves.last() {
                Some(&(_, previous)) => score = score.min(previous),
                None => solution.score = score,
            }
            solution.moves.push((move_at(best.square), score));
        }
        solution
    }

    /// The best of `moves`, which are legal and not none, as far as the limits allow.
    pub(super) fn solve_among(&mut self, board: Board, moves: u64, window: Window) -> Finding {
        let best = Best { score: 0, square: moves.trailing_zeros() };
        let mut finding = Finding { best, selectivity: None };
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
        let (isa, mut children) = (self.isa, Children::new());
        isa.run(
            #[inline(always)]
            || {
                for square in squares(moves) {
                    children.push(Child::new(isa, board, square));
                }
            },
        );
        self.estimate(board, &mut children, &mut finding.best)?;
        for (selectivity, fewest_empties) in (0..).zip(FEWEST_EMPTIES) {
            if selectivity == PROVEN || self.network.is_some() && empties >= fewest_empties {
                self.selectivity = selectivity;
                let guesses = self.guesses;
                self.mtdf(board, &children, window, &mut finding.best)?;
                finding.selectivity =
                    Some(if self.guesses == guesses { PROVEN } else { selectivity });
            }
            if finding.selectivity == Some(PROVEN) {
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
                let mut best = Best { score: -INFINITY, square: NO_SQUARE };
                children.sort_by_key(|child| child.square != guess.square);
                for child in &*children {
                    let score = -self.shallow_score(
                        network,
                        &node.after(child),
                        depth - 1,
                        -INFINITY,
                        -best.score,
                    )?;
                    best.offer(score, child.square);
                }
                *guess = Best { score: (best.score + DISC).div_euclid(2 * DISC) * 2, ..best };
            }
        }
        Ok(())
    }

    /// MTD(f): null-window searches around the score in `best`, until the bounds meet.
    fn mtdf(
        &mut self,
        board: Board,
        children: &Children,
        window: Window,
        best: &mut Best,
    ) -> Result<(), Halt> {
        let (mut lower, mut upper) = window;
        let (moves, mut alpha, mut searches) = (board.moves(self.isa), best.score - 1, 0);
        while lower < upper {
            alpha = alpha.clamp(lower + 1, upper - 1);
            let start = (best.square, Best::NONE);
            let found =
                self.search_children(board, moves, &mut children.clone(), start, alpha, 0)?;
            // A guess that was far out is left behind in growing strides.
            let stride = 1 + 2 * (searches / 3);
            if found.score > alpha {
                (lower, best.square) = (found.score.min(upper), found.square);
                alpha = (lower + stride).min(((lower + upper) / 2) | 1);
            } else {
                upper = found.score.max(lower);
                alpha = (upper - stride).max(((lower + upper) / 2 - 1) | 1);
            }
            best.score = best.score.clamp(lower, upper);
            searches += 1;
        }
        Ok(())
    }
}

pub(super) fn move_at(square: u32) -> Move {
    Move::from_index(square as usize).unwrap_or(Move::PASS)
}
