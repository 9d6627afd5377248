//! The rules, the words and the opponents behind the page in `site/`.
//!
//! The page holds one [`Table`] and draws its view. Its workers each hold an [`Engine`], which opens
//! a copy of the same saved game and searches there, so that the page never waits.

mod archive;
mod engine;
mod grip;
mod puzzle;
mod setup;
mod table;
#[cfg(test)]
mod tests;
mod view;

pub use archive::Archive;
pub use engine::Engine;
pub use setup::rule_book;
pub use table::Table;

/// A failure as JavaScript gets it: a phrase for the player.
type Answer<T> = Result<T, String>;

fn message(error: impl std::fmt::Display) -> String {
    error.to_string()
}

fn json(value: &impl serde::Serialize) -> Answer<String> {
    serde_json::to_string(value).map_err(message)
}
