use crate::options::{GameArgs, ThreadsArg};
use crate::output::{progress_bar, rate, say, say_json};
use crate::shard::{Shard, Sharded, Stamp};
use anyhow::{Context, Result};
use boardgames_ai::{Game, Notation};
use clap::Args;
use serde::{Deserialize, Serialize};
use std::time::Instant;

/// Count the leaves of the move tree, with no hashing or symmetry
///
/// A pass is a ply, a skipped seat is not, and a finished game is one leaf.
#[derive(Args, Debug)]
#[command(after_help = "Examples:
  boardgames perft reversi 12
  boardgames perft focus 4 --players 3 --divide")]
pub(super) struct Perft {
    #[command(flatten)]
    game: GameArgs,
    /// How many plies deep
    #[arg(allow_negative_numbers = true, help_heading = None)]
    depth: u32,
    /// Count each first move's leaves
    #[arg(long, help_heading = None)]
    divide: bool,
    /// Count only part I of N, for `merge`
    #[arg(long, value_name = "I/N", help_heading = None)]
    shard: Option<Shard>,
    /// Write JSON
    #[arg(long, help_heading = None)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsArg,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Count {
    nodes: u64,
    seconds: f64,
    kernel: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    divide: Option<Vec<Branch>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Stamp>,
}

#[derive(Serialize, Deserialize)]
struct Branch {
    r#move: String,
    nodes: u64,
}

impl Perft {
    pub(super) fn run(self) -> Result<()> {
        let game = *self.game.history()?.current();
        let Shard { part, parts } = self.shard.unwrap_or(Shard::WHOLE);
        let perft = boardgames_ai::Perft::new(self.depth)?.shard(part, parts)?;
        let perft = perft.parallel(self.threads.start()? > 1);
        let bar = progress_bar(1);
        let perft = perft.on_progress(move |_, total| {
            bar.set_length(total as u64);
            bar.inc(1);
        });
        let started = Instant::now();
        let branches = perft.divide(&game)?;
        let nodes = match game.to_move() {
            Some(_) => branches.iter().map(|branch| branch.1).sum(),
            None => perft.count(&game)?,
        };
        let seconds = started.elapsed().as_secs_f64();
        drop(perft);

        let branches = branches.iter().map(|&(m, nodes)| Branch { r#move: m.to_string(), nodes });
        let facts = [game.position_text(), self.depth.to_string(), self.divide.to_string()];
        let count = Count {
            nodes,
            seconds,
            kernel: game.kernel().to_string(),
            divide: self.divide.then(|| branches.collect()),
            shard: self.shard.map(|shard| shard.stamp(Sharded::Perft, facts)),
        };
        count.print(self.json)
    }
}

impl Count {
    pub(super) fn add(&mut self, other: Count) -> Result<()> {
        let sum = |a: u64, b: u64| a.checked_add(b).context("the count does not fit in 64 bits");
        self.nodes = sum(self.nodes, other.nodes)?;
        self.seconds += other.seconds;
        if self.kernel != other.kernel {
            self.kernel = "mixed".into();
        }
        let branches = self.divide.iter_mut().flatten().zip(other.divide.iter().flatten());
        for (branch, theirs) in branches {
            branch.nodes = sum(branch.nodes, theirs.nodes)?;
        }
        Ok(())
    }

    pub(super) fn print(&self, json: bool) -> Result<()> {
        if json {
            return say_json(self);
        }
        for branch in self.divide.iter().flatten() {
            say!("{:<7}{:>16}", branch.r#move, branch.nodes)?;
        }
        let Count { nodes, seconds, kernel, .. } = self;
        Ok(say!("{nodes} leaves in {seconds:.3} s ({}, {kernel})", rate(*nodes, *seconds))?)
    }
}
