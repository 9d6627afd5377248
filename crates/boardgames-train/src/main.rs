//! Trains the evaluations of `boardgames-ai` on their own games.

mod reversi;

use clap::Parser;
use std::process::ExitCode;

/// Trains the evaluations of boardgames-ai on their own games.
#[derive(Parser)]
#[command(version)]
enum Game {
    /// Self-play and fitting for the Reversi network.
    #[command(subcommand)]
    Reversi(reversi::Command),
}

fn main() -> ExitCode {
    let result = match Game::parse() {
        Game::Reversi(command) => command.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
