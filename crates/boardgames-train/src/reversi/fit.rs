//! Fits the model to games, and measures it on the games that are held out.

use super::games::{Record, Sample};
use super::model::{Inputs, Model};
use crate::folder::Games;
use boardgames_ai::internals::dispatch;
use boardgames_ai::reversi::SquareSet;
use boardgames_ai::reversi::training::{Board, COUNT_ROWS, ROWS};
use boardgames_ai::{Kernel, Symmetry};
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
/// Rows that a smaller share of positions use all take about the same steps.
const RARE: f32 = 0.001;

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
    /// The size of the first steps, in millionths. It falls to nothing during each fit.
    #[arg(long, default_value_t = 1_500, value_parser = value_parser!(u32).range(1..=5_000))]
    pub rate: u32,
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
    let total = settings.thousands * 1000;
    let bar = crate::progress_bar(format!("round {round}: fitting"), total);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(round.into());
    let (mut samples, mut paces, mut done) = (Vec::new(), Vec::new(), 0);
    while done < total {
        draw(games, CHUNK.min((total - done) as usize), &mut samples, &mut rng);
        if samples.is_empty() {
            return;
        } else if paces.is_empty() {
            paces = paces_for(&samples);
        }
        let peak = settings.rate as f32 * 1e-6;
        dispatch!(Kernel::best(), |isa| {
            let mut coming = Inputs::of(isa, samples[0].board);
            for (sample, next) in samples.iter().zip(samples.iter().cycle().skip(1)) {
                let inputs = std::mem::replace(&mut coming, Inputs::of(isa, next.board));
                model.prefetch(&coming);
                // Full steps from the first position on would switch units off for good.
                let warmth = (done as f32 / WARM_UP.min(total as f32 / 4.0)).min(1.0);
                let rate = peak * warmth * total.saturating_sub(done) as f32 / total as f32;
                model.learn(&inputs, sample.label, rate, &paces);
                done += 1;
            }
        });
        model.clip();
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
    for Sample { board, .. } in samples.iter_mut() {
        let symmetry = Symmetry::ALL[rng.random_range(0..8usize)];
        let turn = |discs| SquareSet::from_bits(discs).transformed(symmetry).bits();
        *board = Board { own: turn(board.own), other: turn(board.other) };
    }
    samples.shuffle(rng);
}

/// Rare rows take longer steps, by the root of their rarity, as they would under AdaGrad.
fn paces_for(samples: &[Sample]) -> Vec<f32> {
    let mut uses = vec![0u32; ROWS + COUNT_ROWS];
    dispatch!(Kernel::best(), |isa| {
        for sample in samples {
            Inputs::of(isa, sample.board).rows().for_each(|row| uses[row] += 1);
        }
    });
    uses.into_iter()
        .map(|uses| (uses as f32 / samples.len() as f32 + RARE).sqrt().recip())
        .collect()
}
