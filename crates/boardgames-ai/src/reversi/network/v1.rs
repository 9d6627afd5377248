//! The network of format 1, which keeps its scores.
//!
//! Only the mover sees the board. Its four rotations are not pooled, and one dense layer follows.

use super::features::{QUADRANT_ROWS, quadrant_row};
use super::layers::{Column, ROW, Row, to_score};
use super::numbers::Numbers;
use super::patterns::{PADDED, PATTERNS, Patterns, SHAPES};
use super::{STAGES, stage};
use crate::evaluator::dense::add_dense;
use crate::reversi::board::QUADRANTS;
use boardgames_core::internals::{Simd, Vector};

const WIDTH: usize = 4 * ROW;
const SECOND: usize = 8;
const ROW_ONE: i32 = 256;
const MOBILITIES: usize = 32;
/// The rows for the count of empty squares, then for each side's count of moves.
const COUNT_ROWS: usize = 64 + 2 * MOBILITIES;

const FIRST_QUADRANT_ROW: u32 = first_row(SHAPES.len());
pub(super) const ROWS: usize = (FIRST_QUADRANT_ROW + QUADRANT_ROWS) as usize;
/// The bytes of [`Layers`] in a file.
pub(super) const LAYER_BYTES: usize = 2 * COUNT_ROWS * WIDTH + STAGES * (2 * WIDTH + 8) * SECOND;

const fn first_row(shape: usize) -> u32 {
    match shape {
        0 => 0,
        _ => first_row(shape - 1) + 3u32.pow(SHAPES[shape - 1].len() as u32),
    }
}

/// For each pattern, the row that it has when its squares are empty. The quadrants follow.
const MIDDLE_ROWS: [u32; PADDED] = {
    let mut rows = [FIRST_QUADRANT_ROW; PADDED];
    let mut pattern = 0;
    while pattern < PATTERNS {
        rows[pattern] = (first_row(pattern / 4) + first_row(pattern / 4 + 1)) / 2;
        pattern += 1;
    }
    rows
};

struct Head {
    weights: [Column<1>; WIDTH / 2],
    biases: [i32; SECOND],
    outputs: [i32; SECOND],
}

/// All of the network but the rows of the patterns and quadrants.
pub(super) struct Layers {
    counts: Vec<[[i16; 16]; WIDTH / 16]>,
    heads: [Head; STAGES],
}

impl Layers {
    pub(super) fn read(numbers: &mut Numbers) -> Layers {
        let mut counts = vec![[[0; 16]; WIDTH / 16]; COUNT_ROWS];
        numbers.read_i16s(counts.as_flattened_mut().as_flattened_mut());
        let heads = std::array::from_fn(|_| {
            let mut head = Head {
                weights: [Column::ZERO; WIDTH / 2],
                biases: [0; SECOND],
                outputs: [0; SECOND],
            };
            // The file takes the inputs four at a time.
            for [first, second] in head.weights.as_chunks_mut().0 {
                for unit in 0..SECOND {
                    numbers.read_i16s(&mut first.0[0][unit]);
                    numbers.read_i16s(&mut second.0[0][unit]);
                }
            }
            numbers.read_i32s(&mut head.biases);
            numbers.read_i32s(&mut head.outputs);
            head
        });
        Layers { counts, heads }
    }

    #[inline(always)]
    pub(super) fn forward(
        &self,
        isa: impl Simd,
        rows: &[Row; ROWS],
        patterns: &Patterns,
        empty: u64,
        moves: [u64; 2],
    ) -> i32 {
        let mut indices = MIDDLE_ROWS;
        for (index, value) in indices.iter_mut().zip(patterns.0) {
            *index = index.wrapping_add_signed(value.into());
        }
        for (index, quadrant) in indices[PATTERNS..].iter_mut().zip(QUADRANTS) {
            *index += quadrant_row(quadrant, empty, moves);
        }
        let places = super::rows::Places::new(indices);

        let (empties, zero) = (empty.count_ones(), isa.vector(&[0; 8]));
        let mobility = |side: usize| (moves[side].count_ones() as usize).min(MOBILITIES - 1);
        let mut first = [zero; WIDTH / 16];
        for row in [empties.min(63) as usize, 64 + mobility(0), 64 + MOBILITIES + mobility(1)] {
            for (sums, weights) in first.iter_mut().zip(&self.counts[row]) {
                *sums = sums.add_i16(isa.vector(weights));
            }
        }
        for (rotation, [low, high]) in first.as_chunks_mut().0.iter_mut().enumerate() {
            for shape in 0..PADDED / 4 {
                let [a, b] = isa.vector(places.row(rows, 4 * shape + rotation)).widen_i8();
                (*low, *high) = (low.add_i16(a), high.add_i16(b));
            }
            (*low, *high) = (low.max_i16(zero), high.max_i16(zero));
        }

        let head = &self.heads[stage(empties)];
        let mut second = [isa.vector(&head.biases)];
        add_dense(isa, &mut second, &first, &head.weights);
        let sums: [i32; SECOND] = second[0].to_array();
        let terms = sums
            .into_iter()
            .zip(head.outputs)
            .map(|(sum, w)| (sum.max(0) / ROW_ONE).wrapping_mul(w));
        to_score(terms.fold(0, i32::wrapping_add))
    }
}
