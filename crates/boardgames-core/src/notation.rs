use crate::{Game, ParseError, Seat};
use alloc::{borrow::Cow, string::String, vec::Vec};
use core::{fmt::Display, str::FromStr};

/// A game whose positions and moves go to and from text.
///
/// `Display` draws a readable board, and `FromStr` reads what
/// [`position_text`](Notation::position_text) writes.
pub trait Notation:
    Game<Move: Display + FromStr<Err = ParseError>> + Display + FromStr<Err = ParseError>
{
    /// The position on one line, with its rule options.
    #[doc(alias = "fen")]
    fn position_text(&self) -> String;

    /// The lower-case name of a seat, such as `black` or `green`.
    fn seat_name(&self, seat: Seat) -> &'static str;

    /// Reads a list of moves in this game's notation, without playing them.
    ///
    /// # Errors
    ///
    /// [`ParseError`] for the first thing in `text` that is not a move.
    fn parse_moves(&self, text: &str) -> Result<Vec<Self::Move>, ParseError> {
        text.split_whitespace().map(str::parse).collect()
    }

    /// The pass that is due now, which a list of moves may leave out.
    fn forced_pass(&self) -> Option<Self::Move> {
        None
    }
}

/// Replaces full-width forms, which Japanese and Chinese keyboards type, and typographic dashes
/// with ASCII. One character becomes one, so an error's column is also right for the original.
pub(crate) fn normalize(text: &str) -> Cow<'_, str> {
    let ascii = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        '‐'..='—' | '−' | 'ー' => '-',
        '、' => ',',
        _ => c,
    };
    if text.is_ascii() { Cow::Borrowed(text) } else { text.chars().map(ascii).collect() }
}

/// Whether `c` separates two moves of a list.
pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// Implements `Debug` to write what `Display` does.
macro_rules! debug_as_display {
    ($kind:ty) => {
        impl core::fmt::Debug for $kind {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Display::fmt(self, f)
            }
        }
    };
}
pub(crate) use debug_as_display;
