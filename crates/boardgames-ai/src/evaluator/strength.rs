//! Strengths between the levels.

use super::Level;
use super::level::out_of_range;
use crate::error::SearchError;
use std::{fmt, str::FromStr};

/// The steps from one level to the next.
const STEPS: u16 = 100;

/// Any strength from 1 to 10, in hundredths. A whole number is that [`Level`].
///
/// At 4.3 an opponent plays three moves in ten as level 5 does, and the rest as level 4. The seed
/// and the position decide which, so it is as repeatable as a level.
///
/// ```
/// use boardgames_ai::{Level, Opponent, Reversi, Strength};
///
/// let strength = Strength::new(4.5)?;
/// assert_eq!(strength.level(), Level::new(4)?);
/// let m = Opponent::strongest().strength(strength).choose(&Reversi::new())?;
/// # Ok::<(), boardgames_ai::SearchError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "f64", into = "f64"))]
#[doc(alias("difficulty", "skill"))]
pub struct Strength(u16);

impl Strength {
    /// The strength nearest to `number`.
    ///
    /// # Errors
    ///
    /// If it is not from 1 to 10.
    pub fn new(number: f64) -> Result<Strength, SearchError> {
        let strength = Strength::nearest(number);
        let is_in_range = (f64::from(Level::MIN.0)..=f64::from(Level::MAX.0)).contains(&number);
        is_in_range.then_some(strength).ok_or_else(|| out_of_range(number.to_string()))
    }

    pub(crate) fn nearest(number: f64) -> Strength {
        let steps = (number * f64::from(STEPS)).round() as u16;
        Strength(steps).clamp(Level::MIN.into(), Level::MAX.into())
    }

    /// The strength as a number.
    pub fn get(self) -> f64 {
        f64::from(self.0) / f64::from(STEPS)
    }

    /// The level at or below it.
    pub const fn level(self) -> Level {
        Level((self.0 / STEPS) as u8)
    }

    /// The level that plays a move whose random number is `draw`.
    pub(crate) fn level_for(self, draw: u64) -> Level {
        Strength(self.0 + ((draw >> 32) % u64::from(STEPS)) as u16).level()
    }
}

impl From<Level> for Strength {
    fn from(level: Level) -> Strength {
        Strength(u16::from(level.0) * STEPS)
    }
}

impl TryFrom<f64> for Strength {
    type Error = SearchError;

    fn try_from(number: f64) -> Result<Strength, SearchError> {
        Strength::new(number)
    }
}

impl From<Strength> for f64 {
    fn from(strength: Strength) -> f64 {
        strength.get()
    }
}

impl FromStr for Strength {
    type Err = SearchError;

    fn from_str(text: &str) -> Result<Strength, SearchError> {
        Strength::new(text.trim().parse().map_err(|_| out_of_range(format!("{text:?}")))?)
    }
}

/// `4.5`, or `4` for a level.
impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl fmt::Debug for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Strength({self})")
    }
}
