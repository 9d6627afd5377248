use crate::{Format, MAX_GAME_BYTES, MAX_PLIES};
use boardgames_core::{Illegal, IllegalMove};
use std::{fmt, io};

/// A game that was skipped, or input that could not be read: which, where and why.
///
/// ```
/// use boardgames_records::{ReadErrorKind, Record};
///
/// let error = "f5 pass".parse::<Record>().unwrap_err();
/// assert_eq!((error.kind(), error.game()), (ReadErrorKind::IllegalMove, Some(1)));
/// assert_eq!(error.reason(), "unforced pass at ply 2");
/// ```
#[derive(Debug)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ReadErrorKind,
    reason: String,
    game: Option<u64>,
    place: Option<Place>,
    io: Option<io::Error>,
}

/// What kind of fault a [`ReadError`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input could not be opened or read. Nothing more follows.
    Io,
    /// The input is in none of the formats.
    UnknownFormat,
    /// The input breaks its format's rules.
    Malformed,
    /// A move is illegal.
    IllegalMove,
    /// The input is sound, but holds another game, board size or format version.
    Unsupported,
    /// The input can be read in two ways.
    Ambiguous,
    /// A game is past [`MAX_GAME_BYTES`] or [`MAX_PLIES`].
    TooLarge,
}

/// A place in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// A place in text.
    #[non_exhaustive]
    Text {
        /// The line, from 1.
        line: u64,
        /// The character in the line, from 1.
        column: u64,
    },
    /// An offset from 0 in a binary file.
    Byte(u64),
}

impl ReadError {
    /// The kind of fault.
    pub fn kind(&self) -> ReadErrorKind {
        self.0.kind
    }

    /// The number of the skipped game, from 1, or `None` if the fault is the whole input's.
    pub fn game(&self) -> Option<u64> {
        self.0.game
    }

    /// Where the fault is, if it is in one place.
    pub fn place(&self) -> Option<Place> {
        self.0.place
    }

    /// What is wrong, without the game's number and the place.
    pub fn reason(&self) -> &str {
        &self.0.reason
    }

    /// The operating system's error, if that is the cause.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io.as_ref()
    }

    #[cold]
    pub(crate) fn new(kind: ReadErrorKind, reason: impl fmt::Display) -> ReadError {
        let reason = reason.to_string();
        ReadError(Box::new(Details { kind, reason, game: None, place: None, io: None }))
    }

    pub(crate) fn malformed(reason: impl fmt::Display) -> ReadError {
        ReadError::new(ReadErrorKind::Malformed, reason)
    }

    pub(crate) fn unsupported(reason: impl fmt::Display) -> ReadError {
        ReadError::new(ReadErrorKind::Unsupported, reason)
    }

    pub(crate) fn too_many_bytes() -> ReadError {
        let reason = format!("it is longer than the limit of {} MiB", MAX_GAME_BYTES >> 20);
        ReadError::new(ReadErrorKind::TooLarge, reason)
    }

    pub(crate) fn too_many_plies() -> ReadError {
        let reason = format!("it is longer than the limit of {MAX_PLIES} plies");
        ReadError::new(ReadErrorKind::TooLarge, reason)
    }

    pub(crate) fn illegal(error: &IllegalMove, ply: usize) -> ReadError {
        let reason = match error.reason() {
            Illegal::UnforcedPass => format!("unforced pass at ply {ply}"),
            why => format!("illegal move {} at ply {ply}: {why}", error.move_text()),
        };
        ReadError::new(ReadErrorKind::IllegalMove, reason)
    }

    /// Sets the place, unless a closer one is set already.
    pub(crate) fn at(mut self, place: Place) -> ReadError {
        self.0.place.get_or_insert(place);
        self
    }

    pub(crate) fn in_game(mut self, number: u64) -> ReadError {
        self.0.game = Some(number);
        self
    }
}

impl From<io::Error> for ReadError {
    fn from(cause: io::Error) -> ReadError {
        let mut error = ReadError::new(ReadErrorKind::Io, &cause);
        error.0.io = Some(cause);
        error
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.game(), self.place()) {
            (Some(game), Some(place)) => write!(f, "game {game}, {place}: ")?,
            (Some(game), None) => write!(f, "game {game}: ")?,
            (None, Some(place)) => write!(f, "{place}: ")?,
            (None, None) => {}
        }
        f.write_str(self.reason())
    }
}

impl std::error::Error for ReadError {}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::Text { line, column } => write!(f, "line {line}, column {column}"),
            Place::Byte(offset) => write!(f, "byte {offset}"),
        }
    }
}

/// Why a game was not written. Except after `Io`, the writer can go on with the next game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The output could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The format is not one of [`Format::WRITABLE`].
    #[error("{0} can be read but not written: use transcript, ggf, pgn, sgf or json")]
    ReadOnly(Format),
    /// The game is Focus, and the format has no way to say so.
    #[error("{0} holds only Reversi: write Focus as json or transcript")]
    ReversiOnly(Format),
    /// The game is past [`MAX_GAME_BYTES`] or [`MAX_PLIES`], so it could not be read back.
    #[error("the game is past the limit of {MAX_PLIES} plies or {} MiB", MAX_GAME_BYTES >> 20)]
    TooLarge,
}
