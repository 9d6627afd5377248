//! Results on standard output; warnings and progress on standard error.

use boardgames_ai::coach::Reason;
use boardgames_ai::{AnyGame, AnyMove, EndReason, Notation, Outcome, Score};
use boardgames_records::Format;
pub(crate) use boardgames_wording::{capitalised, counted};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use std::io::{self, Write};
use std::{fmt::Display, path::Path, time::Duration};

/// `println!` that returns a closed pipe as an error, where that would panic.
macro_rules! say {
    ($($argument:tt)*) => {
        std::io::Write::write_fmt(
            &mut std::io::stdout(),
            format_args!("{}\n", format_args!($($argument)*)),
        )
    };
}
pub(crate) use say;

const MAX_MESSAGE_CHARS: usize = 1000;

pub(crate) fn say_json(value: &impl Serialize) -> anyhow::Result<()> {
    Ok(say!("{}", serde_json::to_string(value)?)?)
}

pub(crate) fn warn(message: impl Display) {
    complain("warning", message);
}

pub(crate) fn complain(kind: &str, message: impl Display) {
    let message = shortened(&message.to_string(), MAX_MESSAGE_CHARS);
    // With standard error gone there is nowhere left to report to.
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}

/// The error and its causes, less those that an outer message has quoted already.
pub(crate) fn explain(error: &anyhow::Error) -> String {
    let causes = error.chain().skip(1).map(ToString::to_string);
    causes.fold(error.to_string(), |text, cause| {
        if text.contains(&cause) { text } else { format!("{text}: {cause}") }
    })
}

/// Text from outside, on one line and with nothing that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// [`printable`], and cut after `most` characters.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => printable(&text[..cut]) + "…",
        None => printable(text),
    }
}

pub(crate) fn texts<T: Display>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// A Reversi move as NBoard spells it: `F5`, or `PA` for a pass.
pub(crate) fn nboard_move(m: AnyMove) -> String {
    m.to_string().to_uppercase().chars().take(2).collect()
}

/// A rate with three or four digits, such as `12.3 M/s`.
pub(crate) fn rate(count: u64, seconds: f64) -> String {
    let per_second = count as f64 / seconds.max(1e-9);
    let scales = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (scale, prefix) = scales.into_iter().find(|s| per_second >= s.0).unwrap_or((1.0, ""));
    let value = per_second / scale;
    format!("{value:.*} {prefix}/s", if value < 10.0 { 2 } else { 1 })
}

/// A JSON number to two decimals, and with none if it is whole.
pub(crate) fn number(value: f64) -> serde_json::Value {
    let rounded = (value * 100.0).round() / 100.0;
    if rounded.fract() == 0.0 { (rounded as i64).into() } else { rounded.into() }
}

pub(crate) fn score_json(score: Score) -> serde_json::Value {
    number(score.to_f64())
}

#[derive(Serialize)]
pub(crate) struct OutcomeJson {
    winners: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    margin: Option<i32>,
    reason: Option<&'static str>,
}

impl OutcomeJson {
    pub(crate) fn new(game: &AnyGame, outcome: Outcome) -> OutcomeJson {
        let winners = outcome.winners().iter().map(|seat| game.seat_name(seat)).collect();
        let reason = game.end_reason().map(EndReason::name);
        OutcomeJson { winners, margin: outcome.margin(), reason }
    }
}

#[derive(Serialize)]
pub(crate) struct ReasonJson {
    kind: &'static str,
    squares: Vec<String>,
    text: String,
}

impl ReasonJson {
    pub(crate) fn list(reasons: &[Reason]) -> Vec<ReasonJson> {
        let json = |it: &Reason| ReasonJson {
            kind: it.kind.name(),
            squares: texts(&it.squares),
            text: it.to_string(),
        };
        reasons.iter().map(json).collect()
    }
}

/// A bar for `steps` steps. It shows only on a terminal, and clears itself when dropped.
pub(crate) fn progress_bar(steps: u64) -> ProgressBar {
    styled(ProgressBar::new(steps), "{bar:30} {pos}/{len}  {elapsed}, {eta} left  {wide_msg}")
}

/// The same for work of unknown length.
pub(crate) fn spinner() -> ProgressBar {
    styled(ProgressBar::new_spinner(), "{spinner} {elapsed}  {wide_msg}")
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates above are valid");
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

/// The format that a file's name asks for, or else JSON.
pub(crate) fn format_for(path: &Path) -> Format {
    match path.extension().map(|end| end.to_string_lossy().to_lowercase()).as_deref() {
        Some("ggf") => Format::Ggf,
        Some("pgn") => Format::Pgn,
        Some("txt") => Format::Transcript,
        _ => Format::Json,
    }
}
