//! How searches are limited, stopped, paused and spread over threads.

mod clock;
mod crew;
mod limits;
mod meter;

pub(crate) use clock::Clock;
pub(crate) use crew::{Crew, Executor, Threads};
pub use limits::{Cancel, Limits};
pub(crate) use meter::{Meter, pause, run_to_end};

use crate::error::SearchError;
use smallvec::SmallVec;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use web_time::Instant;

/// What a running search may still spend. Its clones, one for each thread, share one account.
///
/// You meet it only when you write an [`Evaluator::solve`](crate::Evaluator::solve) of your own.
#[derive(Clone, Debug)]
pub struct Control(Arc<Account>);

#[derive(Debug)]
struct Account {
    started: Instant,
    deadline: Option<Instant>,
    /// On a game clock, the time after which a deeper search is not worth starting.
    enough: Option<Duration>,
    cancels: SmallVec<[Cancel; 2]>,
    max_nodes: u64,
    nodes: AtomicU64,
    stopped: AtomicBool,
    /// Nanoseconds from `started` to the end of this slice of a sliced search.
    slice_end: Arc<AtomicU64>,
}

impl Control {
    /// Checks `limits` and starts their time. A clock is shared out over `turns_left` turns.
    pub(crate) fn start(limits: &Limits, turns_left: u32) -> Result<Control, SearchError> {
        limits.check()?;
        let started = Instant::now();
        let budget = limits.clock.map(|clock| clock.budget(turns_left, limits.overhead));
        let spans = [limits.time, budget.map(|budget| budget.hard)];
        let ends = spans.into_iter().flatten().map(|span| started + span);
        Ok(Control(Arc::new(Account {
            started,
            deadline: ends.chain(limits.deadline).min(),
            enough: budget.map(|budget| budget.soft),
            cancels: limits.cancel.iter().cloned().collect(),
            max_nodes: limits.nodes.unwrap_or(u64::MAX),
            nodes: AtomicU64::new(0),
            stopped: AtomicBool::new(false),
            slice_end: Arc::new(AtomicU64::new(u64::MAX)),
        })))
    }

    /// An account for one part of this search: it ends with this one, after `max_nodes`
    /// of its own, at `until`, or when it is stopped. Its nodes are not counted here.
    pub(crate) fn part(&self, max_nodes: u64, until: Option<Instant>) -> Control {
        self.part_with(max_nodes, until, None)
    }

    /// [`part`](Control::part) with one more switch that ends it.
    pub(crate) fn part_with(
        &self,
        max_nodes: u64,
        until: Option<Instant>,
        cancel: Option<&Cancel>,
    ) -> Control {
        Control(Arc::new(Account {
            started: self.0.started,
            deadline: self.0.deadline.into_iter().chain(until).min(),
            enough: self.0.enough,
            cancels: self.0.cancels.iter().chain(cancel).cloned().collect(),
            max_nodes: max_nodes.min(self.nodes_left()),
            nodes: AtomicU64::new(0),
            stopped: AtomicBool::new(self.is_stopped()),
            slice_end: Arc::clone(&self.0.slice_end),
        }))
    }

    /// Counts `nodes` more, reads the clock, and says whether the search may go on.
    ///
    /// Call it every few hundred microseconds, and once at the end.
    pub fn spend(&self, nodes: u64) -> bool {
        self.spend_at(nodes, Instant::now())
    }

    fn spend_at(&self, nodes: u64, now: Instant) -> bool {
        let account = &*self.0;
        let spent = account.nodes.fetch_add(nodes, Relaxed).saturating_add(nodes);
        if spent >= account.max_nodes
            || account.deadline.is_some_and(|deadline| now >= deadline)
            || account.cancels.iter().any(Cancel::is_cancelled)
        {
            self.stop();
        }
        !self.is_stopped()
    }

    /// Ends the search on every thread.
    pub(crate) fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Whether some thread has found that the search must end. It does not read the clock.
    #[inline]
    pub(crate) fn is_stopped(&self) -> bool {
        self.0.stopped.load(Relaxed)
    }

    /// The nodes that all threads have counted so far.
    pub(crate) fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    pub(crate) fn nodes_left(&self) -> u64 {
        self.0.max_nodes.saturating_sub(self.nodes())
    }

    /// Whether the search must end within `time` or `nodes`.
    pub(crate) fn ends_within(&self, time: Duration, nodes: u64) -> bool {
        self.nodes_left() <= nodes
            || self.0.deadline.is_some_and(|end| end <= Instant::now() + time)
    }

    /// Whether only its depth or a proof can end the search.
    pub(crate) fn is_open_ended(&self) -> bool {
        let Account { deadline, cancels, max_nodes, .. } = &*self.0;
        let is_uncounted = *max_nodes > Limits::MAX_NODES;
        deadline.is_none() && cancels.is_empty() && is_uncounted && self.slice_end().is_none()
    }

    /// Whether the search can do without answering for tens of milliseconds, which the first
    /// touches of huge pages may take.
    pub(crate) fn can_bear_a_stall(&self) -> bool {
        self.0.cancels.is_empty() && !self.ends_within(Duration::from_millis(200), 0)
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.0.started.elapsed()
    }

    /// Whether a game clock sets the pace, so that time saved now can be used later.
    pub(crate) fn is_on_clock(&self) -> bool {
        self.0.enough.is_some()
    }

    /// Whether this move has had `times` its share of a game clock.
    pub(crate) fn has_had_enough(&self, times: u32) -> bool {
        self.0.enough.is_some_and(|enough| self.elapsed() >= enough * times)
    }

    /// Lets a sliced search run for `length` before it pauses again.
    pub(crate) fn open_slice(&self, length: Duration) {
        let end = self.elapsed() + length.min(Limits::MAX_TIME);
        self.0.slice_end.store(end.as_nanos() as u64, Relaxed);
    }

    /// When this slice ends, if the search runs in slices.
    pub(crate) fn slice_end(&self) -> Option<Instant> {
        let nanos = self.0.slice_end.load(Relaxed);
        (nanos != u64::MAX).then(|| self.0.started + Duration::from_nanos(nanos))
    }
}
