//! Plays games, and scores every position on the way.

use super::games::{self, Ply, Record};
use crate::folder::{Folder, Shard};
use anyhow::Result;
use boardgames_ai::Game;
use boardgames_ai::reversi::training::{DISC, SelfPlaySearcher};
use boardgames_ai::reversi::{Move, Reversi, Weights};
use clap::{Args, value_parser};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// The chance of a random move. Searches meet many bad positions, so training must too.
const EXPLORATION: f64 = 0.06;
/// The same where scores are exact, and a random move spoils no label.
const LATE_EXPLORATION: f64 = 0.15;
/// The share of games in which the side that leads makes most of the random moves. That keeps
/// them close, and close positions are the ones that a search must tell apart.
const CLOSE_GAMES: f64 = 0.85;
const RANDOM_OPENING_PLIES: std::ops::RangeInclusive<usize> = 0..=12;

/// How a round's games are played.
#[derive(Args, Clone, Copy)]
#[group(skip)]
pub struct Settings {
    /// Games in a round.
    #[arg(long, default_value_t = 20_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub games: u32,
    #[command(flatten)]
    pub search: Search,
}

/// How positions are scored.
#[derive(Args, Clone, Copy)]
#[group(skip)]
pub struct Search {
    /// Plies that each position is searched to.
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u32).range(1..=16))]
    pub depth: u32,
    /// Empty squares from which scores are exact.
    #[arg(long, default_value_t = 12, value_parser = value_parser!(u32).range(1..=24))]
    pub exact: u32,
}

impl Search {
    fn is_exact(self, game: &Reversi) -> bool {
        game.empty_squares().len() as u32 <= self.exact
    }

    fn run(self, player: &mut SelfPlaySearcher, game: &Reversi) -> (i32, Move) {
        let empties = game.empty_squares().len() as u32;
        player.search(game, if self.is_exact(game) { empties } else { self.depth })
    }
}

/// Plays and saves the games that `shard` of `round` still lacks.
pub fn play(
    folder: &Folder,
    weights: &Weights,
    round: u32,
    shard: Shard,
    settings: Settings,
) -> Result<()> {
    let new_player = || Ok(SelfPlaySearcher::new(weights)?);
    folder.play_shard(round, shard, settings.games, new_player, |player, seed| {
        player.forget();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Ok(games::encode(&play_game(player, settings.search, &mut rng)))
    })
}

/// Scores the positions of a finished round again, with these weights. The moves stay.
pub fn relabel(folder: &Folder, weights: &Weights, round: u32, search: Search) -> Result<()> {
    let new_player = || Ok(SelfPlaySearcher::new(weights)?);
    folder.rewrite_round(round, new_player, |player, record| {
        player.forget();
        let (mut game, mut plies) = (Reversi::new(), Vec::from_iter(Record(record).plies()));
        for ply in &mut plies {
            if ply.score.is_some() {
                let (score, best) = search.run(player, &game);
                (ply.score, ply.explored) = (Some(score as i16), ply.played != best);
            }
            game.play_unchecked(ply.played);
        }
        games::encode(&plies)
    })
}

/// The chance of a random move in a close game, for a mover with this score.
fn by_lead(score: i32, usual: f64) -> f64 {
    let discs = f64::from(score) / f64::from(DISC);
    ((discs - 2.0) / 40.0).clamp(usual / 2.0, 0.5)
}

fn play_game(
    player: &mut SelfPlaySearcher,
    search: Search,
    rng: &mut Xoshiro256PlusPlus,
) -> Vec<Ply> {
    let opening = rng.random_range(RANDOM_OPENING_PLIES);
    let is_kept_close = rng.random_bool(CLOSE_GAMES);
    let (mut game, mut plies) = (Reversi::new(), Vec::new());
    while game.outcome().is_none() {
        let random = game.legal_squares().iter().nth(rng.random_range(..game.count_moves()));
        let random = random.map_or(Move::PASS, Move::place);
        let ply = if plies.len() < opening || game.must_pass() {
            Ply { played: random, explored: !random.is_pass(), score: None }
        } else {
            let (score, best) = search.run(player, &game);
            let exploration = if search.is_exact(&game) { LATE_EXPLORATION } else { EXPLORATION };
            let exploration = if is_kept_close { by_lead(score, exploration) } else { exploration };
            let played = if rng.random_bool(exploration) { random } else { best };
            Ply { played, explored: played != best, score: Some(score as i16) }
        };
        game.play_unchecked(ply.played);
        plies.push(ply);
    }
    plies
}
