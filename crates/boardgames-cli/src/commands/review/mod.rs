//! `review`: what each move of a game lost.

mod judge;
mod page;

use super::Finish;
use crate::input::{for_each_game, name_of};
use crate::options::{KernelArg, SearchArgs, SeedArg, values};
use crate::output::{counted, number, progress_bar, say, say_json, warn};
use crate::save;
use anyhow::{Context, Result, ensure};
use boardgames_ai::{AnyGame, Game, History, Notation, Seat};
use boardgames_records::Record;
use clap::Args;
use judge::{Judge, Verdict};
use serde::Serialize;
use serde_json::Value;
use std::path::{Path, PathBuf};

/// Say what each move of a game lost
///
/// In Reversi a loss is in discs, and exact where the solver reaches. In Focus it is in points of
/// the mover's chance to win, out of 100. With no limit, a move gets 250ms in Reversi and 100ms in
/// Focus.
#[derive(Args, Debug)]
#[command(mut_arg("level", |level| level.hide(true)), after_help = "Examples:
  boardgames review saved.json --html review.html
  boardgames review WTH_2020.wtb --game 17 --time 1s
  echo f5d6c3d3c4 | boardgames review - --json")]
pub(super) struct Review {
    /// A game in any format; - is standard input
    file: PathBuf,
    /// Which game of the file, from 1 [default: the first]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=u64::MAX))]
    game: Option<u64>,
    /// Reversi: solve the positions that have at most N empty squares
    #[arg(long, value_name = "N", default_value_t = 22)]
    #[arg(value_parser = |text: &str| values::whole(text, 0..=64_usize))]
    exact: usize,
    /// Also write one page with a graph, a board to step through and the worst moves
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Write a line of JSON for each move
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    kernel: KernelArg,
    #[command(flatten)]
    seed: SeedArg,
}

#[derive(Serialize)]
struct Row {
    /// From 1. Passes count.
    ply: usize,
    r#move: String,
    best: String,
    loss: Value,
    exact: bool,
    color: &'static str,
    /// Of the move that was played, for its mover.
    score: Value,
}

impl Review {
    pub(super) fn run(self) -> Result<Finish> {
        ensure!(
            self.search.level.is_none(),
            "a review is at full strength: limit it with --time, --depth or --nodes, not --level"
        );
        let (record, finish) = self.record()?;
        let mut history = History::new(record.start().with_kernel(self.kernel.get()));
        history.play_all(record.moves().iter().copied())?;
        ensure!(history.ply() > 0, "{}: the game has no move to review", name_of(&self.file));
        let place = |path: &Path| format!("--html {}", path.display());
        if let Some(path) = &self.html {
            save::check(path).with_context(|| place(path))?;
        }

        let verdicts = self.judge(history.clone())?;
        let rows: Vec<Row> = verdicts.iter().map(|verdict| Row::new(&history, verdict)).collect();
        if let Some(path) = &self.html {
            let text = page::render(&record, &history, &rows)?;
            page::save(path, &text).with_context(|| place(path))?;
        }
        if self.json {
            rows.iter().try_for_each(say_json)?;
        } else {
            print_table(&history, &verdicts)?;
        }
        Ok(finish)
    }

    fn record(&self) -> Result<(Record, Finish)> {
        let (mut chosen, mut games) = (None, 0);
        let finish = for_each_game(&self.file, |number, record| {
            games = number;
            if chosen.is_none() && self.game.is_none_or(|wanted| wanted == number) {
                chosen = Some((number, record));
            }
            Ok(())
        })?;
        let name = name_of(&self.file);
        let (number, record) = chosen.with_context(|| match self.game {
            Some(wanted) => format!("{name} has no sound game {wanted}: its last is game {games}"),
            None => format!("{name} holds no game"),
        })?;
        if self.game.is_none() && games > 1 {
            warn(format_args!(
                "this is game {number} of {games} in {name}; --game N picks another"
            ));
        }
        Ok((record, finish))
    }

    /// Works from the end, since each solved position gives the score of the move before it.
    fn judge(&self, mut history: History<AnyGame>) -> Result<Vec<Verdict>> {
        let mut judge = Judge::new(&self.search, self.seed.seed, history.start(), self.exact)?;
        let (bar, mut verdicts) = (progress_bar(history.ply() as u64), Vec::new());
        while let Some(played) = history.undo() {
            verdicts.push(judge.verdict(&history, played)?);
            bar.inc(1);
        }
        verdicts.reverse();
        Ok(verdicts)
    }
}

impl Row {
    fn new(history: &History<AnyGame>, verdict: &Verdict) -> Row {
        Row {
            ply: verdict.index + 1,
            r#move: history.moves()[verdict.index].to_string(),
            best: verdict.best.to_string(),
            loss: number(verdict.loss),
            exact: verdict.exact,
            color: history.start().seat_name(verdict.mover),
            score: number(verdict.score),
        }
    }
}

fn print_table(history: &History<AnyGame>, verdicts: &[Verdict]) -> Result<()> {
    let game = history.start();
    let is_reversi = matches!(game, AnyGame::Reversi(_));
    let (heading, unit) = if is_reversi { ("score", "discs") } else { ("chance", "points") };
    say!(" ply  colour  move   {heading:>8}  best       loss")?;
    for &Verdict { index, mover, best, score, loss, exact } in verdicts {
        let (color, played) = (game.seat_name(mover), history.moves()[index]);
        let decimals = if exact { 0 } else { 1 };
        let score =
            if is_reversi { format!("{score:+.decimals$}") } else { format!("{score:.0}%") };
        let (best, loss) = match loss >= 0.05 {
            true => (best.to_string(), format!("{loss:.decimals$}")),
            false => Default::default(),
        };
        let (ply, proof) = (index + 1, if exact { "exact" } else { "" });
        let line =
            format!("{ply:>4}  {color:<8}{played:<7}{score:>8}  {best:<7}{loss:>8}  {proof}");
        say!("{}", line.trim_end())?;
    }
    for seat in Seat::all(game.seats()) {
        let own = verdicts.iter().filter(|verdict| verdict.mover == seat);
        let total = own.clone().fold(0.0, |sum, verdict| sum + verdict.loss);
        say!(
            "{} lost {total:.1} {unit} in {}",
            game.seat_name(seat),
            counted(own.count(), "move")
        )?;
    }
    Ok(())
}
