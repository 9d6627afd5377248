//! The evaluation: a small network whose inputs are patterns of squares.
//!
//! All of it is integer arithmetic that wraps, so every kernel gives the same score and no
//! weights can make it panic.

mod file;
pub(super) mod layout;
pub(super) mod patterns;
mod weights;

pub use file::WeightsError;
pub use weights::Weights;

use super::board::{Board, NO_SQUARE};
use boardgames_core::internals::Isa;
use layout::*;
use patterns::{Patterns, SHAPE_COUNT};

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
        self.forward(isa, board.empties(), patterns, moves, others_moves)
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
                _ => -self.forward(isa, board.empties(), &patterns.after(NO_SQUARE, 0), theirs, 0),
            },
        )
    }

    #[inline(always)]
    fn forward(
        self,
        _isa: impl Isa,
        empties: u32,
        patterns: &Patterns,
        moves: u64,
        theirs: u64,
    ) -> i32 {
        let mut first = [0i16; WIDTH];
        for row in count_rows(empties, moves, theirs) {
            for unit in 0..WIDTH {
                first[unit] = first[unit].wrapping_add(self.layers.counts[row][unit]);
            }
        }
        let rows = patterns.rows();
        for turn in 0..4 {
            let mut sum = [0i16; WIDTH];
            for shape in 0..SHAPE_COUNT {
                let row = &self.rows[usize::from(rows[turn * SHAPE_COUNT + shape])];
                for unit in 0..WIDTH {
                    sum[unit] = sum[unit].wrapping_add(i16::from(row[unit] as i8));
                }
            }
            for unit in 0..WIDTH {
                first[unit] = first[unit].wrapping_add(sum[(unit + turn * WIDTH / 4) % WIDTH]);
            }
        }
        let head = &self.layers.heads[stage(empties)];
        let mut second = head.biases;
        for pair in 0..WIDTH / 2 {
            let (a, b) = (i32::from(first[2 * pair].max(0)), i32::from(first[2 * pair + 1].max(0)));
            let w = &head.weights[pair];
            for unit in 0..SECOND {
                second[unit] = second[unit]
                    .wrapping_add(a * i32::from(w[2 * unit]) + b * i32::from(w[2 * unit + 1]));
            }
        }
        let mut output = 0i32;
        for unit in 0..SECOND {
            output = output
                .wrapping_add((second[unit].max(0) / FIRST_ONE).wrapping_mul(head.outputs[unit]));
        }
        let score = (i64::from(output) * i64::from(OUTPUT_DISCS * DISC)) >> (2 * LATER_ONE.ilog2());
        (score as i32).clamp(1 - 64 * DISC, 64 * DISC - 1)
    }

    /// The standard deviation of the difference between two searches, `shallow` and `deep`
    /// plies long. The deeper one sheds the error of the plies between them.
    #[inline(always)]
    pub(super) fn spread(self, empties: u32, shallow: u32, deep: u32) -> i32 {
        let variance =
            |depth| self.layers.variances[empties.saturating_sub(depth).min(63) as usize];
        let sixteenths = variance(shallow).saturating_sub(variance(deep)).clamp(1, 1 << 16);
        ((sixteenths as f32).sqrt() * (DISC as f32 / 4.0)) as i32
    }
}
