//! Trains the Reversi network: rounds of self-play, each followed by a fit.

mod checkpoint;
mod dense;
mod descent;
mod fit;
mod games;
mod measure;
mod model;
mod selfplay;
#[cfg(test)]
mod tests;
mod tune;

use crate::folder::{Folder, Shard, read_weights};
use crate::rounds::{self, Trainer};
use crate::spsa;
use anyhow::Result;
use boardgames_ai::reversi::Weights;
use checkpoint::Checkpoint;
use clap::{Args, Subcommand};
use model::Model;
use std::path::PathBuf;

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Rounds(rounds::Command<Checkpoint>),
    /// Scores the positions of earlier rounds again, with the folder's weights.
    Relabel {
        #[command(flatten)]
        run: Run,
        /// The rounds' numbers.
        #[arg(required = true)]
        rounds: Vec<u32>,
        #[command(flatten)]
        search: selfplay::Search,
    },
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Command::Rounds(command) => command.run(),
            Command::Relabel { run, rounds, search } => {
                let (folder, Checkpoint { weights, .. }) = run.open()?;
                for round in rounds {
                    selfplay::relabel(&folder, &weights, round, search)?;
                    println!("round {round} is relabelled");
                }
                Ok(())
            }
        }
    }
}

#[derive(Args)]
pub struct Run {
    /// The folder for games and weights.
    #[arg(long, default_value = "selfplay/reversi")]
    dir: PathBuf,
    /// What a new folder starts from: `nothing`, `shipped`, or a weights file.
    #[arg(long, default_value = "shipped")]
    from: PathBuf,
}

impl Run {
    fn open(&self) -> Result<(Folder, Checkpoint)> {
        let folder = Folder::open(&self.dir, games::FORMAT)?;
        if let Some(checkpoint) = Checkpoint::load(&folder)? {
            return Ok((folder, checkpoint));
        }
        let weights = match self.from.to_str() {
            Some("nothing") => Model::untrained(1).to_weights(),
            Some("shipped") => Weights::embedded(),
            _ => read_weights(&self.from, Weights::from_bytes)?,
        };
        Ok((folder, Checkpoint { round: 0, model: Model::from_weights(&weights), weights }))
    }
}

impl Trainer for Checkpoint {
    type Run = Run;
    type Play = selfplay::Settings;
    type Fit = fit::Settings;

    fn open(run: &Run) -> Result<(Folder, Checkpoint)> {
        run.open()
    }

    fn round(&self) -> u32 {
        self.round
    }

    fn weights_path(&self, folder: &Folder) -> PathBuf {
        folder.file(checkpoint::WEIGHTS)
    }

    fn play(&self, folder: &Folder, round: u32, shard: Shard, settings: Self::Play) -> Result<()> {
        selfplay::play(folder, &self.weights, round, shard, settings)
    }

    fn tune(&self, settings: &spsa::Settings) -> Result<()> {
        spsa::tune(&self.weights, settings)
    }

    fn fit(&mut self, folder: &Folder, round: u32, settings: Self::Fit) -> Result<()> {
        let window = round.saturating_sub(settings.window) + 1..=round;
        let rounds = window.map(|round| folder.read_round(round)).collect::<Result<Vec<_>>>()?;
        let (training, held_out) = fit::split(&rounds);
        fit::fit(&mut self.model, &training, round, settings);
        let weights = self.model.to_weights();
        measure::fit_deviations(&mut self.model.deviations, &weights, &held_out)?;
        self.round = round;
        self.save(folder)?;
        println!("round {round}: {}", measure::Errors::of(&weights, &held_out));
        println!("    against exact scores{}", measure::exact_errors(&weights)?);
        Ok(())
    }
}
