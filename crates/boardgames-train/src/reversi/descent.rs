//! One step of gradient descent, on a batch of positions.
//!
//! Threads first take a stage each, with its head, and then a range of tables each. No weight has
//! two writers and each sees the positions in one order, so the count of threads changes no bit.

use super::dense::Adam;
use super::games::Sample;
use super::model::{FloatHead, Model, ROW_LIMIT, Units};
use crate::vector::{add_scaled, gated, relu, zip};
use boardgames_ai::Kernel;
use boardgames_ai::internals::{Isa, dispatch, prefetch};
use boardgames_ai::reversi::training::*;
use rayon::prelude::*;
use std::ops::Range;

/// Positions in a batch: few enough that their rows are still in the cache when they are written.
pub const BATCH: usize = 64;
/// The heads step once in this many batches.
const BATCHES_A_HEAD_STEP: u64 = 16;
/// The heads' learning rate, against that of a row that every position reads.
const HEAD_RATE: f32 = 20.0;
/// Errors past this many discs pull no harder, since they are mostly noise in the label.
const HUBER_DISCS: f32 = 8.0;
/// The weight of the uncertainty's loss, against the score's.
const UNCERTAINTY_WEIGHT: f32 = 0.15;
/// How hard each use of a row pulls it toward zero.
const ROW_DECAY: f32 = 0.02;
/// Rows that a smaller share of positions read all get about the same learning rate.
const RARE: f32 = 1e-4;

/// For each side and rotation, a block's accumulator, or the gradient at it.
type Views = [[Units; 4]; 2];
const ZEROS: Units = Units([0.0; ROW]);

struct HeadOptimiser {
    second: Adam<SECOND>,
    third: Adam<THIRD>,
    outputs: Adam<2>,
    /// The pooled first layer, and the gradient at it.
    pooled: [Vec<f32>; 2],
}

pub struct Descent {
    heads: Vec<HeadOptimiser>,
    /// Each row's share of the learning rate.
    row_rates: Vec<f32>,
    /// The running mean square of the gradient at the accumulators, which scales the rows' steps.
    mean_square: f32,
    batches: u64,
    features: Vec<Features>,
    /// For each position of the batch, and each block.
    views: Vec<Views>,
}

impl Descent {
    /// Rare rows get a higher rate, by the root of their rarity in `samples`, as under AdaGrad.
    pub fn new(model: &Model, samples: &[Sample]) -> Descent {
        let mut reads = vec![0u32; ROWS];
        dispatch!(Kernel::best(), |isa| for sample in samples {
            let features = features(isa, sample.board);
            for_each_row(&features, 0..TABLES, |row, _, _| reads[row] += 1);
        });
        let rate = |reads: u32| (reads as f32 / samples.len() as f32 + RARE).sqrt().recip();
        let optimiser = |head: &FloatHead| HeadOptimiser {
            second: Adam::new(&head.second),
            third: Adam::new(&head.third),
            outputs: Adam::new(&head.outputs),
            pooled: [(); 2].map(|()| vec![0.0; 2 * ROW * model.blocks()]),
        };
        Descent {
            heads: model.heads.iter().map(optimiser).collect(),
            row_rates: reads.into_iter().map(rate).collect(),
            mean_square: 0.0,
            batches: 0,
            features: Vec::new(),
            views: Vec::new(),
        }
    }

    pub fn step(&mut self, model: &mut Model, batch: &mut [Sample], rate: f32) {
        batch.sort_by_key(|sample| stage(sample.board.empties()));
        self.features.clear();
        dispatch!(Kernel::best(), |isa| for sample in &*batch {
            self.features.push(features(isa, sample.board));
        });
        self.views.resize(batch.len() * model.blocks(), [[ZEROS; 4]; 2]);
        self.batches += 1;
        let mean_square = self.step_heads(model, batch, rate) / (self.views.len() * 8 * ROW) as f32;
        self.mean_square += (mean_square - self.mean_square) / self.batches.min(100) as f32;
        self.step_rows(model, rate);
    }

    /// Leaves the gradient at the accumulators in `views`, and gives the sum of its squares.
    fn step_heads(&mut self, model: &mut Model, mut batch: &[Sample], rate: f32) -> f32 {
        let (blocks, rows, row_rates) = (model.blocks(), &model.rows[..], &self.row_rates[..]);
        let (mut features, mut views) = (&self.features[..], &mut self.views[..]);
        let mut tasks = Vec::with_capacity(STAGES);
        for (number, head) in model.heads.iter_mut().zip(&mut self.heads).enumerate() {
            let count = batch.partition_point(|sample| stage(sample.board.empties()) == number);
            let inputs = batch.split_off(..count).zip(features.split_off(..count));
            tasks.extend(
                inputs.zip(views.split_off_mut(..count * blocks)).map(|it| (head, it, 0.0)),
            );
        }
        let is_due = self.batches.is_multiple_of(BATCHES_A_HEAD_STEP);
        tasks.par_iter_mut().for_each(
            |((head, optimiser), ((samples, features), views), squares)| {
                dispatch!(Kernel::best(), |_isa| {
                    for (index, views) in views.chunks_mut(blocks).enumerate() {
                        if let Some(next) = features.get(index + 1) {
                            prefetch_rows(rows, row_rates, next);
                        }
                        accumulate(rows, &features[index], views);
                        *squares += optimiser.learn(head, samples[index].label, views);
                    }
                    if is_due {
                        optimiser.second.step(&mut head.second, rate * HEAD_RATE);
                        optimiser.third.step(&mut head.third, rate * HEAD_RATE);
                        optimiser.outputs.step(&mut head.outputs, rate * HEAD_RATE);
                    }
                });
            },
        );
        tasks.iter().map(|task| task.2).sum()
    }

