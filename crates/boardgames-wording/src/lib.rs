//! What the terminal game and the web page share: their English, picking a move, and undo.
//!
//! It is published only because the command needs it, and promises nothing to other crates.
//! A function gives whole sentences unless it says that it gives a phrase.

mod coaching;
mod goals;
mod hand;
mod moves;
mod refusals;
mod results;
mod rules;
#[cfg(test)]
mod tests;
mod turns;

pub use coaching::{hint, opening, opening_note, puzzle_miss, verdict};
pub use goals::{Progress, drop_warning, goal, holdings, progress, stack};
pub use hand::{Cell, Hand, ends, parse_cell};
pub use moves::{effect, played, recent};
pub use refusals::{GAME_OVER, cannot_play, out_of_turn};
pub use results::{Conclusion, conclusion, stated_result};
pub use rules::{Rule, focus_rules, reversi_rules, rules, variant};
pub use turns::{first_by_lot, is_only_watched, is_persons_choice, must_pass, thinking};
pub use turns::{play_or_redo, redo, replayed, undo_target};

use boardgames_ai::{AnyGame, Notation, Seat};
use std::fmt::Display;

/// A seat's colour, with a capital.
pub fn seat(game: &AnyGame, seat: Seat) -> String {
    capitalised(game.seat_name(seat))
}

/// `text` with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `1 game`, `2 games`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}
