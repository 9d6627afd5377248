use boardgames_core::ParseError;
use std::{fmt, str::FromStr};

/// A file format. All are read, and those in [`Format::WRITABLE`] are written.
///
/// ```
/// use boardgames_records::Format;
///
/// assert_eq!("PGN".parse(), Ok(Format::Pgn));
/// assert_eq!(Format::Wthor.to_string(), "wthor");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Bare moves, such as `f5d6c3`, after the starting position if it is not Reversi's usual one.
    /// Othello Sensei's files, Logistello's and Cassio's lists and links are read as this.
    Transcript,
    /// The Generic Game Format of the GGS server and NBoard. Reversi only.
    Ggf,
    /// Portable Game Notation. Reversi only.
    Pgn,
    /// This crate's saved game: the one format that holds all of a [`Record`](crate::Record).
    /// The JSON of Othello Quest and of Egaroucid is read as this.
    Json,
    /// A table of id, winner and transcript, as eOthello exports it.
    Csv,
    /// Reversi positions with a score for each move, as Edax's problem files hold them.
    Obf,
    /// The binary tournament archive of the French Othello federation.
    #[doc(alias = "wtb")]
    Wthor,
    /// The Smart Game Format, as Edax, Cassio and Quarry write it. Reversi only.
    Sgf,
}

impl Format {
    /// The formats that can be written.
    pub const WRITABLE: &[Format] =
        &[Format::Transcript, Format::Ggf, Format::Pgn, Format::Json, Format::Sgf];

    const READ_ONLY: &[Format] = &[Format::Csv, Format::Obf, Format::Wthor];

    /// The name in lower case, which `parse` reads.
    pub const fn name(self) -> &'static str {
        match self {
            Format::Transcript => "transcript",
            Format::Ggf => "ggf",
            Format::Pgn => "pgn",
            Format::Json => "json",
            Format::Csv => "csv",
            Format::Obf => "obf",
            Format::Wthor => "wthor",
            Format::Sgf => "sgf",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Format, ParseError> {
        let mut all = Format::WRITABLE.iter().chain(Format::READ_ONLY).copied();
        all.find(|format| format.name().eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            ParseError::new("format", "expected transcript, ggf, pgn, json, sgf, csv, obf or wthor")
        })
    }
}
