//! Computer opponents for Reversi (Othello), Focus (Domination) and your own games.
//!
//! This crate re-exports the rules from `boardgames-core`, so it is the only one that a game needs.
//! An unoptimised search is over a hundred times slower, so put this in your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package]
//! boardgames-ai.opt-level = 2
//! boardgames-core.opt-level = 2
//! ```
//!
//! A search of your own game or evaluator is compiled in your crate, so optimise that too.
//!
//! # An opponent
//!
//! An [`Opponent`] plays at a [`Level`] from 1 to 10. A level is a budget of work, not of time, so
//! with a seed it plays the same moves on every machine.
//!
//! ```
//! use boardgames_ai::{Game, Level, Opponent, Reversi};
//!
//! let mut game = Reversi::new();
//! game.play("f5".parse()?)?;
//! let mut computer = Opponent::new(Level::new(5)?).seed(7);
//! let reply = computer.choose(&game)?;
//! game.play(reply)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The same lines play [`Focus`]. There, prefer [`think`](Opponent::think), which takes a
//! [`History`] and so sees when play goes in circles.
//!
//! ```
//! use boardgames_ai::focus::Rules;
//! use boardgames_ai::{Focus, Game, History, Level, Limits, Opponent};
//!
//! let mut history = History::new(Focus::new(Rules::THREE_PLAYERS.short(true)));
//! let mut computer = Opponent::new(Level::new(3)?).seed(7);
//! while history.current().outcome().is_none() {
//!     let report = computer.think(&history, &Limits::new())?;
//!     history.play(report.best_move())?;
//! }
//! println!("{}", history.current());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Analysis
//!
//! [`Opponent::strongest`] has no level, and plays as well as its [`Limits`] allow: a depth, nodes,
//! a time, a game clock or a [`Cancel`] switch. The first limit reached ends the search, and the
//! [`Report`] has the best move so far.
//!
//! ```
//! use boardgames_ai::{History, Limits, Opponent, Reversi};
//! use std::time::Duration;
//!
//! let mut history = History::new(Reversi::new());
//! history.play_text("f5 d6 c3")?;
//! let limits = Limits::new().depth(8).time(Duration::from_millis(250));
//! let report = Opponent::strongest().think(&history, &limits)?;
//! println!("{} scores {} at depth {}", report.best_move(), report.score(), report.depth());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Thinking without blocking
//!
//! [`spawn`](Opponent::spawn) searches in the background. Poll its [`Thinking`] handle from a frame
//! loop, `.await` it on any runtime, or drop it to cancel. Where there are no threads, as in
//! WebAssembly, [`sliced`](Opponent::sliced) searches a little at a time on yours.
//!
//! ```
//! use boardgames_ai::{Focus, History, Level, Limits, Opponent};
//! use std::time::Duration;
//!
//! let mut history = History::new(Focus::default());
//! let mut search = Opponent::new(Level::new(7)?).sliced(&history, &Limits::new())?;
//! let report = loop {
//!     match search.run(Duration::from_millis(4)) {
//!         Some(result) => break result?,
//!         None => {} // Draw a frame.
//!     }
//! };
//! history.play(report.best_move())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crate never prints, and starts no thread unless you ask for a background search or for
//! [more than one](Opponent::threads).
//!
//! # Going further
//!
//! | To | See |
//! | --- | --- |
//! | Play your own game | [`Game`], then [`Playable`] |
//! | Score positions with a function of your own | [`Heuristic`] |
//! | Write an incremental evaluation, or guide the search | [`Evaluator`], [`Tuning`] |
//! | Search with a neural network, in batches | [`Network`], [`Encode`] |
//! | Train a network on thousands of games at once | [`SelfPlay`], [`VecEnv`] |
//! | Choose between alpha-beta and MCTS | [`Algorithm`] |
//! | Run matches or self-play | [`Arena`], [`Player`], [`Sprt`] |
//! | Review games, explain moves, set puzzles | [`coach`] |
//! | Play from an opening book, or between two levels | [`Book`], [`Strength`] |
//! | Solve Reversi endgames exactly | [`reversi::Solver`] |
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! | --- | --- | --- |
//! | `parallel` | yes | More than one search thread, and thinking in the background, on rayon |
//! | `reversi-weights` | yes | The trained Reversi evaluation, which is most of the crate's size |
//! | `reversi-book` | no | `Book::embedded`, an opening book for Reversi |
//! | `serde` | no | Games, opponents' [`Settings`], reports and reviews in any serde format |

#![cfg_attr(docsrs, feature(doc_cfg))]
#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc)]

// From the top floor down. A module uses only its own floor and those below, but Focus's
// yardsticks are players for the arena.

// What users call.
mod arena;
mod book;
pub mod coach;
mod opponent;
mod selfplay;

// One game's evaluation, levels and solver.
pub mod focus;
pub mod reversi;

// The searchers, for any game.
mod search;

// What the games and the searchers agree on.
mod evaluator;

// Limits, clocks and threads.
mod control;

mod error;
mod hash;

#[doc(hidden)]
pub use arena::Evidence;
pub use arena::{
    Arena, Choice, Games, Hypothesis, PlayedGame, Player, PlayerError, RandomPlayer, Sprt,
    Standing, Termination, Turn,
};
pub use boardgames_core::*;
pub use book::{Book, BookError};
pub use control::{Cancel, Control, Limits};
#[doc(hidden)]
pub use control::{cores, usable_threads};
pub use error::{EvalError, SearchError};
pub use evaluator::{
    Algorithm, Batch, Effort, Evaluator, Handover, Heuristic, Leaf, Level, MAX_SCORE, MOVE_CODES,
    Network, Playouts, ProbCut, Proof, SolveTask, Strength, Tuning, WeightsError,
};
pub use opponent::{AnyEvaluator, Opponent, Playable, Settings, Slices, Thinking};
pub use search::report::{Report, Score, ScoredMove};
pub use selfplay::{Actor, Episode, Sample, SelfPlay};
