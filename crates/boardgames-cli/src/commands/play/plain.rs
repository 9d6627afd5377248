//! The game in plain lines, for pipes, scripts and screen readers.

use super::TICK;
use super::{session::Session, thought::Thought};
use crate::input::{Line, MAX_LINE_BYTES, lines};
use crate::output::{explain, say, texts, warn};
use crate::{commands::Finish, interrupt::Interrupt};
use anyhow::{Context, Result, bail};
use boardgames_ai::{AnyMove, Game, Notation, Seat, reversi};
use boardgames_wording as wording;
use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{path::Path, thread, time::Instant};

const HELP: &str =
    "Type a move, or one of: moves, hint, undo, redo, board, rules, save FILE, resign, help, quit.";

pub(super) fn run(session: &mut Session) -> Result<Finish> {
    // With no file to keep the game in, a signal may as well end the process.
    let interrupt = session.kept_in.is_some().then(Interrupt::catch).transpose()?;
    let game = *session.position();
    for seat in Seat::all(game.seats()) {
        say!("{}: {}", wording::seat(&game, seat), session.label(seat))?;
    }
    say!("{}", wording::goal(&game))?;
    let notes = session.lots().into_iter().chain(session.has_people().then(|| HELP.into()));
    notes.into_iter().try_for_each(|note| say!("{note}"))?;
    say_clocks(session)?;
    let (typed, input) = (VecDeque::new(), None);
    let mut talk = Talk { session, interrupt, input, typed, is_board_due: true, has_passed: false };
    talk.run()?;
    Ok(if talk.is_interrupted() { Finish::Interrupted } else { Finish::Complete })
}

fn say_clocks(session: &Session) -> io::Result<()> {
    let game = session.position();
    let face = |seat| Some(format!("{} {}", wording::seat(game, seat), session.time_left(seat)?));
    let faces: Vec<String> = Seat::all(game.seats()).filter_map(face).collect();
    if faces.is_empty() { Ok(()) } else { say!("Time left: {}.", faces.join(", ")) }
}

/// The position, with the opening's name or each seat's way to the goal.
fn say_board(session: &Session) -> io::Result<()> {
    let game = session.position();
    let way =
        |seat| Some(format!("{} {}", wording::seat(game, seat), wording::progress(game, seat)?));
    let ways: Vec<String> = Seat::all(game.seats()).filter_map(way).collect();
    let notes = [
        wording::opening_note(session.history()).map(|note| note + "."),
        (!ways.is_empty()).then(|| format!("Goal: {}.", ways.join(", "))),
        wording::drop_warning(game),
    ];
    say!("\n{game}")?;
    notes.into_iter().flatten().try_for_each(|note| say!("{note}"))
}

/// Standard input is read on a thread, so that the wait for a line can be given up.
fn read_lines() -> io::Result<Receiver<io::Result<Line>>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    let read = move || lines(io::stdin().lock()).all(|line| sender.send(line).is_ok());
    thread::Builder::new().spawn(read).map(|_| receiver)
}

struct Talk<'a> {
    session: &'a mut Session,
    interrupt: Option<Interrupt>,
    /// Opened when a person is first needed.
    input: Option<Receiver<io::Result<Line>>>,
    /// Moves that were typed on one line, and are still to be played.
    typed: VecDeque<AnyMove>,
    is_board_due: bool,
    /// Whether a pass was made since the last typed move. A script may write it too.
    has_passed: bool,
}

impl Talk<'_> {
    fn run(&mut self) -> Result<()> {
        while self.play_until_a_person_is_needed()? {
            let line = match self.next_line()? {
                _ if self.session.mover().is_none() => break,
                Some(line) => line,
                None => return Ok(()),
            };
            match self.obey(line) {
                Ok(Some(answer)) if answer.is_empty() => {}
                Ok(Some(answer)) => say!("{answer}")?,
                Ok(None) => return Ok(()),
                Err(error) => warn(explain(&error)),
            }
            self.session.warnings.drain(..).for_each(warn);
        }
        Ok(say!("\n{}\n{}", self.session.position(), self.session.result().unwrap_or_default())?)
    }

    fn is_interrupted(&self) -> bool {
        self.interrupt.as_ref().is_some_and(Interrupt::has_come)
    }

    /// Whether a wait is pointless, since a signal has come or a clock has run out.
    fn must_stop(&mut self) -> bool {
        self.session.flag_falls(Instant::now());
        self.is_interrupted() || self.session.mover().is_none()
    }

    /// `None` at the end of input, or if the wait [must stop](Talk::must_stop).
    fn next_line(&mut self) -> Result<Option<Line>> {
        if io::stdin().is_terminal() {
            io::stdout().write_all(b"> ").and_then(|()| io::stdout().flush())?;
        }
        self.session.flag_falls(Instant::now());
        let input = self.input.take().map_or_else(read_lines, Ok)?;
        let line = loop {
            match input.recv_timeout(TICK) {
                _ if self.must_stop() => break None,
                Err(RecvTimeoutError::Timeout) => {}
                line => break line.ok(),
            }
        };
        self.input = Some(input);
        Ok(line.transpose()?)
    }

    /// The computer's move, or `None` if the wait [must stop](Talk::must_stop).
    fn wait_for(&mut self, mut thought: Thought) -> Result<Option<AnyMove>> {
        loop {
            match self.session.poll(&mut thought, TICK)? {
                _ if self.must_stop() => return Ok(None),
                None => {}
                found => return Ok(found),
            }
        }
    }

    /// `false` once the game is over, or at a signal.
    fn play_until_a_person_is_needed(&mut self) -> Result<bool> {
        let pass = AnyMove::from(reversi::Move::PASS);
        while !self.must_stop() {
            let m = match self.session.think()? {
                Some(thought) => match self.wait_for(thought)? {
                    Some(m) => m,
                    None => return Ok(false),
                },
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
                    say_clocks(self.session)?;
                    (self.is_board_due, self.has_passed) = (true, self.has_passed || m == pass);
                }
                Err(error) => {
                    warn(error);
                    self.typed.clear();
                }
            }
        }
        let goes_on = !self.must_stop();
        if goes_on && std::mem::take(&mut self.is_board_due) {
            self.session.keep().unwrap_or_else(|error| warn(explain(&error)));
            say_board(self.session)?;
        }
        Ok(goes_on)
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
            "rules" => {
                let rules = wording::rules(&game).into_iter();
                answer = texts(rules.map(|(topic, text)| format!("{topic}. {text}"))).join("\n");
            }
            "hint" => {
                let mut hint = self.session.hint()?;
                while hint.poll(TICK)?.is_none() && !self.must_stop() {}
                answer = hint.advice(&game);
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
