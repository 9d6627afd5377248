use crate::Clock;
use std::sync::Arc;

/// Who plays a seat: a person, or a computer's level and seed.
///
/// ```
/// use boardgames_records::Participant;
///
/// let ann = Participant::person().with_name("Ann");
/// let computer = Participant::computer(5).with_seed(7);
/// assert_eq!((ann.name(), ann.level()), (Some("Ann"), None));
/// assert_eq!((computer.level(), computer.seed()), (Some(5), Some(7)));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Participant {
    // Shared, because every game of an archive points into one list of names.
    pub(crate) name: Option<Arc<str>>,
    pub(crate) level: Option<u8>,
    /// From `level` to below the next, if it is not the level itself.
    pub(crate) between: Option<f64>,
    pub(crate) seed: Option<u64>,
    pub(crate) rating: Option<f64>,
    pub(crate) clock: Option<Clock>,
}

impl Participant {
    /// A person, or anyone else who is not one of the levels. This is the default.
    pub const fn person() -> Participant {
        Participant {
            name: None,
            level: None,
            between: None,
            seed: None,
            rating: None,
            clock: None,
        }
    }

    /// The computer at `level`. The number is stored as it is given.
    pub fn computer(level: u8) -> Participant {
        Participant { level: Some(level), ..Participant::person() }
    }

    /// Makes it the computer at a strength that may lie between two levels, such as 4.5.
    ///
    /// Its [`level`](Participant::level) is then the whole part, which is what a reader from before
    /// strengths sees. A number outside 0 to 255 counts as the nearer of the two, and NaN as 0.
    #[must_use]
    pub fn with_strength(self, strength: f64) -> Participant {
        let level = strength as u8;
        let is_between = level < u8::MAX && strength > f64::from(level);
        Participant { level: Some(level), between: is_between.then_some(strength), ..self }
    }

    /// Sets the name.
    #[must_use]
    pub fn with_name(self, name: impl AsRef<str>) -> Participant {
        Participant { name: Some(name.as_ref().into()), ..self }
    }

    /// Sets the seed that makes a computer's moves repeatable.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Participant {
        Participant { seed: Some(seed), ..self }
    }

    /// Sets the rating. One that is not finite counts as none.
    #[must_use]
    pub fn with_rating(self, rating: f64) -> Participant {
        Participant { rating: rating.is_finite().then_some(rating), ..self }
    }

    /// Sets the clock.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Participant {
        Participant { clock: Some(clock), ..self }
    }

    /// The name, if there is one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The computer's level, or `None` for a person.
    pub const fn level(&self) -> Option<u8> {
        self.level
    }

    /// The computer's level with its fraction, or `None` for a person.
    pub fn strength(&self) -> Option<f64> {
        self.between.or(self.level.map(f64::from))
    }

    /// The computer's seed, if it has one.
    pub const fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The rating, if there is one.
    pub const fn rating(&self) -> Option<f64> {
        self.rating
    }

    /// The clock, or `None` in an untimed game.
    pub const fn clock(&self) -> Option<Clock> {
        self.clock
    }

    /// What to call this player in a format that has no place for a level.
    pub(crate) fn label(&self) -> Option<String> {
        self.name()
            .map(str::to_owned)
            .or_else(|| self.strength().map(|level| format!("level {level}")))
    }
}
