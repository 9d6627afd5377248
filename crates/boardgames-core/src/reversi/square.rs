use crate::{ParseError, Symmetry, square_set::square_set};
use core::{fmt, str::FromStr};

/// One of the 64 squares. a1 is at the top left and has index 0; h1 has index 7.
///
/// ```
/// use boardgames_core::reversi::Square;
///
/// let f5: Square = "f5".parse()?;
/// assert_eq!((f5.row(), f5.column(), f5.index()), (4, 5, 37));
/// assert_eq!(Square::new(4, 5), Some(f5));
/// # Ok::<(), boardgames_core::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(super) u8);

square_set! {
    /// A set of squares: bit 0 is a1 and bit 63 is h8. `&`, `|`, `^`, `-` and `!` combine sets.
    ///
    /// ```
    /// use boardgames_core::Reversi;
    ///
    /// let game = Reversi::new();
    /// let names: Vec<_> = game.legal_squares().iter().map(|square| square.to_string()).collect();
    /// assert_eq!(names, ["d3", "c4", "f5", "e6"]);
    /// assert_eq!((game.empty_squares() - game.legal_squares()).len(), 56);
    /// ```
    board = 0xffff_ffff_ffff_ffff
}

impl Square {
    /// The square in this row from the top and column from the left, both from 0 to 7.
    #[inline]
    pub const fn new(row: u8, column: u8) -> Option<Square> {
        if row < 8 && column < 8 { Some(Square(row * 8 + column)) } else { None }
    }

    /// The square with this index, from 0 to 63.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Square> {
        if index < 64 { Some(Square(index as u8)) } else { None }
    }

    /// Every square, row by row from a1 to h8.
    pub fn all() -> Squares {
        SquareSet::ALL.iter()
    }

    /// Eight times the row, plus the column: the square's bit in a mask.
    #[inline]
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop bounds checks on per-square arrays.
        self.0 as usize & 63
    }

    /// The row from the top, from 0 for rank 1.
    #[inline]
    pub const fn row(self) -> u8 {
        self.0 / 8
    }

    /// The column from the left, from 0 for file a.
    #[inline]
    pub const fn column(self) -> u8 {
        self.0 % 8
    }

    /// Where this square lands when the board is turned or mirrored.
    #[must_use]
    pub const fn transformed(self, symmetry: Symmetry) -> Square {
        let (row, column) = symmetry.apply((self.row(), self.column()), 8);
        Square(row * 8 + column)
    }

    pub(super) fn from_ascii(file: u8, rank: u8) -> Option<Square> {
        Square::new(rank.wrapping_sub(b'1'), file.to_ascii_lowercase().wrapping_sub(b'a'))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&[b'a' + self.column(), b'1' + self.row()]).map_err(|_| fmt::Error)?)
    }
}

crate::notation::debug_as_display!(Square);

impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Square, ParseError> {
        let square = match *text.trim().as_bytes() {
            [file, rank] => Square::from_ascii(file, rank),
            _ => None,
        };
        square.ok_or_else(|| {
            ParseError::new(
                "Reversi square",
                format_args!("{:?} is not from a1 to h8", excerpt(text)),
            )
        })
    }
}

/// The start of `text`: enough to find it, and short enough for a message.
pub(super) fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(16)]
}
