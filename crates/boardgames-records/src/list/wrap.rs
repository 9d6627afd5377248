//! Tells a game that is wrapped over lines from a list with one game on each.
//!
//! The rules nearly always decide, since few lines are legal both from the start and as the
//! rest of the game above. Then come move numbers, blank lines, and the file's own habit.

use super::moves::MoveLine;
use crate::{ReadError, ReadErrorKind, Record};
use boardgames_core::{AnyGame, Reversi, reversi::SquareSet};
use std::cmp::Ordering;

/// With this many moves, a line is seldom legal, or clear of a game's squares, by chance.
const TELLING_MOVES: usize = 4;

/// How the games so far were laid out.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Habit {
    #[default]
    Unknown,
    OneLineEach,
    Wrapped,
}

impl Habit {
    pub fn learn(&mut self, ended: &OpenGame) {
        match ended.lines {
            2.. => *self = Habit::Wrapped,
            1 if *self == Habit::Unknown && ended.game.is_ok() => *self = Habit::OneLineEach,
            _ => {}
        }
    }
}

pub(super) enum Verdict {
    Starts,
    Continues,
    Ambiguous,
}

pub(super) fn ambiguity() -> ReadError {
    let reason = "these moves could start a game or continue the one above: \
                  put a blank line between games, or a whole game on one line";
    ReadError::new(ReadErrorKind::Ambiguous, reason)
}

/// The game that was read last.
pub(super) struct OpenGame {
    pub game: Result<Record, ReadError>,
    /// How many lines of moves it has. With none, no line can continue it.
    lines: usize,
    /// The squares that its lines name, which are known even when the game is bad.
    squares: SquareSet,
}

impl OpenGame {
    pub fn whole(game: Result<Record, ReadError>) -> OpenGame {
        OpenGame { game, lines: 0, squares: SquareSet::EMPTY }
    }

    /// A game whose first line has been read elsewhere.
    pub fn begun(game: Result<Record, ReadError>) -> OpenGame {
        OpenGame { lines: 1, ..OpenGame::whole(game) }
    }

    pub fn starting(line: &MoveLine) -> OpenGame {
        OpenGame::starting_from(Reversi::new(), line)
    }

    pub fn starting_from(start: Reversi, line: &MoveLine) -> OpenGame {
        let mut open = OpenGame::whole(Ok(Record::new(start)));
        open.extend(line);
        open.lines = 1;
        open
    }

    pub fn can_grow(&self) -> bool {
        self.lines > 0
    }

    pub fn extend(&mut self, line: &MoveLine) {
        self.lines += usize::from(line.has_moves());
        self.squares |= line.square_set();
        if let Ok(record) = &mut self.game
            && let Err(error) = line.play(record)
        {
            self.game = Err(error);
        }
    }

    /// Whether `line` belongs to this game. `gap` says that a blank line or a title is between.
    pub fn judge(
        &self,
        line: &MoveLine,
        gap: bool,
        habit: Habit,
        following: impl FnOnce() -> Vec<MoveLine>,
    ) -> Verdict {
        let verdict = |continues| if continues { Verdict::Continues } else { Verdict::Starts };
        if line.is_only_marks() {
            return Verdict::Continues;
        }
        if line.first_number() == Some(1) {
            return Verdict::Starts;
        }
        let numbered = line.first_number().is_some();
        let wrapped = !gap && (self.lines > 1 || habit == Habit::Wrapped);
        let (fresh_moves, fresh) = line.reach(&Reversi::new().into());
        let Ok(record) = &self.game else {
            return verdict(numbered || !gap && self.is_remnant(line, fresh_moves, wrapped));
        };
        let (joined_moves, joined) = line.reach(record.position());
        match (fresh, joined) {
            (None, Some(_)) => Verdict::Continues,
            (Some(_), None) => verdict(numbered && self.lines > 1),
            // There is a fault either way, so the question is only whose it is.
            (None, None) if numbered => Verdict::Continues,
            (None, None) if wrapped => verdict(joined_moves > fresh_moves || fresh_moves == 0),
            (None, None) if habit == Habit::OneLineEach => Verdict::Starts,
            (None, None) => verdict(joined_moves > fresh_moves.max(1)),
            (Some(_), Some(_)) if numbered || wrapped => Verdict::Continues,
            (Some(_), Some(_)) if gap || habit == Habit::OneLineEach => Verdict::Starts,
            (Some(fresh), Some(joined)) => by_next_lines(&following(), fresh, joined),
        }
    }

    /// Whether `line` is the rest of this bad game, which is reported once and not line by line.
    fn is_remnant(&self, line: &MoveLine, fresh_moves: usize, wrapped: bool) -> bool {
        let is_clear = (self.squares & line.square_set()).is_empty();
        fresh_moves < TELLING_MOVES && (wrapped || is_clear && line.squares() >= TELLING_MOVES)
    }
}

/// Both readings are legal so far, and one may account for more of the lines that follow.
fn by_next_lines(lines: &[MoveLine], fresh: AnyGame, joined: AnyGame) -> Verdict {
    let accounted = |start: AnyGame, may_restart: bool| {
        let positions = lines.iter().scan(start, |position, line| {
            let restarted = || line.reach(&Reversi::new().into()).1.filter(|_| may_restart);
            *position = line.reach(position).1.or_else(restarted)?;
            Some(())
        });
        positions.count()
    };
    match accounted(joined, false).cmp(&accounted(fresh, true)) {
        Ordering::Greater => Verdict::Continues,
        Ordering::Less => Verdict::Starts,
        Ordering::Equal => Verdict::Ambiguous,
    }
}
