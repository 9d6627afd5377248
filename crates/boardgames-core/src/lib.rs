//! Exact rules and fast move generation for Reversi and Focus.
//!
//! [`Game`] is the small trait that both games implement, and that your own game can.
//! [`History`] adds undo and redo to any of them, and [`Perft`] counts their move trees.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

mod any;
mod encode;
mod error;
pub mod focus;
mod game;
mod history;
#[doc(hidden)]
pub mod internals;
mod kernel;
mod notation;
mod outcome;
mod perft;
pub mod reversi;
mod seat;
mod square_set;
#[cfg(feature = "serde")]
mod stored;
mod symmetry;

pub use any::{AnyGame, AnyMove};
pub use encode::{Encode, PlaneShape};
pub use error::{Illegal, IllegalMove, MovesError, ParseError};
pub use focus::Focus;
pub use game::Game;
pub use history::History;
pub use kernel::Kernel;
pub use notation::Notation;
pub use outcome::{Outcome, Status};
pub use perft::{Perft, PerftError};
pub use reversi::Reversi;
pub use seat::{MAX_SEATS, Seat, SeatSet};
pub use symmetry::Symmetry;
