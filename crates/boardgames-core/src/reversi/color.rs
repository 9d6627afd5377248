use crate::{ParseError, Seat};
use core::{fmt, ops::Not, str::FromStr};

/// The colour of a disc or a player.
///
/// ```
/// use boardgames_core::{Seat, reversi::Color};
///
/// assert_eq!(!Color::Black, Color::White);
/// assert_eq!(Color::White.seat(), Seat::SECOND);
/// assert_eq!("black".parse(), Ok(Color::Black));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// The first seat, written `X`.
    Black,
    /// The second seat, written `O`.
    White,
}

impl Color {
    /// Both colours, in seat order.
    pub const ALL: [Color; 2] = [Color::Black, Color::White];

    /// The seat that plays this colour.
    #[inline]
    pub const fn seat(self) -> Seat {
        match self {
            Color::Black => Seat::FIRST,
            Color::White => Seat::SECOND,
        }
    }

    /// The colour that `seat` plays. `None` for the third and the fourth.
    #[inline]
    pub const fn from_seat(seat: Seat) -> Option<Color> {
        match seat.index() {
            0 => Some(Color::Black),
            1 => Some(Color::White),
            _ => None,
        }
    }

    /// `black` or `white`.
    pub const fn name(self) -> &'static str {
        match self {
            Color::Black => "black",
            Color::White => "white",
        }
    }

    /// `X` or `O`, as position text writes it.
    pub const fn letter(self) -> char {
        match self {
            Color::Black => 'X',
            Color::White => 'O',
        }
    }

    pub(super) fn from_letter(letter: char) -> Option<Color> {
        match letter.to_ascii_uppercase() {
            'X' | 'B' | '*' => Some(Color::Black),
            'O' | 'W' => Some(Color::White),
            _ => None,
        }
    }
}

impl Not for Color {
    type Output = Color;

    #[inline]
    fn not(self) -> Color {
        match self {
            Color::Black => Color::White,
            Color::White => Color::Black,
        }
    }
}

impl From<Color> for Seat {
    fn from(color: Color) -> Seat {
        color.seat()
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a name or a letter (`X`, `B` or `*`; `O` or `W`) in any case.
impl FromStr for Color {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Color, ParseError> {
        let text = text.trim();
        let named = Color::ALL.into_iter().find(|color| color.name().eq_ignore_ascii_case(text));
        named
            .or_else(|| text.parse().ok().and_then(Color::from_letter))
            .ok_or_else(|| ParseError::new("Reversi colour", "expected black or white"))
    }
}
