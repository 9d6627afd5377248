//! What a running search may still spend.

use super::limits::{Cancel, Limits};
use super::queue::{Priority, QueuePosition};
use super::slice::Slice;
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
    soft_limit: Option<Duration>,
    cancels: SmallVec<[Cancel; 2]>,
    max_nodes: u64,
    nodes: AtomicU64,
    stopped: AtomicBool,
    slice: Arc<Slice>,
    /// For work that cannot pause: from this moment on, it is stopped when the slice is over.
    ends_with_slice: Option<Instant>,
    /// The search's priority, if its helpers may leave at any time to give way to another.
    priority: Option<Priority>,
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
            soft_limit: budget.map(|budget| budget.soft),
            cancels: limits.cancel.iter().cloned().collect(),
            max_nodes: limits.nodes.unwrap_or(u64::MAX),
            nodes: AtomicU64::new(0),
            stopped: AtomicBool::new(false),
            slice: Arc::new(Slice::endless()),
            ends_with_slice: None,
            priority: None,
        })))
    }

    /// An account for one part of this search: it ends with this one, after `max_nodes` of its own,
    /// or when it is stopped. Its nodes are not counted here.
    pub(crate) fn part(&self, max_nodes: u64) -> Control {
        Control(Arc::new(self.subaccount(max_nodes)))
    }

    /// A [`part`](Control::part) with a priority in the pool's queue, which `cancel` ends too.
    pub(crate) fn for_opponent(&self, priority: Priority, cancel: Option<&Cancel>) -> Control {
        let mut account = Account { priority: Some(priority), ..self.subaccount(u64::MAX) };
        account.cancels.extend(cancel.cloned());
        Control(Arc::new(account))
    }

    /// A [`part`](Control::part) for a solver, which cannot pause and cannot lose a helper. It is
    /// stopped when the slice is over, but not before it has had time to find its place again.
    pub(crate) fn for_solver(&self) -> Control {
        let least = Duration::from_micros(if self.0.slice.takes_turns() { 2000 } else { 250 });
        let ends_with_slice = Some(Instant::now() + least);
        let account = self.subaccount(u64::MAX);
        Control(Arc::new(Account { ends_with_slice, priority: None, ..account }))
    }

    fn subaccount(&self, max_nodes: u64) -> Account {
        Account {
            cancels: self.0.cancels.clone(),
            max_nodes: max_nodes.min(self.nodes_left()),
            nodes: AtomicU64::new(0),
            stopped: AtomicBool::new(self.is_stopped()),
            slice: Arc::clone(&self.0.slice),
            ..*self.0
        }
    }

    /// Counts `nodes` more, reads the clock, and says whether the search may go on.
    ///
    /// Call it every few hundred microseconds, and once at the end.
    pub fn spend(&self, nodes: u64) -> bool {
        self.spend_at(nodes, Instant::now())
    }

    pub(super) fn spend_at(&self, nodes: u64, now: Instant) -> bool {
        let account = &*self.0;
        let spent = account.nodes.fetch_add(nodes, Relaxed).saturating_add(nodes);
        if spent >= account.max_nodes
            || account.deadline.is_some_and(|deadline| now >= deadline)
            || account.cancels.iter().any(Cancel::is_cancelled)
            || account.ends_with_slice.is_some_and(|from| now >= from && self.is_slice_over(now))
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

    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.0.deadline
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.0.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Whether a game clock sets the pace, so that time saved now can be used later.
    pub(crate) fn is_on_clock(&self) -> bool {
        self.0.soft_limit.is_some()
    }

    /// Whether this move has had `times` the soft limit that a game clock gives it.
    pub(crate) fn is_past_soft_limit(&self, times: u32) -> bool {
        self.0.soft_limit.is_some_and(|limit| self.elapsed() >= limit * times)
    }

    /// Lets a sliced search run for `length` before it pauses again.
    pub(crate) fn open_slice(&self, length: Duration) {
        self.0.slice.open(self.elapsed(), length);
    }

    /// Lets a background search run until it should give way to another job in its queue.
    pub(crate) fn open_shared_slice(&self, priority: Priority, position: QueuePosition) {
        self.0.slice.open_shared(self.elapsed(), priority, position);
    }

    /// The latest that this slice ends, if the search can pause.
    pub(crate) fn slice_end(&self) -> Option<Instant> {
        self.0.slice.end().map(|end| self.0.started + end)
    }

    pub(crate) fn is_slice_over(&self, now: Instant) -> bool {
        self.0.slice.is_over(now.saturating_duration_since(self.0.started))
    }

    pub(crate) fn priority(&self) -> Option<Priority> {
        self.0.priority
    }

    /// The account's address, which its clones share and its parts do not.
    pub(super) fn id(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}
