//! Reads and writes games of Reversi and Focus.
//!
//! A [`Record`] is one game of either kind. A [`Reader`] streams records from any
//! [`Format`], which it tells from the content, and a [`Writer`] writes them.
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
//! Everything works on bytes and readers. Only the calls that take a path are
//! missing in WebAssembly.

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
