//! The network in floating point, and its way to and from the integers that the library runs.

use super::dense::Dense;
use boardgames_ai::reversi::Weights;
use boardgames_ai::reversi::training::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use std::array::from_fn;

/// The most that a byte of the first layer holds.
pub const ROW_LIMIT: f32 = 127.0 / ROW_ONE as f32;

const POOLED: f32 = POOLED_ONE as f32;
const LATER: f32 = LATER_ONE as f32;

/// A value for each unit of one block of the first layer.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Units(pub [f32; ROW]);

/// The later layers of one stage.
#[derive(Clone)]
pub struct FloatHead {
    pub second: Dense<SECOND>,
    pub third: Dense<THIRD>,
    /// The score and its uncertainty, from the units of both layers.
    pub outputs: Dense<2>,
}

#[derive(Clone)]
pub struct Model {
    /// The first layer, block after block.
    pub rows: Vec<Units>,
    pub heads: [FloatHead; STAGES],
    pub deviations: Deviations,
}

impl Model {
    pub fn untrained(blocks: usize) -> Model {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut random = |size: f32| rng.random_range(-size..size);
        let mut head = FloatHead {
            second: Dense(vec![[0.1; SECOND]]),
            third: Dense::zero(SECOND),
            outputs: Dense::zero(SECOND + THIRD),
        };
        head.third.0[..SECOND].as_flattened_mut().fill_with(|| random(0.3));
        for (unit, [score, _]) in head.outputs.0[..SECOND + THIRD].iter_mut().enumerate() {
            *score = if unit < SECOND { [0.3, -0.3][unit % 2] } else { random(0.2) };
        }
        let deviations = Deviations([[DISC as i16; DEPTHS]; STAGES]);
        let mut model = Model { rows: Vec::new(), heads: from_fn(|_| head.clone()), deviations };
        model.widen(blocks);
        model
    }

    pub fn blocks(&self) -> usize {
        self.rows.len() / ROWS
    }

    /// Adds blocks of small random weights until it has `blocks`.
    pub fn widen(&mut self, blocks: usize) {
        for block in self.blocks()..blocks {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(1 + block as u64);
            let mut random = |size: f32| rng.random_range(-size..size);
            self.rows.extend((0..ROWS).map(|_| Units(from_fn(|_| random(0.02)))));
            // Every position reads one of these, so they start the units alive.
            self.rows[block * ROWS..][empties_rows()].fill(Units([0.1; ROW]));
            // A later block must not upset what the first has learnt.
            let size = if block == 0 { 0.15 } else { 0.05 };
            let weights: [_; 2 * ROW] = from_fn(|_| from_fn(|_| random(size)));
            for head in &mut self.heads {
                head.second.0.splice(2 * ROW * block..2 * ROW * block, weights);
            }
        }
    }

    /// An untrained model that starts from the patterns' rows of a network of format 1.
    pub fn from_v1_rows(row: impl Fn(usize) -> [f32; ROW]) -> Model {
        let (mut model, mut old_rows) = (Model::untrained(1), 0..V1_ROWS);
        for (shape, first_row) in SHAPES.iter().zip(FIRST_ROWS) {
            let most = (3i32.pow(shape.len() as u32) / 2) as i16;
            for (value, old) in (-most..=most).zip(&mut old_rows) {
                // Doubled, they make better use of the coarser bytes.
                let doubled = Units(row(old).map(|weight| 2.0 * weight));
                model.rows[first_row as usize + usize::from(disc_row(value))] = doubled;
            }
            model.rows[first_row as usize + 1] = model.rows[first_row as usize];
        }
        model
    }

    pub fn from_weights(weights: &Weights) -> Model {
        let unpack = |row: &Row, one: i32| row.map(|byte| f32::from(byte as i8) / one as f32);
        let Some(Parameters { rows, heads, deviations }) = Parameters::of(weights) else {
            return Model::from_v1_rows(|row| unpack(&v1_rows(weights)[row], 256));
        };
        let rows = rows.iter().map(|row| Units(unpack(row, ROW_ONE))).collect();
        Model { rows, heads: heads.each_ref().map(FloatHead::from_integers), deviations }
    }

