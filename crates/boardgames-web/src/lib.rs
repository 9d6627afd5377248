//! The rules and the opponents behind the page in `site/`.
//!
//! The page holds one [`Table`] and draws its view. Its worker opens a copy of the same saved
//! game and searches there, so that the page never waits.

mod setup;
mod table;
mod view;

pub use table::Table;

/// A failure as JavaScript gets it: a message for the player.
type Answer<T> = Result<T, String>;

fn message(error: impl std::fmt::Display) -> String {
    error.to_string()
}
