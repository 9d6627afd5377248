use crate::text::{FileSource, Input, Source};
use crate::{Format, ReadError, ReadErrorKind, Record, WthorNames};
use crate::{detect, ggf, json, list, pgn, sgf, wthor};
use std::{fmt, io::Read, iter::FusedIterator, str::FromStr};

/// Streams the games of a file in any [`Format`], one at a time.
///
/// A bad game comes as an error that has the game's number, and the games after it are still
/// read. The reader does its own buffering, and its memory does not grow with the input.
///
/// ```
/// use boardgames_records::{Format, Reader};
///
/// let file = b"[Black \"Ann\"]\r\n[White \"Bj\xf6rn\"]\r\n\r\n1. F5 D6 2. C3 *\r\n";
/// let mut reader = Reader::new(&file[..])?;
/// assert_eq!(reader.format(), Format::Pgn);
///
/// let record = reader.next().unwrap()?;
/// assert_eq!(record.players()[1].name(), Some("Björn"));
/// assert_eq!(record.moves().len(), 3);
/// # Ok::<(), boardgames_records::ReadError>(())
/// ```
#[doc(alias("parser", "import"))]
pub struct Reader<R> {
    format: Format,
    parser: Parser,
    games: u64,
    finished: bool,
    source: FileSource<R>,
}

enum Parser {
    Ggf,
    Json(json::Parser),
    List(Box<list::Parser>),
    Pgn(pgn::Parser),
    Sgf,
    Wthor(wthor::Parser),
}

impl<R: Read> Reader<R> {
    /// Tells the format from the first 64 KiB of `input`.
    ///
    /// Input that is empty or blank is a transcript with no games.
    ///
    /// # Errors
    ///
    /// If `input` cannot be read, is in no known format, or is a WTHOR file that does not hold 8×8
    /// games.
    pub fn new(input: R) -> Result<Reader<R>, ReadError> {
        let mut source = Source::new(input);
        let (format, parser) = Parser::choose(&mut source)?;
        Ok(Reader { format, parser, games: 0, finished: false, source })
    }
}

impl<R> Reader<R> {
    /// The format that the content showed.
    pub const fn format(&self) -> Format {
        self.format
    }

    /// The number, from 1, of the game that came last, whether it was good or bad.
    pub const fn game_number(&self) -> u64 {
        self.games
    }

    /// Gives a WTHOR file its names. Without them, each name is its index. Other formats ignore it.
    #[must_use]
    pub fn with_names(mut self, names: WthorNames) -> Reader<R> {
        if let Parser::Wthor(parser) = &mut self.parser {
            parser.names = names;
        }
        self
    }
}

impl Parser {
    fn choose(input: &mut Input) -> Result<(Format, Parser), ReadError> {
        let format = detect::format(input);
        let format = input.failure().map_or(format, Err)?;
        let parser = match format {
            Format::Ggf => Parser::Ggf,
            Format::Json => Parser::Json(json::Parser::default()),
            Format::Pgn => Parser::Pgn(pgn::Parser::default()),
            Format::Sgf => Parser::Sgf,
            Format::Wthor => Parser::Wthor(wthor::Parser::new(input)?),
            Format::Transcript | Format::Csv | Format::Obf => Parser::List(Box::default()),
        };
        Ok((format, parser))
    }

    #[inline]
    fn next(&mut self, input: &mut Input) -> Option<Result<Record, ReadError>> {
        match self {
            Parser::Ggf => ggf::read(input),
            Parser::Json(parser) => parser.next(input),
            Parser::List(parser) => parser.next(input),
            Parser::Pgn(parser) => parser.next(input),
            Parser::Sgf => sgf::read(input),
            Parser::Wthor(parser) => parser.next(input),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Result<Record, ReadError>> {
        if self.finished {
            return None;
        }
        let input: &mut Input = &mut self.source;
        let game = self.parser.next(input);
        // A game that ran into a failed read may be cut short, so the failure takes its place.
        let failure = input.failure();
        if let (Some(game), None) = (game, &failure) {
            self.games += 1;
            return Some(game.map_err(|error| error.in_game(self.games)));
        }
        self.finished = true;
        match &self.parser {
            Parser::Wthor(parser) => failure.or_else(|| parser.length_fault()).map(Err),
            _ => failure.map(Err),
        }
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Reader");
        fields.field("format", &self.format).field("games", &self.games).finish_non_exhaustive()
    }
}

impl Record {
    /// Reads the one game in `bytes`, in any format.
    ///
    /// # Errors
    ///
    /// As [`Reader::new`], or if the game is bad, or `bytes` holds none or more than one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Record, ReadError> {
        Record::only(Reader::new(bytes)?)
    }

    pub(crate) fn only(mut reader: Reader<impl Read>) -> Result<Record, ReadError> {
        let record = reader.next().ok_or_else(|| ReadError::malformed("it holds no game"))??;
        match reader.next().transpose()? {
            None => Ok(record),
            Some(_) => Err(ReadError::new(ReadErrorKind::Ambiguous, "it holds more than one game")),
        }
    }
}

/// Reads one game in any text format, as [`Record::from_bytes`] does.
impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Record, ReadError> {
        Record::from_bytes(text.as_bytes())
    }
}
