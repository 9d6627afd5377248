//! A dense layer in integers, as both games' networks have.

use boardgames_core::internals::{Simd, Vector};

/// For two neighbouring inputs, their weights in each of eight units.
type Pairs = [[i16; 2]; 8];

/// The weights of a dense layer with `8 * V` units, for two neighbouring inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Column<const V: usize>(pub [Pairs; V]);

impl<const V: usize> Column<V> {
    /// Weights of zero.
    pub const ZERO: Column<V> = Column([[[0; 2]; 8]; V]);
}

/// Adds the weighted `inputs`, which are `i16`s, to a dense layer's `i32` sums.
#[inline(always)]
pub(crate) fn add_dense<S: Simd, const V: usize>(
    isa: S,
    sums: &mut [S::Vector; V],
    inputs: &[S::Vector],
    weights: &[Column<V>],
) {
    for (inputs, columns) in inputs.iter().zip(weights.as_chunks::<8>().0) {
        let pairs: [i32; 8] = inputs.to_array();
        // `black_box` keeps the pairs in memory, from where a broadcast costs no shuffle.
        for (&pair, column) in std::hint::black_box(&pairs).iter().zip(columns) {
            let pair = isa.vector(&[pair; 8]);
            for (sum, weights) in sums.iter_mut().zip(&column.0) {
                *sum = sum.add_i32(pair.dot_i16(isa.vector(weights)));
            }
        }
    }
}

/// Sixteen units from their sums, whose inputs had `one` for 1.0.
#[inline(always)]
pub(crate) fn relu<S: Simd>(isa: S, low: S::Vector, high: S::Vector, one: i32) -> S::Vector {
    low.shr_i32(one.ilog2()).narrow_i32(high.shr_i32(one.ilog2())).max_i16(isa.vector(&[0; 8]))
}
