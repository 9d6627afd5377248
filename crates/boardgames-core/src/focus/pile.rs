use super::{Rules, color_letter};
use crate::Seat;
use core::fmt::{self, Write};

/// The captures that win the short game for two.
pub const CAPTURES: usize = 6;
/// The pile that wins it for three or four.
pub const PILE: usize = 10;
/// With four, so many captures of each other colour win it too.
pub const OF_EACH: usize = 2;

/// The pieces that one seat holds off the board. It prints as in a position, as `GGR` or `-`.
///
/// ```
/// use boardgames_core::focus::{Focus, RED};
///
/// let game: Focus = "4/6/8/2GR4/8/8/6/4 G -/GGR".parse()?;
/// let pile = game.pile(RED);
/// assert_eq!((pile.reserve(), pile.captured()), (1, 2));
/// # Ok::<(), boardgames_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pile {
    pub(super) owner: Seat,
    pub(super) counts: [u8; 4],
    pub(super) thirteenth: bool,
}

impl Pile {
    /// How many pieces have this colour, without an unplaced thirteenth.
    #[inline(always)]
    pub const fn count(self, color: Seat) -> usize {
        self.counts[color.index()] as usize
    }

    /// The seat's own pieces, which it may drop.
    #[inline(always)]
    pub const fn reserve(self) -> usize {
        self.count(self.owner)
    }

    /// The pieces of other colours.
    #[inline(always)]
    pub const fn captured(self) -> usize {
        self.total() - self.reserve()
    }

    /// The reserve and the captures together.
    #[inline(always)]
    pub const fn total(self) -> usize {
        let [green, red, blue, yellow] = self.counts;
        green as usize + red as usize + blue as usize + yellow as usize
    }

    /// Whether the seat has yet to place its thirteenth piece, in a game of three.
    #[inline(always)]
    pub const fn has_thirteenth(self) -> bool {
        self.thirteenth
    }

    /// What it has of the short game's nearest goal, and what that goal needs.
    pub(super) fn progress(self, rules: Rules) -> (usize, usize) {
        let rivals = Seat::all(4).filter(|&seat| seat != self.owner);
        let of_each: usize = rivals.map(|seat| self.count(seat).min(OF_EACH)).sum();
        match rules.players() {
            2 => (self.captured(), CAPTURES),
            4 if 3 * OF_EACH + self.total() < PILE + of_each => (of_each, 3 * OF_EACH),
            _ => (self.total(), PILE),
        }
    }

    /// Whether this pile wins the short game.
    #[inline(always)]
    pub(super) fn meets_goal(self, rules: Rules) -> bool {
        let two_of_each =
            || Seat::all(4).all(|seat| seat == self.owner || self.count(seat) >= OF_EACH);
        rules.is_short()
            && match rules.players() {
                2 => self.captured() >= CAPTURES,
                3 => self.total() >= PILE,
                _ => self.total() >= PILE || two_of_each(),
            }
    }
}

impl fmt::Display for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for color in Seat::all(4) {
            (0..self.count(color)).try_for_each(|_| f.write_char(color_letter(color)))?;
        }
        match (self.thirteenth, self.total()) {
            (true, _) => f.write_char(color_letter(self.owner).to_ascii_lowercase()),
            (false, 0) => f.write_char('-'),
            (false, _) => Ok(()),
        }
    }
}
