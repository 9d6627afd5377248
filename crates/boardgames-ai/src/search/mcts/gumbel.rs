//! Gumbel's root search (Danihelka and others, 2022). It samples moves without replacement, and
//! shares the visits among them by sequential halving. Even a few visits then improve the policy.
//!
//! It reads only the mover's own chances, so it holds for any number of seats.

use super::root_moves::RootMoves;
use crate::evaluator::softmax;
use rand::rngs::Xoshiro256PlusPlus;
use rand_distr::{Distribution, Open01};

/// The paper's `c_visit`: values weigh as if the most visited move had had this many more visits.
const VISIT_OFFSET: f32 = 50.0;

/// The state of sequential halving at one root.
#[derive(Default)]
pub(super) struct Halving {
    /// The places of the moves, best first, each with its logit plus its Gumbel noise.
    candidates: Vec<(usize, f32)>,
    /// How many of them are still in the running.
    running: usize,
    /// The paper's `c_scale`.
    scale: f32,
    /// The model's chance for the mover at the root.
    root_value: f32,
    visits_a_phase: u32,
    /// The rounds that this phase has had, and how many moves have had their turn in this one.
    rounds: u32,
    turn: usize,
}

impl Halving {
    /// Draws up to `considered` moves, to share `iterations` among.
    pub(super) fn new<M>(
        moves: &RootMoves<'_, M>,
        (considered, scale): (usize, f32),
        iterations: u32,
        root_value: f32,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Halving {
        let perturbed = |place: usize| {
            let uniform: f32 = Open01.sample(rng);
            (place, logit(moves.children[place].prior) - libm::logf(-libm::logf(uniform)))
        };
        let mut candidates: Vec<_> = moves.playable().map(perturbed).collect();
        candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
        let running = candidates.len().min(considered).min(iterations as usize);
        let visits_a_phase = iterations / running.next_power_of_two().ilog2().max(1);
        Halving { candidates, running, scale, root_value, visits_a_phase, rounds: 0, turn: 0 }
    }

    /// The place of the move to visit next. The last two share whatever visits are left.
    ///
    /// A proven move needs no visit, so it gives `None` once all are proven.
    pub(super) fn next<M>(&mut self, moves: &RootMoves<'_, M>) -> Option<usize> {
        let is_open = |&(place, _): &(usize, f32)| moves.children[place].solved().is_none();
        loop {
            if self.turn == self.running {
                self.end_round(moves);
            }
            // If all in the running are proven, the next in line joins them.
            self.running = self.running.max(self.candidates.iter().position(is_open)? + 1);
            let candidate = self.candidates[self.turn];
            self.turn += 1;
            if is_open(&candidate) {
                return Some(candidate.0);
            }
        }
    }

    fn end_round<M>(&mut self, moves: &RootMoves<'_, M>) {
        (self.rounds, self.turn) = (self.rounds + 1, 0);
        if self.running > 2 && self.rounds >= self.visits_a_phase / self.running as u32 {
            self.rank(moves);
            (self.running, self.rounds) = (self.running.div_ceil(2), 0);
        }
    }

    /// The winner, unless every move that was left is proven lost.
    pub(super) fn best<M>(&mut self, moves: &RootMoves<'_, M>) -> Option<usize> {
        self.rank(moves);
        self.candidates.first().map(|best| best.0).filter(|&place| moves.is_playable(place))
    }

    /// The improved policy: the softmax of the logits plus the weighted values.
    pub(super) fn policy<M>(&self, moves: &RootMoves<'_, M>) -> Vec<f32> {
        let mut logits = vec![f32::NEG_INFINITY; moves.children.len()];
        let bonus = self.bonus(moves);
        for place in moves.playable() {
            logits[place] = logit(moves.children[place].prior) + bonus(place);
        }
        softmax(&mut logits);
        logits
    }

    fn rank<M>(&mut self, moves: &RootMoves<'_, M>) {
        let bonus = self.bonus(moves);
        let score = |&(place, perturbed): &(usize, f32)| match moves.is_playable(place) {
            true => perturbed + bonus(place),
            false => f32::NEG_INFINITY,
        };
        self.candidates[..self.running].sort_by(|a, b| score(b).total_cmp(&score(a)));
    }

    /// What each move's value adds to its logit. A move with no visit has the root's mixed value.
    fn bonus<'a, M>(&self, moves: &'a RootMoves<'a, M>) -> impl Fn(usize) -> f32 + use<'a, M> {
        let (mut total, mut most, mut priors, mut weighted) = (0.0, 0f32, 0.0, 0.0);
        for (place, child) in moves.children.iter().enumerate() {
            if let Some(value) = moves.value(place).filter(|_| child.visits() > 0) {
                let (visits, prior) = (child.visits() as f32, child.prior.max(LEAST_PRIOR));
                (total, most) = (total + visits, most.max(visits));
                (priors, weighted) = (priors + prior, weighted + prior * value);
            }
        }
        let mixed =
            (self.root_value + total * (weighted / priors.max(LEAST_PRIOR))) / (1.0 + total);
        let weight = (VISIT_OFFSET + most) * self.scale;
        move |place| weight * moves.value(place).unwrap_or(mixed)
    }
}

/// It keeps a logit finite.
const LEAST_PRIOR: f32 = 1e-30;

fn logit(prior: f32) -> f32 {
    libm::logf(prior.max(LEAST_PRIOR))
}
