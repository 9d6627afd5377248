//! Reversi: its rules, the trained evaluation and the endgame solver.

pub(crate) mod board;
mod evaluator;
mod levels;
mod midgame;
mod network;
mod openings;
mod ordering;
mod params;
mod solver;
#[doc(hidden)]
pub mod training;
mod untrained;
mod vector_playouts;

pub use boardgames_core::reversi::*;
pub use evaluator::ReversiEvaluator;
pub use midgame::ReversiState;
pub use network::Weights;
pub use openings::Opening;
pub use solver::{Goal, Solution, Solver};
pub use vector_playouts::VectorPlayouts;
