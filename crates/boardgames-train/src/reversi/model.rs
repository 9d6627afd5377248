//! The network in floating point, and one step of gradient descent on it.

use boardgames_ai::internals::{Isa, prefetch};
use boardgames_ai::reversi::training::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// Errors past this many discs pull no harder, since they are mostly noise in the label.
const HUBER_DISCS: f32 = 8.0;
/// How far the second layer steps, and the third, against a row that every position uses.
const SECOND_PACE: f32 = 4.0;
const OUTPUT_PACE: f32 = 0.5;
const COUNT_PACE: f32 = 0.2;
/// How hard each use of a row pulls it toward zero.
const DECAY: f32 = 0.002;
/// The largest weight that a byte holds.
const ROW_LIMIT: f32 = 127.0 / FIRST_ONE as f32;

/// A value for each unit of one group of the first layer.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Group(pub [f32; GROUP]);

pub type Spreads = [[f32; SPREAD_COLUMNS]; STAGES];

type Units = [Group; 4];
const ZEROS: Units = [Group([0.0; GROUP]); 4];

#[derive(Clone)]
pub struct FloatHead {
    pub weights: [Units; SECOND],
    pub biases: [f32; SECOND],
    pub outputs: [f32; SECOND],
}

#[derive(Clone)]
pub struct Model {
    pub rows: Vec<Group>,
    pub counts: Vec<Units>,
    pub heads: Vec<FloatHead>,
    /// ProbCut's, in discs.
    pub spreads: Spreads,
}

/// The rows that a position picks, and its stage.
#[derive(Clone, Copy)]
pub struct Inputs {
    picks: [u32; PICKS],
    counts: [usize; 3],
    stage: usize,
}

impl Inputs {
    #[inline(always)]
    pub fn of(isa: impl Isa, board: Board) -> Inputs {
        let (moves, others_moves) = (board.moves(isa), board.passed().moves(isa));
        Inputs {
            picks: Patterns::of(board).picks(board.empty(), moves, others_moves),
            counts: count_rows(board.empties(), moves, others_moves),
            stage: stage(board.empties()),
        }
    }

    /// The rows in use, with those of the counts numbered after the patterns'.
    pub fn rows(&self) -> impl Iterator<Item = usize> {
        self.picks.into_iter().map(|row| row as usize).chain(self.counts.map(|row| ROWS + row))
    }
}

impl Group {
    #[inline(always)]
    fn update(&mut self, other: &Group, join: impl Fn(f32, f32) -> f32) {
        for unit in 0..GROUP {
            self.0[unit] = join(self.0[unit], other.0[unit]);
        }
    }
}

/// A loop over the groups would be vectorised across them, with slow gathers.
#[inline(always)]
fn each_group(mut work: impl FnMut(usize)) {
    work(0);
    work(1);
    work(2);
    work(3);
}

#[inline(always)]
fn add(units: &mut Units, other: &Units, times: f32) {
    each_group(
        #[inline(always)]
        |group| {
            units[group].update(&other[group], |value, other| value + other * times);
        },
    );
}

/// Zeroes the `units` whose `gate` is not positive.
#[inline(always)]
fn gated(mut units: Units, gate: &Units) -> Units {
    each_group(
        #[inline(always)]
        |group| {
            units[group].update(&gate[group], |value, gate| if gate > 0.0 { value } else { 0.0 });
        },
    );
    units
}

/// Sums in a fixed order that suits vectors, so that every CPU gets the same bits.
#[inline(always)]
fn dot(ours: &Units, theirs: &Units) -> f32 {
    let mut products = *ours;
    each_group(
        #[inline(always)]
        |group| {
            products[group].update(&theirs[group], |ours, theirs| ours * theirs);
        },
    );
    let mut sums = Group([0.0; GROUP]);
    each_group(
        #[inline(always)]
        |group| sums.update(&products[group], |sum, product| sum + product),
    );
    // The black boxes keep each stage of the sum in whole vectors.
    let eighths = std::hint::black_box(&sums).0.as_chunks::<4>().0;
    let mut four = [0.0; 4];
    for eighth in eighths {
        for lane in 0..4 {
            four[lane] += eighth[lane];
        }
    }
    let four = std::hint::black_box(&four);
    (four[0] + four[1]) + (four[2] + four[3])
}

