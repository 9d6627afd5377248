//! A match's totals, as a table and as JSON.

use super::sprt::{SprtArg, SprtResult};
use crate::output::{counted, say, say_json, shortened};
use crate::{players::PlayerSpec, shard::Stamp};
use anyhow::{Context, Result, ensure};
use boardgames_ai::{AnyGame, Evidence, PlayedGame, Standing, Termination};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Later forfeits are counted and warned of, but not listed.
const MAX_LISTED_FORFEITS: usize = 100;
const MAX_NAME_CHARS: usize = 60;
/// The most games that a shard lists, which keeps its line short enough for `merge`.
const MAX_LISTED_GAMES: usize = 50_000;
const DIGEST_CHARS: usize = 16;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Results {
    games: u64,
    /// Not known from shards that list no games.
    distinct: Option<u64>,
    players: Vec<Entry>,
    /// Games that were drawn for running past `--max-plies`.
    too_long: u64,
    forfeits: Vec<Forfeit>,
    seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<SprtResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<Part>,
    #[serde(skip)]
    evidence: Evidence,
}

/// A shard's stamp, with what `merge` needs to find pairs and repeats across the shards.
#[derive(Serialize, Deserialize)]
struct Part {
    #[serde(flatten)]
    stamp: Stamp,
    /// The number of its first game, from 0.
    #[serde(default)]
    first: u64,
    /// Each game's digest, in hexadecimal.
    #[serde(default)]
    digests: String,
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
#[serde(default)]
struct Rating {
    seconds_per_move: f64,
    score: f64,
    score_error: f64,
    score_low: f64,
    score_high: f64,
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

    fn add(&mut self, other: &Entry) -> Result<()> {
        add(&mut self.wins, other.wins)?;
        add(&mut self.draws, other.draws)?;
        add(&mut self.losses, other.losses)?;
        add(&mut self.moves, other.moves)?;
        add(&mut self.forfeits, other.forfeits)?;
        self.seconds += other.seconds;
        Ok(())
    }

    fn rate(&mut self, standing: &Standing) {
        let ((score, score_error), (elo, elo_error)) = (standing.score(), standing.elo());
        let (score_low, score_high) = standing.score_interval();
        let seconds_per_move = self.seconds / self.moves.max(1) as f64;
        // Adding zero turns -0 into 0.
        let [elo, elo_error] = [elo, elo_error].map(|elo| (elo * 10.0).round() / 10.0 + 0.0);
        self.rating =
            Rating { seconds_per_move, score, score_error, score_low, score_high, elo, elo_error };
    }
}

impl Results {
    pub(super) fn new(
        specs: &[PlayerSpec],
        seats: usize,
        seed: u64,
        sprt: Option<SprtArg>,
    ) -> Result<Results> {
        let players = specs.iter().enumerate().map(|(index, spec)| Entry {
            name: spec.name().to_owned(),
            seats: if index + 1 == specs.len() { (seats - index) as u8 } else { 1 },
            ..Entry::default()
        });
        let sprt =
            sprt.map(|leads| SprtResult::new(leads, &Standing::new(1, seats))).transpose()?;
        let players = players.collect();
        let mut results = Results { distinct: Some(0), players, seed, sprt, ..Results::default() };
        results.rate()?;
        Ok(results)
    }

    /// Marks these as the results of the shard that starts at game `first`.
    pub(super) fn make_part(&mut self, stamp: Stamp, first: u64) {
        self.shard = Some(Part { stamp, first, digests: String::new() });
    }

    pub(super) fn drop_part(&mut self) {
        self.shard = None;
    }

    fn seats(&self) -> usize {
        self.players.iter().map(|entry| usize::from(entry.seats)).sum()
    }

    /// Works out all that follows from the counts and the evidence.
    fn rate(&mut self) -> Result<()> {
        let seats = self.seats();
        for (index, entry) in self.players.iter_mut().enumerate() {
            let mut standing = Standing::new(entry.seats.into(), seats);
            (standing.wins, standing.draws) = (entry.wins, entry.draws);
            standing.losses = entry.losses;
            self.evidence.apply(index, &mut standing);
            entry.rate(&standing);
            if index == 0 {
                self.distinct = self.distinct.map(|_| standing.distinct());
                if let Some(sprt) = &mut self.sprt {
                    *sprt = SprtResult::new(sprt.leads, &standing)?;
                }
            }
        }
        Ok(())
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
        self.add_counts(Results {
            games: 1,
            players: standings.iter().map(Entry::of).collect(),
            too_long: u64::from(game.termination == Termination::TooLong),
            forfeits: forfeit.iter().cloned().collect(),
            ..Results::default()
        })?;
        let digest = Evidence::digest(game);
        self.evidence.add(game.number, self.seats(), digest);
        if let Some(part) = self.shard.as_mut().filter(|_| self.games <= MAX_LISTED_GAMES as u64) {
            part.digests += &format!("{digest:0DIGEST_CHARS$x}");
        }
        self.rate()?;
        Ok(forfeit)
    }

