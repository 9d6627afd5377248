//! What `boardgames-train` needs. No part of this module is a promise to other crates.

pub use super::board::Board;
pub use super::network::{DISC, Evaluation, Parameters, STAGES, stage};
pub use super::network::{V1_ROWS, v1_rows};
pub use super::network::{features::*, layers::*, patterns::*, probcut::*};
pub use super::params::Params;
pub use super::solver::Player;
pub use crate::evaluator::Tunable;

/// `evaluator` with other tuned numbers.
pub fn with_params(evaluator: super::ReversiEvaluator, params: Params) -> super::ReversiEvaluator {
    evaluator.with_params(params)
}
