use super::{Square, square::excerpt};
use crate::{ParseError, Symmetry, notation::normalize};
use core::{fmt, str::FromStr};

/// The ways to write a pass. `pass` comes before `pa`, which it starts with.
pub(super) const PASS_MARKS: [&str; 4] = ["pass", "pa", "ps", "--"];

/// A disc put on a square, or a pass.
///
/// ```
/// use boardgames_core::reversi::{Move, Square};
///
/// let f5: Square = "f5".parse()?;
/// assert_eq!(Move::place(f5).square(), Some(f5));
/// assert_eq!("PA".parse(), Ok(Move::PASS));
/// assert_eq!(Move::PASS.to_string(), "pass");
/// # Ok::<(), boardgames_core::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(pub(super) u8);

impl Move {
    /// The only move of a player who can flip no disc.
    pub const PASS: Move = Move(64);

    /// The move that puts a disc on `square`.
    #[inline]
    pub const fn place(square: Square) -> Move {
        Move(square.0)
    }

    /// The move with this [`index`](Move::index), from 0 to 64.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Move> {
        if index <= 64 { Some(Move(index as u8)) } else { None }
    }

    /// The index of the square, or 64 for a pass.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Where the disc goes. `None` for a pass.
    #[inline]
    pub const fn square(self) -> Option<Square> {
        Square::from_index(self.index())
    }

    /// Whether this is the pass.
    #[inline]
    pub const fn is_pass(self) -> bool {
        self.0 >= 64
    }

    /// This move on a board that is turned or mirrored.
    #[must_use]
    pub const fn transformed(self, symmetry: Symmetry) -> Move {
        match self.square() {
            Some(square) => Move::place(square.transformed(symmetry)),
            None => self,
        }
    }

    /// The square as a mask: 0 for a pass.
    #[inline(always)]
    pub(super) const fn bit(self) -> u64 {
        1u64.unbounded_shl(self.0 as u32)
    }
}

impl From<Square> for Move {
    #[inline]
    fn from(square: Square) -> Move {
        Move::place(square)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.square() {
            Some(square) => fmt::Display::fmt(&square, f),
            None => f.pad("pass"),
        }
    }
}

crate::notation::debug_as_display!(Move);

/// Reads a square, or `pass`, `pa`, `ps` or `--`, in any case.
impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Move, ParseError> {
        let text = &*normalize(text);
        if PASS_MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(text.trim())) {
            return Ok(Move::PASS);
        }
        text.parse().map(Move::place).map_err(|_| not_a_move(text))
    }
}

pub(super) fn not_a_move(text: &str) -> ParseError {
    let cause = format_args!("{:?} is neither a square from a1 to h8 nor pass", excerpt(text));
    ParseError::new("Reversi move", cause)
}
