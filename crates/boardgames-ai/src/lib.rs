//! Computer opponents for Reversi, Focus and your own games.
//!
//! This crate re-exports `boardgames-core`, so it is the only one that a game needs.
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
//! | To | See |
//! | --- | --- |
//! | Put an opponent in a game | [`Opponent`], [`Level`] |
//! | Limit, cancel or watch a search | [`Limits`], [`Cancel`], [`Report`] |
//! | Think without blocking | [`Thinking`], [`Slices`] |
//! | Play your own game | [`Game`], [`Playable`] |
//! | Use your own evaluation or network | [`Heuristic`], [`Evaluator`], [`Network`] |
//! | Run matches or self-play | [`Arena`] |
//! | Solve Reversi endgames | [`reversi::Solver`] |

// From the top floor down. A module uses only those below it.

// What users call.
mod arena;
mod opponent;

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
pub use control::{Cancel, Control, Limits};
pub use error::{EvalError, SearchError};
pub use evaluator::{
    Algorithm, Batch, Effort, Evaluator, Handover, Heuristic, Leaf, Level, MAX_SCORE, MOVE_CODES,
    Network, Playouts, ProbCut, Proof, SolveTask, Tuning, WeightsError,
};
pub use opponent::{AnyEvaluator, Opponent, Playable, Settings, Slices, Thinking};
pub use search::report::{Report, Score, ScoredMove};
