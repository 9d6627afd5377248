//! Learns Reversi from random weights by self-play, until it passes a sequential
//! test against level 2.
//!
//! Run it with `cargo run --release`. An argument sets the seed.

mod model;

use boardgames_ai::{
    Actor, Arena, Batch, Hypothesis, Level, Limits, Network, Opponent, Reversi, Sample, SelfPlay,
    Sprt, Standing, Symmetry,
};
use candle_nn::AdamW;
use model::Model;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const TIME_LIMIT: Duration = Duration::from_secs(600);
const GAMES_AT_ONCE: usize = 256;
/// The visits for each move, in self-play and in the test.
const ITERATIONS: u32 = 16;
const GAMES_A_ROUND: usize = 256;
const ROUNDS_A_TEST: u64 = 4;
const STEPS_A_ROUND: usize = 150;
const SAMPLES_A_STEP: usize = 256;
/// How many of the latest samples it learns from.
const REPLAY_SAMPLES: usize = 100_000;
const LEARNING_RATE: f64 = 2e-3;

fn main() -> Result<()> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |text| text.parse());
    let seed = seed.map_err(|error| format!("the seed must be a whole number: {error}"))?;
    let (mut rng, started) = (Xoshiro256PlusPlus::seed_from_u64(seed), Instant::now());
    let (model, variables) = Model::new(&mut rng)?;
    let mut optimizer = AdamW::new_lr(variables, LEARNING_RATE)?;
    let settings = SelfPlay::new(Reversi::new()).games(GAMES_AT_ONCE).iterations(ITERATIONS);
    let mut actor = settings.gumbel(8).gumbel_scale(0.3).random_plies(4).seed(seed).start()?;
    let (mut replay, mut games) = (VecDeque::new(), 0);
    let test = Sprt::new(0.0, 50.0)?;

    while started.elapsed() < TIME_LIMIT {
        let standing = play_level_2(&model, arena(&mut rng).games(1000).sprt(test))?;
        let verdict = test.verdict(&standing);
        println!("{:.0?}, {games} games: {}, {verdict:?}", started.elapsed(), score(&standing));
        if verdict == Some(Hypothesis::H1) {
            // A test that stops when it likes its score overstates it.
            let standing = play_level_2(&model, arena(&mut rng).games(400))?;
            println!("Passed. A fresh match: {}", score(&standing));
            return Ok(());
        }
        for _ in 0..ROUNDS_A_TEST {
            games += play_itself(&model, &mut actor, &mut replay)?;
            for _ in 0..STEPS_A_ROUND {
                model.learn(&draw_samples(&replay, &mut rng), &mut optimizer)?;
            }
        }
    }
    Err(format!("it did not pass within {TIME_LIMIT:?}").into())
}

/// Adds a round's games to `replay`, and says how many they were.
fn play_itself(
    model: &Model,
    actor: &mut Actor<Reversi>,
    replay: &mut VecDeque<Sample<Reversi>>,
) -> Result<usize> {
    let mut games = 0;
    while games < GAMES_A_ROUND
        && let Some(mut batch) = actor.next_batch(GAMES_AT_ONCE)
    {
        model.assess(&mut batch)?;
        for episode in actor.submit(batch)? {
            replay.extend(episode.samples);
            games += 1;
        }
    }
    replay.drain(..replay.len().saturating_sub(REPLAY_SAMPLES));
    Ok(games)
}

/// Samples for one step, each in a random symmetry.
fn draw_samples(
    replay: &VecDeque<Sample<Reversi>>,
    rng: &mut Xoshiro256PlusPlus,
) -> Vec<Sample<Reversi>> {
    let draw = |_| {
        let symmetry = Symmetry::ALL[rng.random_range(0..Symmetry::ALL.len())];
        replay[rng.random_range(0..replay.len())].transformed(symmetry)
    };
    (0..SAMPLES_A_STEP).map(draw).collect()
}

fn arena(rng: &mut Xoshiro256PlusPlus) -> Arena<Reversi> {
    Arena::new(Reversi::new()).random_plies(4).seed(rng.random())
}

fn play_level_2(model: &Model, arena: Arena<Reversi>) -> Result<Standing> {
    let model = model.clone();
    let network = Network::new(move |batch: &mut Batch<Reversi>| model.assess(batch));
    let learner = Opponent::with_evaluator(network).limits(Limits::new().nodes(ITERATIONS.into()));
    Ok(arena.run(&mut [learner, Opponent::new(Level::new(2)?)])?.swap_remove(0))
}

fn score(standing: &Standing) -> String {
    let (score, error) = standing.score();
    format!("{:.0}% ± {:.0} in {} games", 100.0 * score, 100.0 * error, standing.games())
}
