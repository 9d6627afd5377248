//! What self-play yields.

use crate::evaluator::{Values, turn_order};
use crate::search::mcts::Decision;
use boardgames_core::{Encode, Game, MAX_SEATS, Outcome, Seat, Symmetry};

/// A game of self-play that has ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Episode<G: Game> {
    /// Its number, from 0. Its random choices follow from this and the seed.
    pub number: u64,
    /// How it ended, or `None` if it was cut off.
    pub outcome: Option<Outcome>,
    /// A sample for each ply after the random opening.
    pub samples: Vec<Sample<G>>,
}

/// A position of self-play, with the policy and the values for a network to learn.
///
/// Values are chances of winning, from 0 to 1. There is one for each seat, in turn order from the
/// mover, as [`Batch::set_values`](crate::Batch::set_values) takes them.
#[derive(Clone, Debug)]
pub struct Sample<G: Game> {
    position: G,
    played: G::Move,
    policy: Box<[(G::Move, f32)]>,
    estimate: Values,
    result: Values,
}

impl<G: Game> Sample<G> {
    pub(super) fn new(position: G, decision: Decision<G::Move>) -> Sample<G> {
        let Decision { played, policy, values } = decision;
        let estimate = from_mover(&position, values);
        Sample { position, played, policy, estimate, result: estimate }
    }

    /// Takes the values of the whole game, from the first seat.
    pub(super) fn set_result(&mut self, values: Values) {
        self.result = from_mover(&self.position, values);
    }

    /// The position, which is not finished.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// The move that was played.
    pub fn played(&self) -> G::Move {
        self.played
    }

    /// Every legal move with its share, in no set order. The shares add up to 1.
    ///
    /// They are the shares of the visits with PUCT, and the improved policy with Gumbel's search.
    /// A move gets none if it is proven lost and another is not, or if another is proven best.
    pub fn policy(&self) -> &[(G::Move, f32)] {
        &self.policy
    }

    /// How the game ended: the winners share 1, and in a draw everyone does. In a game that was
    /// cut off, it is the last search's estimate.
    pub fn result(&self) -> &[f32] {
        &self.result[..self.position.seats()]
    }

    /// The values that this position's search found for its best move.
    pub fn estimate(&self) -> &[f32] {
        &self.estimate[..self.position.seats()]
    }
}

impl<G: Encode> Sample<G> {
    /// Writes the share for each [move index](Encode::move_index), with 0 for illegal moves.
    ///
    /// # Panics
    ///
    /// Unless `out` has the length [`Encode::move_space`].
    pub fn write_policy(&self, out: &mut [f32]) {
        assert_eq!(out.len(), self.position.move_space(), "the length of the policy");
        out.fill(0.0);
        self.policy.iter().for_each(|&(m, share)| out[self.position.move_index(m)] = share);
    }

    /// The sample turned or mirrored. [`Symmetry::ALL`] gives eight from one.
    #[must_use]
    #[doc(alias("augment", "symmetries"))]
    pub fn transformed(&self, symmetry: Symmetry) -> Sample<G> {
        let image = |m| self.position.transformed_move(m, symmetry);
        Sample {
            position: self.position.transformed(symmetry),
            played: image(self.played),
            policy: self.policy.iter().map(|&(m, share)| (image(m), share)).collect(),
            ..*self
        }
    }
}

fn from_mover(game: &impl Game, values: Values) -> Values {
    let mut turned = [0.0; MAX_SEATS];
    let order = turn_order(game.to_move().unwrap_or(Seat::FIRST), game.seats());
    turned.iter_mut().zip(order).for_each(|(value, seat)| *value = values[seat.index()]);
    turned
}
