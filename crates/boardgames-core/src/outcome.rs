use crate::{Seat, SeatSet};

/// Whose turn it is, or how the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Status {
    /// This seat moves next, and has at least one legal move.
    Turn(Seat),
    /// The game is finished.
    Over(Outcome),
}

/// How a game ended: who won and, if the game keeps a score, by how much.
///
/// ```
/// use boardgames_core::{Outcome, Seat};
///
/// let outcome = Outcome::win(Seat::SECOND).with_margin(-12);
/// assert_eq!(outcome.winner(), Some(Seat::SECOND));
/// assert_eq!(outcome.margin_for(Seat::SECOND), Some(12));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcome {
    // These fields are also its stored form, which must never change.
    winners: SeatSet,
    margin: Option<i16>,
}

impl Outcome {
    /// Nobody won.
    pub const DRAW: Outcome = Outcome::shared(SeatSet::EMPTY);

    /// One seat won.
    #[inline]
    pub const fn win(seat: Seat) -> Outcome {
        Outcome::shared(SeatSet::EMPTY.with(seat))
    }

    /// These seats won together. An empty set is a draw.
    #[inline]
    pub const fn shared(winners: SeatSet) -> Outcome {
        Outcome { winners, margin: None }
    }

    /// Adds the margin of a two-seat game: the first seat's points less the second's.
    #[inline]
    #[must_use]
    pub const fn with_margin(self, margin: i16) -> Outcome {
        Outcome { margin: Some(margin), ..self }
    }

    /// The seats that won: none in a draw.
    #[inline]
    pub const fn winners(self) -> SeatSet {
        self.winners
    }

    /// The seat that won, if exactly one did.
    pub fn winner(self) -> Option<Seat> {
        self.winners.iter().next().filter(|_| self.winners.len() == 1)
    }

    /// Whether nobody won.
    #[inline]
    pub const fn is_draw(self) -> bool {
        self.winners.is_empty()
    }

    /// The first seat's points less the second's, in a game that keeps a score.
    #[inline]
    pub fn margin(self) -> Option<i32> {
        self.margin.map(i32::from)
    }

    /// The margin as `seat` sees it.
    #[inline]
    pub fn margin_for(self, seat: Seat) -> Option<i32> {
        self.margin().map(|margin| if seat == Seat::FIRST { margin } else { -margin })
    }
}
