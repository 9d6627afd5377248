//! Exact rules and fast move generation for Reversi (Othello) and Focus (Domination).
//!
//! `boardgames-ai` adds computer opponents, and re-exports this crate. `boardgames-records` reads
//! and writes game files.
//!
//! # Playing a game
//!
//! [`Reversi`] and [`Focus`] are positions. Both are `Copy`, and both are played through the
//! [`Game`] trait. [`play`](Game::play) checks the move, and a refused move changes nothing.
//!
//! ```
//! use boardgames_core::{Game, Illegal, Reversi};
//!
//! let mut game = Reversi::new();
//! game.play("f5".parse()?)?;
//! assert_eq!(game.play("a1".parse()?).unwrap_err().reason(), Illegal::TurnsNothing);
//!
//! // A game that is not over always has a move, since a forced pass is one.
//! while let Some(&m) = game.legal_moves().first() {
//!     game.play(m)?;
//! }
//! let outcome = game.outcome().unwrap();
//! println!("{game}\n{:?} wins, and Black's margin is {:?}", outcome.winner(), outcome.margin());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A player is a [`Seat`], and a *ply* is one seat's move. Ask [`to_move`](Game::to_move) whose
//! turn it is, since Focus skips a seat that cannot move. A Focus position carries its
//! [`Rules`](focus::Rules): two to four players, and the options.
//!
//! ```
//! use boardgames_core::focus::{Focus, RED, Rules};
//! use boardgames_core::Game;
//!
//! let mut game = Focus::new(Rules::FOUR_PLAYERS.short(true));
//! game.play("d6-e6".parse()?)?;
//! assert_eq!(game.to_move(), Some(RED));
//! assert_eq!(game.stack("e6".parse()?).height(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The [`reversi`] and [`focus`] modules have what a screen needs: the pieces on each square, the
//! legal squares, and what a move would do. [`AnyGame`] holds either game, chosen at run time.
//!
//! # Undo and text
//!
//! A position has no past. [`History`] keeps one, with undo and redo. Positions and moves are read
//! with `parse`. `Display` draws a board, and [`Notation::position_text`] gives one line.
//!
//! ```
//! use boardgames_core::{History, Notation, Reversi};
//!
//! let mut game = History::new(Reversi::new());
//! game.play_text("f5 d6 c3")?;
//! assert_eq!(game.undo(), Some("c3".parse()?));
//!
//! let line = game.current().position_text();
//! assert_eq!(line.parse::<Reversi>()?, *game.current());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Your own game or search
//!
//! | To | See |
//! | --- | --- |
//! | Add a game, with four methods | [`Game`] |
//! | Walk the move tree with no allocation | [`Game::for_each_move`], [`Game::play_unchecked`] |
//! | Inline the vector code into your loop | [`Game::accelerate`] |
//! | Index a transposition table | [`Game::key`] |
//! | Test or time move generation | [`Perft`] |
//! | Play many random games at once | [`reversi::playouts`] |
//! | Feed a neural network | [`Encode`], [`Symmetry`] |
//! | Step thousands of games as one, for reinforcement learning | [`VecEnv`] |
//!
//! Each position picks the fastest [`Kernel`] that the CPU has, so no build flags are needed. An
//! unoptimised build is far slower. To keep a debug build fast, put this in your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package.boardgames-core]
//! opt-level = 2
//! ```
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! | --- | --- | --- |
//! | `std` | yes | The choice of kernel at run time. Without it the crate needs only `alloc`. |
//! | `parallel` | yes | [`Perft`] and [`VecEnv`] on rayon |
//! | `serde` | no | Positions, moves, histories, outcomes and rules in any serde format |

#![cfg_attr(not(feature = "std"), no_std)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc)]

extern crate alloc;

mod any;
mod canonical;
mod encode;
mod end_reason;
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
mod shard;
mod square_set;
#[cfg(feature = "serde")]
mod stored;
mod symmetry;
mod vec_env;

pub use any::{AnyGame, AnyMove};
pub use encode::{Encode, PlaneShape, PlaneValue};
pub use end_reason::EndReason;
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
pub use vec_env::{EnvBuffers, EnvError, VecEnv};
