//! The game on the page: its players, its moves, and the place among them that is shown.

use crate::setup::{Setup, adaptive};
use crate::{Answer, json, message, puzzle, view::View};
use boardgames_ai::{AnyGame, AnyMove, History, Outcome, Seat, Strength};
use boardgames_records::{Format, Participant, Record};
use boardgames_wording::{self as wording, Conclusion};
#[cfg(target_family = "wasm")]
use wasm_bindgen::prelude::wasm_bindgen;

/// A game in progress, and who plays it.
#[cfg_attr(target_family = "wasm", wasm_bindgen)]
#[derive(Debug)]
pub struct Table {
    /// It has the same moves as `history`, but stands where they last changed, with its ending.
    pub(crate) record: Record,
    pub(crate) history: History<AnyGame>,
    /// Empty unless the game is a puzzle.
    pub(crate) solution: Vec<AnyMove>,
}

#[cfg_attr(target_family = "wasm", wasm_bindgen)]
impl Table {
    /// A new game, from JSON such as `{"game": "focus", "seats": ["human", "3"], "seed": "7"}`.
    ///
    /// An `auto` seat takes its strength from `results`, which [`learn`](Table::learn) gave.
    pub fn start(setup: &str, results: &str) -> Answer<Table> {
        Table::of(Setup::read(setup)?.record(adaptive(results)?)?)
    }

    /// A game that was saved.
    pub fn open(saved: &str) -> Answer<Table> {
        Table::of(saved.parse().map_err(message)?)
    }

    /// The saved game, as JSON. It stands at the move that is shown, unless that would lose
    /// something, such as its result.
    pub fn save(&self) -> Answer<String> {
        let here = self.record.clone().with_history(&self.history);
        let is_whole = self.history.ply() == self.record.moves().len()
            || here.clone().with_history(&self.record.history()) == self.record;
        if is_whole { &here } else { &self.record }.to_text(Format::Json).map_err(message)
    }

    /// Everything that the page draws, as JSON.
    pub fn view(&self) -> Answer<String> {
        json(&View::new(self))
    }

    /// Plays a move, given in its notation. The next one to redo keeps those after it.
    pub fn play(&mut self, text: &str) -> Answer<()> {
        let (game, m) = (self.history.current(), text.parse().map_err(message)?);
        if self.conclusion().is_some() {
            return Err(wording::GAME_OVER.into());
        }
        if let Some(refusal) = wording::cannot_play(game, m) {
            return Err(refusal);
        }
        if self.history.ply() == 0 && self.solution.first().is_some_and(|&answer| answer != m) {
            return Err(wording::puzzle_miss(game, m));
        }
        if !wording::play_or_redo(&mut self.history, m).map_err(message)? {
            self.record = self.record.clone().with_history(&self.history);
        }
        Ok(())
    }

    /// Shows the position after `ply` moves, or the last.
    pub fn seek(&mut self, ply: usize) {
        self.history.seek(ply);
    }

    /// Goes back to a person's last choice, or one move if only computers play.
    pub fn undo(&mut self) -> Answer<()> {
        self.history.seek(self.undo_target()?);
        Ok(())
    }

    /// The reverse of [`undo`](Table::undo).
    pub fn redo(&mut self) -> Answer<()> {
        Ok(wording::redo(&mut self.history, |seat| is_person(&self.record, seat))?)
    }

    /// `results` with this game added for the people, if it is over.
    pub fn learn(&self, results: &str) -> Answer<Option<String>> {
        let mut adaptive = adaptive(results)?;
        let Some(conclusion) = self.conclusion() else { return Ok(None) };
        let person = Seat::all(self.record.players().len()).find(|&seat| self.is_person(seat));
        if let Some((winner, person)) = conclusion.winner.zip(person) {
            let learner = if self.is_person(winner) { winner } else { person };
            adaptive.record(Outcome::win(winner), learner);
        }
        json(&adaptive).map(Some)
    }
}

impl Table {
    pub(crate) fn of(record: Record) -> Answer<Table> {
        for strength in record.players().iter().filter_map(Participant::strength) {
            Strength::new(strength).map_err(message)?;
        }
        Ok(Table { history: record.history(), solution: puzzle::solution(&record), record })
    }

    pub(crate) fn is_person(&self, seat: Seat) -> bool {
        is_person(&self.record, seat)
    }

    /// How the game ended, if the position shown is its end.
    pub(crate) fn conclusion(&self) -> Option<Conclusion> {
        let ending =
            self.record.ending().filter(|_| self.history.ply() == self.record.moves().len());
        wording::conclusion(&self.history, ending, |seat| self.is_person(seat))
    }

    /// What is left of a puzzle's solution, while play has kept to it.
    pub(crate) fn rest_of_solution(&self) -> &[AnyMove] {
        self.solution.strip_prefix(self.history.moves()).unwrap_or_default()
    }

    pub(crate) fn undo_target(&self) -> Result<usize, &'static str> {
        wording::undo_target(&self.history, |seat| self.is_person(seat))
    }
}

fn is_person(record: &Record, seat: Seat) -> bool {
    record.players()[seat.index()].level().is_none()
}
