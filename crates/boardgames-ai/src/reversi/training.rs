//! What `boardgames-train` needs. No part of this module is a promise to other crates.

pub use super::board::Board;
pub use super::network::{DISC, join_weights, layout::*, patterns::*, split_weights};
pub use super::solver::Player;
