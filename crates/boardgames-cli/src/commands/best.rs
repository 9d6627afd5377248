use crate::options::{GameArgs, SearchArgs, values};
use crate::output::{ReasonJson, number, rate, say, say_json, score_json, spinner, texts};
use anyhow::Result;
use boardgames_ai::coach::{Hint, Reason};
use boardgames_ai::{Algorithm, AnyMove, Report, ScoredMove};
use clap::Args;
use serde::Serialize;
use serde_json::Value;

/// Search a position for its best move
///
/// With no level and no limit it takes a second. Scores are for the side to move, in Reversi in
/// discs.
#[derive(Args, Debug)]
#[command(after_help = "Examples:
  boardgames best reversi --moves f5d6c3 --time 250ms --top 3
  boardgames best focus --players 3 --search mcts --nodes 20000 --json")]
pub(super) struct Best {
    /// Score the N best moves
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=10_000_usize))]
    top: Option<usize>,
    /// Write JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Serialize)]
struct Found {
    #[serde(flatten)]
    best: Candidate,
    depth: u32,
    nodes: u64,
    seconds: f64,
    search: String,
    reasons: Vec<ReasonJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    top: Option<Vec<Candidate>>,
}

#[derive(Serialize)]
pub(super) struct Candidate {
    r#move: String,
    score: Value,
    exact: bool,
    chance: Value,
    pv: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    visits: Option<u64>,
}

impl Candidate {
    pub(super) fn new(scored: &ScoredMove<AnyMove>) -> Candidate {
        Candidate {
            r#move: scored.get().to_string(),
            score: score_json(scored.score()),
            exact: scored.is_exact(),
            chance: number(scored.chance().into()),
            pv: texts(scored.line()),
            visits: scored.visits(),
        }
    }
}

impl Best {
    pub(super) fn run(self) -> Result<()> {
        let history = self.game.history()?;
        let opponent = self.search.opponent(history.current(), self.game.start.seed.seed)?;
        // Even one top move asks for the best, where an opponent might vary its play.
        let limits = self.search.limits.get().top(self.top.unwrap_or(1));
        self.search.threads.start()?;
        let bar = spinner();
        let news = bar.clone();
        let mut opponent = opponent.on_progress(move |report| {
            news.set_message(format!("depth {}  {}", report.depth(), describe(&report.moves()[0])));
        });
        let report = opponent.think(&history, &limits);
        bar.finish_and_clear();
        let Hint { report, reasons, .. } = Hint::new(history.current(), report?);
        if self.json {
            self.print_json(&report, &reasons)
        } else {
            self.print_text(&report, &reasons)
        }
    }

    fn print_json(&self, report: &Report<AnyMove>, reasons: &[Reason]) -> Result<()> {
        let candidates = |count| report.moves().iter().take(count).map(Candidate::new).collect();
        say_json(&Found {
            best: Candidate { exact: report.is_exact(), ..Candidate::new(&report.moves()[0]) },
            depth: report.depth(),
            nodes: report.nodes(),
            seconds: report.elapsed().as_secs_f64(),
            search: report.algorithm().to_string(),
            reasons: ReasonJson::list(reasons),
            top: self.top.map(candidates),
        })
    }

    fn print_text(&self, report: &Report<AnyMove>, reasons: &[Reason]) -> Result<()> {
        for scored in report.moves().iter().take(self.top.unwrap_or(1)) {
            say!("{}", describe(scored))?;
        }
        reasons.iter().try_for_each(|reason| say!("{} {reason}", report.best_move()))?;
        if report.algorithm() == Algorithm::Book {
            return Ok(say!("an estimate: from the book, depth {}", report.depth())?);
        }
        let (nodes, seconds) = (report.nodes(), report.elapsed().as_secs_f64());
        let (search, depth) = (report.algorithm(), report.depth());
        let proof = if report.is_exact() { "exact" } else { "an estimate" };
        let speed = rate(nodes, seconds);
        Ok(say!("{proof}: {search}, depth {depth}, {nodes} nodes in {seconds:.3} s ({speed})")?)
    }
}

pub(super) fn describe(scored: &ScoredMove<AnyMove>) -> String {
    format!("{:<7}{:>8}  {}", scored.get(), scored.score(), texts(scored.line()).join(" "))
}