    fn step_rows(&self, model: &mut Model, rate: f32) {
        let (blocks, scale) = (model.blocks(), (self.mean_square + 1e-20).sqrt().recip());
        let tables_a_task = TABLES.div_ceil(rayon::current_num_threads().div_ceil(blocks));
        let mut tasks = Vec::new();
        for (block, mut rows) in model.rows.chunks_mut(ROWS).enumerate() {
            for first in (0..TABLES).step_by(tables_a_task) {
                let tables = first..TABLES.min(first + tables_a_task);
                let count = (FIRST_ROWS[tables.end] - FIRST_ROWS[first]) as usize;
                tasks.extend(rows.split_off_mut(..count).map(|rows| (block, tables, rows)));
            }
        }
        tasks.into_par_iter().for_each(|(block, tables, rows)| {
            let first_row = FIRST_ROWS[tables.start] as usize;
            dispatch!(Kernel::best(), |_isa| {
                for (features, views) in self.features.iter().zip(self.views.chunks(blocks)) {
                    for_each_row(
                        features,
                        tables.clone(),
                        #[inline(always)]
                        |row, side, rotation| {
                            let rate = rate * self.row_rates[row];
                            let (keep, gradient) =
                                (1.0 - ROW_DECAY * rate, views[block][side][rotation].0);
                            let weights = &mut rows[row - first_row].0;
                            for unit in 0..ROW {
                                weights[unit] =
                                    weights[unit] * keep + gradient[unit] * (rate * scale);
                            }
                        },
                    );
                }
            });
        });
    }
}

impl HeadOptimiser {
    /// Turns one position's accumulators into the gradient at them, and gives its sum of squares.
    #[inline(always)]
    fn learn(&mut self, head: &FloatHead, label: f32, views: &mut [Views]) -> f32 {
        const POOLING: f32 = ROW_ONE as f32 / POOLED_ONE as f32;
        const DISCS: f32 = OUTPUT_DISCS as f32;
        let [pooled, at_pooled] = &mut self.pooled;
        for (pooled, rotations) in
            pooled.as_chunks_mut::<ROW>().0.iter_mut().zip(views.as_flattened())
        {
            let mut sums = [0.0; ROW];
            for rotation in rotations {
                add_scaled(&mut sums, &zip(rotation.0, rotation.0, |sum, _| clipped(sum)), POOLING);
            }
            *pooled = sums;
        }
        let mut units = [0.0; SECOND + THIRD];
        let second = relu(head.second.forward(pooled));
        let third = relu(head.third.forward(&second));
        units[..SECOND].copy_from_slice(&second);
        units[SECOND..].copy_from_slice(&third);
        let [score, uncertainty] = head.outputs.forward(&units);

        let error = label / DISCS - score;
        let huber = |error: f32| error.clamp(-HUBER_DISCS / DISCS, HUBER_DISCS / DISCS);
        let at_outputs = [huber(error), UNCERTAINTY_WEIGHT * huber(error.abs() - uncertainty)];
        let (mut at_units, mut through_third) = ([0.0; SECOND + THIRD], [0.0; SECOND]);
        self.outputs.backward(&units, &at_outputs, &mut at_units);
        let at_third = gated(at_units.last_chunk().expect("the third layer's"), &third);
        self.third.backward(&second, &at_third, &mut through_third);
        add_scaled(&mut through_third, at_units.first_chunk().expect("the second layer's"), 1.0);
        self.second.backward(pooled, &gated(&through_third, &second), at_pooled);

        let mut squares = [0.0; ROW];
        for (&at_pooled, rotations) in at_pooled.as_chunks().0.iter().zip(views.as_flattened_mut())
        {
            for Units(rotation) in rotations {
                let through =
                    |sum: f32, at: f32| if clipped(sum) == sum { at * POOLING } else { 0.0 };
                *rotation = zip(*rotation, at_pooled, through);
                squares = zip(squares, *rotation, |sum, gradient| sum + gradient * gradient);
            }
        }
        squares.iter().sum()
    }
}

#[inline(always)]
fn features(isa: impl Isa, board: Board) -> Features {
    Features::of(&Patterns::of(board), board.empty(), [board.moves(isa), board.passed().moves(isa)])
}

/// Calls `f` with each row of `tables` that a position reads, and the view that reads it.
#[inline(always)]
fn for_each_row(features: &Features, tables: Range<usize>, mut f: impl FnMut(usize, usize, usize)) {
    for table in tables {
        for rotation in 0..4 {
            f(features.row(table, 0, rotation) as usize, 0, rotation);
            f(features.row(table, 1, rotation) as usize, 1, rotation);
        }
    }
}

/// Starts loading the rows of the large tables, which are seldom in the cache.
#[inline(always)]
fn prefetch_rows(rows: &[Units], row_rates: &[f32], features: &Features) {
    for rows in rows.chunks(ROWS) {
        for_each_row(
            features,
            0..8,
            #[inline(always)]
            |row, _, _| {
                prefetch(&rows[row].0[0]);
                prefetch(&rows[row].0[ROW / 2]);
                prefetch(&row_rates[row]);
            },
        );
    }
}

#[inline(always)]
fn accumulate(rows: &[Units], features: &Features, views: &mut [Views]) {
    for (rows, views) in rows.chunks(ROWS).zip(views) {
        *views = [[ZEROS; 4]; 2];
        for_each_row(
            features,
            0..TABLES,
            #[inline(always)]
            |row, side, rotation| {
                let sums = &mut views[side][rotation].0;
                *sums = zip(*sums, rows[row].0, |sum, weight| sum + weight);
            },
        );
    }
}

/// The first layer's ReLU, which ends where a byte does.
#[inline(always)]
fn clipped(sum: f32) -> f32 {
    sum.clamp(0.0, ROW_LIMIT)
}
