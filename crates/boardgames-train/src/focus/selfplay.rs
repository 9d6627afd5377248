//! Plays the games that the network learns from.

use super::checkpoint::Checkpoint;
use super::record::{Ply, Record};
use crate::folder::{Folder, Shard};
use anyhow::{Context, Result};
use boardgames_ai::focus::{Focus, FocusEvaluator, Move, Rules};
use boardgames_ai::{Algorithm, Evaluator, Game, History, Limits, Opponent, Seat};
use clap::{Args, value_parser};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// The chance of a random move. Searches meet many bad positions, so training must too.
const EXPLORATION: f64 = 0.03;
const RANDOM_OPENING_PLIES: std::ops::RangeInclusive<usize> = 2..=16;
/// The share of games under `up-to`, which has no weights of its own.
const UP_TO_SHARE: f64 = 0.25;
const MAX_PLIES: usize = 500;
/// The most that chance adds to a score in a one-ply choice.
const NOISE: i32 = 16;

/// How a round's games are played.
#[derive(Args, Clone, Copy)]
#[group(skip)]
pub struct Settings {
    /// Games in a round.
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub games: u32,
    /// Alpha-beta nodes for each move, or an eighth as many MCTS iterations. With 0 it is the
    /// best by one ply's scores [default: 700 for two players, and otherwise 0].
    #[arg(long, value_parser = value_parser!(u32).range(0..=100_000_000))]
    pub nodes: Option<u32>,
}

/// Plays and saves the games that `shard` of `round` still lacks.
pub fn play(
    folder: &Folder,
    checkpoint: &Checkpoint,
    round: u32,
    shard: Shard,
    settings: Settings,
) -> Result<()> {
    let evaluator = FocusEvaluator::new().weights(checkpoint.model.to_weights(checkpoint.rules));
    // A small MCTS mostly follows the policy, which then learns only its own habits.
    let usual_nodes = if checkpoint.rules.players() == 2 { 700 } else { 0 };
    let new_player = || Ok(Player::new(evaluator.clone(), settings.nodes.unwrap_or(usual_nodes)));
    folder.play_shard(round, shard, settings.games, new_player, |player, seed| {
        Ok(player.play(checkpoint.rules, seed)?.to_bytes())
    })
}

pub struct Player {
    evaluator: FocusEvaluator,
    nodes: u32,
}

impl Player {
    pub fn new(evaluator: FocusEvaluator, nodes: u32) -> Player {
        Player { evaluator, nodes }
    }

    /// One game, which follows from `seed` and the weights alone.
    pub fn play(&mut self, rules: Rules, seed: u64) -> Result<Record> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let first = Seat::new(rng.random_range(..rules.players())).context("too many seats")?;
        let start = Focus::starting_with(rules.up_to(rng.random_bool(UP_TO_SHARE)), first)?;
        let opening = rng.random_range(RANDOM_OPENING_PLIES);
        let (mut history, mut plies) = (History::new(start), Vec::new());
        let memory = (1024 * self.nodes as usize).clamp(1 << 16, 1 << 26);
        let mut searcher =
            Opponent::with_evaluator(self.evaluator.clone()).threads(1).memory(memory).seed(seed);
        while history.current().outcome().is_none() && plies.len() < MAX_PLIES {
            let explored = plies.len() < opening || rng.random_bool(EXPLORATION);
            let played = match self.nodes {
                _ if explored => history.current().legal_moves().choose(&mut rng).copied(),
                0 => self.greedy_move(history.current(), &mut rng),
                _ => Some(searcher.think(&history, &self.limits(history.current()))?.best_move()),
            };
            let played = played.context("an unfinished game has no move")?;
            history.play(played)?;
            plies.push(Ply { played, explored });
        }
        Ok(Record { start, plies })
    }

    fn limits(&self, game: &Focus) -> Limits {
        let is_mcts = self.evaluator.tuning(game).algorithm == Algorithm::Mcts;
        Limits::new().nodes(u64::from(self.nodes).div_ceil(if is_mcts { 8 } else { 1 }))
    }

    fn greedy_move(&mut self, game: &Focus, rng: &mut Xoshiro256PlusPlus) -> Option<Move> {
        let (mover, state, mut best) =
            (game.to_move()?, self.evaluator.start(game), (i32::MIN, None));
        game.accelerate(
            #[inline(always)]
            || {
                game.for_each_move(
                    #[inline(always)]
                    |m| {
                        let mut after = *game;
                        after.play_unchecked(m);
                        let state = self.evaluator.advance(&state, game, m, &after);
                        let score = match self.evaluator.score(&state, &after, mover) {
                            Ok(score) if after.outcome().is_none() => {
                                score + rng.random_range(0..NOISE)
                            }
                            _ => i32::MAX,
                        };
                        if score > best.0 {
                            best = (score, Some(m));
                        }
                    },
                )
            },
        );
        best.1
    }
}
