//! Which opening book the computer plays from.

use anyhow::{Context, Result, bail, ensure};
use boardgames_ai::{AnyGame, Book};
use clap::Args;
use std::path::{Path, PathBuf};
use std::{fs::File, io::Read};

const MAX_BOOK_BYTES: usize = 256 << 20;
/// The loss that a book from a file allows: discs in Reversi, and log-odds in Focus.
const REVERSI_LOSS: f64 = 0.5;
const FOCUS_LOSS: f64 = 0.1;

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Opening book")]
pub(crate) struct BookArgs {
    /// Reversi: use the built-in opening book [default: only in `play`]
    #[arg(long, overrides_with_all = ["book_file", "no_book"])]
    book: bool,
    /// Use the opening book in this file
    #[arg(long, value_name = "FILE", overrides_with_all = ["book", "no_book"])]
    book_file: Option<PathBuf>,
    /// Use no opening book
    #[arg(long, overrides_with_all = ["book", "book_file"])]
    no_book: bool,
    /// Play any book move that scores within this of the best [default: 0.5 discs; Focus 0.1]
    #[arg(long, value_name = "SCORE", value_parser = loss, allow_negative_numbers = true)]
    book_loss: Option<f64>,
}

fn loss(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number: &f64| *number >= 0.0);
    Ok(number.ok_or("it must be a number from 0 up")?)
}

impl BookArgs {
    /// Takes a player's `book=`: on, off or a file.
    pub(crate) fn set(&mut self, value: &str) {
        *self = BookArgs { book_loss: self.book_loss, ..BookArgs::default() };
        match value.to_ascii_lowercase().as_str() {
            "" | "on" | "true" | "yes" | "builtin" | "built-in" => self.book = true,
            "off" | "false" | "no" | "none" => self.no_book = true,
            _ => self.book_file = Some(value.into()),
        }
    }

    /// Takes a player's `book-loss=`.
    pub(crate) fn set_loss(&mut self, value: &str) -> Result<(), String> {
        loss(value).map(|loss| self.book_loss = Some(loss))
    }

    pub(crate) fn is_on(&self) -> bool {
        self.book || self.book_file.is_some()
    }

    /// These, with what they leave open taken from `fallback`.
    pub(crate) fn or(&self, fallback: &BookArgs) -> BookArgs {
        let chosen = if self.is_on() || self.no_book { self } else { fallback };
        BookArgs { book_loss: self.book_loss.or(fallback.book_loss), ..chosen.clone() }
    }

    /// These, or else the built-in book if `game` has one.
    pub(crate) fn or_built_in(&self, game: &AnyGame) -> BookArgs {
        self.or(&BookArgs { book: game.as_reversi().is_some(), ..BookArgs::default() })
    }

    /// The book that was asked for, if it is for the game and rules of `game`.
    pub(crate) fn get(&self, game: &AnyGame) -> Result<Option<Book<AnyGame>>> {
        let book = match (&self.book_file, game) {
            (Some(path), _) => read_book(path, game)?,
            (None, _) if !self.book => return Ok(None),
            (None, AnyGame::Reversi(_)) => Book::embedded().into(),
            (None, AnyGame::Focus(_)) => bail!("only Reversi has a built-in book: name a file"),
        };
        Ok(Some(self.book_loss.into_iter().fold(book, Book::max_loss)))
    }
}

/// The book in a file, if it is for the game and rules of `game`.
pub(crate) fn read_book(path: &Path, game: &AnyGame) -> Result<Book<AnyGame>> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BOOK_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= MAX_BOOK_BYTES, "a book is at most {MAX_BOOK_BYTES} bytes");
        let book = Book::<AnyGame>::from_bytes(&bytes)?;
        match (*book.start(), game) {
            (AnyGame::Reversi(_), AnyGame::Reversi(_)) => Ok(book.max_loss(REVERSI_LOSS)),
            (AnyGame::Focus(own), AnyGame::Focus(game)) => {
                let (own, wanted) = (own.rules(), game.rules());
                ensure!(own == wanted, "the book is for {own:?}, and this game has {wanted:?}");
                Ok(book.max_loss(FOCUS_LOSS))
            }
            (own, _) => bail!("the book is for {}, not {}", own.name(), game.name()),
        }
    };
    read().with_context(|| path.display().to_string())
}
