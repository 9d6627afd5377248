//! Fits the move order to the moves that self-play chose.

use super::model::Model;
use boardgames_ai::Game;
use boardgames_ai::focus::training::MoveFeatures;
use boardgames_ai::focus::{Focus, Move};

/// The policy's view of one position's moves.
#[derive(Default)]
pub struct Ranking {
    /// Each move with the weights that it uses, and its chance.
    moves: Vec<(Move, [usize; 5], f32)>,
}

impl Ranking {
    #[inline(always)]
    pub fn run(&mut self, model: &Model, game: &Focus) {
        let (features, weights, mut best) = (MoveFeatures::of(game), model.policy(), f32::MIN);
        self.moves.clear();
        game.for_each_move(
            #[inline(always)]
            |m| {
                let used = features.weights_of(game, m);
                let logit = used.iter().map(|&index| weights[index]).sum();
                best = best.max(logit);
                self.moves.push((m, used, logit));
            },
        );
        self.moves.iter_mut().for_each(|entry| entry.2 = (entry.2 - best).max(-30.0).exp());
        let total: f32 = self.moves.iter().map(|entry| entry.2).sum();
        self.moves.iter_mut().for_each(|entry| entry.2 /= total);
    }

    /// Adds the gradient of minus the logarithm of the chance of `played`.
    #[inline(always)]
    pub fn backward(&self, played: Move, gradient: &mut Model) {
        let slopes = gradient.policy_mut();
        for &(m, used, chance) in &self.moves {
            used.iter().for_each(|&index| slopes[index] += chance - f32::from(m == played));
        }
    }

    /// How many other moves are rated as high as `played` or higher.
    pub fn rank(&self, played: Move) -> usize {
        let own = self.moves.iter().find(|entry| entry.0 == played).map_or(0.0, |entry| entry.2);
        self.moves.iter().filter(|entry| entry.0 != played && entry.2 >= own).count()
    }
}
