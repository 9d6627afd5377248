//! Trains the Focus networks: rounds of self-play, each followed by a fit.

mod beam;
mod checkpoint;
mod fit;
mod measure;
mod model;
mod record;
mod selfplay;
mod target;
mod tune;

use crate::folder::{Folder, Shard, read_weights};
use crate::rounds::{self, Trainer};
use crate::spsa;
use anyhow::{Result, ensure};
use boardgames_ai::focus::{Rules, Weights, training};
use checkpoint::Checkpoint;
use clap::Args;
use model::Model;
use record::Record;
use std::path::PathBuf;

/// One game in this many is kept out of every fit, to measure it with.
const HELD_OUT: usize = 50;

pub type Command = rounds::Command<Checkpoint>;

#[derive(Args)]
pub struct Run {
    /// How many play: 2, 3 or 4.
    #[arg(long, default_value_t = 2)]
    players: usize,
    /// Trains for the short game.
    #[arg(long)]
    short: bool,
    /// Trains one network for every player count and goal.
    #[arg(long, conflicts_with_all = ["players", "short"])]
    all: bool,
    /// The folder for games and weights [default: selfplay/focus-PLAYERS-GOAL, or focus-all].
    #[arg(long)]
    dir: Option<PathBuf>,
    /// What a new folder starts from: `shipped`, `nothing` or a weights file.
    #[arg(long, default_value = "shipped")]
    from: PathBuf,
}

impl Run {
    fn open(&self) -> Result<(Folder, Checkpoint)> {
        let own = Rules::new(self.players)?.short(self.short);
        let all = [Rules::TWO_PLAYERS, Rules::THREE_PLAYERS, Rules::FOUR_PLAYERS];
        let (rules, name) = match self.all {
            true => ([all, all.map(|rules| rules.short(true))].concat(), "all".to_owned()),
            false => (vec![own], training::file_name(own)),
        };
        let usual = PathBuf::from(format!("selfplay/focus-{name}")).with_extension("");
        let folder = Folder::open(self.dir.as_ref().unwrap_or(&usual), record::FORMAT)?;
        if let Some(checkpoint) = Checkpoint::load(&folder, &rules)? {
            return Ok((folder, checkpoint));
        }
        let weights = match self.from.to_str() {
            Some(start @ ("nothing" | "linear")) => {
                if start == "linear" {
                    eprintln!("warning: Focus has no linear network, so this is --from nothing");
                }
                return Ok((folder, Checkpoint::new(rules, Model::untrained())));
            }
            Some("shipped") => rules.iter().copied().map(Weights::embedded).collect(),
            _ => vec![read_weights(&self.from, Weights::from_bytes)?],
        };
        Ok((folder, Checkpoint::from_weights(rules, weights)))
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
        folder.file(&training::file_name(self.rules[0]))
    }

    fn play(&self, folder: &Folder, round: u32, shard: Shard, settings: Self::Play) -> Result<()> {
        selfplay::play(folder, self, round, shard, settings)
    }

    fn tune(&self, settings: &spsa::Settings) -> Result<()> {
        tune::tune(self, settings)
    }

    fn fit(&mut self, folder: &Folder, round: u32, settings: Self::Fit) -> Result<()> {
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        for past in round.saturating_sub(settings.window) + 1..=round {
            for (number, bytes) in folder.read_round(past)?.records().enumerate() {
                let record = Record::from_bytes(bytes)?;
                let is_ours = self.rules.contains(&record.start.rules().up_to(false));
                ensure!(is_ours, "round {past} has games for another player count or goal");
                if number % HELD_OUT == HELD_OUT - 1 { &mut held_out } else { &mut training }
                    .push(record);
            }
        }
        let work = u64::from(settings.epochs) * training.len() as u64;
        let bar = crate::progress_bar(format!("round {round}: fitting"), work);
        let teacher = self.evaluator();
        fit::fit(&mut self.model, (&training, &teacher), round.into(), settings, |games| {
            bar.inc(games)
        });
        drop(bar);
        self.round = round;
        self.save(folder)?;
        println!("round {round}: {}", measure::Errors::of(&self.model, &held_out));
        Ok(())
    }
}

#[cfg(test)]
mod tests;
