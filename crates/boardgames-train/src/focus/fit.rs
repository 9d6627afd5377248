//! Fits the value to later positions by TD(λ), and the policy to the moves that were chosen.
//!
//! A position's target is a blend of the chances that the playing weights give later positions, and
//! of the result. Each ply shrinks it a little toward even, so a nearer win is worth more, and
//! that is what leads a side that is far ahead to the last stack.

use super::model::{Chances, Model, Scratch};
use super::record::Record;
use crate::adam::Moments;
use boardgames_ai::focus::{Focus, FocusEvaluator, Move, training};
use boardgames_ai::{Game, Kernel, MAX_SEATS};
use clap::{Args, value_parser};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{SeedableRng, seq::SliceRandom};
use rayon::prelude::*;
use std::array::from_fn;

const BATCH: usize = 1024;
/// A batch is cut into this many parts, however many threads there are, so that they change no bit.
const PARTS: usize = 4;
/// Games whose positions are shuffled together.
const GAMES_A_CHUNK: usize = 1000;
/// The policy costs more for each position, so it learns from one in this many.
const POLICY_STRIDE: usize = 3;
/// The steps that the learning rate takes to grow to its full size.
const WARM_UP: f32 = 30.0;
/// For each of [`Model::parts`], its learning rate against the others.
const RATES: [f32; 6] = [1.0, 0.5, 1.0, 1.0, 2.0, 2.0];
/// The share of a target that comes from beyond the next position.
const LAMBDA: f32 = 0.8;
/// The share of a lead that is left a ply earlier.
const DISCOUNT: f32 = 0.998;

/// How a round's fit is made.
#[derive(Args, Clone, Copy)]
#[group(skip)]
pub struct Settings {
    /// How many of the latest rounds are fitted to.
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u32).range(1..=1000))]
    pub window: u32,
    /// Passes over those games.
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=1000))]
    pub epochs: u32,
    /// The first step size, in millionths. It falls to zero by the last step.
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..=100_000))]
    pub rate: u32,
}

/// A position whose move was chosen by search.
struct Sample {
    game: Focus,
    played: Move,
    /// None at the last move of an unfinished game.
    target: Option<Chances>,
}

/// Fits `model` to `games`, as `teacher` judges them. It tells `progress` of each chunk of games.
pub fn fit(
    model: &mut Model,
    (games, teacher): (&[Record], &FocusEvaluator),
    seed: u64,
    settings: Settings,
    progress: impl Fn(u64),
) {
    let mut order: Vec<_> = games.iter().collect();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut moments = model.parts().map(|part| Moments::new(part.len()));
    let mut parts: [_; PARTS] = from_fn(|_| (Model::zero(), Scratch::default()));
    let chosen = games.iter().flat_map(|game| &game.plies).filter(|ply| !ply.explored).count();
    let (total, mut done) = (settings.epochs as usize * chosen, 0);
    for _ in 0..settings.epochs {
        order.shuffle(&mut rng);
        for games in order.chunks(GAMES_A_CHUNK) {
            let by_game: Vec<_> = games.par_iter().map(|game| samples(game, teacher)).collect();
            let mut samples: Vec<_> = by_game.iter().flatten().collect();
            samples.shuffle(&mut rng);
            for batch in samples.chunks(BATCH) {
                let shares = parts.par_iter_mut().zip(batch.par_chunks(BATCH / PARTS));
                shares.for_each(|((step, scratch), share)| learn(model, share, scratch, step));
                let warmth = ((done + BATCH) as f32 / (WARM_UP * BATCH as f32)).min(1.0);
                let rate =
                    settings.rate as f32 * 1e-6 * warmth * (total - done) as f32 / total as f32;
                descend(model, &mut parts, &mut moments, rate);
                done += batch.len();
            }
            progress(games.len() as u64);
        }
    }
}

fn samples(record: &Record, teacher: &FocusEvaluator) -> Vec<Sample> {
    let mut positions = Vec::new();
    let last = record.replay(|game, ply| positions.push((*game, ply)));
    let even = [1.0 / last.seats() as f32; MAX_SEATS];
    let winner = last.outcome().and_then(|outcome| outcome.winner());
    let mut later: Option<Chances> =
        winner.map(|winner| from_fn(|seat| f32::from(seat == winner.index())));
    let mut samples = Vec::with_capacity(positions.len());
    for &(game, ply) in positions.iter().rev() {
        let own = training::chances(teacher, &game);
        let target = later.filter(|_| !ply.explored).map(|later| blend(even, later, DISCOUNT));
        later = Some(target.map_or(own, |target| blend(own, target, LAMBDA)));
        if !ply.explored {
            samples.push(Sample { game, played: ply.played, target });
        }
    }
    samples
}

fn blend(from: Chances, to: Chances, share: f32) -> Chances {
    from_fn(|seat| from[seat] + share * (to[seat] - from[seat]))
}

fn learn(model: &Model, samples: &[&Sample], scratch: &mut Scratch, step: &mut Model) {
    Kernel::best().run(
        #[inline(always)]
        || {
            for (index, Sample { game, played, target }) in samples.iter().enumerate() {
                if let Some(target) = *target {
                    model.value(game, scratch, Some((target, step)));
                }
                if index % POLICY_STRIDE == 0 {
                    model.policy(game, *played, scratch, Some(step));
                }
            }
        },
    );
}

/// Takes the sum of the parts' steps, and clears them.
fn descend(
    model: &mut Model,
    [(total, _), others @ ..]: &mut [(Model, Scratch); PARTS],
    moments: &mut [Moments; 6],
    rate: f32,
) {
    Kernel::best().run(
        #[inline(always)]
        || {
            for (other, _) in others {
                for (sums, terms) in total.parts_mut().into_iter().zip(other.parts_mut()) {
                    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += std::mem::take(term));
                }
            }
            let parts = model.parts_mut().into_iter().zip(total.parts_mut());
            for ((weights, step), (moments, share)) in parts.zip(moments.iter_mut().zip(RATES)) {
                moments.step(weights, step, rate * share);
            }
        },
    );
}
