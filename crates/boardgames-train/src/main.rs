//! Trains the evaluations of `boardgames-ai` on their own games.

mod adam;
mod focus;
mod folder;
mod reversi;
mod rounds;
mod spsa;
mod vector;

use clap::Parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::process::ExitCode;

/// Trains the evaluations of boardgames-ai on their own games.
#[derive(Parser)]
#[command(version)]
enum Game {
    /// Self-play and fitting for the Reversi network, and tuning for its search.
    #[command(subcommand)]
    Reversi(reversi::Command),
    /// Self-play and fitting for the Focus networks, and tuning for its searches.
    #[command(subcommand)]
    Focus(focus::Command),
}

fn main() -> ExitCode {
    let result = match Game::parse() {
        Game::Reversi(command) => command.run(),
        Game::Focus(command) => command.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

/// A bar on standard error, drawn only on a terminal.
fn progress_bar(label: String, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta}");
    let bar = ProgressBar::new(length).with_message(label).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
