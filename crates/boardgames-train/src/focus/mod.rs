//! Trains the Focus networks: rounds of self-play, each followed by a fit.

mod checkpoint;
mod fit;
mod model;
mod optimiser;
mod policy;
mod record;
mod selfplay;

use crate::folder::{Folder, Shard};
use anyhow::{Context, Result, ensure};
use boardgames_ai::focus::{Rules, layout};
use checkpoint::Checkpoint;
use clap::{Args, Subcommand};
use model::Model;
use record::Record;
use std::path::PathBuf;

/// One game in this many is kept out of every fit, to measure it with.
const HELD_OUT: usize = 20;

#[derive(Subcommand)]
pub enum Command {
    /// Plays and fits round after round, going on from where the folder's last run stopped.
    Train {
        #[command(flatten)]
        run: Run,
        /// The round to stop after.
        #[arg(long, default_value_t = 20)]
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
    /// How many play: 2, 3 or 4.
    #[arg(long, default_value_t = 2)]
    players: usize,
    /// Trains for the short game.
    #[arg(long)]
    short: bool,
    /// The folder for games and weights [default: selfplay/focus-PLAYERS-GOAL].
    #[arg(long)]
    dir: Option<PathBuf>,
    /// What a new folder starts from: `shipped`, `nothing`, `linear` (nothing, and no hidden
    /// layer), or a weights file.
    #[arg(long, default_value = "shipped")]
    from: PathBuf,
}

impl Run {
    fn open(&self) -> Result<(Folder, Checkpoint)> {
        let rules = Rules::new(self.players)?.short(self.short);
        let usual = PathBuf::from(format!("selfplay/focus-{}", layout::file_name(rules)));
        let path = self.dir.clone().unwrap_or(usual.with_extension(""));
        let folder = Folder::open(&path, record::FORMAT)?;
        let checkpoint = match Checkpoint::load(&folder, rules)? {
            Some(checkpoint) => checkpoint,
            None => {
                let first = Checkpoint { rules, round: 0, model: self.first_model(rules)? };
                first.save(&folder)?;
                first
            }
        };
        Ok((folder, checkpoint))
    }

    fn first_model(&self, rules: Rules) -> Result<Model> {
        match self.from.to_str() {
            Some("shipped") => Model::from_bytes(layout::built_in_file(rules)),
            Some("nothing") => Ok(Model::untrained()),
            Some("linear") => Ok(Model::linear()),
            _ => {
                let read = || Model::from_bytes(&std::fs::read(&self.from)?);
                read().with_context(|| format!("cannot use {}", self.from.display()))
            }
        }
    }
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Command::Train { run, rounds, play, fit } => {
                let (folder, mut checkpoint) = run.open()?;
                for round in checkpoint.round.saturating_add(1)..=rounds {
                    if !folder.has_round(round) {
                        selfplay::play(&folder, &checkpoint, round, Shard::WHOLE, play)?;
                        folder.merge(round)?;
                    }
                    fit_round(&folder, &mut checkpoint, round, fit)?;
                }
                println!("the weights are in {}", checkpoint.weights_path(&folder).display());
            }
            Command::Selfplay { run, shard, play } => {
                let (folder, checkpoint) = run.open()?;
                selfplay::play(&folder, &checkpoint, folder.next_round(), shard, play)?;
            }
            Command::Merge { run } => {
                let (folder, _) = run.open()?;
                let round = folder.next_round();
                println!("round {round} has {} games", folder.merge(round)?);
            }
            Command::Fit { run, fit } => {
                let (folder, mut checkpoint) = run.open()?;
                let round = folder.next_round() - 1;
                ensure!(round > 0, "the folder has no finished round of games");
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
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for past in round.saturating_sub(settings.window) + 1..=round {
        for (number, bytes) in folder.read_round(past)?.records().enumerate() {
            let record = Record::from_bytes(bytes)?;
            let is_ours = record.start.rules().up_to(false) == checkpoint.rules;
            ensure!(is_ours, "round {past} has games for another player count or goal");
            if number % HELD_OUT == HELD_OUT - 1 { &mut held_out } else { &mut training }
                .push(record);
        }
    }
    let work = u64::from(settings.epochs) * training.len() as u64;
    let bar = crate::progress_bar(format!("round {round}: fitting"), work);
    fit::fit(&mut checkpoint.model, &training, round.into(), settings, |games| bar.inc(games));
    drop(bar);
    checkpoint.round = round;
    checkpoint.save(folder)?;
    println!("round {round}: {}", fit::Errors::of(&checkpoint.model, &held_out));
    Ok(())
}

#[cfg(test)]
mod tests;
