//! Tunes the search's numbers by play, with SPSA.
//!
//! Each step nudges every number up or down at random, plays the result against its mirror image
//! from every side of an opening, and moves toward the winner.

use anyhow::{Context, Result, ensure};
use boardgames_ai::Limits;
use boardgames_ai::reversi::training::Tunable;
use clap::{Args, value_parser};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use std::time::Duration;

/// A nudge is this share of a number's range.
const NUDGE: f64 = 1.0 / 8.0;
/// How many nudges a whole run moves a number if that wins each pair of games by one point.
const TRAVEL: f64 = 2.5;

/// One game's numbers, and how two sets of them meet.
pub trait Contest: Sync {
    type Params: Tunable;

    /// The points by which the first set beats the second from one opening. A point is a Reversi
    /// disc, or as much strength.
    fn play(
        &self,
        sets: [Self::Params; 2],
        limits: &Limits,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Result<f64>;
}

#[derive(Args)]
#[group(skip)]
pub struct Settings {
    /// The numbers to tune, by their names in the game's `params.rs`.
    #[arg(required = true)]
    names: Vec<String>,
    /// Pairs of games.
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    pairs: u32,
    /// Milliseconds for each move.
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u32).range(1..=60_000))]
    millis: u32,
    /// Chooses the openings and the nudges.
    #[arg(long, default_value_t = 0)]
    seed: u32,
}

/// One number that is being tuned.
struct Axis {
    /// Its place in [`Tunable::each`].
    index: usize,
    value: f64,
    nudge: f64,
    bounds: (f64, f64),
}

/// Prints the numbers after each tenth of the run.
pub fn tune<C: Contest>(contest: &C, settings: &Settings) -> Result<()> {
    let mut axes = axes::<C>(&settings.names)?;
    let limits = Limits::new().time(Duration::from_millis(settings.millis.into()));
    let seeds: Vec<u64> =
        (0..settings.pairs).map(|pair| u64::from(settings.seed) << 32 | u64::from(pair)).collect();
    let (total, mut done) = (seeds.len() as f64, 0);
    for tenth in seeds.chunks(seeds.len().div_ceil(10)) {
        for seeds in tenth.chunks(rayon::current_num_threads()) {
            let play = |&seed: &u64| gradient(contest, &axes, &limits, seed);
            let gradients = seeds.par_iter().map(play).collect::<Result<Vec<_>>>()?;
            // The steps shrink to a third, with a mean of `TRAVEL / total`.
            let rate = TRAVEL / total * (1.5 - done as f64 / total);
            for gradient in gradients {
                for (axis, slope) in axes.iter_mut().zip(gradient) {
                    axis.value = (axis.value + rate * slope * axis.nudge)
                        .clamp(axis.bounds.0, axis.bounds.1);
                }
            }
            done += seeds.len();
        }
        let values = settings
            .names
            .iter()
            .zip(&axes)
            .map(|(name, axis)| format!("{name} = {:.1}", axis.value));
        println!("{done} pairs: {}", values.collect::<Vec<_>>().join(", "));
    }
    Ok(())
}

fn axes<C: Contest>(names: &[String]) -> Result<Vec<Axis>> {
    let mut tuned = C::Params::TUNED;
    let params = tuned.each();
    let known: Vec<&str> = params.iter().map(|param| param.name).collect();
    let axis = |(place, name): (usize, &String)| {
        ensure!(!names[..place].contains(name), "{name} is named twice");
        let index = known.iter().position(|known| known == name);
        let index = index.with_context(|| {
            format!("no number is called {name}; there are {}", known.join(", "))
        })?;
        let param = &params[index];
        let bounds = (f64::from(*param.range.start()), f64::from(*param.range.end()));
        let nudge = ((bounds.1 - bounds.0) * NUDGE).max(0.5);
        Ok(Axis { index, value: f64::from(*param.value), nudge, bounds })
    };
    names.iter().enumerate().map(axis).collect()
}

/// For each axis, the points by which the side that had it nudged up won one pair of games.
fn gradient<C: Contest>(
    contest: &C,
    axes: &[Axis],
    limits: &Limits,
    seed: u64,
) -> Result<Vec<f64>> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let signs: Vec<f64> = axes.iter().map(|_| if rng.random() { 1.0 } else { -1.0 }).collect();
    // Rounding at random keeps the mean of a small whole number where the axis has it.
    let rounding: f64 = rng.random();
    let sets = [1.0, -1.0].map(|side| {
        let mut params = C::Params::TUNED;
        for (axis, sign) in axes.iter().zip(&signs) {
            let value = (axis.value + side * sign * axis.nudge + rounding).floor();
            *params.each()[axis.index].value = value.clamp(axis.bounds.0, axis.bounds.1) as i32;
        }
        params
    });
    let points = contest.play(sets, limits, &mut rng)?;
    Ok(signs.iter().map(|sign| sign * points).collect())
}
