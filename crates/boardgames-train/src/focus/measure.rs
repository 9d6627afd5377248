//! What a model makes of held-out games.

use super::model::{Model, Scratch};
use super::record::Record;
use boardgames_ai::Game;
use std::fmt;

/// How well a model foretells games.
#[derive(Default)]
pub struct Errors {
    games: usize,
    plies: usize,
    /// Over the positions of won games: minus the logarithm of the chance given to the winner.
    surprise: f64,
    judged: usize,
    won: usize,
    /// How many chosen moves there are, and how many the policy puts first and in its first eight.
    choices: [usize; 3],
}

impl Errors {
    pub fn of(model: &Model, games: &[Record]) -> Errors {
        let mut errors = Errors { games: games.len(), ..Errors::default() };
        let scratch = &mut Scratch::default();
        for record in games {
            let winner = record.replay(|_, _| ()).outcome().and_then(|outcome| outcome.winner());
            errors.plies += record.plies.len();
            errors.won += usize::from(winner.is_some());
            record.replay(|game, ply| {
                if let Some(winner) = winner {
                    let chance = model.value(game, scratch, None)[winner.index()].max(1e-6);
                    errors.surprise -= f64::from(chance.ln());
                    errors.judged += 1;
                }
                if !ply.explored {
                    let rank = model.policy(game, ply.played, scratch, None);
                    for (count, within) in errors.choices.iter_mut().zip([usize::MAX, 1, 8]) {
                        *count += usize::from(rank < within);
                    }
                }
            });
        }
        errors
    }

    /// The cross-entropy of the chances against who won.
    pub fn result(&self) -> f64 {
        self.surprise / self.judged.max(1) as f64
    }

    /// The share of chosen moves that the policy puts first.
    pub fn first(&self) -> f64 {
        self.choices[1] as f64 / self.choices[0].max(1) as f64
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Errors { games, won, plies, choices, .. } = *self;
        if won == 0 {
            return write!(f, "{games} held-out games, none of them won");
        }
        write!(f, "{games} held-out games ({won} won, {} plies each): ", plies / games)?;
        write!(f, "cross-entropy {:.4}, move first {:.1}%, ", self.result(), 100.0 * self.first())?;
        write!(f, "in the first eight {:.1}%", 100.0 * choices[2] as f64 / choices[0].max(1) as f64)
    }
}
