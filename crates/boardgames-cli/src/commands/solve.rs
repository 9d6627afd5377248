use super::Finish;
use crate::input::{for_each_game, name_of};
use crate::options::{HashArg, StartArgs, ThreadsArg};
use crate::output::{counted, progress_bar, rate, say, say_json, texts, warn};
use crate::shard::{Shard, Sharded, Stamp};
use anyhow::{Context, Result, bail, ensure};
use boardgames_ai::reversi::{Goal, Solver};
use boardgames_ai::{AnyGame, Notation, Reversi};
use clap::Args;
use serde::{Deserialize, Serialize};
use std::io::{self, IsTerminal};
use std::path::PathBuf;

pub(super) const MAX_POSITIONS: usize = 1_000_000;

/// Solve Reversi positions exactly
///
/// The score is the final margin in discs for the side to move. Each empty square doubles or
/// triples the time: 20 take a moment, 30 a minute or more.
#[derive(Args, Debug)]
#[command(after_help = "Examples:
  boardgames solve problems.obf
  boardgames solve --wld --position \\
    '--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X'")]
pub(super) struct Solve {
    /// OBF files, or games in any format, whose last positions are solved; - is standard input
    #[arg(value_name = "FILE", conflicts_with_all = ["position", "moves", "first"])]
    files: Vec<PathBuf>,
    /// Find only who wins: the score is 1, 0 or -1
    #[arg(long)]
    wld: bool,
    /// Solve only every Nth position, from the Ith, for `merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Write a line of JSON for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    hash: HashArg,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Solved {
    position: String,
    /// `None` in a finished game.
    r#move: Option<String>,
    score: i32,
    nodes: u64,
    seconds: f64,
    pv: Vec<String>,
    wld: bool,
    /// Its place among all the positions, from 1, and how many those are.
    pub number: usize,
    pub of: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Stamp>,
}

impl Solve {
    pub(super) fn run(self) -> Result<Finish> {
        let (positions, finish) = self.positions()?;
        let facts = positions.iter().map(Reversi::position_text).chain([self.wld.to_string()]);
        let stamp = self.shard.map(|shard| shard.stamp(Sharded::Solve, facts));
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let mine = positions.iter().enumerate().filter(|&(index, _)| shard.dealt(index) == shard);
        let mut solver = Solver::new()
            .goal(if self.wld { Goal::WinLossDraw } else { Goal::Exact })
            .threads(self.threads.start()?)
            .memory(self.hash.bytes.unwrap_or(Solver::DEFAULT_MEMORY));

        let bar = progress_bar(mine.clone().count() as u64);
        let mut table = Table::new(self.json);
        for (index, position) in mine {
            bar.set_message(format!("{} empty", position.empty_squares().len()));
            // So that the node count does not depend on the order or the shard.
            solver.forget();
            let solution = solver.solve(&position.with_kernel(self.start.kernel.get()))?;
            ensure!(
                solution.is_proven(),
                "the solver stopped short of a proof for position {}",
                index + 1
            );
            let solved = Solved {
                position: position.position_text(),
                r#move: solution.best_move().map(|best| best.to_string()),
                score: solution.score(),
                nodes: solution.nodes(),
                seconds: solution.elapsed().as_secs_f64(),
                pv: texts(solution.line()),
                wld: self.wld,
                number: index + 1,
                of: positions.len(),
                shard: stamp.clone(),
            };
            bar.suspend(|| table.print(&solved))?;
            bar.inc(1);
        }
        drop(bar);
        table.finish()?;
        Ok(finish)
    }

    fn positions(&self) -> Result<(Vec<Reversi>, Finish)> {
        if self.start.is_set_up() {
            let AnyGame::Reversi(position) = *self.start.reversi()?.current() else {
                bail!("only Reversi can be solved");
            };
            return Ok((vec![position], Finish::Complete));
        }
        let piped = [PathBuf::from("-")];
        let files = if self.files.is_empty() { &piped } else { &self.files[..] };
        ensure!(!self.files.is_empty() || !io::stdin().is_terminal(), NOTHING_TO_SOLVE);
        let (mut positions, mut finish) = (Vec::new(), Finish::Complete);
        for file in files {
            let reading = for_each_game(file, |number, record| {
                ensure!(
                    positions.len() < MAX_POSITIONS,
                    "there are more than the limit of {MAX_POSITIONS} positions"
                );
                if let AnyGame::Reversi(position) = record.position() {
                    positions.push(*position);
                } else {
                    warn(format_args!("{}: game {number} is not Reversi", name_of(file)));
                    finish = Finish::SkippedSome;
                }
                Ok(())
            })?;
            finish = finish.max(reading);
        }
        ensure!(!positions.is_empty(), NOTHING_TO_SOLVE);
        Ok((positions, finish))
    }
}

const NOTHING_TO_SOLVE: &str =
    "there is no position to solve: give a FILE of Reversi positions, --position or --moves";

/// Prints solutions as they come, and their sum at the end.
pub(super) struct Table {
    json: bool,
    rows: u64,
    nodes: u64,
    seconds: f64,
}

impl Table {
    pub(super) fn new(json: bool) -> Table {
        Table { json, rows: 0, nodes: 0, seconds: 0.0 }
    }

    pub(super) fn print(&mut self, solved: &Solved) -> Result<()> {
        if self.json {
            return say_json(solved);
        } else if self.rows == 0 {
            say!("    #  empty  move  score          nodes    seconds  line")?;
        }
        let Solved { number, nodes, seconds, .. } = *solved;
        self.rows += 1;
        self.nodes = self.nodes.checked_add(nodes).context("the nodes do not fit in 64 bits")?;
        self.seconds += seconds;
        let score = match solved.score {
            score if !solved.wld => format!("{score:+}"),
            ..0 => "loss".into(),
            0 => "draw".into(),
            1.. => "win".into(),
        };
        let (empty, line) = (solved.position.matches('-').count(), solved.pv.join(" "));
        let best = solved.r#move.as_deref().unwrap_or("over");
        Ok(say!("{number:>5}{empty:>7}  {best:<5}{score:>6}{nodes:>15}{seconds:>11.3}  {line}")?)
    }

    pub(super) fn finish(self) -> Result<()> {
        let Table { rows, nodes, seconds, .. } = self;
        if rows > 1 {
            let (positions, speed) = (counted(rows, "position"), rate(nodes, seconds));
            say!("{positions}, {nodes} nodes in {seconds:.3} s ({speed})")?;
        }
        Ok(())
    }
}
