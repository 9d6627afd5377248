//! Computer opponents for Reversi, Focus and your own games.

mod alphabeta;
mod arena;
mod control;
mod error;
mod evaluator;
pub mod focus;
mod hash;
mod level;
mod mcts;
mod opponent;
mod plan;
mod report;
pub mod reversi;
mod zeroed;

pub use arena::{
    Arena, Choice, Ending, Games, PlayedGame, Player, PlayerError, RandomPlayer, Standing, Turn,
};
pub use boardgames_core::*;
pub use control::{Cancel, Control, Limits};
pub use error::{EvalError, SearchError};
pub use evaluator::{
    Algorithm, Batch, Evaluator, Handover, Heuristic, Leaf, MAX_SCORE, MOVE_CODES, Network,
    Playouts, ProbCut, Proof, SolveTask, Tuning,
};
pub use level::{Effort, Level};
pub use opponent::{AnyEvaluator, Opponent, Playable, Settings, Slices, Thinking};
pub use report::{Report, Score, ScoredMove};
