//! The network in floats, with its gradient. `boardgames-ai` runs the same one in integers.

use boardgames_ai::focus::training::{
    HIDDEN, ONE, PATTERNS, POLICY_WEIGHTS, ROW, ROWS, STACK_ROWS, active_rows, join_weights,
    split_weights,
};
use boardgames_ai::focus::{Focus, Rules, Weights};
use boardgames_ai::{Game, MAX_SEATS};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::array::from_fn;

/// The features' rows are followed by the output weights, and those by the policy.
pub const VALUE_ROWS: usize = ROWS + MAX_SEATS * HIDDEN / ROW;
pub const ALL_ROWS: usize = VALUE_ROWS + POLICY_WEIGHTS / ROW;

pub type Row = [f32; ROW];
/// Each seat's chance of winning.
pub type Chances = [f32; MAX_SEATS];

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub rows: Vec<Row>,
}

/// All that one position's gradient needs.
pub struct Pass {
    /// Where each seat's rows start in the caller's list, and where the last one's end.
    bounds: [usize; MAX_SEATS + 1],
    waits: [usize; MAX_SEATS],
    hidden: [[f32; HIDDEN]; MAX_SEATS],
    seats: usize,
    pub chances: Chances,
}

impl Model {
    pub fn zero() -> Model {
        Model { rows: vec![[0.0; ROW]; ALL_ROWS] }
    }

    /// Knows only that tall stacks are good to own. Its hidden units are dead, and stay so.
    pub fn linear() -> Model {
        let mut model = Model::zero();
        for (index, row) in model.rows[..STACK_ROWS].iter_mut().enumerate() {
            row[0] =
                (index % PATTERNS).checked_ilog2().map_or(0.0, |buried| 0.1 * (buried + 1) as f32);
        }
        (0..MAX_SEATS).for_each(|wait| model.output_mut(wait)[0] = 1.0);
        model
    }

    /// The same, with small random weights that bring the hidden units to life.
    pub fn untrained() -> Model {
        let (mut model, mut rng) = (Model::linear(), Xoshiro256PlusPlus::seed_from_u64(0));
        for weight in model.rows[..VALUE_ROWS].as_flattened_mut() {
            *weight += rng.random_range(-0.05..0.05);
        }
        model
    }

    pub fn from_weights(weights: &Weights) -> Model {
        let mut model = Model::zero();
        for (weight, number) in model.rows.as_flattened_mut().iter_mut().zip(split_weights(weights))
        {
            *weight = f32::from(number) / ONE as f32;
        }
        model
    }

    /// Rounds the weights to what a file holds, so that a resumed run equals an unbroken one.
    pub fn round(&mut self) {
        let weights = self.rows.as_flattened_mut().iter_mut();
        weights.for_each(|weight| *weight = f32::from(whole(*weight)) / ONE as f32);
    }

    pub fn to_weights(&self, rules: Rules) -> Weights {
        join_weights(rules, self.rows.as_flattened().iter().copied().map(whole))
    }

    #[inline(always)]
    pub fn policy(&self) -> &[f32] {
        self.rows[VALUE_ROWS..].as_flattened()
    }

    #[inline(always)]
    pub fn policy_mut(&mut self) -> &mut [f32] {
        self.rows[VALUE_ROWS..].as_flattened_mut()
    }

    #[inline(always)]
    fn output(&self, wait: usize) -> [f32; HIDDEN] {
        self.rows[ROWS..].as_flattened().as_chunks().0[wait]
    }

    #[inline(always)]
    fn output_mut(&mut self, wait: usize) -> &mut [f32; HIDDEN] {
        &mut self.rows[ROWS..].as_flattened_mut().as_chunks_mut().0[wait]
    }

    /// Judges a position, and appends the rows that it uses to `used`.
    #[inline(always)]
    pub fn forward(&self, game: &Focus, used: &mut Vec<u16>) -> Pass {
        let (seats, mut bounds) = (game.seats(), [used.len(); MAX_SEATS + 1]);
        let waits = active_rows(game, |seat, row| {
            used.push(row as u16);
            bounds[seat.index() + 1] = used.len();
        });
        let (mut sums, mut everyone) = ([[0.0; ROW]; MAX_SEATS], [0.0; ROW]);
        for seat in 0..seats {
            for &row in &used[bounds[seat]..bounds[seat + 1]] {
                // Through memory, or the compiler cuts the vector into odd pieces.
                add(std::hint::black_box(&mut sums[seat]), &self.rows[usize::from(row)]);
            }
            add(&mut everyone, &sums[seat]);
        }
        let (mut hidden, mut outputs) = ([[0.0; HIDDEN]; MAX_SEATS], [f32::MIN; MAX_SEATS]);
        for (seat, own) in sums.iter().enumerate().take(seats) {
            let inputs: [f32; HIDDEN] =
                from_fn(|unit| own[unit] + everyone[HIDDEN + unit] - own[HIDDEN + unit]);
            hidden[seat] = inputs.map(|input| input.max(0.0));
            hidden[seat][0] = inputs[0];
            outputs[seat] =
                self.output(waits[seat]).iter().zip(hidden[seat]).map(|(w, h)| w * h).sum();
        }
        let best = outputs.into_iter().fold(f32::MIN, f32::max);
        let odds: Chances =
            from_fn(|seat| if seat < seats { (outputs[seat] - best).exp() } else { 0.0 });
        let total: f32 = odds.iter().sum();
        Pass { bounds, waits, hidden, seats, chances: odds.map(|own| own / total) }
    }

    /// Adds the gradient of the cross-entropy against `target`.
    #[inline(always)]
    pub fn backward(&self, pass: &Pass, used: &[u16], target: Chances, gradient: &mut Model) {
        let (mut inputs, mut everyone) = ([[0.0; HIDDEN]; MAX_SEATS], [0.0; HIDDEN]);
        for seat in 0..pass.seats {
            let error = pass.chances[seat] - target[seat];
            let (hidden, weights) = (pass.hidden[seat], self.output(pass.waits[seat]));
            add(gradient.output_mut(pass.waits[seat]), &hidden.map(|unit| unit * error));
            inputs[seat] =
                from_fn(|unit| if hidden[unit] != 0.0 { weights[unit] * error } else { 0.0 });
            add(&mut everyone, &inputs[seat]);
        }
        for (own, bounds) in inputs.iter().zip(pass.bounds.windows(2)).take(pass.seats) {
            let mut step = [0.0; ROW];
            for unit in 0..HIDDEN {
                (step[unit], step[HIDDEN + unit]) = (own[unit], everyone[unit] - own[unit]);
            }
            for &row in &used[bounds[0]..bounds[1]] {
                add(&mut gradient.rows[usize::from(row)], &step);
            }
        }
    }
}

fn whole(weight: f32) -> i16 {
    (weight * ONE as f32).round() as i16
}

#[inline(always)]
fn add<const N: usize>(sum: &mut [f32; N], term: &[f32; N]) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += term);
}
