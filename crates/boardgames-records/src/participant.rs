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
    pub(crate) seed: Option<u64>,
    pub(crate) rating: Option<f64>,
    pub(crate) clock: Option<Clock>,
}

impl Participant {
    /// A person, or anyone else who is not one of the levels. This is the default.
    pub const fn person() -> Participant {
        Participant { name: None, level: None, seed: None, rating: None, clock: None }
    }

    /// The computer at `level`. The number is stored as it is given.
    pub fn computer(level: u8) -> Participant {
        Participant { level: Some(level), ..Participant::person() }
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
        self.name().map(str::to_owned).or_else(|| self.level.map(|level| format!("level {level}")))
    }
}
