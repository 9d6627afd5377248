//! What `boardgames-train` needs. No part of this module is a promise to other crates.

pub use super::board::Board;
pub use super::network::{DISC, layout::*, patterns::*};
pub use super::solver::Player;
