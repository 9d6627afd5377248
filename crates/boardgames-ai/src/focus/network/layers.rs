//! The layers, and the forward passes.
//!
//! Each stack sums its rows and those of its seat's context, and passes a ReLU. A seat's stacks
//! are then pooled by adding them. A dense layer reads all the seats in the order of their turns,
//! and gives each the logarithm of its winning odds, up to a constant that they share.
//!
//! The policy sums a move's rows, and has one ReLU layer.

use super::features::{Features, VALUE_ROWS};
use super::move_features::{MoveFeatures, POLICY_ROWS};
use super::{ONE, Outputs};
use crate::evaluator::dense::{Column, add_dense, relu};
use crate::focus::{Focus, Move};
use boardgames_core::MAX_SEATS;
use boardgames_core::internals::{Simd, Vector, dispatch};

/// The units of a stack.
pub const WIDTH: usize = 64;
/// The units of the dense layer, and of the policy.
pub const HIDDEN: usize = 32;
/// What stands for 1.0 in the dense layer's weights. In rows it is [`ONE`].
pub const DENSE_ONE: i32 = 4096;
/// What stands for 1.0 in the dense layer's biases and units, and in the outputs' weights.
pub const OUTPUT_ONE: i32 = 1024;
/// How many numbers a network has.
pub const NUMBERS: usize =
    VALUE_ROWS * WIDTH + (MAX_SEATS * WIDTH + 1 + MAX_SEATS + POLICY_ROWS + 1) * HIDDEN;

/// `16 * V` units.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(in crate::focus) struct Row<const V: usize>([[i16; 16]; V]);

#[derive(Clone)]
pub(super) struct Layers {
    rows: Box<[Row<4>; VALUE_ROWS]>,
    /// By offset.
    dense: [[Column<{ HIDDEN / 8 }>; WIDTH / 2]; MAX_SEATS],
    biases: [[i32; 8]; HIDDEN / 8],
    outputs: [Row<2>; MAX_SEATS],
    policy_rows: Box<[Row<2>; POLICY_ROWS]>,
    policy_output: Row<2>,
}

impl Layers {
    pub(super) fn read(mut numbers: impl Iterator<Item = i16>) -> Layers {
        let rows = read_rows(&mut numbers);
        let mut dense = [[Column::ZERO; WIDTH / 2]; MAX_SEATS];
        for unit in 0..HIDDEN {
            let pairs = dense.as_flattened_mut().iter_mut().map(|it| &mut it.0[unit / 8][unit % 8]);
            pairs.flatten().zip(&mut numbers).for_each(|(weight, number)| *weight = number);
        }
        let mut biases = [[0; 8]; HIDDEN / 8];
        for (bias, number) in biases.as_flattened_mut().iter_mut().zip(&mut numbers) {
            *bias = i32::from(number) * (ONE * DENSE_ONE / OUTPUT_ONE);
        }
        let (outputs, policy_rows) = (*read_rows(&mut numbers), read_rows(&mut numbers));
        let [policy_output] = *read_rows(&mut numbers);
        Layers { rows, dense, biases, outputs, policy_rows, policy_output }
    }

    // V8 gives a huge function a register allocator that keeps most sums in memory.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn forward<S: Simd, const N: usize>(&self, isa: S, game: &Focus) -> Outputs {
        // Loading an index costs less than taking it out of a vector register.
        let features = &Features::with::<S, N>(isa, game);
        let features = std::hint::black_box(features);
        let zero = isa.vector(&[0; 8]);
        let mut sums = [zero; HIDDEN / 8];
        for (sum, biases) in sums.iter_mut().zip(&self.biases) {
            *sum = isa.vector(biases);
        }
        for (offset, &seat) in features.order.iter().enumerate().take(N) {
            let rows = features.seat(offset);
            let mut pooled = rectified(isa, add(isa, [zero; 4], &self.rows, rows.summary));
            let context = add(isa, [zero; 4], &self.rows, rows.context);
            let context = add(isa, context, &self.rows, features.rivals(offset, N));
            for square in game.owned(seat) {
                let own = add(isa, context, &self.rows, features.stack(seat, square));
                let neighbors = features.neighbors(seat, square);
                let units = rectified(isa, add(isa, own, &self.rows, neighbors));
                for (sum, units) in pooled.iter_mut().zip(units) {
                    *sum = sum.add_i16(units);
                }
            }
            add_dense(isa, &mut sums, &pooled, &self.dense[offset]);
        }
        let scale = ONE * DENSE_ONE / OUTPUT_ONE;
        let units = [relu(isa, sums[0], sums[1], scale), relu(isa, sums[2], sums[3], scale)];
        let mut outputs = [0; MAX_SEATS];
        for (seat, weights) in features.order.iter().zip(&self.outputs).take(N) {
            outputs[seat.index()] =
                dot(isa, units, weights) >> (OUTPUT_ONE * OUTPUT_ONE / ONE).ilog2();
        }
        outputs
    }

    /// The sum of the rows that all of a position's moves have.
    #[inline(never)]
    pub(super) fn move_context(&self, game: &Focus, features: &MoveFeatures) -> Row<2> {
        dispatch!(game.kernel(), |isa| {
            let [low, high] =
                add(isa, [isa.vector(&[0; 8]); 2], &self.policy_rows, features.context());
            Row([low.to_array(), high.to_array()])
        })
    }

    /// The logarithm of the odds of `m`, up to a constant.
    #[inline(always)]
    pub(super) fn priority<S: Simd>(
        &self,
        isa: S,
        (features, context): (&MoveFeatures, &Row<2>),
        m: Move,
    ) -> i32 {
        let context = [isa.vector(&context.0[0]), isa.vector(&context.0[1])];
        let units = rectified(isa, add(isa, context, &self.policy_rows, features.rows(m)));
        dot(isa, units, &self.policy_output) >> OUTPUT_ONE.ilog2()
    }
}

fn read_rows<const V: usize, const N: usize>(
    numbers: &mut impl Iterator<Item = i16>,
) -> Box<[Row<V>; N]> {
    let mut rows = vec![Row([[0; 16]; V]); N];
    let weights = rows.iter_mut().flat_map(|row| row.0.as_flattened_mut());
    weights.zip(numbers).for_each(|(weight, number)| *weight = number);
    rows.try_into().expect("the vector has N rows")
}

#[inline(always)]
fn add<S: Simd, const V: usize, const ROWS: usize>(
    isa: S,
    mut sums: [S::Vector; V],
    rows: &[Row<V>; ROWS],
    indices: impl IntoIterator<Item = usize>,
) -> [S::Vector; V] {
    for index in indices {
        for (sum, weights) in sums.iter_mut().zip(&rows[index].0) {
            *sum = sum.add_i16(isa.vector(weights));
        }
    }
    sums
}

#[inline(always)]
fn rectified<S: Simd, const V: usize>(isa: S, mut sums: [S::Vector; V]) -> [S::Vector; V] {
    for sum in &mut sums {
        *sum = sum.max_i16(isa.vector(&[0; 8]));
    }
    sums
}

#[inline(always)]
fn dot<S: Simd>(isa: S, [low, high]: [S::Vector; 2], Row([first, second]): &Row<2>) -> i32 {
    low.dot_i16(isa.vector(first)).add_i32(high.dot_i16(isa.vector(second))).sum_i32()
}
