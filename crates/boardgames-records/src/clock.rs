use std::time::Duration;

/// One seat's clock: the time control, and what is left of it.
///
/// ```
/// use boardgames_records::Clock;
/// use std::time::Duration;
///
/// let clock = Clock::new(Duration::from_secs(300)).with_increment(Duration::from_secs(2));
/// assert_eq!(clock.with_left(Duration::from_secs(41)).left(), Some(Duration::from_secs(41)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clock {
    main: Duration,
    increment: Duration,
    grace: Duration,
    left: Option<Duration>,
}

impl Clock {
    /// A clock that starts with `main` for the whole game.
    pub const fn new(main: Duration) -> Clock {
        Clock { main, increment: Duration::ZERO, grace: Duration::ZERO, left: None }
    }

    /// Sets the time that each move adds.
    #[must_use]
    pub const fn with_increment(self, increment: Duration) -> Clock {
        Clock { increment, ..self }
    }

    /// Sets the time given for finishing the game once the main time has run out.
    #[must_use]
    pub const fn with_grace(self, grace: Duration) -> Clock {
        Clock { grace, ..self }
    }

    /// Sets the time that is left at the record's last position.
    #[must_use]
    pub const fn with_left(self, left: Duration) -> Clock {
        Clock { left: Some(left), ..self }
    }

    /// The time for the whole game.
    pub const fn main(self) -> Duration {
        self.main
    }

    /// The time that each move adds.
    pub const fn increment(self) -> Duration {
        self.increment
    }

    /// The time given for finishing the game once the main time has run out.
    pub const fn grace(self) -> Duration {
        self.grace
    }

    /// The time that is left at the record's last position, if it was recorded.
    pub const fn left(self) -> Option<Duration> {
        self.left
    }
}

/// `None` for a negative time. One too long for a `Duration` becomes the longest.
pub(crate) fn from_seconds(seconds: f64) -> Option<Duration> {
    (seconds >= 0.0).then(|| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
