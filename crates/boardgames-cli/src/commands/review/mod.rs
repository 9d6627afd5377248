//! `review`: what each move of a game lost.

mod page;

use super::Finish;
use crate::input::{for_each_game, name_of};
use crate::options::{KernelArg, LimitArgs, SearchArgs, SeedArg, values};
use crate::output::{ReasonJson, counted, number, progress_bar, say, say_json, texts, warn};
use crate::save;
use anyhow::{Context, Result, ensure};
use boardgames_ai::coach::{self, Coach, Grade, MoveReview};
use boardgames_ai::{AnyGame, AnyMove, Game, History, Notation, Seat};
use boardgames_records::Record;
use clap::{Arg, Args};
use serde::Serialize;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Say what each move of a game lost, and why
///
/// In Reversi a loss is in discs, and exact where the solver reaches. In Focus it is in points of
/// the mover's chance to win, out of 100. With no limit, a move gets 250ms in Reversi and 100ms in
/// Focus.
#[derive(Args, Debug)]
#[command(
    mut_args(hide_weakeners),
    after_help = "Examples:
  boardgames review saved.json --html review.html
  boardgames review WTH_2020.wtb --game 17 --time 1s
  echo f5d6c3d3c4 | boardgames review - --json"
)]
pub(super) struct Review {
    /// A game in any format; - is standard input
    file: PathBuf,
    /// Which game of the file, from 1 [default: the first]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=u64::MAX))]
    game: Option<u64>,
    /// Reversi: solve the positions that have at most N empty squares
    #[arg(long, value_name = "N", default_value_t = 22)]
    #[arg(value_parser = |text: &str| values::whole(text, 0..=64_u32))]
    exact: u32,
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

/// A review is at full strength, and scores every move itself.
fn hide_weakeners(option: Arg) -> Arg {
    let is_unused = option.get_id() == "level" || option.get_id().as_str().contains("book");
    if is_unused { option.hide(true) } else { option }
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
    grade: String,
    endgame: bool,
    /// From the reply on.
    line: Vec<String>,
    best_line: Vec<String>,
    reasons: Vec<ReasonJson>,
}

impl Review {
    pub(super) fn run(self) -> Result<Finish> {
        ensure!(
            self.search.level.is_none(),
            "a review is at full strength: limit it with --time, --depth or --nodes, not --level"
        );
        ensure!(!self.search.book.is_on(), "a review searches every move, and uses no book");
        let (record, finish) = self.record()?;
        let mut history = History::new(record.start().with_kernel(self.kernel.get()));
        history.play_all(record.moves().iter().copied())?;
        ensure!(history.ply() > 0, "{}: the game has no move to review", name_of(&self.file));
        let place = |path: &Path| format!("--html {}", path.display());
        if let Some(path) = &self.html {
            save::check(path).with_context(|| place(path))?;
        }

        let review = self.judge(&history)?;
        let rows: Vec<Row> = review.moves.iter().map(|it| Row::new(history.start(), it)).collect();
        if let Some(path) = &self.html {
            let text = page::render(&record, &history, &review, &rows)?;
            page::save(path, &text).with_context(|| place(path))?;
        }
        if self.json {
            rows.iter().try_for_each(say_json)?;
        } else {
            print_table(history.start(), &review)?;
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

    fn judge(&self, history: &History<AnyGame>) -> Result<coach::Review<AnyMove>> {
        let milliseconds = if history.start().as_reversi().is_some() { 250 } else { 100 };
        let usual =
            LimitArgs { time: Some(Duration::from_millis(milliseconds)), ..Default::default() };
        let opponent = self.search.opponent(history.start(), self.seed.seed.or(Some(0)))?;
        self.search.threads.start()?;
        let bar = progress_bar(history.ply() as u64);
        let coach = Coach::from(opponent).limits(self.search.limits.or(usual).get());
        let mut coach = coach.exact_from(self.exact).on_progress(move |_, _| bar.inc(1));
        Ok(coach.review(history)?)
    }
}

impl Row {
    fn new(game: &AnyGame, verdict: &MoveReview<AnyMove>) -> Row {
        Row {
            ply: verdict.ply + 1,
            r#move: verdict.played.to_string(),
            best: verdict.best.to_string(),
            loss: number(verdict.loss),
            exact: verdict.is_exact,
            color: game.seat_name(verdict.mover),
            score: number(verdict.score),
            grade: verdict.grade.to_string(),
            endgame: verdict.is_endgame,
            line: texts(&verdict.line),
            best_line: texts(&verdict.best_line),
            reasons: ReasonJson::list(&verdict.reasons),
        }
    }
}

fn print_table(game: &AnyGame, review: &coach::Review<AnyMove>) -> Result<()> {
    let is_reversi = matches!(game, AnyGame::Reversi(_));
    let (heading, unit) = if is_reversi { ("score", "discs") } else { ("chance", "points") };
    say!(" ply  colour  move   {heading:>8}  best       loss")?;
    for verdict in &review.moves {
        let MoveReview { ply, mover, played, best, score, loss, grade, is_exact, .. } = *verdict;
        let (color, decimals) = (game.seat_name(mover), if is_exact { 0 } else { 1 });
        let score =
            if is_reversi { format!("{score:+.decimals$}") } else { format!("{score:.0}%") };
        let (best, loss) = match loss >= 0.05 {
            true => (best.to_string(), format!("{loss:.decimals$}")),
            false => Default::default(),
        };
        let (ply, proof) = (ply + 1, if is_exact { "exact" } else { "" });
        let grade = if grade > Grade::Good { grade.to_string() } else { String::new() };
        let line = format!(
            "{ply:>4}  {color:<8}{played:<7}{score:>8}  {best:<7}{loss:>8}  {proof:<7}{grade}"
        );
        say!("{}", line.trim_end())?;
        verdict.reasons.iter().try_for_each(|reason| say!("{:14}{played} {reason}", ""))?;
    }
    for seat in Seat::all(game.seats()) {
        let (all, endgame) = (review.totals(seat), review.endgame_totals(seat));
        let (color, moves) = (game.seat_name(seat), counted(all.moves, "move"));
        let faults = [counted(all.blunders, "blunder"), counted(all.mistakes, "mistake")];
        say!(
            "{color} lost {:.1} {unit} in {moves}, {:.1} of them in the endgame: {}",
            all.loss,
            endgame.loss,
            faults.join(", ")
        )?;
    }
    Ok(())
}
