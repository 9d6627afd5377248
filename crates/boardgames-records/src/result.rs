//! What a record says about a game's end, apart from what the board shows.

use crate::Record;
use boardgames_core::{Game, Seat};

/// An ending off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// This seat gave up.
    Resigned(Seat),
    /// This seat's clock ran out.
    OutOfTime(Seat),
    /// The players agreed on the result.
    Agreed,
}

impl Ending {
    /// The seat that lost by it, if one did.
    pub const fn loser(self) -> Option<Seat> {
        match self {
            Ending::Resigned(seat) | Ending::OutOfTime(seat) => Some(seat),
            Ending::Agreed => None,
        }
    }
}

/// The result that a file states. It can differ from the board's, and an unfinished game can
/// have one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum StatedResult {
    /// Reversi: each side's discs.
    Discs {
        /// Black's discs.
        black: u8,
        /// White's discs.
        white: u8,
    },
    /// Reversi: Black's discs less White's, and less the [komi](Record::komi) if there is one.
    Margin(f64),
    /// This seat won.
    Winner(Seat),
    /// Nobody won.
    Draw,
}

impl StatedResult {
    pub(crate) fn is_possible(self, seats: usize) -> bool {
        match self {
            StatedResult::Discs { black, white } => u32::from(black) + u32::from(white) <= 64,
            StatedResult::Margin(margin) => margin.is_finite(),
            StatedResult::Winner(seat) => seat.index() < seats,
            StatedResult::Draw => true,
        }
    }
}

impl Record {
    /// Black's margin less the komi, for the formats that have one place for a result: the
    /// stated one, else a whole board against whoever gave up, else the board's.
    pub(crate) fn reported_margin(&self) -> Option<f64> {
        let komi = self.komi().unwrap_or(0.0);
        match self.stated {
            Some(StatedResult::Margin(margin)) => Some(margin),
            Some(StatedResult::Discs { black, white }) => {
                Some(f64::from(black) - f64::from(white) - komi)
            }
            Some(StatedResult::Draw) => Some(0.0),
            _ => self.implied_margin(),
        }
    }

    /// The same, if no result were stated.
    pub(crate) fn implied_margin(&self) -> Option<f64> {
        match self.ending.and_then(Ending::loser) {
            Some(loser) => Some(if loser == Seat::FIRST { -64.0 } else { 64.0 }),
            None => {
                Some(f64::from(self.position().outcome()?.margin()?) - self.komi.unwrap_or(0.0))
            }
        }
    }

    /// For files of Edax and Cassio, which give some finished games to the side that lost them.
    pub(crate) fn forget_reversed_result(&mut self) {
        let margins = self.reported_margin().zip(self.implied_margin());
        if margins.is_some_and(|(stated, implied)| stated * implied < 0.0) {
            self.stated = None;
        }
    }
}
