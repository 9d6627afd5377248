//! What a review found.

use super::reasons::Reason;
use boardgames_core::Seat;
use std::fmt;

/// How bad a move was, from the best to the worst.
///
/// | From | In discs | In points of chance, out of 100 |
/// | --- | --- | --- |
/// | `Inaccuracy` | 2 | 5 |
/// | `Mistake` | 4 | 10 |
/// | `Blunder` | 8 | 20 |
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Grade {
    /// No move was found to be better.
    Best,
    /// It lost too little to matter.
    Good,
    /// It lost a little.
    Inaccuracy,
    /// It lost much.
    Mistake,
    /// It lost enough to decide most games.
    Blunder,
}

impl Grade {
    /// The grade of a loss, in a game where an inaccuracy starts at `least`.
    pub(super) fn of(loss: f64, least: f64) -> Grade {
        match loss / least {
            ..=0.0 => Grade::Best,
            ..1.0 => Grade::Good,
            ..2.0 => Grade::Inaccuracy,
            ..4.0 => Grade::Mistake,
            _ => Grade::Blunder,
        }
    }
}

/// The grade in lower case, as serde has it.
impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Grade::Best => "best",
            Grade::Good => "good",
            Grade::Inaccuracy => "inaccuracy",
            Grade::Mistake => "mistake",
            Grade::Blunder => "blunder",
        })
    }
}

/// One move, judged.
///
/// Scores and losses are in discs in Reversi, and in Focus in the chance to win, out of 100.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct MoveReview<M> {
    /// How many moves came before it, passes included.
    pub ply: usize,
    /// Who played it.
    pub mover: Seat,
    /// The move.
    pub played: M,
    /// Its score for the mover.
    pub score: f64,
    /// How much more the best move scores. It is never negative.
    pub loss: f64,
    /// The loss as a word.
    pub grade: Grade,
    /// Whether both scores are proven.
    pub is_exact: bool,
    /// Whether it was played in the [endgame](super::Teachable::is_endgame).
    pub is_endgame: bool,
    /// The best move, which is the one played if that lost nothing.
    pub best: M,
    /// The play that the search expects after the best move, from the reply on.
    pub best_line: Vec<M>,
    /// The play that punishes the move played, from the reply on.
    pub line: Vec<M>,
    /// What it did wrong, the weightiest first. A good move has none, unless it threw away a win.
    pub reasons: Vec<Reason>,
}

/// A game, judged move by move.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Review<M> {
    /// The moves, in the order of play.
    pub moves: Vec<MoveReview<M>>,
    /// False if it was cancelled. A review works back from the end, so the first moves are missing.
    pub is_complete: bool,
}

impl<M> Review<M> {
    /// What `seat` lost in the whole game.
    pub fn totals(&self, seat: Seat) -> Totals {
        self.moves.iter().filter(|it| it.mover == seat).collect()
    }

    /// The part of that which it lost in the endgame.
    pub fn endgame_totals(&self, seat: Seat) -> Totals {
        self.moves.iter().filter(|it| it.mover == seat && it.is_endgame).collect()
    }
}

/// The sum of some [`MoveReview`]s. `collect` makes it from any choice of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Totals {
    /// How many moves there were.
    pub moves: usize,
    /// Their losses, added up.
    pub loss: f64,
    /// How many were inaccuracies.
    pub inaccuracies: usize,
    /// How many were mistakes.
    pub mistakes: usize,
    /// How many were blunders.
    pub blunders: usize,
}

impl<'a, M> FromIterator<&'a MoveReview<M>> for Totals {
    fn from_iter<I: IntoIterator<Item = &'a MoveReview<M>>>(moves: I) -> Totals {
        moves.into_iter().fold(Totals::default(), |sum, it| Totals {
            moves: sum.moves + 1,
            loss: sum.loss + it.loss,
            inaccuracies: sum.inaccuracies + usize::from(it.grade == Grade::Inaccuracy),
            mistakes: sum.mistakes + usize::from(it.grade == Grade::Mistake),
            blunders: sum.blunders + usize::from(it.grade == Grade::Blunder),
        })
    }
}
