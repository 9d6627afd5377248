//! The evaluation: a small network whose inputs are patterns of squares.
//!
//! All of it is integer arithmetic that wraps or saturates, so every kernel gives the same score
//! and no weights can make it panic.

pub(super) mod features;
mod file;
pub(super) mod layers;
mod numbers;
pub(super) mod patterns;
pub(super) mod probcut;
mod rows;
mod v1;
mod weights;

pub(super) use weights::Network;
pub use weights::{Parameters, V1_ROWS, Weights, v1_rows};

/// A disc, in the units of the network's scores.
pub const DISC: i32 = 100;

/// Each stage of the game has later layers of its own.
pub const STAGES: usize = 8;

/// The stage of a position with `empties` empty squares.
#[inline(always)]
pub fn stage(empties: u32) -> usize {
    empties.min(63) as usize / 8
}

/// What the network makes of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Evaluation {
    /// The mover's expected final margin.
    pub score: i32,
    /// How far a search is expected to land from that score. It is positive.
    pub uncertainty: i32,
}
