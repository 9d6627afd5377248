//! `match`: its options, and the games that they ask for.

mod results;
mod sprt;
mod tables;

pub(super) use results::Results;

use super::Finish;
use crate::input::{for_each_game, name_of};
use crate::options::{BALANCED_PLIES, BookArgs, GameArgs, HashArg, LimitArgs, ThreadsArg};
use crate::options::{balanced, values};
use crate::output::{counted, progress_bar, warn};
use crate::players::{Defaults, PlayerSpec};
use crate::save::GameLog;
use crate::shard::{Shard, Sharded};
use anyhow::{Context, Result, ensure};
use boardgames_ai::{
    AnyGame, AnyMove, Arena, Game, History, Notation, PlayedGame, Seat, Termination,
};
use boardgames_records::{Clock, Ending, MoveNote, Participant, Record};
use clap::Args;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use sprt::SprtArg;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

type AnyArena = Arena<AnyGame>;

const QUIET_PLIES: Option<u32> = Some(200);
const RANDOM_PLIES: usize = 4;
/// Four plies give Reversi only 60 openings up to symmetry, which a long test would exhaust.
const RANDOM_PLIES_IN_A_TEST: usize = 8;
/// The most positions that the openings may hold together.
const MAX_OPENING_POSITIONS: usize = 1_000_000;
/// Each balanced opening takes a search. A longer match plays them again.
const MAX_BALANCED_OPENINGS: u64 = 2000;

/// Play a match, and rate the players
///
/// Each opening is played once from every seat. If there are fewer players than seats, the last
/// one takes the rest. Games run side by side, one to a thread; with an outside program they run
/// one at a time unless --threads is given.
#[derive(Args, Debug)]
#[command(after_help = "Players:
  random
  level:5   level:4.5
  alphabeta:depth=4   mcts:time=100ms   best-reply:nodes=50000   strongest:time=1s
      settings: depth, nodes, time, threads, hash, weights, book (on, off or a file), book-loss
  baseline:depth=4    uct      two simple Focus players that never change
  gtp:COMMAND         settings: time, timeout
  nboard:COMMAND      settings: depth, timeout
  Any player takes name, a game clock such as clock=10s+100ms, and overhead=50ms for that clock.
  Settings are split by commas. A player with no level or limit takes --depth, --nodes and --time.

Examples:
  boardgames match reversi level:4 level:3 --games 200
  boardgames match reversi mcts:clock=5s level:7 --sprt 0,20 --games 2000
  boardgames match focus --short mcts:time=20ms level:5 random
  boardgames match reversi strongest:time=50ms 'gtp:gtp-rhino -b 0 -l 3,name=GRhino'")]
pub(super) struct Match {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    plan: Plan,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    hash: HashArg,
    #[command(flatten)]
    book: BookArgs,
}

