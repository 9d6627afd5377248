//! The root: MTD(f), in passes that prune less and less.

use super::children::{Best, Children, list};
use super::solution::Solution;
use super::table::{PROVEN, Selectivity};
use super::worker::{Halt, Worker};
use crate::reversi::board::Board;
use crate::reversi::network::DISC;
use boardgames_core::internals::Isa;
use boardgames_core::reversi::Move;

/// With fewer, a first guess costs more than it saves.
const FEWEST_EMPTIES_TO_ESTIMATE: u32 = 10;
/// The guess looks a ply deeper for every two more, as far as this.
const MAX_ESTIMATE_DEPTH: u32 = 12;
/// MTD(f)'s stride grows after this many searches.
const SEARCHES_A_STRIDE: i32 = 3;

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
        // After a halt, what has been found so far is the answer.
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
        let mut children = list(self.isa, board, moves);
        self.estimate(board, &mut children, &mut finding.best)?;
        let params = &self.shared.params;
        for selectivity in 0..=PROVEN {
            let fewest_tenths =
                params.selective_empties + params.selective_empties_step * i32::from(selectivity);
            if selectivity == PROVEN
                || self.network.is_some() && 10 * empties as i32 >= fewest_tenths
            {
                self.selectivity = selectivity;
                if finding.selectivity.is_some() {
                    finding.best = self.speculate(board, &children, window, finding.best)?;
                }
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
        if self.network.is_some() && empties >= FEWEST_EMPTIES_TO_ESTIMATE {
            for depth in
                1..=((empties - FEWEST_EMPTIES_TO_ESTIMATE) / 2).clamp(1, MAX_ESTIMATE_DEPTH)
            {
                let best = self.best_by_look_ahead(board, children, depth)?;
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
        let (mut alpha, mut searches) = (best.score - 1, 0);
        while lower < upper {
            alpha = alpha.clamp(lower + 1, upper - 1);
            let start = (best.square, Best::NONE);
            let found = self.search_children(board, &mut children.clone(), start, alpha, 0)?;
            // A guess that was far out is left behind in growing strides.
            let stride = 1 + 2 * (searches / SEARCHES_A_STRIDE);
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
