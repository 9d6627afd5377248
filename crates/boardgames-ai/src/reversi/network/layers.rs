//! The layers, and the forward pass.
//!
//! Each view of the board sums its rows into an accumulator of bytes. A side's four rotations are
//! pooled after a ReLU, so a rotated board gets the same score. Two dense layers follow.

use super::features::{Features, ROWS};
use super::patterns::PATTERNS;
use super::rows::Places;
pub use super::rows::{ROW, Row};
use super::{DISC, Evaluation};
pub use crate::evaluator::dense::Column;
use crate::evaluator::dense::{add_dense, relu};
use boardgames_core::internals::{Simd, Vector};

/// The units of the second layer.
pub const SECOND: usize = 16;
/// The units of the third.
pub const THIRD: usize = 32;

/// What stands for 1.0 in a row.
pub const ROW_ONE: i32 = 64;
/// What stands for 1.0 in the sum of a side's four rotations.
pub const POOLED_ONE: i32 = 2 * ROW_ONE;
/// What stands for 1.0 in the later layers' weights and units.
pub const LATER_ONE: i32 = 1024;
/// The discs in an output of 1.0.
pub const OUTPUT_DISCS: i32 = 16;
/// The least uncertainty, and the most.
const UNCERTAINTIES: (i32, i32) = (DISC / 2, 16 * DISC);

/// [`ROW`] units of the first layer. A wider network has more blocks.
pub type Block = [Row; ROWS];

/// One output: a sum over the units of the second layer and of the third.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Output {
    /// The second layer's units first.
    pub weights: [[i16; 16]; (SECOND + THIRD) / 16],
    /// In `LATER_ONE * LATER_ONE`.
    pub bias: i32,
}

/// The later layers of one stage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Head {
    /// For each block, its inputs from the mover's side and then from the other.
    pub second: Vec<[Column<{ SECOND / 8 }>; ROW]>,
    /// In `POOLED_ONE * LATER_ONE`.
    pub second_biases: [[i32; 8]; SECOND / 8],
    /// Its inputs are the second layer's units.
    pub third: [Column<{ THIRD / 8 }>; SECOND / 2],
    /// In `LATER_ONE * LATER_ONE`.
    pub third_biases: [[i32; 8]; THIRD / 8],
    /// The score, and its uncertainty.
    pub outputs: [Output; 2],
}

impl Head {
    /// A head that scores everything 0, for a first layer of this many blocks.
    pub fn zero(blocks: usize) -> Head {
        Head {
            second: vec![[Column::ZERO; ROW]; blocks],
            second_biases: Default::default(),
            third: [Column::ZERO; SECOND / 2],
            third_biases: Default::default(),
            outputs: Default::default(),
        }
    }
}

#[inline(always)]
pub(super) fn forward<S: Simd>(
    isa: S,
    blocks: &[Block],
    head: &Head,
    features: &Features,
) -> Evaluation {
    let discs = Places::new(features.discs);
    let mut others = [0; 48];
    others[..32].copy_from_slice(features.moves.as_flattened());
    others[32..40].copy_from_slice(features.quadrants.as_flattened());
    others[40..44].copy_from_slice(features.counts.as_flattened());
    let others = Places::new(others);

    let mut second = [isa.vector(&head.second_biases[0]), isa.vector(&head.second_biases[1])];
    for (rows, weights) in blocks.iter().zip(&head.second) {
        add_dense(isa, &mut second, &first_layer(isa, rows, &discs, &others), weights);
    }
    let second = relu(isa, second[0], second[1], POOLED_ONE);
    let mut third = [isa.vector(&[0; 8]); THIRD / 8];
    for (sums, biases) in third.iter_mut().zip(&head.third_biases) {
        *sums = isa.vector(biases);
    }
    add_dense(isa, &mut third, &[second], &head.third);
    let [a, b, c, d] = third;
    let units = [second, relu(isa, a, b, LATER_ONE), relu(isa, c, d, LATER_ONE)];
    Evaluation {
        score: to_score(output(isa, units, &head.outputs[0])),
        uncertainty: to_score(output(isa, units, &head.outputs[1]))
            .clamp(UNCERTAINTIES.0, UNCERTAINTIES.1),
    }
}

/// One block's pooled units as `i16`s: the mover's, then the other side's.
#[inline(always)]
fn first_layer<S: Simd>(
    isa: S,
    rows: &Block,
    discs: &Places<ROWS, 48>,
    others: &Places<ROWS, 48>,
) -> [S::Vector; 4] {
    let zero = isa.vector(&[0; 8]);
    let mut counts = [zero; 2];
    for (side, sum) in counts.iter_mut().enumerate() {
        let (empties, mobility) =
            (others.row(rows, 40 + 2 * side), others.row(rows, 41 + 2 * side));
        *sum = isa.vector(empties).saturating_add_i8(isa.vector(mobility));
    }
    let mut pooled = [zero; 4];
    for rotation in 0..4 {
        let mut accumulators = counts;
        for (side, sum) in accumulators.iter_mut().enumerate() {
            *sum = sum.saturating_add_i8(isa.vector(others.row(rows, 32 + 4 * side + rotation)));
            for shape in 0..4 {
                let row = others.row(rows, 16 * side + 4 * shape + rotation);
                *sum = sum.saturating_add_i8(isa.vector(row));
            }
        }
        // The edge, whose rows are the largest, comes last: an early overflow would lose the most.
        for shape in (0..rolled(PATTERNS / 4)).rev() {
            let [own, other] = &mut accumulators;
            *own = own.saturating_add_i8(isa.vector(discs.row(rows, 4 * shape + rotation)));
            *other =
                other.saturating_add_i8(isa.vector(discs.neighbour(rows, 4 * shape + rotation)));
        }
        for (side, sum) in accumulators.into_iter().enumerate() {
            let [low, high] = sum.max_i8(zero).widen_i8();
            pooled[2 * side] = pooled[2 * side].add_i16(low);
            pooled[2 * side + 1] = pooled[2 * side + 1].add_i16(high);
        }
    }
    pooled
}

/// A loop's `count`, hidden from the compiler in WebAssembly so that the loop stays one. Unrolled,
/// V8 loads all its rows before it adds any, and has to spill them.
#[inline(always)]
fn rolled(count: usize) -> usize {
    if cfg!(target_family = "wasm") { std::hint::black_box(count).min(count) } else { count }
}

#[inline(always)]
fn output<S: Simd>(isa: S, units: [S::Vector; 3], output: &Output) -> i32 {
    let mut sums = isa.vector(&[0; 8]);
    for (units, weights) in units.into_iter().zip(&output.weights) {
        sums = sums.add_i32(units.dot_i16(isa.vector(weights)));
    }
    sums.sum_i32().wrapping_add(output.bias)
}

/// An output in score units, short of a proven wipe-out.
#[inline(always)]
pub(super) fn to_score(output: i32) -> i32 {
    let score = (i64::from(output) * i64::from(OUTPUT_DISCS * DISC)) >> (2 * LATER_ONE.ilog2());
    (score as i32).clamp(1 - 64 * DISC, 64 * DISC - 1)
}
