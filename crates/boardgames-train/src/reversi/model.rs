//! The network in floating point, and one step of gradient descent on it.

use boardgames_ai::internals::{Isa, prefetch};
use boardgames_ai::reversi::training::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// A value for each unit of the first layer.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Units(pub [f32; WIDTH]);

#[derive(Clone)]
pub struct FloatHead {
    pub weights: [Units; SECOND],
    pub biases: [f32; SECOND],
    pub outputs: [f32; SECOND],
}

#[derive(Clone)]
pub struct Model {
    /// The patterns' rows, then the counts'.
    pub rows: Vec<Units>,
    pub heads: Vec<FloatHead>,
    /// In squared discs, by empty squares.
    pub variances: [f32; 64],
}

/// The rows that a position selects, and its stage.
#[derive(Clone, Copy)]
pub struct Inputs {
    patterns: [u16; PATTERNS],
    counts: [usize; 3],
    stage: usize,
}

impl Inputs {
    #[inline(always)]
    pub fn of(isa: impl Isa, board: Board) -> Inputs {
        let counts = count_rows(board.empties(), board.moves(isa), board.passed().moves(isa));
        let counts = counts.map(|row| ROWS + row);
        Inputs { patterns: Patterns::of(board).rows(), counts, stage: stage(board.empties()) }
    }

    pub fn rows(&self) -> impl Iterator<Item = usize> {
        self.patterns.into_iter().map(usize::from).chain(self.counts)
    }
}

impl Units {
    pub const ZERO: Units = Units([0.0; WIDTH]);

    #[inline(always)]
    fn add(&mut self, other: &Units, times: f32) {
        for unit in 0..WIDTH {
            self.0[unit] += other.0[unit] * times;
        }
    }

    #[inline(always)]
    fn dot(&self, other: &Units) -> f32 {
        let mut sums = [0.0; 16];
        for (ours, theirs) in self.0.as_chunks::<16>().0.iter().zip(other.0.as_chunks::<16>().0) {
            for lane in 0..16 {
                sums[lane] += ours[lane] * theirs[lane];
            }
        }
        for half in [8, 4, 2, 1] {
            for lane in 0..half {
                sums[lane] += sums[lane + half];
            }
        }
        sums[0]
    }

    /// The units moved round by `turns` quarters, as turning the board moves the patterns.
    #[inline(always)]
    fn turned(&self, turns: usize) -> Units {
        let mut turned = Units::ZERO;
        let quarters = self.0.as_chunks::<{ WIDTH / 4 }>().0;
        for (quarter, units) in turned.0.as_chunks_mut().0.iter_mut().enumerate() {
            *units = quarters[(quarter + turns) % 4];
        }
        turned
    }
}

/// The largest weight that a byte holds.
const ROW_LIMIT: f32 = 127.0 / FIRST_ONE as f32;
/// Errors past this many discs pull no harder, since they are mostly noise in the label.
const HUBER_DISCS: f32 = 8.0;

impl Model {
    pub fn untrained() -> Model {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut units = |size: f32| Units(std::array::from_fn(|_| rng.random_range(-size..size)));
        let mut rows: Vec<Units> = (0..ROWS).map(|_| units(0.01)).collect();
        rows.extend([Units([0.03; WIDTH]); COUNT_ROWS]);
        let head = FloatHead {
            weights: std::array::from_fn(|_| units(0.25)),
            biases: [0.1; SECOND],
            outputs: std::array::from_fn(|unit| if unit % 2 == 0 { 0.4 } else { -0.4 }),
        };
        let variances = std::array::from_fn(|empties| 2.0 * empties as f32);
        Model { rows, heads: vec![head; STAGES], variances }
    }

    #[inline(always)]
    fn first_layer(&self, inputs: &Inputs) -> Units {
        let (mut first, mut patterns) = (Units::ZERO, Units::ZERO);
        for row in inputs.counts {
            first.add(&self.rows[row], 1.0);
        }
        for rows in inputs.patterns.as_chunks::<SHAPE_COUNT>().0.iter().rev() {
            patterns = patterns.turned(1);
            for &row in rows {
                patterns.add(&self.rows[usize::from(row)], 1.0);
            }
        }
        first.add(&patterns, 1.0);
        for unit in &mut first.0 {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        first
    }

    /// Moves the score of `inputs` toward `label`. Each row steps by `rate` times its `pace`.
    #[inline(always)]
    pub fn learn(
        &mut self,
        inputs: &Inputs,
        label: f32,
        rate: f32,
        paces: &[f32],
        knobs: [f32; 3],
    ) {
        let first = self.first_layer(inputs);
        let head = &mut self.heads[inputs.stage];
        let (mut second, mut output) = (head.biases, 0.0);
        for unit in 0..SECOND {
            second[unit] = (second[unit] + head.weights[unit].dot(&first)).max(0.0);
        }
        for unit in 0..SECOND {
            output += second[unit] * head.outputs[unit];
        }
        let discs = OUTPUT_DISCS as f32;
        let step = (label - output * discs).clamp(-HUBER_DISCS, HUBER_DISCS) / discs * rate;
        let head_pace = knobs[0];
        let mut pull = Units::ZERO;
        for unit in 0..SECOND {
            let share = if second[unit] > 0.0 { step * head.outputs[unit] } else { 0.0 };
            pull.add(&head.weights[unit], share);
            head.weights[unit].add(&first, share * head_pace);
            head.biases[unit] += share * head_pace;
            head.outputs[unit] += step * second[unit] * head_pace * knobs[1];
        }
        for unit in 0..WIDTH {
            pull.0[unit] = if first.0[unit] > 0.0 { pull.0[unit] } else { 0.0 };
        }
        for row in inputs.counts {
            self.rows[row].add(&pull, paces[row]);
        }
        let decay = rate * knobs[2];
        for rows in inputs.patterns.as_chunks::<SHAPE_COUNT>().0 {
            for &row in rows {
                let (pace, row) = (paces[usize::from(row)], &mut self.rows[usize::from(row)]);
                let keep = 1.0 - decay * pace;
                for unit in 0..WIDTH {
                    row.0[unit] = row.0[unit] * keep + pull.0[unit] * pace;
                }
            }
            pull = pull.turned(3);
        }
    }

    /// Starts loading the rows of `inputs`, which are seldom in the cache.
    #[inline(always)]
    pub fn prefetch(&self, inputs: &Inputs) {
        for row in inputs.patterns {
            self.rows[usize::from(row)].0.iter().step_by(16).for_each(prefetch);
        }
    }

    /// Brings the patterns' weights back to what a byte holds.
    pub fn clip(&mut self) {
        for weight in self.rows[..ROWS].iter_mut().flat_map(|row| &mut row.0) {
            *weight = weight.clamp(-ROW_LIMIT, ROW_LIMIT);
        }
    }

    #[inline(always)]
    pub fn predict(&self, inputs: &Inputs) -> f32 {
        let first = self.first_layer(inputs);
        let head = &self.heads[inputs.stage];
        (0..SECOND)
            .map(|u| (head.biases[u] + head.weights[u].dot(&first)).max(0.0) * head.outputs[u])
            .sum::<f32>()
            * 16.0
    }
}
