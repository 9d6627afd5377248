//! The games that tune the searches. The two sets of numbers take the seats in turn.

use super::checkpoint::Checkpoint;
use crate::spsa::{self, Contest, Settings};
use anyhow::{Context, Result};
use boardgames_ai::focus::training::{Params, with_params};
use boardgames_ai::focus::{Focus, FocusEvaluator, Rules};
use boardgames_ai::{AnyEvaluator, AnyGame, Game, History, Limits, Opponent};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

/// About the Reversi discs that a lead of one game in a pair stands for.
const POINTS_A_WIN: f64 = 8.0;
const MAX_PLIES: usize = 400;

struct Table {
    evaluator: FocusEvaluator,
    rules: Vec<Rules>,
}

pub fn tune(checkpoint: &Checkpoint, settings: &Settings) -> Result<()> {
    spsa::tune(
        &Table { evaluator: checkpoint.evaluator(), rules: checkpoint.rules.clone() },
        settings,
    )
}

impl Contest for Table {
    type Params = Params;

    fn play(
        &self,
        sets: [Params; 2],
        limits: &Limits,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Result<f64> {
        let mut opening = AnyGame::from(Focus::new(*self.rules.choose(rng).context("no rules")?));
        for _ in 0..2 * opening.seats() {
            opening.play(*opening.legal_moves().choose(rng).context("the game ended at once")?)?;
        }
        let mut opponents = sets.map(|params| {
            let evaluator = with_params(self.evaluator.clone(), params);
            Opponent::from(AnyEvaluator::<AnyGame>::from(evaluator)).seed(rng.random())
        });
        let mut points = 0.0;
        for first in 0..2 {
            let mut history = History::new(opening);
            while let Some(mover) =
                history.current().to_move().filter(|_| history.ply() < MAX_PLIES)
            {
                let report = opponents[(first + mover.index()) % 2].think(&history, limits)?;
                history.play(report.best_move())?;
            }
            if let Some(winner) = history.current().outcome().and_then(|outcome| outcome.winner()) {
                points += [POINTS_A_WIN, -POINTS_A_WIN][(first + winner.index()) % 2];
            }
        }
        Ok(points)
    }
}
