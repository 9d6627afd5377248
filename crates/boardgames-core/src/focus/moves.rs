use super::{Square, Stack};
use crate::{Illegal, ParseError, Symmetry, notation::normalize};
use alloc::format;
use core::{fmt, str::FromStr};

/// A slide of pieces along a rank or file, or a drop of one piece from the mover's pile.
///
/// As text it is `d6-e6`, `3e6-e4` (three pieces that go two squares) or `@d4`. A drop
/// is also read as `+d4`.
///
/// ```
/// use boardgames_core::focus::Move;
///
/// let slide: Move = "3e6-e4".parse()?;
/// assert_eq!(slide.from(), Some("e6".parse()?));
/// assert_eq!((slide.count(), slide.distance()), (3, 2));
/// assert_eq!(Move::drop(slide.to()).to_string(), "@e4");
/// # Ok::<(), boardgames_core::ParseError>(())
/// ```
// From the low bits: six for `to`, six for `from`, and three for the count, which is 0 in a drop.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u16);

impl Move {
    /// The top `count` pieces on `from` go to `to`.
    ///
    /// # Errors
    ///
    /// The reason, if no position under any rules could allow it: the squares are the same or not
    /// in line, the distance is more than `count`, or `count` is more than five.
    #[inline]
    pub const fn slide(from: Square, to: Square, count: usize) -> Result<Move, Illegal> {
        match from.distance(to) {
            None | Some(0) => Err(Illegal::NotInLine),
            Some(distance) if distance > Stack::MAX_HEIGHT => Err(Illegal::TooFar),
            Some(_) if count > Stack::MAX_HEIGHT => Err(Illegal::StackTooLow),
            Some(distance) if distance > count => Err(Illegal::TooFar),
            Some(_) => Ok(Move::pack(from, to, count)),
        }
    }

    /// A reserve piece, or the thirteenth, goes to `to`.
    #[inline(always)]
    pub const fn drop(to: Square) -> Move {
        Move(to.index() as u16)
    }

    /// The square that the pieces leave. `None` for a drop.
    #[inline(always)]
    pub const fn from(self) -> Option<Square> {
        if self.is_drop() { None } else { Some(Square::from_low_bits(self.0 as u32 >> 6)) }
    }

    /// The square that the pieces land on.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_low_bits(self.0 as u32)
    }

    /// How many pieces land: 1 for a drop.
    #[inline(always)]
    pub const fn count(self) -> usize {
        (self.0 as usize >> 12 & 7) + self.is_drop() as usize
    }

    /// How many squares the pieces travel: 0 for a drop.
    #[inline]
    pub fn distance(self) -> usize {
        self.from().and_then(|from| from.distance(self.to())).unwrap_or(0)
    }

    /// Whether the piece comes from the mover's pile.
    #[inline(always)]
    pub const fn is_drop(self) -> bool {
        self.0 < 1 << 12
    }

    /// This move on a board that is turned or mirrored.
    #[must_use]
    pub const fn transformed(self, symmetry: Symmetry) -> Move {
        let to = self.to().transformed(symmetry);
        match self.from() {
            Some(from) => Move::pack(from.transformed(symmetry), to, self.count()),
            None => Move::drop(to),
        }
    }

    #[inline(always)]
    pub(super) const fn pack(from: Square, to: Square, count: usize) -> Move {
        debug_assert!(1 <= count && count <= Stack::MAX_HEIGHT);
        Move((count << 12 | from.index() << 6 | to.index()) as u16)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (to, count) = (self.to(), self.count());
        f.pad(&match Move::from(*self) {
            None => format!("@{to}"),
            Some(from) if count == self.distance() => format!("{from}-{to}"),
            Some(from) => format!("{count}{from}-{to}"),
        })
    }
}

crate::notation::debug_as_display!(Move);

const EXPECTED: &str = "Focus move";

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Move, ParseError> {
        let text = normalize(text);
        let mut chars = text.chars().peekable();
        let m = if chars.next_if(|&c| c == '@' || c == '+').is_some() {
            Move::drop(Square::read(&mut chars, EXPECTED, 2)?)
        } else {
            let count =
                chars.next_if(char::is_ascii_digit).map(|digit| digit as usize - '0' as usize);
            read_slide(&mut chars, count)?
        };
        match chars.count() {
            0 => Ok(m),
            extra => {
                let column = text.chars().count() - extra + 1;
                Err(ParseError::new(EXPECTED, "there is text after the move").at(column))
            }
        }
    }
}

fn read_slide(
    chars: &mut impl Iterator<Item = char>,
    count: Option<usize>,
) -> Result<Move, ParseError> {
    if count.is_some_and(|count| !(1..=Stack::MAX_HEIGHT).contains(&count)) {
        return Err(ParseError::new(EXPECTED, "a move lifts one to five pieces").at(1));
    }
    let start = 1 + usize::from(count.is_some());
    let from = Square::read(chars, EXPECTED, start)?;
    if chars.next() != Some('-') {
        let cause = "expected `-` and a second square, as in d6-e6 (a drop is @d6)";
        return Err(ParseError::new(EXPECTED, cause).at(start + 2));
    }
    let to = Square::read(chars, EXPECTED, start + 3)?;
    Move::slide(from, to, count.or(from.distance(to)).unwrap_or(0))
        .map_err(|reason| ParseError::new(EXPECTED, reason).at(start + 3))
}
