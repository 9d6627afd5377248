//! What `boardgames-train` needs. No part of this module is a promise to other crates.

pub use super::board::Board;
pub use super::evaluator::with_params;
pub use super::network::{DISC, Evaluation, Parameters, STAGES, stage};
pub use super::network::{V1_ROWS, v1_rows};
pub use super::network::{features::*, layers::*, patterns::*, probcut::*};
pub use super::params::Params;
pub use super::solver::SelfPlaySearcher;
pub use crate::evaluator::Tunable;
