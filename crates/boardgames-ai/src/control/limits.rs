//! What a caller sets to end a search.

use super::clock::Clock;
use crate::error::SearchError;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use web_time::Instant;

/// Ends searches from another thread. Its clones are the same switch.
///
/// A cancelled search returns the best move that it has found so far.
///
/// ```
/// use boardgames_ai::{Cancel, Limits};
///
/// let stop = Cancel::new();
/// let limits = Limits::new().cancel(&stop).unbounded();
/// std::thread::spawn(move || stop.cancel());
/// ```
#[derive(Clone, Debug, Default)]
#[doc(alias = "stop", alias = "abort")]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is not set yet.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// Ends every search that has this switch, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Cancel::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// When a search ends, and how many moves it scores. The first limit reached ends it.
///
/// A search checks the values, and refuses one that is zero or past its `MAX_` constant.
///
/// ```
/// use boardgames_ai::Limits;
/// use std::time::Duration;
///
/// let quick = Limits::new().depth(12).time(Duration::from_millis(250));
/// let blitz = Limits::new().clock(Duration::from_secs(180), Duration::from_secs(2));
/// assert!(Limits::new().depth(0).check().is_err());
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) deadline: Option<Instant>,
    pub(crate) clock: Option<Clock>,
    pub(crate) overhead: Duration,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) top: Option<usize>,
    pub(crate) unbounded: bool,
}

impl Limits {
    /// The deepest search, in plies.
    pub const MAX_DEPTH: u32 = 128;
    /// The most nodes.
    pub const MAX_NODES: u64 = 1_000_000_000_000_000;
    /// The longest time, and the most on a clock: a year.
    pub const MAX_TIME: Duration = Duration::from_secs(365 * 24 * 60 * 60);

    /// No limit yet. An opponent then spends its level's budget or, with no level, a second.
    pub fn new() -> Limits {
        Limits::default()
    }

    /// Searches this many plies deep. MCTS refuses it.
    ///
    /// The time that a depth takes varies hugely with the position. To bound it, also set
    /// [`time`](Limits::time) or [`nodes`](Limits::nodes).
    pub fn depth(self, plies: u32) -> Limits {
        Limits { depth: Some(plies), ..self }
    }

    /// Searches this many positions or, in MCTS, iterations.
    pub fn nodes(self, nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..self }
    }

    /// Answers this long after the call that asks for the search. Time in a queue counts.
    pub fn time(self, time: Duration) -> Limits {
        Limits { time: Some(time), ..self }
    }

    /// Answers by this moment, or at once if it has passed.
    ///
    /// WebAssembly has no `Instant`: use [`time`](Limits::time) there.
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    pub fn deadline(self, deadline: std::time::Instant) -> Limits {
        Limits { deadline: Some(deadline), ..self }
    }

    /// Lets the opponent budget a game clock that gains `increment` after each move.
    ///
    /// The budget bears a charge on every move of up to 0.5% of the starting clock: in Reversi
    /// always, and in a game of no fixed length if the increment covers it. In an
    /// [`Arena`](crate::Arena), the clock in an opponent's own limits runs down from `remaining`.
    #[doc(alias = "time control", alias = "Fischer")]
    pub fn clock(self, remaining: Duration, increment: Duration) -> Limits {
        Limits { clock: Some(Clock { remaining, increment, start: remaining }), ..self }
    }

    /// Allows for `overhead` being taken off the [`clock`](Limits::clock) with every move, on top
    /// of the search's own time. It has no effect on other limits.
    #[doc(alias = "lag", alias = "move overhead")]
    pub fn overhead(self, overhead: Duration) -> Limits {
        Limits { overhead, ..self }
    }

    /// Ends the search when `cancel` is cancelled.
    pub fn cancel(self, cancel: &Cancel) -> Limits {
        Limits { cancel: Some(cancel.clone()), ..self }
    }

    /// Drops the default second: with no other limit, only a proof or a cancel ends the search.
    pub fn unbounded(self) -> Limits {
        Limits { unbounded: true, ..self }
    }

    /// Scores the best `count` moves, not only the best one.
    pub fn top(self, count: usize) -> Limits {
        Limits { top: Some(count), ..self }
    }

    /// Scores every legal move.
    pub fn every_move(self) -> Limits {
        self.top(usize::MAX)
    }

    /// Says which limit a search would refuse, if any.
    ///
    /// # Errors
    ///
    /// [`SearchError::OutOfRange`], which names the limit.
    pub fn check(&self) -> Result<(), SearchError> {
        if let Some(depth) = self.depth {
            SearchError::check_range("depth", depth, 1..=Limits::MAX_DEPTH)?;
        }
        if let Some(nodes) = self.nodes {
            SearchError::check_range("nodes", nodes, 1..=Limits::MAX_NODES)?;
        }
        if let Some(time) = self.time {
            SearchError::check_range("time", time, Duration::from_nanos(1)..=Limits::MAX_TIME)?;
        }
        if let Some(clock) = self.clock {
            let range = Duration::ZERO..=Limits::MAX_TIME;
            SearchError::check_range("the clock's time", clock.remaining, range.clone())?;
            SearchError::check_range("the clock's increment", clock.increment, range)?;
        }
        SearchError::check_range("the overhead", self.overhead, Duration::ZERO..=Limits::MAX_TIME)?;
        if self.top == Some(0) {
            let (given, allowed) = ("0".into(), "at least 1".into());
            return Err(SearchError::OutOfRange { name: "top", given, allowed });
        }
        Ok(())
    }

    /// Whether these limits say when to stop, if only that nothing but a cancel should.
    pub(crate) fn are_given(&self) -> bool {
        self.is_timed() || self.depth.is_some() || self.nodes.is_some() || self.unbounded
    }

    pub(crate) fn is_timed(&self) -> bool {
        self.time.is_some() || self.deadline.is_some() || self.clock.is_some()
    }
}
