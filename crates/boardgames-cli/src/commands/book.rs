//! `book`: builds, extends, merges and shows opening books.

use super::{Finish, best::Candidate};
use crate::input::{for_each_game, name_of};
use crate::interrupt::Interrupt;
use crate::options::{GameArgs, LimitArgs, SearchArgs, read_book, values};
use crate::output::{counted, say, say_json, spinner, warn};
use crate::save;
use crate::shard::Shard;
use anyhow::{Context, Result, ensure};
use boardgames_ai::{AnyGame, Cancel, History, Limits, Notation, Opponent};
use clap::Args;
use serde::Serialize;
use std::io::Cursor;
use std::path::{Path, PathBuf};

type AnyBook = boardgames_ai::Book<AnyGame>;

const USUAL_NODES: u64 = 1_000_000;

/// Build, extend, merge and show opening books
///
/// It merges the books that are given, adds what --games and --grow ask for, and shows the book's
/// moves after --moves. With no book given it starts a new one, or just shows the built-in one.
/// With no limit, each search of a new position gets a million nodes. Ctrl-C saves what was added so far.
#[derive(Args, Debug)]
#[command(mut_arg("level", |level| level.hide(true)), after_help = "Examples:
  boardgames book reversi --moves f5d6
  boardgames book reversi --grow 1000 -o new.book
  boardgames book reversi --book --games club.pgn --plies 16 -o club.book
  boardgames book reversi new.book --grow 5000 --shard 2/8 -o part-2.book
  boardgames book reversi part-*.book -o whole.book")]
pub(super) struct Book {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Args, Debug)]
#[command(next_help_heading = None)]
struct Work {
    /// Books to start from
    #[arg(value_name = "BOOK")]
    books: Vec<PathBuf>,
    /// Add N positions, behind the lines that are shortest and lose least
    #[arg(long, value_name = "N", requires = "output")]
    #[arg(value_parser = |text: &str| values::whole(text, 0..=AnyBook::MAX_POSITIONS))]
    grow: Option<usize>,
    /// Grow only part I of N of the lines that leave the book
    #[arg(long, value_name = "I/N", requires = "grow", conflicts_with = "games")]
    shard: Option<Shard>,
    /// Add the openings of the games in this file
    #[arg(long, value_name = "FILE", requires = "output")]
    games: Option<PathBuf>,
    /// How many plies of each of those games to add
    #[arg(long, value_name = "N", default_value_t = 20, requires = "games")]
    #[arg(value_parser = |text: &str| values::whole(text, 1..=boardgames_records::MAX_PLIES))]
    plies: usize,
    /// Write the book to this file; what it held is kept as FILE.bak
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Shown {
    positions: usize,
    position: String,
    moves: Vec<Candidate>,
}

impl Book {
    pub(super) fn run(self) -> Result<Finish> {
        ensure!(
            self.search.level.is_none(),
            "a book is at full strength: limit it with --time, --depth or --nodes, not --level"
        );
        let history = self.game.history()?;
        let mut book = self.given(history.start())?;
        let mut finish = Ok(Finish::Complete);
        if let Some(path) = &self.work.output {
            let place = || format!("-o {}", path.display());
            save::check(path).with_context(place)?;
            let before = book.len();
            finish = self.extend(&mut book);
            // Hours of search are worth keeping, whatever ended them.
            if finish.is_ok() || book.len() > before {
                let backup = save::write(path, Cursor::new(book.to_bytes())).with_context(place)?;
                backup.into_iter().for_each(warn);
            }
        }
        let finish = finish?;
        self.show(&book, history.current())?;
        Ok(finish)
    }

    /// All the books that were named, as one.
    fn given(&self, start: &AnyGame) -> Result<AnyBook> {
        let Work { books, grow, games, .. } = &self.work;
        let is_just_shown = books.is_empty() && grow.is_none() && games.is_none();
        let options = &self.search.book;
        let options = if is_just_shown { &options.or_built_in(start) } else { options };
        let mut whole = options.get(start)?;
        for path in books {
            let book = read_book(path, start)?;
            match &mut whole {
                Some(whole) => whole.merge(&book).with_context(|| path.display().to_string())?,
                None => whole = Some(book),
            }
        }
        ensure!(whole.is_some() || !is_just_shown, "name a BOOK, or make one with --grow");
        Ok(whole.map_or_else(|| AnyBook::new(*start), Ok)?)
    }

    fn extend(&self, book: &mut AnyBook) -> Result<Finish> {
        let (stop, interrupt, bar) = (Cancel::new(), Interrupt::catch()?, spinner());
        let usual = LimitArgs { nodes: Some(USUAL_NODES), ..LimitArgs::default() };
        let limits = self.search.limits.or(usual).get().cancel(&stop);
        let (switch, news) = (stop.clone(), bar.clone());
        self.search.threads.start()?;
        let opponent = self.search.opponent(book.start(), self.game.start.seed.seed.or(Some(0)))?;
        let mut opponent = opponent.on_progress(move |report| {
            news.inc(u64::from(report.depth() == 1));
            // Most positions take two searches.
            news.set_message(format!("about {}", counted(news.position().div_ceil(2), "position")));
            if interrupt.has_come() {
                switch.cancel();
            }
        });
        let mut finish = Finish::Complete;
        if let Some(path) = &self.work.games {
            finish = self.add_games(book, path, &mut opponent, &limits)?;
        }
        let Shard { part, parts } = self.work.shard.unwrap_or(Shard::WHOLE);
        ensure!(
            parts == 1 || book.len() >= parts,
            "--shard needs a book to start from, with at least a position for each part"
        );
        book.grow_shard(self.work.grow.unwrap_or(0), (part, parts), &mut opponent, &limits)?;
        bar.finish_and_clear();
        Ok(if stop.is_cancelled() { Finish::Interrupted } else { finish })
    }

    fn add_games(
        &self,
        book: &mut AnyBook,
        path: &Path,
        opponent: &mut Opponent<AnyGame>,
        limits: &Limits,
    ) -> Result<Finish> {
        let mut finish = Finish::Complete;
        let reading = for_each_game(path, |number, record| {
            let mut history = History::new(*record.start());
            history.play_all(record.moves().iter().copied())?;
            match book.add_game(&history, self.work.plies, opponent, limits) {
                Err(error @ boardgames_ai::BookError::OtherStart) => {
                    warn(format_args!("{}: game {number}: {error}", name_of(path)));
                    finish = Finish::SkippedSome;
                }
                added => added?,
            }
            Ok(())
        })?;
        Ok(finish.max(reading))
    }

    fn show(&self, book: &AnyBook, game: &AnyGame) -> Result<()> {
        let moves = book.moves(game);
        if self.work.json {
            let (positions, position) = (book.len(), game.position_text());
            return say_json(&Shown {
                positions,
                position,
                moves: moves.iter().map(Candidate::new).collect(),
            });
        }
        say!("The book has {}.", counted(book.len(), "position"))?;
        if moves.is_empty() {
            say!("This one is not among them.")?;
        }
        Ok(moves.iter().try_for_each(|scored| say!("{}", super::best::describe(scored)))?)
    }
}
