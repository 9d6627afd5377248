//! Reversi, also sold as Othello.
//!
//! Files a to h run left to right and ranks 1 to 8 top to bottom. A pass is a move like
//! any other: it is listed, played and undone.
//!
//! ```
//! use boardgames_core::reversi::{Color, Move, Reversi};
//! use boardgames_core::Game;
//!
//! let mut game = Reversi::new();
//! let f5: Move = "f5".parse()?;
//! assert_eq!(game.flips(f5).len(), 1);
//! game.play(f5)?;
//! assert_eq!(game.discs(Color::Black).len(), 4);
//! assert_eq!(game.mover(), Color::White);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod color;
mod encode;
mod moves;
mod perft;
mod playout;
pub(crate) mod position;
mod rules;
mod sliced;
mod square;
pub(crate) mod stability;
mod text;
mod transcript;

pub use color::Color;
pub use moves::Move;
pub use playout::playouts;
pub use position::{Reversi, SetupError};
pub use square::{Square, SquareSet, Squares};
