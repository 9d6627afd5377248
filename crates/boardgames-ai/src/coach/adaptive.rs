//! A strength that follows a learner's results.

use crate::evaluator::Strength;
use boardgames_core::{Outcome, Seat};

/// The step after no reversal, in levels. After `n` it is this over `n + 1`.
const FIRST_STEP: f64 = 1.0;
/// With no more reversals counted, the step stays wide enough to follow a learner who improves.
const MOST_REVERSALS: u8 = 7;
/// Each like result from this many in a row on halves the reversals.
const LONG_STREAK: u8 = 4;

/// Picks each game's [`Strength`] so that a player wins about half of them.
///
/// It is a staircase: up after a win, down after a loss. The step starts at a level, shrinks each
/// time the direction turns, and grows again in a long streak. Keep one for each player and game.
///
/// ```
/// use boardgames_ai::{Outcome, Seat, Strength, coach::Adaptive};
///
/// let mut adaptive = Adaptive::new(Strength::new(2.0)?);
/// adaptive.record(Outcome::win(Seat::FIRST), Seat::FIRST);
/// adaptive.record(Outcome::win(Seat::SECOND), Seat::FIRST);
/// assert_eq!(adaptive.strength().get(), 2.5);
/// # Ok::<(), boardgames_ai::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("dynamic difficulty", "staircase"))]
pub struct Adaptive {
    strength: Strength,
    reversals: u8,
    /// Wins in a row, or below zero, losses.
    streak: i8,
}

impl Adaptive {
    /// Starts at `first`, which need only be a rough guess.
    pub const fn new(first: Strength) -> Adaptive {
        Adaptive { strength: first, reversals: 0, streak: 0 }
    }

    /// The strength for the next game.
    pub const fn strength(&self) -> Strength {
        self.strength
    }

    /// Takes in a game that the learner played from `seat`. A draw changes nothing.
    pub fn record(&mut self, outcome: Outcome, seat: Seat) {
        if outcome.is_draw() {
            return;
        }
        let direction: i8 = if outcome.winners().contains(seat) { 1 } else { -1 };
        if self.streak.signum() == -direction {
            (self.reversals, self.streak) = (self.reversals.saturating_add(1), 0);
        }
        self.streak = self.streak.saturating_add(direction);
        self.reversals = self.reversals.min(MOST_REVERSALS);
        if self.streak.unsigned_abs() >= LONG_STREAK {
            self.reversals /= 2;
        }
        let step = FIRST_STEP / f64::from(self.reversals + 1);
        self.strength = Strength::nearest(self.strength.get() + f64::from(direction) * step);
    }
}
