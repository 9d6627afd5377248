use crate::{ParseError, Symmetry, square_set::square_set};
use core::{fmt, str::FromStr};

/// One of the 52 squares. Rank 8 is the top row, and file `a` the left column.
///
/// ```
/// use boardgames_core::focus::Square;
///
/// let square: Square = "c8".parse()?;
/// assert_eq!((square.row(), square.column()), (0, 2));
/// assert_eq!(Square::new(0, 0), None);
/// # Ok::<(), boardgames_core::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(super) u8);

square_set! {
    /// A set of the 52 squares, one bit each. `&`, `|`, `^`, `-` and `!` combine sets.
    ///
    /// ```
    /// use boardgames_core::focus::{Focus, GREEN, RED};
    ///
    /// let game = Focus::default();
    /// let empty = !(game.owned(GREEN) | game.owned(RED));
    /// assert_eq!(empty.len(), 16);
    /// ```
    board = 0x3c7e_ffff_ffff_7e3c
}

impl Square {
    /// The square in this row from the top and column from the left, both from 0.
    ///
    /// `None` off the board, the cut corners included.
    #[inline]
    pub const fn new(row: u8, column: u8) -> Option<Square> {
        if row < 8 && column < 8 { Square::from_index((row * 8 + column) as usize) } else { None }
    }

    /// The square with this [`index`](Square::index), if it is on the board.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Square> {
        if index < 64 && SquareSet::ALL.bits() >> index & 1 != 0 {
            Some(Square(index as u8))
        } else {
            None
        }
    }

    /// The square whose index is the low six bits, which must be on the board.
    #[inline(always)]
    pub(super) const fn from_low_bits(index: u32) -> Square {
        debug_assert!(Square::from_index(index as usize & 63).is_some());
        Square(index as u8 & 63)
    }

    /// The 52 squares, row by row from the top.
    pub fn all() -> Squares {
        SquareSet::ALL.iter()
    }

    /// Eight times the row, plus the column: below 64, with gaps at the corners.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize & 63
    }

    /// The row from the top, from 0 (rank 8) to 7 (rank 1).
    #[inline]
    pub const fn row(self) -> u8 {
        self.0 >> 3
    }

    /// The column from the left, from 0 (file `a`) to 7 (file `h`).
    #[inline]
    pub const fn column(self) -> u8 {
        self.0 & 7
    }

    /// Where this square lands when the board is turned or mirrored.
    #[must_use]
    pub const fn transformed(self, symmetry: Symmetry) -> Square {
        let (row, column) = symmetry.apply((self.row(), self.column()), 8);
        Square(row * 8 + column)
    }

    #[inline(always)]
    pub(super) const fn bit(self) -> u64 {
        1 << self.index()
    }

    /// How far `other` is along a rank or file. `None` if they share neither.
    pub(super) const fn distance(self, other: Square) -> Option<usize> {
        match (self.row().abs_diff(other.row()), self.column().abs_diff(other.column())) {
            (0, distance) | (distance, 0) => Some(distance as usize),
            _ => None,
        }
    }

    /// Reads a square from the next two characters. The first is at `column` of the whole text.
    pub(super) fn read(
        chars: &mut impl Iterator<Item = char>,
        expected: &'static str,
        column: usize,
    ) -> Result<Square, ParseError> {
        let Some(file @ 'a'..='h') = chars.next().map(|c| c.to_ascii_lowercase()) else {
            return Err(ParseError::new(expected, "expected a file from a to h").at(column));
        };
        let Some(rank @ '1'..='8') = chars.next() else {
            return Err(ParseError::new(expected, "expected a rank from 1 to 8").at(column + 1));
        };
        Square::new(b'8' - rank as u8, file as u8 - b'a').ok_or_else(|| {
            let cause = format_args!("{file}{rank} is in a corner, which is not part of the board");
            ParseError::new(expected, cause).at(column)
        })
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = [b'a' + self.column(), b'8' - self.row()];
        f.pad(core::str::from_utf8(&name).map_err(|_| fmt::Error)?)
    }
}

crate::notation::debug_as_display!(Square);

impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Square, ParseError> {
        const EXPECTED: &str = "Focus square";
        let mut chars = text.chars();
        let square = Square::read(&mut chars, EXPECTED, 1)?;
        match chars.next() {
            None => Ok(square),
            Some(_) => Err(ParseError::new(EXPECTED, "there is text after the square").at(3)),
        }
    }
}