    pub fn to_weights(&self) -> Weights {
        let byte = |weight: f32| (weight * ROW_ONE as f32).round() as i8 as u8;
        let rows = self.rows.iter().map(|row| row.0.map(byte)).collect();
        let heads = self.heads.each_ref().map(FloatHead::to_integers);
        Parameters { rows, heads, deviations: self.deviations }.to_weights()
    }

    /// Every weight, in a fixed order.
    pub fn values(&mut self) -> impl Iterator<Item = &mut f32> {
        let heads = self.heads.iter_mut().flat_map(|FloatHead { second, third, outputs }| {
            [second.0.as_flattened_mut(), third.0.as_flattened_mut(), outputs.0.as_flattened_mut()]
        });
        self.rows.iter_mut().map(|row| &mut row.0[..]).chain(heads).flatten()
    }

    /// Brings the rows back to what a byte holds, and fills those that self-play never reads.
    pub fn tidy(&mut self) {
        for row in &mut self.rows {
            // Decay would make the weights of an idle unit subnormal, which is very slow.
            row.0 = row.0.map(|weight| {
                if weight.abs() < 1e-9 { 0.0 } else { weight.clamp(-ROW_LIMIT, ROW_LIMIT) }
            });
        }
        for block in self.rows.chunks_mut(ROWS) {
            // Above 60 empty squares, each side's row is that for two fewer.
            let rows = &mut block[empties_rows()];
            (2 * 61..rows.len()).for_each(|row| rows[row] = rows[row - 4]);
        }
    }
}

fn empties_rows() -> std::ops::Range<usize> {
    FIRST_ROWS[ROTATED_TABLES] as usize..FIRST_ROWS[ROTATED_TABLES + 1] as usize
}

impl FloatHead {
    fn from_integers(head: &Head) -> FloatHead {
        fn dense<const N: usize, const V: usize>(
            columns: &[Column<V>],
            biases: &[[i32; 8]; V],
            input_one: f32,
        ) -> Dense<N> {
            let weights = (0..2 * columns.len()).map(|input| {
                from_fn(|unit| {
                    f32::from(columns[input / 2].0[unit / 8][unit % 8][input % 2]) / LATER
                })
            });
            let biases = from_fn(|unit| biases[unit / 8][unit % 8] as f32 / (input_one * LATER));
            Dense(weights.chain([biases]).collect())
        }
        let weights = (0..SECOND + THIRD).map(|unit| {
            head.outputs.map(|output| f32::from(output.weights[unit / 16][unit % 16]) / LATER)
        });
        let biases = head.outputs.map(|output| output.bias as f32 / (LATER * LATER));
        FloatHead {
            second: dense(head.second.as_flattened(), &head.second_biases, POOLED),
            third: dense(&head.third, &head.third_biases, LATER),
            outputs: Dense(weights.chain([biases]).collect()),
        }
    }

    fn to_integers(&self) -> Head {
        fn short(weight: f32) -> i16 {
            (weight * LATER).round() as i16
        }
        fn column<const N: usize, const V: usize>(layer: &Dense<N>, pair: usize) -> Column<V> {
            let weight = |input: usize, unit: usize| short(layer.0[2 * pair + input][unit]);
            Column(from_fn(|eight| {
                from_fn(|unit| from_fn(|input| weight(input, 8 * eight + unit)))
            }))
        }
        fn biases<const N: usize, const V: usize>(
            layer: &Dense<N>,
            input_one: f32,
        ) -> [[i32; 8]; V] {
            let biases = layer.biases().map(|bias| (bias * input_one * LATER).round() as i32);
            from_fn(|eight| biases.as_chunks().0[eight])
        }
        let blocks = 0..self.second.0.len() / (2 * ROW);
        Head {
            second: blocks
                .map(|block| from_fn(|pair| column(&self.second, block * ROW + pair)))
                .collect(),
            second_biases: biases(&self.second, POOLED),
            third: from_fn(|pair| column(&self.third, pair)),
            third_biases: biases(&self.third, LATER),
            outputs: from_fn(|output| Output {
                weights: from_fn(|part| {
                    from_fn(|unit| short(self.outputs.0[16 * part + unit][output]))
                }),
                bias: (self.outputs.biases()[output] * LATER * LATER).round() as i32,
            }),
        }
    }
}
