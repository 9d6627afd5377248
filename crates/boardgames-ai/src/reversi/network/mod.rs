//! The evaluation: a small network whose inputs are patterns of squares.
//!
//! All of it is integer arithmetic that wraps, so every kernel gives the same score and no
//! weights can make it panic.

mod file;
pub(super) mod layout;
pub(super) mod patterns;
mod weights;

pub use weights::{Weights, join_weights, split_weights};

use super::board::{Board, NO_SQUARE};
use boardgames_core::internals::{self, Isa};
use layout::*;
use patterns::Patterns;

/// A disc, in the units of the network's scores.
pub const DISC: i32 = 100;

/// Borrowed weights, ready to score positions.
#[derive(Clone, Copy)]
pub(super) struct Network<'w> {
    rows: &'w Rows,
    layers: &'w Layers,
}

impl Network<'_> {
    /// The mover's expected margin. `moves` are the mover's legal squares.
    #[inline(always)]
    pub(super) fn score(self, isa: impl Isa, board: Board, patterns: &Patterns, moves: u64) -> i32 {
        let others_moves = board.passed().moves(isa);
        if moves == 0 {
            return self.score_without_move(isa, board, patterns, others_moves);
        }
        self.forward(isa, board.empty(), patterns, moves, others_moves)
    }

    #[cold]
    #[inline(never)]
    fn score_without_move(
        self,
        isa: impl Isa,
        board: Board,
        patterns: &Patterns,
        theirs: u64,
    ) -> i32 {
        isa.run(
            #[inline(always)]
            || match theirs {
                0 => board.margin() * DISC,
                _ => -self.forward(isa, board.empty(), &patterns.after(NO_SQUARE, 0), theirs, 0),
            },
        )
    }

    #[inline(always)]
    fn forward(
        self,
        isa: impl Isa,
        empty: u64,
        patterns: &Patterns,
        moves: u64,
        theirs: u64,
    ) -> i32 {
        let empties = empty.count_ones();
        let head = &self.layers.heads[stage(empties)];
        let (counts, [a, b, c]) = (&self.layers.counts, count_rows(empties, moves, theirs));
        let sums = isa.layers(&internals::Layers {
            rows: self.rows,
            picks: patterns.picks(empty, moves, theirs),
            extras: [&counts[a], &counts[b], &counts[c]],
            weights: &head.weights,
        });
        let mut output = 0i32;
        for (unit, sum) in sums.into_iter().enumerate() {
            let level = sum.wrapping_add(head.biases[unit]).max(0) / FIRST_ONE;
            output = output.wrapping_add(level.wrapping_mul(head.outputs[unit]));
        }
        let score = (i64::from(output) * i64::from(OUTPUT_DISCS * DISC)) >> (2 * LATER_ONE.ilog2());
        (score as i32).clamp(1 - 64 * DISC, 64 * DISC - 1)
    }

    /// By how much the shallow search must clear a bound for ProbCut to skip one of `depth`.
    #[inline(always)]
    pub(super) fn probcut_margin(self, empties: u32, depth: u32) -> i32 {
        self.spread(empties, depth) * 11 / 10
    }

    /// How far a search of `depth` typically lands from one of its [`shallow_depth`].
    #[inline(always)]
    pub(super) fn spread(self, empties: u32, depth: u32) -> i32 {
        self.layers.spreads[stage(empties)][spread_column(depth)].max(1).into()
    }
}
