//! Focus: its rules, and what the searchers know about it.

mod attacks;
mod evaluator;
mod levels;
mod network;
mod order;
mod params;
mod yardsticks;

pub use boardgames_core::focus::*;
pub use evaluator::{FocusEvaluator, FocusState};
pub use network::weights::Weights;
pub use yardsticks::{Baseline, PlainUct};

/// The shape of the weights, for `boardgames-train`. It is no promise to other crates.
#[doc(hidden)]
pub mod training {
    pub use super::evaluator::{chances, with_params};
    pub use super::network::features::{Features, SeatRows, VALUE_ROWS};
    pub use super::network::move_features::{MOVE_ROWS, MoveFeatures, POLICY_ROWS};
    pub use super::network::weights::{FORMAT_2_NUMBERS, widen_format_2};
    pub use super::network::weights::{file_name, join_weights, split_weights};
    pub use super::network::{ONE, layers::*};
    pub use super::params::Params;
    pub use crate::evaluator::Tunable;
}
