use crate::{Format, MAX_GAME_BYTES, MAX_PLIES, Record, WriteError, ggf, json, list, pgn, sgf};
use boardgames_core::{AnyGame, Reversi};
use std::io::Write;

/// Writes games one after another, in one of [`Format::WRITABLE`].
///
/// Each game goes out in one write, so give it a buffered output when there are many.
///
/// ```
/// use boardgames_records::{Format, Writer};
///
/// let mut writer = Writer::new(Vec::new(), Format::Transcript);
/// writer.write(&"1. F5 D6".parse()?)?;
/// writer.write(&"(;GM[Othello]B[F5]W[F6];)".parse()?)?;
/// assert_eq!(writer.finish()?, b"f5d6\nf5f6\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "export")]
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
    format: Format,
    /// The last position of the game that was written last.
    previous: Option<AnyGame>,
}

impl<W: Write> Writer<W> {
    /// A writer of `format` to `output`.
    pub const fn new(output: W, format: Format) -> Writer<W> {
        Writer { output, format, previous: None }
    }

    /// Writes one game.
    ///
    /// # Errors
    ///
    /// As [`Record::to_text`], with nothing written, or [`WriteError::Io`] if the output fails.
    pub fn write(&mut self, record: &Record) -> Result<(), WriteError> {
        let mut text = record.to_text(self.format)? + "\n";
        let needs_gap = self.previous.is_some_and(|previous| match self.format {
            Format::Pgn => true,
            Format::Transcript => list::could_continue(&previous, record),
            _ => false,
        });
        if needs_gap {
            text.insert(0, '\n');
        }
        self.output.write_all(text.as_bytes())?;
        self.previous = Some(*record.position());
        Ok(())
    }

    /// Flushes the output and gives it back.
    ///
    /// # Errors
    ///
    /// [`WriteError::Io`] if the flush fails.
    pub fn finish(mut self) -> Result<W, WriteError> {
        self.output.flush()?;
        Ok(self.output)
    }
}

impl Record {
    /// This game in `format`, with no line break at the end. Only PGN, and SGF with
    /// comments, take more than one line.
    ///
    /// # Errors
    ///
    /// If the format is one that is only read, or holds only Reversi and this is Focus, or the game
    /// is too large to be read back.
    ///
    /// # Examples
    ///
    /// ```
    /// use boardgames_records::{Format, Record};
    ///
    /// let record: Record = "f5d6".parse()?;
    /// assert!(record.to_text(Format::Ggf)?.ends_with("B[F5]W[D6];)"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_text(&self, format: Format) -> Result<String, WriteError> {
        if self.moves().len() + self.redoable().len() > MAX_PLIES {
            return Err(WriteError::TooLarge);
        }
        let reversi = || -> Result<Reversi, WriteError> {
            match *self.start() {
                AnyGame::Reversi(start) => Ok(start),
                _ => Err(WriteError::ReversiOnly(format)),
            }
        };
        let text = match format {
            Format::Transcript => list::write(self),
            Format::Ggf => ggf::write(self, reversi()?),
            Format::Pgn => pgn::write(self, reversi()?),
            Format::Sgf => sgf::write(self, reversi()?),
            Format::Json => json::write(self),
            Format::Csv | Format::Obf | Format::Wthor => return Err(WriteError::ReadOnly(format)),
        };
        if text.len() < MAX_GAME_BYTES { Ok(text) } else { Err(WriteError::TooLarge) }
    }
}
