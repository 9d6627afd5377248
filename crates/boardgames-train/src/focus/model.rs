//! The networks in floats, with their gradients. `boardgames-ai` runs the same ones in integers.

use crate::vector::{add_scaled, dot, gated, relu};
use boardgames_ai::focus::training::*;
use boardgames_ai::focus::{Focus, Move, Rules, Weights};
use boardgames_ai::{Game, MAX_SEATS};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::ops::Range;

/// Scales a seat's pooled units, which are sums over many stacks, to about one.
const POOLING: f32 = 0.25;
/// A move that is less likely than this, and was not played, teaches too little to pay for.
const NEGLIGIBLE: f32 = 0.002;

/// Each seat's chance of winning.
pub type Chances = [f32; MAX_SEATS];
type Units = [f32; WIDTH];
type Hidden = [f32; HIDDEN];

/// The weights, or a number for each of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    rows: Vec<Units>,
    /// For each hidden unit and offset, the weights of that seat's pooled units.
    dense: Vec<[Units; MAX_SEATS]>,
    biases: Hidden,
    /// By offset.
    outputs: [Hidden; MAX_SEATS],
    policy_rows: Vec<Hidden>,
    policy_output: Hidden,
}

/// For each of [`Model::parts`], what stands for 1.0 in a file.
const ONES: [f32; 6] = {
    let (row, output) = (ONE as f32, OUTPUT_ONE as f32);
    [row, DENSE_ONE as f32 * POOLING, output, output, row, output]
};

/// What a forward pass keeps for the backward one.
#[derive(Default)]
pub struct Scratch {
    /// Each stack's rows, the range of its `neighbors`, and its units.
    stacks: Vec<([usize; 4], Range<usize>, Units)>,
    neighbors: Vec<usize>,
    /// Each move, its rows, its units and its chance.
    moves: Vec<(Move, [usize; MOVE_ROWS], Hidden, f32)>,
}

impl Model {
    pub fn zero() -> Model {
        Model {
            rows: vec![[0.0; WIDTH]; VALUE_ROWS],
            dense: vec![[[0.0; WIDTH]; MAX_SEATS]; HIDDEN],
            biases: [0.0; HIDDEN],
            outputs: [[0.0; HIDDEN]; MAX_SEATS],
            policy_rows: vec![[0.0; HIDDEN]; POLICY_ROWS],
            policy_output: [0.0; HIDDEN],
        }
    }

    /// Small random weights.
    pub fn untrained() -> Model {
        let (mut model, mut rng) = (Model::zero(), Xoshiro256PlusPlus::seed_from_u64(0));
        for (part, size) in model.parts_mut().into_iter().zip([0.05, 0.2, 0.1, 0.1, 0.05, 0.3]) {
            part.fill_with(|| rng.random_range(-size..size));
        }
        model
    }

    /// An untrained model for weights of format 1, whose network has another shape.
    pub fn from_weights(weights: &Weights) -> Model {
        let mut model = Model::untrained();
        if let Some(mut numbers) = split_weights(weights).map(Vec::into_iter) {
            for (part, one) in model.parts_mut().into_iter().zip(ONES) {
                part.iter_mut()
                    .zip(&mut numbers)
                    .for_each(|(it, number)| *it = f32::from(number) / one);
            }
        }
        model
    }

    pub fn to_weights(&self, rules: Rules) -> Weights {
        let parts = self.parts().into_iter().zip(ONES);
        let numbers =
            parts.flat_map(|(part, one)| part.iter().map(move |it| (it * one).round() as i16));
        join_weights(rules, numbers)
    }

    /// The weights, in the order of a file.
    pub fn parts(&self) -> [&[f32]; 6] {
        [
            self.rows.as_flattened(),
            self.dense.as_flattened().as_flattened(),
            &self.biases,
            self.outputs.as_flattened(),
            self.policy_rows.as_flattened(),
            &self.policy_output,
        ]
    }

    pub fn parts_mut(&mut self) -> [&mut [f32]; 6] {
        [
            self.rows.as_flattened_mut(),
            self.dense.as_flattened_mut().as_flattened_mut(),
            &mut self.biases,
            self.outputs.as_flattened_mut(),
            self.policy_rows.as_flattened_mut(),
            &mut self.policy_output,
        ]
    }

