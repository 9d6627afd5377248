//! Trains the Focus networks: rounds of self-play, each followed by a fit.

mod checkpoint;
mod fit;
mod model;
mod optimiser;
mod policy;
mod record;
mod selfplay;

use crate::folder::{Folder, Shard, read_weights};
use crate::rounds::Trainer;
use anyhow::{Result, ensure};
use boardgames_ai::focus::{Rules, Weights, training};
pub use checkpoint::Checkpoint;
use clap::Args;
use model::Model;
use record::Record;
use std::path::PathBuf;

/// One game in this many is kept out of every fit, to measure it with.
const HELD_OUT: usize = 20;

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
        let usual = PathBuf::from(format!("selfplay/focus-{}", training::file_name(rules)));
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
            Some("shipped") => Ok(Model::from_weights(&Weights::embedded(rules))),
            Some("nothing") => Ok(Model::untrained()),
            Some("linear") => Ok(Model::linear()),
            _ => Ok(Model::from_weights(&read_weights(&self.from, Weights::from_bytes)?)),
        }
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
        folder.file(&training::file_name(self.rules))
    }

    fn play(&self, folder: &Folder, round: u32, shard: Shard, settings: Self::Play) -> Result<()> {
        selfplay::play(folder, self, round, shard, settings)
    }

    fn fit(&mut self, folder: &Folder, round: u32, settings: Self::Fit) -> Result<()> {
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        for past in round.saturating_sub(settings.window) + 1..=round {
            for (number, bytes) in folder.read_round(past)?.records().enumerate() {
                let record = Record::from_bytes(bytes)?;
                let is_ours = record.start.rules().up_to(false) == self.rules;
                ensure!(is_ours, "round {past} has games for another player count or goal");
                if number % HELD_OUT == HELD_OUT - 1 { &mut held_out } else { &mut training }
                    .push(record);
            }
        }
        let work = u64::from(settings.epochs) * training.len() as u64;
        let bar = crate::progress_bar(format!("round {round}: fitting"), work);
        fit::fit(&mut self.model, &training, round.into(), settings, |games| bar.inc(games));
        drop(bar);
        self.round = round;
        self.save(folder)?;
        println!("round {round}: {}", fit::Errors::of(&self.model, &held_out));
        Ok(())
    }
}

#[cfg(test)]
mod tests;
