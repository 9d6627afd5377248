//! Focus: its rules, and what the searchers know about it.

mod attacks;
mod evaluator;
mod features;
mod levels;
mod network;
mod order;
mod policy;
mod weights;
mod yardsticks;

pub use boardgames_core::focus::*;
pub use evaluator::FocusEvaluator;
pub use network::FocusState;
pub use weights::Weights;
pub use yardsticks::{Baseline, PlainUct};

/// The shape of the weights, for `boardgames-train`. It is no promise to other crates.
#[doc(hidden)]
pub mod training {
    pub use super::features::{
        PATTERNS, ROWS, STACK_ROWS, TABLE_ROWS, TABLES, TableKind, active_rows,
    };
    pub use super::network::{HIDDEN, ONE, ROW};
    pub use super::policy::{MoveFeatures, POLICY_WEIGHTS};
    pub use super::weights::{file_name, join_weights, split_weights};
}
