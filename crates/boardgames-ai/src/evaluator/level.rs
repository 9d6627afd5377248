//! Levels: how much an opponent works, and how much it errs.

use crate::error::SearchError;
use crate::evaluator::{Algorithm, Tuning};
use std::{fmt, str::FromStr};

/// A strength from 1, which a child can beat, to 10.
///
/// A level is a budget of work, not of time. Within a release, a seeded level's move depends
/// only on the level, the seed and the game so far.
///
/// ```
/// use boardgames_ai::Level;
///
/// assert_eq!(Level::new(5)?.get(), 5);
/// assert!(Level::new(11).is_err());
/// # Ok::<(), boardgames_ai::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "u8", into = "u8"))]
#[doc(alias("difficulty", "skill"))]
pub struct Level(pub(crate) u8);

impl Level {
    /// Level 1.
    pub const MIN: Level = Level(1);
    /// Level 10.
    pub const MAX: Level = Level(10);

    /// The level with this number.
    ///
    /// # Errors
    ///
    /// If it is not from 1 to 10.
    pub fn new(number: u8) -> Result<Level, SearchError> {
        SearchError::check_range("the level", number, Level::MIN.0..=Level::MAX.0).map(Level)
    }

    /// The level's number.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// Every level, from the weakest.
    pub fn all() -> impl DoubleEndedIterator<Item = Level> + ExactSizeIterator + Clone {
        (Level::MIN.0..=Level::MAX.0).map(Level)
    }

    /// This level's entry in a table of all ten.
    pub(crate) fn pick<T: Copy>(self, table: [T; 10]) -> T {
        table[usize::from(self.0 - 1)]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = SearchError;

    fn from_str(text: &str) -> Result<Level, SearchError> {
        Level::new(text.trim().parse().map_err(|_| out_of_range(format!("{text:?}")))?)
    }
}

pub(super) fn out_of_range(given: String) -> SearchError {
    let allowed = format!("from {} to {}", Level::MIN, Level::MAX);
    SearchError::OutOfRange { name: "the level", given, allowed }
}

impl TryFrom<u8> for Level {
    type Error = SearchError;

    fn try_from(number: u8) -> Result<Level, SearchError> {
        Level::new(number)
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> u8 {
        level.0
    }
}

/// What a level does for one move. [`Evaluator::effort`](crate::Evaluator::effort) gives it.
///
/// ```
/// use boardgames_ai::Effort;
///
/// let beginner = Effort::new(500).depth(2).misjudgement(150);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Effort {
    pub(crate) nodes: u64,
    pub(crate) iterations: u64,
    pub(crate) depth: u32,
    pub(crate) misjudgement: i32,
    pub(crate) solve_plies: u32,
    pub(crate) quiescence: u8,
    pub(crate) algorithm: Option<Algorithm>,
}

impl Effort {
    /// Searches at most `nodes` positions by alpha-beta, or a sixteenth as many MCTS iterations.
    pub const fn new(nodes: u64) -> Effort {
        Effort {
            nodes,
            iterations: nodes.div_ceil(16),
            depth: u32::MAX,
            misjudgement: 0,
            solve_plies: 0,
            quiescence: u8::MAX,
            algorithm: None,
        }
    }

    /// Sets the number of iterations, should the search be MCTS.
    pub const fn iterations(self, iterations: u64) -> Effort {
        Effort { iterations, ..self }
    }

    /// Uses this search in place of [`Tuning::algorithm`], unless the caller names one.
    pub const fn algorithm(self, algorithm: Algorithm) -> Effort {
        Effort { algorithm: Some(algorithm), ..self }
    }

    /// Looks no more than `plies` ahead.
    pub const fn depth(self, plies: u32) -> Effort {
        Effort { depth: plies, ..self }
    }

    /// Follows no more than `plies` noisy moves past the depth.
    pub const fn quiescence(self, plies: u8) -> Effort {
        Effort { quiescence: plies, ..self }
    }

    /// Misjudges each move by a bell-shaped error with this standard deviation, in score units.
    ///
    /// A forced win or loss that the search has seen is never misjudged.
    #[doc(alias = "eval noise")]
    pub const fn misjudgement(self, deviation: i32) -> Effort {
        Effort { misjudgement: deviation, ..self }
    }

    /// Lets the evaluator's solver play the last `plies` of the game, whatever that costs.
    pub const fn solve_from(self, plies: u32) -> Effort {
        Effort { solve_plies: plies, ..self }
    }

    /// The ladder for an evaluator that has none of its own.
    pub fn standard(level: Level, tuning: &Tuning) -> Effort {
        let nodes = level
            .pick([250, 500, 1500, 4000, 12_000, 40_000, 120_000, 400_000, 1_200_000, 4_000_000]);
        let depth = level.pick([1, 2, 3, 4, 5, 7, 9, u32::MAX, u32::MAX, u32::MAX]);
        let percent_of_spread = level.pick([300, 150, 80, 45, 25, 12, 6, 3, 1, 0]);
        let deviation = i64::from(tuning.spread) * percent_of_spread / 100;
        Effort::new(nodes).depth(depth).misjudgement(deviation.try_into().unwrap_or(i32::MAX))
    }
}
