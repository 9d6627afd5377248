//! Reversi: its rules, the trained evaluation and the endgame solver.

mod board;
mod network;
mod solver;
#[doc(hidden)]
pub mod training;

pub use boardgames_core::reversi::*;
pub use network::{Weights, WeightsError};
pub use solver::{Goal, Solution, Solver};
