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

mod algorithm;
mod alphabeta;
mod arena;
mod control;
mod error;
mod evaluator;
pub mod focus;
mod hash;
mod level;
#[cfg(all(test, loom))]
mod loom_models;
mod mcts;
mod opponent;
mod plan;
mod report;
pub mod reversi;
mod sync;
mod weights_file;
#[cfg_attr(loom, allow(dead_code))]
mod zeroed;

pub use algorithm::Algorithm;
pub use arena::{
    Arena, Choice, Games, PlayedGame, Player, PlayerError, RandomPlayer, Standing, Termination,
    Turn,
};
pub use boardgames_core::*;
pub use control::{Cancel, Control, Limits};
pub use error::{EvalError, SearchError};
pub use evaluator::{
    Batch, Evaluator, Handover, Heuristic, Leaf, MAX_SCORE, MOVE_CODES, Network, Playouts, ProbCut,
    Proof, SolveTask, Tuning,
};
pub use level::{Effort, Level};
pub use opponent::{AnyEvaluator, Opponent, Playable, Settings, Slices, Thinking};
pub use report::{Report, Score, ScoredMove};
pub use weights_file::WeightsError;
