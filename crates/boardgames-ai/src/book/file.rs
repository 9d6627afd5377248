//! A book's file. docs/formats.md describes it.
//!
//! Keys may change between releases, so it holds none: it is the tree of moves from the start.

use super::{Book, Entry, Value, after};
use crate::error::SearchError;
use crate::evaluator::weights_file::checksum;
use boardgames_core::{Game, Notation, ParseError};
use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

const MAGIC: [u8; 8] = *b"BGOPBOOK";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 32;

/// Why a book could not be read, made or added to.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The bytes do not start as a book's do.
    #[error("not a book file")]
    NotBook,
    /// The file is in a format that this release does not read.
    #[error("the book is in format {0}, which this release does not read")]
    Version(u32),
    /// The file is cut short, or has more after its end.
    #[error("the book file has {found} bytes, and must have {expected}")]
    #[non_exhaustive]
    Length {
        /// The file's length in bytes.
        found: u64,
        /// The length that its header gives.
        expected: u64,
    },
    /// Some byte differs from what was written.
    #[error("the book file is damaged: its checksum does not match")]
    Checksum,
    /// The file's start is not a position of this game, or it has none.
    #[error("the book is for another game: {0}")]
    Start(ParseError),
    /// The file's entries are not those of the moves from its start.
    #[error("the book is for another game or start: its moves do not fit")]
    Moves,
    /// A game or a book that was to be added starts from a position that this book does not have.
    #[error("it starts from a position that is not in the book")]
    OtherStart,
    /// The game has no [`key`](Game::key).
    #[error("a book needs a game that has a key")]
    NoKey,
    /// A search failed, or a number is out of range.
    #[error(transparent)]
    Search(#[from] SearchError),
}

impl<G: Notation> Book<G> {
    /// The book as a file, with its start.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.write(&self.start.position_text())
    }

    /// Reads what [`to_bytes`](Book::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// The [`BookError`] that says what is wrong with the file.
    pub fn from_bytes(file: &[u8]) -> Result<Book<G>, BookError> {
        let (start, entries) = open(file)?;
        Book::new(String::from_utf8_lossy(start).parse().map_err(BookError::Start)?)?.read(entries)
    }
}

impl<G: Game> Book<G> {
    /// The book as a file without its start, for a game that has no [`Notation`].
    pub fn to_bare_bytes(&self) -> Vec<u8> {
        self.write("")
    }

    /// Reads a book that was made for `start`.
    /// The game must list its moves in the same order as then.
    ///
    /// # Errors
    ///
    /// The [`BookError`] that says what is wrong with the file.
    pub fn from_bare_bytes(start: G, file: &[u8]) -> Result<Book<G>, BookError> {
        Book::new(start)?.read(open(file)?.1)
    }

    fn write(&self, start: &str) -> Vec<u8> {
        let mut body = start.as_bytes().to_vec();
        let mut listed: HashSet<u64> = self.start.canonical_key().into_iter().collect();
        let mut waiting = VecDeque::from([G::clone(&self.start)]);
        while let Some(game) = waiting.pop_front() {
            let Some(entry) = self.entry(&game) else { continue };
            let moves = game.legal_moves();
            body.extend(entry.depth.to_le_bytes());
            body.extend((moves.len() as u16).to_le_bytes());
            for next in moves.into_iter().map(|m| after(&game, m)) {
                let edge = entry.edge_to(&next);
                let value = edge.map_or(Value { score: i32::MIN, chance: 0 }, |it| it.searched);
                let follows = edge.is_some_and(|it| {
                    self.entries.contains_key(&it.child) && listed.insert(it.child)
                });
                body.extend(value.score.to_le_bytes());
                body.extend([value.chance, follows.into()]);
                waiting.extend(follows.then_some(next));
            }
        }
        let length = body.len() as u64;
        body.resize(body.len().next_multiple_of(8), 0);
        let sum = checksum(start.len() as u32 ^ length as u32, &body);
        let words = [VERSION, start.len() as u32].map(u32::to_le_bytes).concat();
        [&MAGIC[..], &words, &length.to_le_bytes(), &sum.to_le_bytes(), &body].concat()
    }

    fn read(mut self, mut bytes: &[u8]) -> Result<Book<G>, BookError> {
        let mut entries = HashMap::new();
        let mut waiting: VecDeque<G> = VecDeque::new();
        waiting.extend((!bytes.is_empty()).then(|| G::clone(&self.start)));
        let mut listed = waiting.len();
        while let Some(game) = waiting.pop_front() {
            let (depth, count) = (take(&mut bytes)?, take(&mut bytes)?);
            let (moves, mut values) = (game.legal_moves(), Vec::new());
            if moves.is_empty() || count != (moves.len() as u16).to_le_bytes() {
                return Err(BookError::Moves);
            }
            for m in moves {
                let (score, [chance, follows]) = (take(&mut bytes)?, take(&mut bytes)?);
                values.push((m, Value { score: i32::from_le_bytes(score), chance }));
                if follows != 0 {
                    listed = Book::<G>::checked_size(listed + 1)?;
                    waiting.push_back(after(&game, m));
                }
            }
            let entry = Entry::new(&game, u16::from_le_bytes(depth), values);
            entries.entry(game.canonical_key().ok_or(BookError::NoKey)?).or_insert(entry);
        }
        if !bytes.is_empty() {
            return Err(BookError::Moves);
        }
        self.entries = Arc::new(entries);
        self.back_up();
        Ok(self)
    }
}

/// The start's text and the entries of a file whose header and checksum hold.
fn open(file: &[u8]) -> Result<(&[u8], &[u8]), BookError> {
    let mut rest = file.strip_prefix(&MAGIC).ok_or(BookError::NotBook)?;
    let wrong_length = |expected| BookError::Length { found: file.len() as u64, expected };
    let cut_short = |_| wrong_length(HEADER_BYTES as u64);
    let version = u32::from_le_bytes(take(&mut rest).map_err(cut_short)?);
    if version != VERSION {
        return Err(BookError::Version(version));
    }
    let start_bytes = u32::from_le_bytes(take(&mut rest).map_err(cut_short)?);
    let length = u64::from_le_bytes(take(&mut rest).map_err(cut_short)?);
    let sum = u64::from_le_bytes(take(&mut rest).map_err(cut_short)?);
    let padded = length.div_ceil(8).saturating_mul(8);
    if padded != rest.len() as u64 {
        return Err(wrong_length(padded.saturating_add(HEADER_BYTES as u64)));
    } else if sum != checksum(start_bytes ^ length as u32, rest) {
        return Err(BookError::Checksum);
    }
    rest[..length as usize].split_at_checked(start_bytes as usize).ok_or(BookError::Checksum)
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], BookError> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(BookError::Moves)?;
    *bytes = rest;
    Ok(*taken)
}