    fn add_counts(&mut self, other: Results) -> Result<()> {
        ensure!(self.players.len() == other.players.len(), "it has other players");
        add(&mut self.games, other.games)?;
        add(&mut self.too_long, other.too_long)?;
        for (entry, theirs) in self.players.iter_mut().zip(&other.players) {
            entry.add(theirs)?;
        }
        self.forfeits.extend(other.forfeits);
        self.forfeits.truncate(MAX_LISTED_FORFEITS);
        Ok(())
    }

    /// Makes the first shard's results the start of the whole match's.
    pub(crate) fn begin_merge(&mut self) -> Result<()> {
        let part = self.shard.take();
        self.add_evidence(part)
    }

    /// Adds the next shard's results.
    pub(crate) fn merge(&mut self, mut other: Results) -> Result<()> {
        let part = other.shard.take();
        self.add_counts(other)?;
        self.add_evidence(part)
    }

    fn add_evidence(&mut self, part: Option<Part>) -> Result<()> {
        let (Part { first, digests, .. }, seats) = (part.context("it is no shard")?, self.seats());
        ensure!((2..=boardgames_ai::MAX_SEATS).contains(&seats), "it has {seats} seats");
        for (index, digest) in digests.as_bytes().chunks(DIGEST_CHARS).enumerate() {
            let digest =
                str::from_utf8(digest).ok().and_then(|it| u64::from_str_radix(it, 16).ok());
            let digest = digest.context("its list of games is damaged")?;
            self.evidence.add(first.wrapping_add(index as u64), seats, digest);
        }
        self.rate()
    }

    /// Whether a round has just ended the sequential test. A shard cannot know that.
    pub(super) fn is_decided(&self) -> bool {
        self.shard.is_none()
            && self.games.is_multiple_of(self.seats() as u64)
            && self.sprt.as_ref().is_some_and(|sprt| sprt.verdict.is_some())
    }

    pub(super) fn games(&self) -> u64 {
        self.games
    }

    /// The first player's results so far.
    pub(super) fn summary(&self) -> String {
        let Entry { name, wins, draws, losses, .. } = &self.players[0];
        let llr = self.sprt.as_ref().map(|sprt| format!(", LLR {:.2}", sprt.llr()));
        format!("{} +{wins} ={draws} -{losses}{}", shortened(name, 24), llr.unwrap_or_default())
    }

    pub(crate) fn print(&self, json: bool) -> Result<()> {
        if json {
            return say_json(self);
        }
        let names = self.players.iter().map(|entry| entry.name.chars().count());
        let width = names.max().unwrap_or(0).clamp(6, MAX_NAME_CHARS + 1);
        let heads = "   wins  draws losses   score    95% interval          Elo  time a move";
        say!("{:<width$}{heads}", "player")?;
        for Entry { name, wins, draws, losses, rating, .. } in &self.players {
            let name = shortened(name, MAX_NAME_CHARS);
            let [score, low, high] =
                [rating.score, rating.score_low, rating.score_high].map(|share| 100.0 * share);
            let score = format!("{score:>7.1}%{:>16}", format!("{low:.1} to {high:.1}"));
            let elo = format!("{:+.0} ± {:.0}", rating.elo, rating.elo_error);
            let time = format!("{:.3} ms", 1000.0 * rating.seconds_per_move);
            say!("{name:<width$}{wins:>7}{draws:>7}{losses:>7}{score}{elo:>13}{time:>13}")?;
        }
        let forfeits = self.players.iter().fold(0, |sum, entry| entry.forfeits.saturating_add(sum));
        let distinct = self.distinct.filter(|&distinct| distinct < self.games).unwrap_or(0);
        let remarks =
            [(distinct, "distinct"), (self.too_long, "drawn for length"), (forfeits, "forfeited")];
        let remarks = remarks.iter().filter(|remark| remark.0 > 0);
        let remarks: String = remarks.map(|(count, what)| format!(", {count} {what}")).collect();
        let (games, seed) = (counted(self.games, "game"), self.seed);
        say!("{games}{remarks}, seed {seed}; Elo is against the other seats, ± is 95%")?;
        Ok(self.sprt.iter().try_for_each(|sprt| say!("{sprt}"))?)
    }
}
