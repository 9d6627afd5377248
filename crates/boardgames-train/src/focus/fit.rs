//! Fits the value to its targets, and the policy to the moves that were chosen.

use super::model::{Model, Scratch};
use super::record::Record;
use super::target::{BY_MATERIAL, Sample, samples};
use crate::adam::Moments;
use boardgames_ai::{Kernel, focus::FocusEvaluator};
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

/// Fits `model` to `games`, as `teacher` judges them. It tells `progress` of each chunk of games.
///
/// Games under [`BY_MATERIAL`] are judged by the model itself, as it stands before each chunk.
/// Material pays a hundred plies later, and a fixed teacher passes it back only a few.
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
            let own = BY_MATERIAL.into_iter().map(|rules| model.to_weights(rules));
            let teacher = &own.fold(teacher.clone(), FocusEvaluator::weights);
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
