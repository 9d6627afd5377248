//! Fits the network to its own games by temporal differences.
//!
//! A position's target is a blend of the chances that the network gives later positions and
//! of the result. Each ply shrinks it a little toward even, so a nearer win is worth more, and
//! that is what leads a side that is far ahead to the last stack.

use super::model::{Chances, Model, Pass};
use super::optimiser::Optimiser;
use super::policy::Ranking;
use super::record::Record;
use boardgames_ai::{Game, Seat};
use clap::{Args, value_parser};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{SeedableRng, seq::SliceRandom};
use std::{array::from_fn, fmt};

const GAMES_A_STEP: usize = 8;
/// The share of a target that comes from beyond the next position.
const LAMBDA: f32 = 0.85;
/// The share of a lead that is left a ply earlier.
const DISCOUNT: f32 = 0.998;

/// How a round's fit is made.
#[derive(Args, Clone, Copy)]
#[group(skip)]
pub struct Settings {
    /// How many of the latest rounds are fitted to.
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u32).range(1..=1000))]
    pub window: u32,
    /// Passes over those games.
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=1000))]
    pub epochs: u32,
    /// The first step size, in millionths. It falls to zero by the last step.
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..=100_000))]
    pub rate: u32,
}

/// Fits `model` to `games`, and calls `progress` with how many each step has used.
pub fn fit(
    model: &mut Model,
    games: &[Record],
    seed: u64,
    settings: Settings,
    progress: impl Fn(u64),
) {
    let (mut order, mut rng) =
        (games.iter().collect::<Vec<_>>(), Xoshiro256PlusPlus::seed_from_u64(seed));
    let (mut optimiser, mut gradient, mut trace) =
        (Optimiser::new(), Model::zero(), Trace::default());
    let steps = settings.epochs as usize * order.len().div_ceil(GAMES_A_STEP);
    let mut rates =
        (1..=steps).rev().map(|left| settings.rate as f32 * 1e-6 * left as f32 / steps as f32);
    for _ in 0..settings.epochs {
        order.shuffle(&mut rng);
        for (batch, rate) in order.chunks(GAMES_A_STEP).zip(&mut rates) {
            batch[0].start.accelerate(
                #[inline(always)]
                || {
                    gradient.rows.as_flattened_mut().fill(0.0);
                    let mut count = 0;
                    for record in batch {
                        count += trace.learn(model, record, &mut gradient);
                    }
                    // The policy is small and costs more a position, so it gets fewer games.
                    for record in batch.iter().step_by(4) {
                        trace.learn_policy(model, record, &mut gradient);
                    }
                    optimiser.step(model, &gradient, count, rate);
                },
            );
            progress(batch.len() as u64);
        }
    }
    model.round();
}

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
        let (mut trace, mut errors) =
            (Trace::default(), Errors { games: games.len(), ..Errors::default() });
        for record in games {
            errors.plies += record.plies.len();
            if let Some(winner) = trace.run(model, record) {
                let chances =
                    trace.passes.iter().map(|pass| pass.chances[winner.index()].max(1e-6));
                errors.surprise -= chances.map(|chance| f64::from(chance.ln())).sum::<f64>();
                errors.judged += trace.passes.len();
                errors.won += 1;
            }
            record.replay(|game, ply| {
                if !ply.explored {
                    trace.ranking.run(model, game);
                    let rank = trace.ranking.rank(ply.played);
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

/// The network's view of each position of one game.
#[derive(Default)]
struct Trace {
    passes: Vec<Pass>,
    rows: Vec<u16>,
    ranking: Ranking,
}

impl Trace {
    /// Judges each position, and returns the winner.
    #[inline(always)]
    fn run(&mut self, model: &Model, record: &Record) -> Option<Seat> {
        self.passes.clear();
        self.rows.clear();
        let last = record.replay(
            #[inline(always)]
            |game, _| self.passes.push(model.forward(game, &mut self.rows)),
        );
        last.outcome()?.winner()
    }

    /// Adds one game's gradient, and says over how many positions.
    #[inline(always)]
    fn learn(&mut self, model: &Model, record: &Record, gradient: &mut Model) -> usize {
        let even = [1.0 / record.start.seats() as f32; 4];
        let winner = self.run(model, record);
        let mut later: Option<Chances> =
            winner.map(|winner| from_fn(|seat| f32::from(seat == winner.index())));
        let mut count = 0;
        for (pass, ply) in self.passes.iter().zip(&record.plies).rev() {
            later = Some(match later {
                Some(later) if !ply.explored => {
                    let target = blend(even, later, DISCOUNT);
                    model.backward(pass, &self.rows, target, gradient);
                    count += 1;
                    blend(pass.chances, target, LAMBDA)
                }
                _ => pass.chances,
            });
        }
        count
    }

    #[inline(always)]
    fn learn_policy(&mut self, model: &Model, record: &Record, gradient: &mut Model) {
        record.replay(
            #[inline(always)]
            |game, ply| {
                if !ply.explored {
                    self.ranking.run(model, game);
                    self.ranking.backward(ply.played, gradient);
                }
            },
        );
    }
}

#[inline(always)]
fn blend(from: Chances, to: Chances, share: f32) -> Chances {
    from_fn(|seat| from[seat] + share * (to[seat] - from[seat]))
}
