use alloc::{format, string::String};
use core::fmt::{Debug, Display};

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The game is finished.
    #[error("the game is over")]
    GameOver,
    /// The move is not among the legal ones, and the game gives no more specific reason.
    #[error("it is not one of the legal moves")]
    NotAvailable,
    /// The move needs an empty square.
    #[error("the square is taken")]
    Occupied,
    /// Reversi: the move would flip no disc.
    #[error("it turns no disc")]
    TurnsNothing,
    /// Reversi: a pass while there is a move.
    #[error("a player who has a move may not pass")]
    UnforcedPass,
    /// Focus: the squares are the same, or share neither a rank nor a file.
    #[error("pieces slide to another square of their rank or file")]
    NotInLine,
    /// Focus: the distance is more than the number of pieces that are lifted.
    #[error("pieces travel no more squares than there are pieces, and five at most")]
    TooFar,
    /// Focus: the distance is less than the number of pieces, without `up-to`.
    #[error("pieces travel exactly as many squares as there are pieces")]
    TooNear,
    /// Focus: the square to move from is empty.
    #[error("there is no stack to move")]
    NoStack,
    /// Focus: another colour is on top of the stack.
    #[error("the stack belongs to another player")]
    NotOwner,
    /// Focus: the move lifts more pieces than the stack has.
    #[error("the stack has too few pieces")]
    StackTooLow,
    /// Focus: a drop without a reserve piece.
    #[error("there is no reserve piece to drop")]
    NoReserve,
    /// Focus for three: a slide before the thirteenth piece is placed.
    #[error("the thirteenth piece must first be placed on an empty square")]
    ThirteenthFirst,
    /// A move of Reversi in a game of Focus, or the reverse.
    #[error("it is a move of another game")]
    OtherGame,
    /// A reason from your own game.
    #[error("{0}")]
    Other(&'static str),
}

/// A move that was refused, and why. The game is unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("illegal move {text}: {reason}")]
pub struct IllegalMove {
    text: String,
    reason: Illegal,
}

impl IllegalMove {
    /// The error for move `m`, which it names by its `Debug` text.
    #[cold]
    pub fn new(m: impl Debug, reason: Illegal) -> IllegalMove {
        IllegalMove { text: format!("{m:?}"), reason }
    }

    /// The move as text.
    pub fn move_text(&self) -> &str {
        &self.text
    }

    /// Why it was refused.
    pub fn reason(&self) -> Illegal {
        self.reason
    }
}

/// Text that is not a square, move, position or other value: what is wrong and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    expected: &'static str,
    cause: String,
    column: Option<usize>,
}

impl ParseError {
    /// The error for text that should have been an `expected`, such as `"Reversi move"`.
    #[cold]
    pub fn new(expected: &'static str, cause: impl Display) -> ParseError {
        ParseError { expected, cause: format!("{cause}"), column: None }
    }

    /// Sets where the text goes wrong, in characters from 1.
    #[must_use]
    pub fn at(self, column: usize) -> ParseError {
        ParseError { column: Some(column), ..self }
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Where the text goes wrong, in characters from 1. `None` if it is wrong as a whole.
    pub fn column(&self) -> Option<usize> {
        self.column
    }
}

impl Display for ParseError {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "bad {}", self.expected)?;
        if let Some(column) = self.column {
            write!(f, " at character {column}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl core::error::Error for ParseError {}

/// A list of moves that could not be played. The game is unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    /// The text is not a list of moves.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// One of the moves is illegal.
    #[error("move {number}: {error}")]
    #[non_exhaustive]
    Illegal {
        /// Its place among the moves given, from 1.
        number: usize,
        /// The move and the reason.
        error: IllegalMove,
    },
}
