//! Fits the model to games.

use super::descent::{BATCH, Descent};
use super::games::{Record, Sample};
use super::model::Model;
use crate::folder::Games;
use boardgames_ai::Symmetry;
use boardgames_ai::reversi::SquareSet;
use boardgames_ai::reversi::training::{Board, Parameters, ROW};
use clap::{Args, value_parser};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

/// One game in this many is never trained on.
const HELD_OUT: usize = 50;
/// Positions that are shuffled together: enough to part those of one game.
const CHUNK: usize = 1 << 18;
/// Positions over which the steps grow to their full size.
const WARM_UP: f32 = 300_000.0;
/// With fewer empty squares a search is nearly always exact, so few such positions are drawn.
const FEW_EMPTIES: u32 = 7;

/// How the model is fitted after a round.
#[derive(Args, Clone, Copy)]
#[group(skip)]
pub struct Settings {
    /// Positions that a fit learns from, in thousands, drawn at random.
    #[arg(long, default_value_t = 8_000, value_parser = value_parser!(u64).range(1..=100_000_000))]
    pub thousands: u64,
    /// The latest rounds whose games a fit draws on.
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..=10_000))]
    pub window: u32,
    /// The first learning rate, in millionths. It falls to nothing during each fit.
    #[arg(long, default_value_t = 40, value_parser = value_parser!(u32).range(1..=5_000))]
    pub rate: u32,
    /// Widens the first layer to at least this many units, in steps of 32.
    #[arg(long, default_value_t = 32, value_parser = value_parser!(u16).range(1..=Parameters::MAX_WIDTH as i64))]
    pub width: u16,
}

/// The games to train on, and those that are held out.
pub fn split(rounds: &[Games]) -> (Vec<Record<'_>>, Vec<Record<'_>>) {
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for (number, record) in rounds.iter().flat_map(|games| (1..).zip(games.records().map(Record))) {
        if number % HELD_OUT == 0 { &mut held_out } else { &mut training }.push(record);
    }
    (training, held_out)
}

pub fn fit(model: &mut Model, games: &[Record], round: u32, settings: Settings) {
    model.widen(usize::from(settings.width).div_ceil(ROW));
    let total = settings.thousands * 1000;
    let bar = crate::progress_bar(format!("round {round}: fitting"), total);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(round.into());
    let (mut samples, mut descent, mut done) = (Vec::new(), None, 0);
    while done < total {
        draw(games, CHUNK.min((total - done) as usize), &mut samples, &mut rng);
        if samples.is_empty() {
            return;
        }
        let descent = descent.get_or_insert_with(|| Descent::new(model, &samples));
        // Inside the pool, a batch need not be handed over to it and back.
        rayon::scope(|_| {
            for batch in samples.chunks_mut(BATCH) {
                // Full steps from the first position on would switch units off for good.
                let warmth = (done as f32 / WARM_UP.min(total as f32 / 4.0)).min(1.0);
                let left = total.saturating_sub(done) as f32 / total as f32;
                descent.step(model, batch, settings.rate as f32 * 1e-6 * warmth * left);
                done += batch.len() as u64;
            }
        });
        model.tidy();
        bar.set_position(done);
    }
}

/// Fills `samples` from random games, each position turned or mirrored at random.
fn draw(games: &[Record], count: usize, samples: &mut Vec<Sample>, rng: &mut Xoshiro256PlusPlus) {
    samples.clear();
    for _ in 0..count {
        match games.choose(rng) {
            Some(game) if samples.len() < count => game.add_samples(samples),
            _ => break,
        }
    }
    samples.retain(|sample| sample.board.empties() >= FEW_EMPTIES || rng.random_ratio(1, 4));
    for Sample { board, .. } in samples.iter_mut() {
        let symmetry = Symmetry::ALL[rng.random_range(0..8usize)];
        let turn = |discs| SquareSet::from_bits(discs).transformed(symmetry).bits();
        *board = Board { own: turn(board.own), other: turn(board.other) };
    }
    samples.shuffle(rng);
}
