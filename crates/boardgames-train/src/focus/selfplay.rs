//! Plays the games that the network learns from.

use super::beam::Beam;
use super::checkpoint::Checkpoint;
use super::record::{Ply, Record};
use crate::folder::{Folder, Shard};
use anyhow::{Context, Result};
use boardgames_ai::focus::{Focus, Rules};
use boardgames_ai::{Algorithm, Evaluator, Game, History, Limits, Opponent, Seat};
use clap::{Args, value_parser};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

/// The chance of a random move. Searches meet many bad positions, so training must too.
const EXPLORATION: f64 = 0.02;
const RANDOM_OPENING_PLIES: std::ops::RangeInclusive<usize> = 2..=16;
/// The share of games under `up-to`, which has no weights of its own, with two seats and with more.
const UP_TO_SHARES: [f64; 2] = [0.55, 0.25];
const MAX_PLIES: usize = 500;

/// How a round's games are played.
#[derive(Args, Clone, Copy)]
#[group(skip)]
pub struct Settings {
    /// Games in a round.
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub games: u32,
    /// How many of the policy's moves the first ply of a move's search tries.
    #[arg(long, default_value_t = 12, value_parser = value_parser!(u8).range(1..))]
    pub width: u8,
    /// The plies of that search. It follows the best four moves, with three at each later ply.
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u8).range(1..=8))]
    pub depth: u8,
    /// Plays by the engine's own search instead: this many alpha-beta nodes for each move, or an
    /// eighth as many MCTS iterations.
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u32).range(0..=100_000_000))]
    pub nodes: u32,
}

/// Plays and saves the games that `shard` of `round` still lacks.
pub fn play(
    folder: &Folder,
    checkpoint: &Checkpoint,
    round: u32,
    shard: Shard,
    settings: Settings,
) -> Result<()> {
    let evaluator = checkpoint.evaluator();
    let new_player = || Ok(Beam::new(evaluator.clone()));
    folder.play_shard(round, shard, settings.games, new_player, |beam, seed| {
        Ok(play_game(beam, &checkpoint.rules, settings, seed)?.to_bytes())
    })
}

/// One game under one of `rules`, which follows from `seed` and the weights alone.
pub fn play_game(
    beam: &mut Beam,
    rules: &[Rules],
    settings: Settings,
    seed: u64,
) -> Result<Record> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    // Full games are several times as long, so fewer are played.
    let is_short = rng.random_ratio(3, 4);
    let kind = rules.iter().filter(|it| rules.len() == 1 || it.is_short() == is_short);
    let rules = kind.choose(&mut rng).context("there are no rules")?;
    let first = Seat::new(rng.random_range(..rules.players())).context("too many seats")?;
    let is_up_to = rng.random_bool(UP_TO_SHARES[usize::from(rules.players() > 2)]);
    let start = Focus::starting_with(rules.up_to(is_up_to), first)?;
    let opening = rng.random_range(RANDOM_OPENING_PLIES);
    let (mut history, mut plies) = (History::new(start), Vec::new());
    let mut engine = (settings.nodes > 0).then(|| {
        let memory = (1024 * settings.nodes as usize).clamp(1 << 16, 1 << 26);
        Opponent::with_evaluator(beam.evaluator.clone()).memory(memory).seed(seed)
    });
    while history.current().outcome().is_none() && plies.len() < MAX_PLIES {
        let game = history.current();
        let explored = plies.len() < opening || rng.random_bool(EXPLORATION);
        let played = match &mut engine {
            _ if explored => game.legal_moves().choose(&mut rng).copied(),
            None => beam.choose(game, (settings.width, settings.depth), &mut rng),
            Some(engine) => {
                let is_mcts = beam.evaluator.tuning(game).algorithm == Algorithm::Mcts;
                let nodes = u64::from(settings.nodes).div_ceil(if is_mcts { 8 } else { 1 });
                Some(engine.think(&history, &Limits::new().nodes(nodes))?.best_move())
            }
        };
        let played = played.context("an unfinished game has no move")?;
        history.play(played)?;
        plies.push(Ply { played, explored });
    }
    Ok(Record { start, plies })
}
