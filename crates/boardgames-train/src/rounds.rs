//! The commands that both games have: rounds of self-play, each followed by a fit.

use crate::folder::{Folder, Shard};
use crate::spsa;
use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use std::path::PathBuf;

/// One game's model between rounds.
pub trait Trainer: Sized {
    /// Which folder to work in, and what a new one starts from.
    type Run: Args;
    type Play: Args + Copy;
    type Fit: Args + Copy;

    fn open(run: &Self::Run) -> Result<(Folder, Self)>;

    /// The last round that it was fitted to.
    fn round(&self) -> u32;

    fn weights_path(&self, folder: &Folder) -> PathBuf;

    /// Plays the games that `shard` of `round` still lacks.
    fn play(&self, folder: &Folder, round: u32, shard: Shard, settings: Self::Play) -> Result<()>;

    /// Fits to the games up to `round`, and saves the result.
    fn fit(&mut self, folder: &Folder, round: u32, settings: Self::Fit) -> Result<()>;

    fn tune(&self, settings: &spsa::Settings) -> Result<()>;
}

#[derive(Subcommand)]
pub enum Command<T: Trainer> {
    /// Plays and fits round after round, going on from where the folder's last run stopped.
    Train {
        #[command(flatten)]
        run: T::Run,
        /// The round to stop after.
        #[arg(long, default_value_t = 20)]
        rounds: u32,
        #[command(flatten)]
        play: T::Play,
        #[command(flatten)]
        fit: T::Fit,
    },
    /// Plays the next round's games, or one shard of them.
    Selfplay {
        #[command(flatten)]
        run: T::Run,
        /// Plays part I of N.
        #[arg(long, value_name = "I/N", default_value = "1/1")]
        shard: Shard,
        #[command(flatten)]
        play: T::Play,
    },
    /// Joins the shards of the next round, once they are all in the folder.
    Merge {
        #[command(flatten)]
        run: T::Run,
    },
    /// Fits once more to the games that the folder has.
    Fit {
        #[command(flatten)]
        run: T::Run,
        #[command(flatten)]
        fit: T::Fit,
    },
    /// Tunes the searches' numbers by play, with the folder's weights.
    Tune {
        #[command(flatten)]
        run: T::Run,
        #[command(flatten)]
        settings: spsa::Settings,
    },
}

impl<T: Trainer> Command<T> {
    pub fn run(self) -> Result<()> {
        match self {
            Command::Train { run, rounds, play, fit } => {
                let (folder, mut trainer) = T::open(&run)?;
                for round in trainer.round().saturating_add(1)..=rounds {
                    if !folder.has_round(round) {
                        trainer.play(&folder, round, Shard::WHOLE, play)?;
                        folder.merge(round)?;
                    }
                    trainer.fit(&folder, round, fit)?;
                }
                println!("the weights are in {}", trainer.weights_path(&folder).display());
            }
            Command::Selfplay { run, shard, play } => {
                let (folder, trainer) = T::open(&run)?;
                trainer.play(&folder, folder.next_round(), shard, play)?;
            }
            Command::Merge { run } => {
                let (folder, _) = T::open(&run)?;
                let round = folder.next_round();
                println!("round {round} has {} games", folder.merge(round)?);
            }
            Command::Fit { run, fit } => {
                let (folder, mut trainer) = T::open(&run)?;
                let round = folder.next_round() - 1;
                ensure!(round > 0, "the folder has no finished round of games");
                trainer.fit(&folder, round, fit)?;
            }
            Command::Tune { run, settings } => T::open(&run)?.1.tune(&settings)?,
        }
        Ok(())
    }
}
