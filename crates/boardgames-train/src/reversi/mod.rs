//! Trains the Reversi network: rounds of self-play, each followed by a fit.

mod checkpoint;
mod fit;
mod games;
mod measure;
mod model;
mod selfplay;
#[cfg(test)]
mod tests;

use crate::folder::{Folder, Shard};
use anyhow::{Context, Result, ensure};
use boardgames_ai::reversi::Weights;
use checkpoint::Checkpoint;
use clap::{Args, Subcommand};
use model::Model;
use std::path::PathBuf;

#[derive(Subcommand)]
pub enum Command {
    /// Plays and fits round after round, going on from where the folder's last run stopped.
    Train {
        #[command(flatten)]
        run: Run,
        /// The round to stop after.
        #[arg(long, default_value_t = 100)]
        rounds: u32,
        #[command(flatten)]
        play: selfplay::Settings,
        #[command(flatten)]
        fit: fit::Settings,
    },
    /// Plays the next round's games, or one shard of them.
    Selfplay {
        #[command(flatten)]
        run: Run,
        /// Plays part I of N.
        #[arg(long, value_name = "I/N", default_value = "1/1")]
        shard: Shard,
        #[command(flatten)]
        play: selfplay::Settings,
    },
    /// Joins the shards of the next round, once they are all in the folder.
    Merge {
        #[command(flatten)]
        run: Run,
    },
    /// Fits once more to the games that the folder has.
    Fit {
        #[command(flatten)]
        run: Run,
        #[command(flatten)]
        fit: fit::Settings,
    },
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
        let checkpoint = match Checkpoint::load(&folder)? {
            Some(checkpoint) => checkpoint,
            None => Checkpoint { round: 0, model: self.first_model()? },
        };
        Ok((folder, checkpoint))
    }

    fn first_model(&self) -> Result<Model> {
        Ok(match self.from.to_str() {
            Some("nothing") => Model::untrained(),
            Some("shipped") => Model::from_weights(&Weights::embedded()),
            _ => {
                let read =
                    || Ok::<_, anyhow::Error>(Weights::from_bytes(&std::fs::read(&self.from)?)?);
                Model::from_weights(
                    &read().with_context(|| format!("cannot use {}", self.from.display()))?,
                )
            }
        })
    }
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Command::Train { run, rounds, play, fit } => {
                let (folder, mut checkpoint) = run.open()?;
                for round in checkpoint.round + 1..=rounds {
                    if !folder.has_round(round) {
                        selfplay::play(
                            &folder,
                            &checkpoint.model.to_weights(),
                            round,
                            Shard::WHOLE,
                            play,
                        )?;
                        folder.merge(round)?;
                    }
                    fit_round(&folder, &mut checkpoint, round, fit)?;
                }
                println!("the weights are in {}", folder.file(checkpoint::WEIGHTS).display());
            }
            Command::Selfplay { run, shard, play } => {
                let (folder, checkpoint) = run.open()?;
                selfplay::play(
                    &folder,
                    &checkpoint.model.to_weights(),
                    folder.next_round(),
                    shard,
                    play,
                )?;
            }
            Command::Merge { run } => {
                let folder = Folder::open(&run.dir, games::FORMAT)?;
                let round = folder.next_round();
                println!("round {round} has {} games", folder.merge(round)?);
            }
            Command::Fit { run, fit } => {
                let (folder, mut checkpoint) = run.open()?;
                let round = folder.next_round() - 1;
                ensure!(round > 0, "{} has no finished round of games", run.dir.display());
                fit_round(&folder, &mut checkpoint, round, fit)?;
            }
        }
        Ok(())
    }
}

fn fit_round(
    folder: &Folder,
    checkpoint: &mut Checkpoint,
    round: u32,
    settings: fit::Settings,
) -> Result<()> {
    let window = round.saturating_sub(settings.window) + 1..=round;
    let rounds = window.map(|round| folder.read_round(round)).collect::<Result<Vec<_>>>()?;
    let (training, held_out) = fit::split(&rounds);
    fit::fit(&mut checkpoint.model, &training, round, settings);
    let weights = checkpoint.model.to_weights();
    measure::fit_spreads(&mut checkpoint.model.spreads, &weights, &held_out)?;
    checkpoint.round = round;
    checkpoint.save(folder)?;
    println!("round {round}: {}", measure::Errors::of(&weights, &held_out));
    Ok(())
}
