//! The games that tune the search. Their final margins say more than wins and losses.

use crate::spsa::Contest;
use anyhow::{Context, Result};
use boardgames_ai::reversi::training::{DISC, Params, SelfPlaySearcher, with_params};
use boardgames_ai::reversi::{Reversi, ReversiEvaluator, Weights};
use boardgames_ai::{AnyEvaluator, AnyGame, Game, History, Limits, Opponent, Seat};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

/// A game's margin counts for no more than this, so that one collapse cannot steer a run.
const MOST_DISCS: i32 = 16;
const OPENING_PLIES: usize = 8;

impl Contest for Weights {
    type Params = Params;

    fn play(
        &self,
        sets: [Params; 2],
        limits: &Limits,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Result<f64> {
        let mut opponents = sets.map(|params| {
            let evaluator = with_params(ReversiEvaluator::new().weights(self.clone()), params);
            Opponent::from(AnyEvaluator::<AnyGame>::from(evaluator)).seed(rng.random())
        });
        let (opening, mut discs) = (balanced_opening(self, rng)?, 0);
        for first in [Seat::FIRST, Seat::SECOND] {
            let mut history = History::new(AnyGame::from(opening));
            while let Some(mover) = history.current().to_move() {
                let report = opponents[usize::from(mover != first)].think(&history, limits)?;
                history.play(report.best_move())?;
            }
            let margin = history.current().outcome().and_then(|outcome| outcome.margin_for(first));
            discs +=
                margin.context("a finished game has no margin")?.clamp(-MOST_DISCS, MOST_DISCS);
        }
        Ok(discs.into())
    }
}

/// Random moves that leave neither side more than four discs ahead.
fn balanced_opening(weights: &Weights, rng: &mut Xoshiro256PlusPlus) -> Result<Reversi> {
    let mut player = SelfPlaySearcher::new(weights)?;
    for _ in 0..1000 {
        let mut game = Reversi::new();
        for _ in 0..OPENING_PLIES {
            game.play(*game.legal_moves().choose(rng).context("the game ended at once")?)?;
        }
        if player.search(&game, 2).0.abs() <= 4 * DISC {
            return Ok(game);
        }
    }
    anyhow::bail!("these weights find no opening balanced")
}