impl Model {
    pub fn untrained() -> Model {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut group = |size: f32| Group(std::array::from_fn(|_| rng.random_range(-size..size)));
        let rows = (0..ROWS).map(|_| group(0.01)).collect();
        let head = FloatHead {
            weights: [(); SECOND].map(|()| [0.15; 4].map(&mut group)),
            biases: [0.1; SECOND],
            outputs: std::array::from_fn(|unit| if unit % 2 == 0 { 0.4 } else { -0.4 }),
        };
        Model {
            rows,
            counts: vec![[Group([0.03; GROUP]); 4]; COUNT_ROWS],
            heads: vec![head; STAGES],
            spreads: [[5.0; SPREAD_COLUMNS]; STAGES],
        }
    }

    /// Starts loading the rows of `inputs`, which are seldom in the cache.
    #[inline(always)]
    pub fn prefetch(&self, inputs: &Inputs) {
        for row in inputs.picks {
            let row = &self.rows[row as usize].0;
            prefetch(&row[0]);
            prefetch(&row[GROUP / 2]);
        }
    }

    #[inline(always)]
    fn first_layer(&self, inputs: &Inputs) -> Units {
        let mut first = ZEROS;
        for row in inputs.counts {
            add(&mut first, &self.counts[row], 1.0);
        }
        for picks in inputs.picks.as_chunks::<4>().0 {
            each_group(
                #[inline(always)]
                |group| {
                    first[group]
                        .update(&self.rows[picks[group] as usize], |sum, weight| sum + weight);
                },
            );
        }
        gated(first, &first)
    }

    /// Moves the score of `inputs` toward `label`. Each row steps by `rate` times its pace.
    #[inline(always)]
    pub fn learn(&mut self, inputs: &Inputs, label: f32, rate: f32, paces: &[f32]) {
        let first = self.first_layer(inputs);
        let pull = gated(self.heads[inputs.stage].learn(&first, label, rate), &first);
        for row in inputs.counts {
            add(&mut self.counts[row], &pull, paces[ROWS + row] * COUNT_PACE);
        }
        for picks in inputs.picks.as_chunks::<4>().0 {
            each_group(
                #[inline(always)]
                |group| {
                    let row = picks[group] as usize;
                    let (pace, keep) = (paces[row], 1.0 - DECAY * rate * paces[row]);
                    self.rows[row].update(&pull[group], |weight, pull| weight * keep + pull * pace);
                },
            );
        }
    }

    /// Brings the patterns' weights back to what a byte holds, and drops those too small to matter.
    pub fn clip(&mut self) {
        for row in &mut self.rows {
            // Decay would make the weights of an idle unit subnormal, which is very slow.
            row.0 = row.0.map(|weight| {
                if weight.abs() < 1e-9 { 0.0 } else { weight.clamp(-ROW_LIMIT, ROW_LIMIT) }
            });
        }
    }
}

impl FloatHead {
    /// Steps toward `label`, and returns the step that the first layer should take.
    #[inline(always)]
    fn learn(&mut self, first: &Units, label: f32, rate: f32) -> Units {
        let (mut second, mut output) = (self.biases, 0.0);
        for (unit, level) in second.iter_mut().enumerate() {
            *level = (*level + dot(&self.weights[unit], first)).max(0.0);
            output += *level * self.outputs[unit];
        }
        let discs = OUTPUT_DISCS as f32;
        let step = (label - output * discs).clamp(-HUBER_DISCS, HUBER_DISCS) / discs * rate;
        let mut pull = ZEROS;
        for (unit, level) in second.into_iter().enumerate() {
            if level > 0.0 {
                let share = step * self.outputs[unit];
                add(&mut pull, &self.weights[unit], share);
                add(&mut self.weights[unit], first, share * SECOND_PACE);
                self.biases[unit] += share * SECOND_PACE;
                self.outputs[unit] += step * level * OUTPUT_PACE;
            }
        }
        pull
    }
}
