//! Computer opponents for Reversi, Focus and your own games.

mod control;
mod error;
mod evaluator;
mod hash;
mod level;
pub mod reversi;
mod zeroed;

pub use boardgames_core::*;
pub use control::{Cancel, Control, Limits};
pub use error::{EvalError, SearchError};
pub use evaluator::{
    Algorithm, Batch, Evaluator, Handover, Heuristic, Leaf, MAX_SCORE, MOVE_CODES, Network,
    Playouts, ProbCut, Proof, SolveTask, Tuning,
};
pub use level::{Effort, Level};