#[derive(Args, Debug)]
#[command(next_help_heading = None)]
struct Plan {
    /// Two to four players, in the forms below
    #[arg(value_name = "PLAYER", required = true)]
    entrants: Vec<PlayerSpec>,
    /// How many games to play, or the most with --sprt
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = |text: &str| values::whole(text, 1..=AnyArena::MAX_GAMES))]
    games: u64,
    /// Stop once it is clear whether the first player leads by ELO0 or by ELO1, with errors of 5%
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<SprtArg>,
    /// Draw a game that runs past N plies
    #[arg(long, value_name = "N", default_value_t = AnyArena::MAX_PLIES)]
    #[arg(value_parser = |text: &str| values::whole(text, 1..=AnyArena::MAX_PLIES))]
    max_plies: usize,
    /// Start from the ends of the games in this file, in turn
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves", "first"])]
    openings: Option<PathBuf>,
    /// Add N random moves to each opening [default: from the usual start 4, or 8
    /// with --sprt; else 0]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 0..=AnyArena::MAX_PLIES))]
    random_plies: Option<usize>,
    /// Use only random moves that leave the game even: 8 of them, or --random-plies
    #[arg(long)]
    balanced: bool,
    /// How long an outside program may be silent, beyond its time a move, before it loses the game
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = values::duration)]
    timeout: Duration,
    /// Write the games to this file: .ggf, .pgn, .txt for transcripts, or else JSON
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Play only part I of N, for `merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

impl Plan {
    /// An even opening for each round of the seats, from each of `openings` in turn.
    fn balance(&self, openings: &[History<AnyGame>], seed: u64) -> Result<Vec<History<AnyGame>>> {
        let rounds = self.games.div_ceil(openings[0].start().seats() as u64);
        let bar = progress_bar(rounds.min(MAX_BALANCED_OPENINGS));
        let seeds = Xoshiro256PlusPlus::seed_from_u64(seed).random_iter();
        let plies = self.random_plies.unwrap_or(BALANCED_PLIES);
        let starts = openings.iter().cycle().zip(seeds).take(bar.length().unwrap_or(1) as usize);
        bar.wrap_iter(starts).map(|(opening, seed)| balanced(opening, plies, seed)).collect()
    }
}

impl Match {
    pub(super) fn run(mut self) -> Result<Finish> {
        // Shards must agree on the games, so even lots follow from a fixed seed.
        let seed = *self.game.start.seed.seed.get_or_insert(0);
        let (mut openings, finish) = self.openings()?;
        let (start, plan) = (*openings[0].start(), &self.plan);
        let (count, seats) = (plan.entrants.len(), start.seats());
        ensure!(count >= 2, "a match needs two players or more");
        ensure!(count <= seats, "there are {count} players for {seats} seats");
        let (limits, hash, book) = (self.limits, self.hash, self.book.clone());
        let defaults = Defaults { limits, hash, book, timeout: plan.timeout };
        let specs = plan.entrants.iter().map(|spec| spec.fitted(&defaults, &openings));
        let specs = specs.collect::<Result<Vec<_>>>()?;

        let is_set_up = plan.openings.is_some() || self.game.start.is_set_up();
        let usual_plies = if plan.sprt.is_some() { RANDOM_PLIES_IN_A_TEST } else { RANDOM_PLIES };
        let mut random_plies = plan.random_plies.unwrap_or(if is_set_up { 0 } else { usual_plies });
        if plan.balanced {
            (openings, random_plies) = (plan.balance(&openings, seed)?, 0);
        }
        let facts = (openings.iter().map(|opening| opening.current().position_text()))
            .chain(specs.iter().map(PlayerSpec::identity))
            .chain([format!("{} {seed} {random_plies} {}", plan.games, plan.max_plies)])
            .chain(plan.sprt.map(|test| format!("{test:?}")));
        let mut results = Results::new(&specs, seats, seed, plan.sprt)?;
        if let Some(shard) = plan.shard {
            results.make_part(shard.stamp(Sharded::Match, facts), shard.slice(plan.games).start);
        }
        let arena = Arena::from_openings(openings).games(plan.games).seed(seed);
        let arena = arena.random_plies(random_plies).max_plies(plan.max_plies);

        let log = plan.save.as_deref().map(|path| create_log(path, start)).transpose()?;
        let mut saving = Saving { log, error: None };
        let played = self.play(&arena, start, &specs, &mut results, &mut saving)?;
        if played == Finish::Interrupted || saving.error.is_some() {
            warn(format_args!("stopped after {}", counted(results.games(), "game")));
            // Or `merge` would take this for a whole part.
            results.drop_part();
        }
        let printed = results.print(plan.json);
        saving.error.map_or(printed, Err)?;
        Ok(finish.max(played))
    }

    fn play(
        &self,
        arena: &AnyArena,
        start: AnyGame,
        specs: &[PlayerSpec],
        results: &mut Results,
        saving: &mut Saving,
    ) -> Result<Finish> {
        let numbers = self.plan.shard.unwrap_or(Shard::WHOLE).slice(self.plan.games);
        let games = numbers.end - numbers.start;
        let widest = specs.iter().map(PlayerSpec::threads).max().unwrap_or(1);
        let is_alone = self.threads.threads.is_none() && specs.iter().any(PlayerSpec::is_outside);
        let tables = if is_alone { 1 } else { self.threads.count() / widest };
        let tables = (tables as u64).min(games).max(1) as usize;
        if widest > 1 {
            ThreadsArg { threads: Some(widest * tables) }.start()?;
        }
        let bar = progress_bar(games);
        let schedule = tables::Schedule { arena, start, games: self.plan.games, numbers, specs };
        schedule.play(tables, |game, standings| {
            if let Termination::Forfeit { player, reason, out_of_time: false, .. } =
                &game.termination
            {
                // Our own players fail only when the machine does, which is no result.
                ensure!(specs[*player].is_outside(), "{}: {reason}", specs[*player].name());
            }
            if let Some(forfeit) = results.record(&game, &standings)? {
                bar.suspend(|| warn(forfeit));
            }
            saving.add(&game, specs);
            bar.set_message(results.summary());
            bar.inc(1);
            let is_over = saving.error.is_some() || results.is_decided();
            Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })
    }

    /// At least one, and all with as many seats.
    fn openings(&self) -> Result<(Vec<History<AnyGame>>, Finish)> {
        let usual = self.game.history_for(self.plan.entrants.len(), QUIET_PLIES)?;
        let Some(path) = &self.plan.openings else {
            ensure!(
                usual.current().to_move().is_some(),
                "the game is over before the match starts"
            );
            return Ok((vec![usual], Finish::Complete));
        };
        let (mut openings, mut positions) = (Vec::<History<AnyGame>>::new(), 0);
        let finish = for_each_game(path, |number, record| {
            positions += record.moves().len() + 1;
            ensure!(
                positions <= MAX_OPENING_POSITIONS,
                "{}: the openings hold more than {MAX_OPENING_POSITIONS} positions",
                name_of(path)
            );
            let opening = self.opening(record.start(), record.moves(), openings.first());
            openings.push(opening.with_context(|| format!("{}: game {number}", name_of(path)))?);
            Ok(())
        })?;
        ensure!(!openings.is_empty(), "{} holds no opening", name_of(path));
        Ok((openings, finish))
    }

    fn opening(
        &self,
        start: &AnyGame,
        moves: &[AnyMove],
        first: Option<&History<AnyGame>>,
    ) -> Result<History<AnyGame>> {
        let mut opening = History::new(self.game.adopt(*start, QUIET_PLIES)?);
        opening.play_all(moves.iter().copied())?;
        ensure!(opening.current().to_move().is_some(), "it is over, so it is no opening");
        let seats = first.map_or(start.seats(), |first| first.start().seats());
        ensure!(start.seats() == seats, "it has {} seats, not {seats}", start.seats());
        Ok(opening)
    }
}

/// The `--save` file. A failure ends the match, whose standings are still shown.
struct Saving {
    log: Option<GameLog>,
    error: Option<anyhow::Error>,
}

impl Saving {
    fn add(&mut self, game: &PlayedGame<AnyGame>, specs: &[PlayerSpec]) {
        if let Some(log) = &mut self.log {
            let context = || format!("--save: game {} is not saved", game.number + 1);
            self.error = log.add(&record_of(game, specs)).with_context(context).err();
        }
    }
}

fn create_log(path: &Path, start: AnyGame) -> Result<GameLog> {
    GameLog::create(path, start).with_context(|| format!("--save {}", path.display()))
}

fn record_of(game: &PlayedGame<AnyGame>, specs: &[PlayerSpec]) -> Record {
    let mut record = Record::from_history(&game.history);
    for (seat, &player) in Seat::all(game.seating.len()).zip(&game.seating) {
        let named = Participant::person().with_name(specs[player].name());
        let clock = specs[player].clock.map(|(time, more)| Clock::new(time).with_increment(more));
        record = record.with_player(seat, clock.into_iter().fold(named, Participant::with_clock));
    }
    for turn in &game.turns {
        let score = turn.report.iter().map(|report| report.score().to_f64());
        let note = score.fold(MoveNote::default().with_time(turn.time), MoveNote::with_eval);
        record = record.with_note(turn.ply, note);
    }
    if let Termination::Forfeit { player, reason, out_of_time, .. } = &game.termination {
        let ending = match out_of_time {
            true => game.history.current().to_move().map(Ending::OutOfTime),
            false => (game.seating.iter().position(|seated| seated == player))
                .and_then(Seat::new)
                .map(Ending::Resigned),
        };
        record = ending.into_iter().fold(record, Record::with_ending);
        record = record.with_field("forfeit", reason);
    }
    record
}
