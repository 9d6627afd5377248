//! The commands, one module each.

mod bench;
mod best;
mod book;
mod completions;
mod convert;
pub(crate) mod engine;
mod matches;
mod merge;
mod perft;
mod play;
mod puzzle;
mod review;
mod show;
mod solve;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// How a command that did its work ended. The worse of two is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Finish {
    Complete,
    /// Some games of a file were bad. Each got a warning, and the rest were used.
    SkippedSome,
    /// A signal stopped it, and what was done by then is kept.
    Interrupted,
}

/// Reversi and Focus: play, analyse, solve, measure and serve
#[derive(Debug, Parser)]
#[command(
    name = "boardgames",
    version,
    max_term_width = 100,
    after_help = "Examples:
  boardgames play reversi
  boardgames best focus --players 3 --time 250ms
  boardgames help match"
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Play(play::Play),
    Show(show::Show),
    Best(best::Best),
    Solve(solve::Solve),
    Convert(convert::Convert),
    Review(review::Review),
    Puzzle(puzzle::Puzzle),
    Book(book::Book),
    Match(matches::Match),
    Engine(engine::Engine),
    Perft(perft::Perft),
    Bench(bench::Bench),
    Merge(merge::Merge),
    Completions(completions::Completions),
}

impl Cli {
    pub(crate) fn run(self) -> Result<Finish> {
        let complete = |()| Finish::Complete;
        match self.command {
            Command::Play(command) => command.run(),
            Command::Review(command) => command.run(),
            Command::Puzzle(command) => command.run().map(complete),
            Command::Book(command) => command.run(),
            Command::Engine(command) => command.run().map(complete),
            Command::Bench(command) => command.run().map(complete),
            Command::Show(command) => command.run().map(complete),
            Command::Best(command) => command.run().map(complete),
            Command::Solve(command) => command.run(),
            Command::Convert(command) => command.run(),
            Command::Match(command) => command.run(),
            Command::Perft(command) => command.run().map(complete),
            Command::Merge(command) => command.run().map(complete),
            Command::Completions(command) => command.run().map(complete),
        }
    }
}
