//! The Go Text Protocol, version 2, as Reversi clients use it.

mod clock;

use super::{NAME, Searcher};
use crate::input::{Line, lines};
use anyhow::Result;
use boardgames_ai::reversi::{Color, Move};
use boardgames_ai::{AnyGame, AnyMove, Game, History, Notation, Reversi};
use clock::{Clock, TimeControl};
use std::io::{BufRead, Write};
use std::time::{Duration, Instant};

const COMMANDS: [&str; 19] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "list_games",
    "set_game",
    "boardsize",
    "clear_board",
    "komi",
    "play",
    "genmove",
    "reg_genmove",
    "undo",
    "time_settings",
    "time_left",
    "final_score",
    "showboard",
    "quit",
];
const SYNTAX: &str = "syntax error";
const ILLEGAL: &str = "illegal move";

/// The text after `=`, or after `?`.
type Reply<T = String> = Result<T, String>;

pub(super) fn serve(searcher: Searcher, input: impl BufRead, output: &mut dyn Write) -> Result<()> {
    let history = History::new(Reversi::new().with_kernel(searcher.kernel).into());
    let mut server = Server { searcher, history, marks: Vec::new(), clocks: Default::default() };
    for line in lines(input) {
        let Line::Text(line) = line? else {
            respond(output, "", Err("line too long".into()))?;
            continue;
        };
        let line = line.split('#').next().unwrap_or_default();
        let line = line.replace(|c: char| c.is_control() && c != '\t', "");
        let words: Vec<&str> = line.split_whitespace().collect();
        let (id, request) = match &words[..] {
            [] => continue,
            [id, request @ ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, request),
            request => ("", request),
        };
        respond(output, id, server.execute(request))?;
        if request == ["quit"] {
            break;
        }
    }
    Ok(())
}

fn respond(output: &mut dyn Write, id: &str, reply: Reply) -> Result<()> {
    let (sign, text) = reply.map_or_else(|error| ('?', error), |text| ('=', text));
    // Some clients look for `= ` even when nothing follows.
    let space = if text.is_empty() && !id.is_empty() { "" } else { " " };
    output.write_all(format!("{sign}{id}{space}{text}\n\n").as_bytes())?;
    Ok(output.flush()?)
}

struct Server {
    searcher: Searcher,
    history: History<AnyGame>,
    /// The ply before each `play` and `genmove`, one of which may have put in a pass as well.
    marks: Vec<usize>,
    clocks: [Clock; 2],
}

impl Server {
    fn execute(&mut self, request: &[&str]) -> Reply {
        let done = |()| String::new();
        match *request {
            ["protocol_version"] => Ok("2".into()),
            ["name"] => Ok(NAME.into()),
            ["version"] => Ok(env!("CARGO_PKG_VERSION").into()),
            ["known_command", name] => Ok(COMMANDS.contains(&name).to_string()),
            ["list_commands"] => Ok(COMMANDS.join("\n")),
            ["list_games"] => Ok("Othello".into()),
            ["set_game", game] if game.eq_ignore_ascii_case("Othello") => Ok(self.clear_board()),
            ["set_game", _, ..] => Err("unsupported game".into()),
            ["boardsize", size] if number(size)? == 8.0 => Ok(self.clear_board()),
            ["boardsize", _] => Err("unacceptable size".into()),
            ["clear_board"] => Ok(self.clear_board()),
            ["komi", komi] => number(komi).map(drop).map(done),
            ["play", side, square] => {
                self.play(colour(side)?, square.parse::<Move>().or(Err(SYNTAX))?.into()).map(done)
            }
            ["genmove", side] => self.genmove(colour(side)?),
            ["reg_genmove", side] => self.choose(colour(side)?).map(|m| m.to_string()),
            ["undo"] => self.undo().map(done),
            ["time_settings", main, period, stones] => {
                let (main, period, stones) = (seconds(main)?, seconds(period)?, count(stones)?);
                self.clocks = [Clock::new(TimeControl { main, period, stones }); 2];
                Ok(String::new())
            }
            ["time_left", side, left, stones] => {
                let (side, left, stones) = (colour(side)?, seconds(left)?, count(stones)?);
                self.clocks[side.seat().index()].set(left, stones);
                Ok(String::new())
            }
            ["final_score"] => {
                match self.history.current().outcome().and_then(|end| end.margin()) {
                    None => Err("cannot score".into()),
                    Some(0) => Ok("0".into()),
                    Some(margin) => {
                        Ok(format!("{}+{}", if margin > 0 { 'B' } else { 'W' }, margin.abs()))
                    }
                }
            }
            ["showboard"] => Ok(format!("\n{}", self.history.current())),
            ["quit"] => Ok(String::new()),
            [name, ..] if COMMANDS.contains(&name) => Err(SYNTAX.into()),
            _ => Err("unknown command".into()),
        }
    }

    fn clear_board(&mut self) -> String {
        self.history = History::new(*self.history.start());
        self.marks.clear();
        self.searcher.pondering = None;
        self.clocks = self.clocks.map(Clock::restarted);
        String::new()
    }

    /// The game with `side` on turn, after the other's pass if that is forced.
    fn turn_of(&self, side: Color) -> Option<History<AnyGame>> {
        let mut history = self.history.clone();
        if history.current().to_move() == Some((!side).seat()) {
            history.play(history.current().forced_pass()?).ok()?;
        }
        Some(history)
    }

    fn play(&mut self, side: Color, m: AnyMove) -> Reply<()> {
        let mut history = self.turn_of(side).ok_or(ILLEGAL)?;
        // Clients that know Go's ending go on passing after ours.
        if history.current().to_move().is_some() || m != Move::PASS.into() {
            history.play(m).or(Err(ILLEGAL))?;
        }
        self.marks.push(self.history.ply());
        self.history = history;
        if self.history.current().to_move().is_none() {
            self.searcher.pondering = None;
        }
        Ok(())
    }

    fn choose(&mut self, side: Color) -> Reply<AnyMove> {
        let history = self.turn_of(side).ok_or(format!("it is not {side}'s turn"))?;
        if history.current().to_move().is_none() || history.current().forced_pass().is_some() {
            return Ok(Move::PASS.into());
        }
        let limits = self.clocks[side.seat().index()]
            .limit(self.searcher.search.limits.get(), self.searcher.overhead);
        let report = self.searcher.opponent.think(&history, &limits);
        report.map(|report| report.best_move()).map_err(|error| error.to_string())
    }

    fn genmove(&mut self, side: Color) -> Reply {
        let asked = Instant::now();
        let m = self.choose(side)?;
        self.play(side, m)?;
        self.clocks[side.seat().index()].spend(asked.elapsed() + self.searcher.overhead);
        self.searcher.ponder(&self.history);
        Ok(m.to_string())
    }

    fn undo(&mut self) -> Reply<()> {
        let ply = self.marks.pop().ok_or("cannot undo")?;
        self.history.seek(ply);
        self.searcher.pondering = None;
        Ok(())
    }
}

fn colour(word: &str) -> Reply<Color> {
    match word.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => Err(SYNTAX.into()),
    }
}

fn number(word: &str) -> Reply<f64> {
    Ok(word.parse().ok().filter(|number: &f64| number.is_finite()).ok_or(SYNTAX)?)
}

fn count(word: &str) -> Reply<u32> {
    Ok(word.parse().or(Err(SYNTAX))?)
}

fn seconds(word: &str) -> Reply<Duration> {
    let seconds = number(word)?.min(clock::LONGEST.as_secs_f64());
    Ok(Duration::try_from_secs_f64(seconds).or(Err(SYNTAX))?)
}
