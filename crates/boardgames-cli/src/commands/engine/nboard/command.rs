//! NBoard's commands, read on a thread of their own so that they can stop a search.

use crate::input::{Line, MAX_LINE_BYTES, lines};
use crate::output::shortened;
use anyhow::{Context, Result, ensure};
use boardgames_ai::{AnyGame, Limits, reversi::Move};
use boardgames_records::Record;
use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver};
use std::{thread, time::Duration};

pub(super) enum Command {
    /// One that waits for a search to stop.
    Queued(Queued),
    /// One that a search goes on through.
    Immediate(Immediate),
}

pub(super) enum Queued {
    SetGame(Box<Record>),
    /// With the time that it took.
    Move(Move, Duration),
    Go,
    Hint(usize),
    Analyze,
    Ping(String),
    Quit,
}

pub(super) enum Immediate {
    Greet,
    SetDepth(u32),
    Learn,
    /// A known command with a bad argument.
    Fault(String),
}

/// The commands in `input`, which end with `Quit`. Each one unparks the calling thread.
pub(super) fn listen(input: impl BufRead + Send + 'static) -> io::Result<Receiver<Command>> {
    let (sender, receiver) = mpsc::sync_channel(16);
    let server = thread::current();
    thread::Builder::new().spawn(move || {
        let commands = lines(input).map_while(Result::ok).filter_map(|line| {
            let fault = |error| Some(Command::Immediate(Immediate::Fault(format!("{error:#}"))));
            parse(line).unwrap_or_else(fault)
        });
        let mut commands = commands.chain([Command::Queued(Queued::Quit)]);
        commands.try_for_each(|command| sender.send(command).map(|()| server.unpark()))
    })?;
    Ok(receiver)
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim())
}

/// `None` for a line that the protocol says to ignore.
fn parse(line: Line) -> Result<Option<Command>> {
    let Line::Text(line) = line else {
        anyhow::bail!("a line is longer than {MAX_LINE_BYTES} bytes");
    };
    let (name, rest) = first_word(&line);
    let main = match (name, first_word(rest)) {
        ("nboard", _) => return Ok(Some(Command::Immediate(Immediate::Greet))),
        ("learn", _) => return Ok(Some(Command::Immediate(Immediate::Learn))),
        ("set", ("depth", depth)) => {
            let depth = positive(depth).context("set depth")?.min(Limits::MAX_DEPTH.into());
            return Ok(Some(Command::Immediate(Immediate::SetDepth(depth as u32))));
        }
        ("set", ("game", game)) => Queued::SetGame(reversi_game(game).context("set game")?),
        ("move", _) => {
            let mut fields = rest.split('/').map(str::trim);
            let m = fields.next().unwrap_or_default().parse().context("move")?;
            let seconds = fields.nth(1).and_then(|seconds| seconds.parse().ok());
            Queued::Move(m, Duration::try_from_secs_f64(seconds.unwrap_or(0.0)).unwrap_or_default())
        }
        ("go", _) => Queued::Go,
        ("hint", _) => Queued::Hint(positive(rest).context("hint")?.min(64) as usize),
        ("analyze", _) => Queued::Analyze,
        ("ping", (number, _)) => Queued::Ping(shortened(number, 40)),
        ("quit", _) => Queued::Quit,
        _ => return Ok(None),
    };
    Ok(Some(Command::Queued(main)))
}

fn positive(text: &str) -> Result<u64> {
    let number = text.parse().ok().filter(|&number| number > 0);
    number.with_context(|| format!("{:?} is not a number from 1", shortened(text, 40)))
}

fn reversi_game(text: &str) -> Result<Box<Record>> {
    let record: Record = text.parse().map_err(|error| anyhow::anyhow!("{error}"))?;
    ensure!(matches!(record.start(), AnyGame::Reversi(_)), "it is not Reversi");
    Ok(Box::new(record))
}
