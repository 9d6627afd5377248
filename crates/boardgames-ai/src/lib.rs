//! Computer opponents for Reversi, Focus and your own games.

mod control;
mod error;
mod zeroed;

pub use boardgames_core::*;
pub use control::{Cancel, Control, Limits};
pub use error::{EvalError, SearchError};
