//! The game in plain lines, for pipes, scripts and screen readers.

use super::session::Session;
use crate::describe;
use crate::input::{Line, MAX_LINE_BYTES, lines};
use crate::output::{explain, say, texts, warn};
use anyhow::{Context, Result, bail};
use boardgames_ai::{AnyMove, Game, Notation, Seat, reversi};
use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

const HELP: &str =
    "Type a move, or one of: moves, hint, undo, redo, board, rules, save FILE, resign, help, quit.";

pub(super) fn run(session: &mut Session) -> Result<()> {
    let game = *session.position();
    for seat in Seat::all(game.seats()) {
        say!("{}: {}", describe::seat(&game, seat), session.label(seat))?;
    }
    let notes = session.lots().into_iter().chain(session.has_people().then(|| HELP.into()));
    notes.into_iter().try_for_each(|note| say!("{note}"))?;
    let mut talk = Talk { session, typed: VecDeque::new(), is_board_due: true, has_passed: false };
    let mut input = lines(io::stdin().lock());
    while talk.play_until_a_person_is_needed()? {
        if io::stdin().is_terminal() {
            io::stdout().write_all(b"> ").and_then(|()| io::stdout().flush())?;
        }
        let Some(line) = input.next().transpose()? else { return Ok(()) };
        match talk.obey(line) {
            Ok(Some(answer)) if answer.is_empty() => {}
            Ok(Some(answer)) => say!("{answer}")?,
            Ok(None) => return Ok(()),
            Err(error) => warn(explain(&error)),
        }
    }
    Ok(say!("\n{}\n{}", session.position(), session.result().unwrap_or_default())?)
}

struct Talk<'a> {
    session: &'a mut Session,
    /// Moves that were typed on one line, and are still to be played.
    typed: VecDeque<AnyMove>,
    is_board_due: bool,
    /// Whether a pass was made since the last typed move. A script may write it too.
    has_passed: bool,
}

impl Talk<'_> {
    /// `false` once the game is over.
    fn play_until_a_person_is_needed(&mut self) -> Result<bool> {
        let pass = AnyMove::from(reversi::Move::PASS);
        while self.session.mover().is_some() {
            let m = match self.session.think()? {
                Some(thought) => thought.wait()?,
                None => match (self.typed.pop_front(), std::mem::take(&mut self.has_passed)) {
                    (Some(m), true) if m == pass => continue,
                    (Some(m), _) => m,
                    (None, has_passed) => {
                        self.has_passed = has_passed;
                        break;
                    }
                },
            };
            match self.session.play(m) {
                Ok(sentence) => {
                    say!("{sentence}")?;
                    (self.is_board_due, self.has_passed) = (true, self.has_passed || m == pass);
                }
                Err(error) => {
                    warn(error);
                    self.typed.clear();
                }
            }
        }
        if self.session.mover().is_some() && std::mem::take(&mut self.is_board_due) {
            self.session.keep().unwrap_or_else(|error| warn(explain(&error)));
            say!("\n{}", self.session.position())?;
        }
        Ok(self.session.mover().is_some())
    }

    /// The answer to a line, or `None` to quit.
    fn obey(&mut self, line: Line) -> Result<Option<String>> {
        let Line::Text(line) = line else {
            bail!("the line is longer than {MAX_LINE_BYTES} bytes")
        };
        let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let game = *self.session.position();
        let mut answer = String::new();
        match word.to_lowercase().as_str() {
            "quit" | "exit" | "q" => return Ok(None),
            "help" | "?" => answer = HELP.into(),
            "moves" => answer = texts(game.legal_moves()).join(" "),
            "board" => self.is_board_due = true,
            "rules" => answer = describe::rules(&game).join("\n"),
            "hint" => {
                let m = self.session.hint()?.wait()?;
                answer = format!("Hint: {m} {}.", describe::effect(&game, m));
            }
            "undo" => self.session.undo().map(|()| self.is_board_due = true)?,
            "redo" => self.session.redo().map(|()| self.is_board_due = true)?,
            "resign" => self.session.resign()?,
            "save" => {
                let named = Some(Path::new(rest.trim()).into()).filter(|_| !rest.is_empty());
                let path = named.or(self.session.file.clone()).context("write `save FILE`")?;
                self.session.save(&path)?;
                answer = format!("Saved to {}.", path.display());
            }
            _ => self.typed = game.parse_moves(&line)?.into(),
        }
        Ok(Some(answer))
    }
}
