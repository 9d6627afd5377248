//! A match's totals, as a table and as JSON.

use crate::output::{counted, say, say_json, shortened};
use crate::{players::PlayerSpec, shard::Stamp};
use anyhow::{Context, Result, ensure};
use boardgames_ai::{AnyGame, PlayedGame, Standing, Termination};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Later forfeits are counted and warned of, but not listed.
const MAX_LISTED_FORFEITS: usize = 100;
const MAX_NAME_CHARS: usize = 60;

#[derive(Serialize, Deserialize)]
pub(crate) struct Results {
    games: u64,
    players: Vec<Entry>,
    /// Games that were drawn for running past `--max-plies`.
    too_long: u64,
    forfeits: Vec<Forfeit>,
    seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Stamp>,
}

#[derive(Default, Serialize, Deserialize)]
struct Entry {
    name: String,
    wins: u64,
    draws: u64,
    losses: u64,
    seconds: f64,
    moves: u64,
    forfeits: u64,
    /// How many of the table's seats it holds.
    seats: u8,
    #[serde(flatten)]
    rating: Rating,
}

/// What follows from an entry's counts. Errors are half of a 95% interval.
#[derive(Default, Serialize, Deserialize)]
struct Rating {
    seconds_per_move: f64,
    score: f64,
    score_error: f64,
    elo: f64,
    elo_error: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Forfeit {
    /// From 1.
    game: u64,
    player: String,
    reason: String,
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}: {} loses: {}", self.game, shortened(&self.player, 200), self.reason)
    }
}

fn add(sum: &mut u64, more: u64) -> Result<()> {
    *sum = sum.checked_add(more).context("a count does not fit in 64 bits")?;
    Ok(())
}

impl Entry {
    fn of(standing: &Standing) -> Entry {
        let Standing { wins, draws, losses, forfeits, moves, time, .. } = *standing;
        let seconds = time.as_secs_f64();
        Entry { wins, draws, losses, seconds, moves, forfeits, ..Entry::default() }
    }

    fn add(&mut self, other: &Entry, table_seats: usize) -> Result<()> {
        add(&mut self.wins, other.wins)?;
        add(&mut self.draws, other.draws)?;
        add(&mut self.losses, other.losses)?;
        add(&mut self.moves, other.moves)?;
        add(&mut self.forfeits, other.forfeits)?;
        self.seconds += other.seconds;
        let mut standing = Standing::new(self.seats.into(), table_seats);
        (standing.wins, standing.draws, standing.losses) = (self.wins, self.draws, self.losses);
        let ((score, score_error), (elo, elo_error)) = (standing.score(), standing.elo());
        let seconds_per_move = self.seconds / self.moves.max(1) as f64;
        // Adding zero turns -0 into 0.
        let [elo, elo_error] = [elo, elo_error].map(|elo| (elo * 10.0).round() / 10.0 + 0.0);
        self.rating = Rating { seconds_per_move, score, score_error, elo, elo_error };
        Ok(())
    }
}

impl Results {
    pub(super) fn new(specs: &[PlayerSpec], seats: usize, seed: u64) -> Results {
        let players = specs.iter().enumerate().map(|(index, spec)| Entry {
            name: spec.name().to_owned(),
            seats: if index + 1 == specs.len() { (seats - index) as u8 } else { 1 },
            ..Entry::default()
        });
        let players = players.collect();
        Results { games: 0, players, too_long: 0, forfeits: Vec::new(), seed, shard: None }
    }

    /// Adds a game, and says if it was forfeited.
    pub(super) fn record(
        &mut self,
        game: &PlayedGame<AnyGame>,
        standings: &[Standing],
    ) -> Result<Option<Forfeit>> {
        let forfeit = match &game.termination {
            Termination::Forfeit { player, reason, .. } => Some(Forfeit {
                game: game.number + 1,
                player: self.players[*player].name.clone(),
                reason: reason.clone(),
            }),
            _ => None,
        };
        self.add(Results {
            games: 1,
            players: standings.iter().map(Entry::of).collect(),
            too_long: u64::from(game.termination == Termination::TooLong),
            forfeits: forfeit.iter().cloned().collect(),
            seed: self.seed,
            shard: None,
        })?;
        Ok(forfeit)
    }

    pub(crate) fn add(&mut self, other: Results) -> Result<()> {
        ensure!(self.players.len() == other.players.len(), "it has other players");
        add(&mut self.games, other.games)?;
        add(&mut self.too_long, other.too_long)?;
        let seats = self.players.iter().map(|entry| usize::from(entry.seats)).sum();
        for (entry, theirs) in self.players.iter_mut().zip(&other.players) {
            entry.add(theirs, seats)?;
        }
        self.forfeits.extend(other.forfeits);
        self.forfeits.truncate(MAX_LISTED_FORFEITS);
        Ok(())
    }

    pub(super) fn games(&self) -> u64 {
        self.games
    }

    /// The first player's results so far.
    pub(super) fn summary(&self) -> String {
        let Entry { name, wins, draws, losses, .. } = &self.players[0];
        format!("{} +{wins} ={draws} -{losses}", shortened(name, 24))
    }

    pub(crate) fn print(&self, json: bool) -> Result<()> {
        if json {
            return say_json(self);
        }
        let names = self.players.iter().map(|entry| entry.name.chars().count());
        let width = names.max().unwrap_or(0).clamp(6, MAX_NAME_CHARS + 1);
        say!("{:<width$}   wins  draws losses          score          Elo  time a move", "player")?;
        for Entry { name, wins, draws, losses, rating, .. } in &self.players {
            let name = shortened(name, MAX_NAME_CHARS);
            let score = format!("{:.1}% ± {:.1}", 100.0 * rating.score, 100.0 * rating.score_error);
            let elo = format!("{:+.0} ± {:.0}", rating.elo, rating.elo_error);
            let time = format!("{:.3} ms", 1000.0 * rating.seconds_per_move);
            say!("{name:<width$}{wins:>7}{draws:>7}{losses:>7}{score:>15}{elo:>13}{time:>13}")?;
        }
        let forfeits = self.players.iter().fold(0, |sum, entry| entry.forfeits.saturating_add(sum));
        let remarks = [(self.too_long, "drawn for length"), (forfeits, "forfeited")];
        let remarks = remarks.iter().filter(|remark| remark.0 > 0);
        let remarks: String = remarks.map(|(count, what)| format!(", {count} {what}")).collect();
        let (games, seed) = (counted(self.games, "game"), self.seed);
        Ok(say!("{games}{remarks}, seed {seed}; Elo is against the other seats, ± is 95%")?)
    }
}
