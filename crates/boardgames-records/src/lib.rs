//! Reads and writes games of Reversi (Othello) and Focus (Domination).
//!
//! | Formats | Read | Written |
//! | --- | --- | --- |
//! | This crate's JSON saved game, and transcripts such as `f5d6c3` | yes | yes |
//! | GGF, PGN and SGF, for Reversi | yes | yes |
//! | WTHOR, OBF, eOthello's CSV and other Othello programs' files | yes | no |
//!
//! A [`Record`] is one game: its start, its moves, the players and the result. Its moves are always
//! legal. Positions and moves are those of [`boardgames_core`], which is re-exported.
//!
//! # Reading many games
//!
//! A [`Reader`] tells the [`Format`] and the text encoding from the content, and streams the games
//! in constant memory. A bad game is a [`ReadError`] that says where and why, and the games after
//! it are still read. A [`Writer`] converts them.
//!
//! ```
//! use boardgames_records::{Format, Reader, Writer};
//!
//! let typed = "Club night\n1. F5 D6 2. C3\n\n1. f5 a1\n";
//! let mut writer = Writer::new(Vec::new(), Format::Transcript);
//! for game in Reader::new(typed.as_bytes())? {
//!     match game {
//!         Ok(record) => writer.write(&record)?,
//!         Err(error) => assert_eq!(
//!             error.to_string(),
//!             "game 2, line 4, column 7: illegal move a1 at ply 2: it turns no disc"
//!         ),
//!     }
//! }
//! assert_eq!(writer.finish()?, b"f5d6c3\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Reader::open`] takes a path. [`Record::lost_in`] says what a format would leave out.
//!
//! # Saving and resuming a game
//!
//! Only [`Format::Json`] holds all of a record, with the moves that can be redone and fields of
//! your own. Later releases keep reading it. A save that fails leaves the old file whole.
//!
//! ```
//! use boardgames_records::boardgames_core::{History, Reversi, Seat};
//! use boardgames_records::{Format, Participant, Record};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("game.json");
//! let mut game = History::new(Reversi::new());
//! game.play_text("f5 d6 c3")?;
//! Record::from_history(&game)
//!     .with_player(Seat::FIRST, Participant::person().with_name("Ann"))
//!     .with_player(Seat::SECOND, Participant::computer(4))
//!     .save(&path, Format::Json)?;
//!
//! let record = Record::load(&path)?;
//! assert_eq!(record.players()[0].name(), Some("Ann"));
//! assert_eq!(record.reversi_history(), Some(game));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Limits
//!
//! A game past [`MAX_GAME_BYTES`] or [`MAX_PLIES`] is refused, so a file from anywhere can be read
//! in bounded memory. In WebAssembly the calls that take a path are missing: use [`Reader::new`],
//! [`Record::from_bytes`] and [`Record::to_text`].

#![cfg_attr(docsrs, feature(doc_cfg))]
#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc)]

mod annotations;
mod clock;
mod detect;
mod error;
#[cfg(not(target_family = "wasm"))]
mod file;
mod foreign;
mod format;
mod ggf;
mod json;
mod list;
mod losses;
mod participant;
mod pgn;
mod reader;
mod record;
mod result;
mod sgf;
mod text;
mod writer;
mod wthor;

pub use boardgames_core;
pub use clock::Clock;
pub use error::{Place, ReadError, ReadErrorKind, WriteError};
#[cfg(not(target_family = "wasm"))]
pub use file::AtomicFile;
pub use format::Format;
pub use participant::Participant;
pub use reader::Reader;
pub use record::{MoveNote, Record};
pub use result::{Ending, StatedResult};
pub use writer::Writer;
pub use wthor::WthorNames;

/// The most bytes that one game, or one line, may take in a text format.
pub const MAX_GAME_BYTES: usize = 8 << 20;

/// The most plies that a game may have when it is read or written, those to redo included.
pub const MAX_PLIES: usize = 100_000;