    /// The chances in `game`. With a target, it adds the step that lowers the cross-entropy.
    #[inline(always)]
    pub fn value(
        &self,
        game: &Focus,
        Scratch { stacks, neighbors, .. }: &mut Scratch,
        learning: Option<(Chances, &mut Model)>,
    ) -> Chances {
        let features = Features::of(game);
        let order = &features.order[..game.seats()];
        let (mut summaries, mut pooled) = ([[0.0; WIDTH]; MAX_SEATS], [[0.0; WIDTH]; MAX_SEATS]);
        stacks.clear();
        neighbors.clear();
        for (offset, &seat) in order.iter().enumerate() {
            let SeatRows { context, summary } = features.seat(offset);
            let context = sum([0.0; WIDTH], &self.rows, context);
            let context = sum(context, &self.rows, features.rivals(offset, order.len()));
            summaries[offset] = relu(sum([0.0; WIDTH], &self.rows, summary));
            add_scaled(&mut pooled[offset], &summaries[offset], POOLING);
            for square in game.owned(seat) {
                let (rows, first) = (features.stack(seat, square), neighbors.len());
                neighbors.extend(features.neighbors(seat, square));
                let own = sum(context, &self.rows, rows);
                let units = relu(sum(own, &self.rows, neighbors[first..].iter().copied()));
                add_scaled(&mut pooled[offset], &units, POOLING);
                stacks.push((rows, first..neighbors.len(), units));
            }
        }
        let mut hidden = self.biases;
        for (sum, weights) in hidden.iter_mut().zip(&self.dense) {
            *sum += dot(weights.as_flattened(), pooled[..order.len()].as_flattened());
        }
        let (hidden, mut chances) = (relu(hidden), [0.0; MAX_SEATS]);
        for (seat, weights) in order.iter().zip(&self.outputs) {
            chances[seat.index()] = dot(&hidden, weights);
        }
        softmax(&mut chances[..order.len()], |chance| chance);
        let Some((target, step)) = learning else { return chances };

        let mut at_hidden = [0.0; HIDDEN];
        for (offset, seat) in order.iter().enumerate() {
            let error = target[seat.index()] - chances[seat.index()];
            add_scaled(&mut step.outputs[offset], &hidden, error);
            add_scaled(&mut at_hidden, &self.outputs[offset], error);
        }
        let (at_hidden, mut stacks) = (gated(&at_hidden, &hidden), stacks.iter());
        add_scaled(&mut step.biases, &at_hidden, 1.0);
        for (offset, &seat) in order.iter().enumerate() {
            let (mut at_units, mut at_context) = ([0.0; WIDTH], [0.0; WIDTH]);
            for (unit, &at_sum) in at_hidden.iter().enumerate().filter(|(_, at)| **at != 0.0) {
                add_scaled(&mut step.dense[unit][offset], &pooled[offset], at_sum);
                add_scaled(&mut at_units, &self.dense[unit][offset], at_sum * POOLING);
            }
            for (rows, range, units) in stacks.by_ref().take(game.owned(seat).len()) {
                let at_sums = gated(&at_units, units);
                spread(&mut step.rows, *rows, &at_sums);
                spread(&mut step.rows, neighbors[range.clone()].iter().copied(), &at_sums);
                add_scaled(&mut at_context, &at_sums, 1.0);
            }
            let SeatRows { context, summary } = features.seat(offset);
            spread(&mut step.rows, context, &at_context);
            spread(&mut step.rows, features.rivals(offset, order.len()), &at_context);
            spread(&mut step.rows, summary, &gated(&at_units, &summaries[offset]));
        }
        chances
    }

    /// How many other moves the policy rates as high as `played`. With a `step`, it adds the one
    /// that makes `played` more likely.
    #[inline(always)]
    pub fn policy(
        &self,
        game: &Focus,
        played: Move,
        Scratch { moves, .. }: &mut Scratch,
        step: Option<&mut Model>,
    ) -> usize {
        let features = MoveFeatures::of(game);
        let context = sum([0.0; HIDDEN], &self.policy_rows, features.context());
        moves.clear();
        game.for_each_move(
            #[inline(always)]
            |m| {
                let rows = features.rows(m);
                let units = relu(sum(context, &self.policy_rows, rows));
                moves.push((m, rows, units, dot(&units, &self.policy_output)));
            },
        );
        softmax(moves, |entry| &mut entry.3);
        if let Some(step) = step {
            let counts = |m: &Move, chance: f32| *m == played || chance > NEGLIGIBLE;
            // The errors must add up to zero, or every step raises all logits until they overflow.
            let kept: f32 = moves.iter().filter(|it| counts(&it.0, it.3)).map(|it| it.3).sum();
            let mut at_context = [0.0; HIDDEN];
            for (m, rows, units, chance) in &*moves {
                let error = f32::from(*m == played) - chance / kept;
                if counts(m, *chance) {
                    let mut at_units = [0.0; HIDDEN];
                    add_scaled(&mut at_units, &gated(&self.policy_output, units), error);
                    add_scaled(&mut step.policy_output, units, error);
                    add_scaled(&mut at_context, &at_units, 1.0);
                    spread(&mut step.policy_rows, *rows, &at_units);
                }
            }
            spread(&mut step.policy_rows, features.context(), &at_context);
        }
        let own = moves.iter().find(|entry| entry.0 == played).map_or(0.0, |entry| entry.3);
        moves.iter().filter(|entry| entry.0 != played && entry.3 >= own).count()
    }
}

#[inline(always)]
fn sum<const N: usize>(
    mut sums: [f32; N],
    rows: &[[f32; N]],
    indices: impl IntoIterator<Item = usize>,
) -> [f32; N] {
    for index in indices {
        add_scaled(&mut sums, &rows[index], 1.0);
    }
    sums
}

#[inline(always)]
fn spread<const N: usize>(
    rows: &mut [[f32; N]],
    indices: impl IntoIterator<Item = usize>,
    term: &[f32; N],
) {
    for index in indices {
        add_scaled(&mut rows[index], term, 1.0);
    }
}

/// Turns each item's logit into its chance.
#[inline(always)]
fn softmax<T>(items: &mut [T], number: impl Fn(&mut T) -> &mut f32) {
    let best = items.iter_mut().map(&number).fold(f32::MIN, |best, logit| best.max(*logit));
    let mut total = 0.0;
    for logit in items.iter_mut().map(&number) {
        // Far smaller odds would be subnormal, which is very slow.
        *logit = (*logit - best).max(-30.0).exp();
        total += *logit;
    }
    items.iter_mut().map(&number).for_each(|odds| *odds /= total);
}
