//! The handle of a search in the background.

use super::{background, search::Search, task::Task};
use crate::control::timer::{ALARMS, TimerKey};
use crate::control::{Limits, lock};
use crate::error::SearchError;
use crate::search::report::Report;
use boardgames_core::Game;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};
use std::{fmt, pin::Pin};

/// A search in the background. Poll it from a frame loop, wait for it, or `.await` it on any
/// runtime. Dropping it cancels the search.
///
/// Searches on one pool take turns when there are more of them than threads, and pondering gives
/// way to them all. However busy the pool is, the result is there at the search's deadline.
///
/// ```
/// use boardgames_ai::{History, Level, Limits, Opponent, Reversi};
///
/// let game = History::new(Reversi::new());
/// let mut computer = Opponent::new(Level::new(6)?);
/// let mut thinking = computer.spawn(&game, &Limits::new())?;
/// let report = loop {
///     match thinking.try_take() {
///         Some(result) => break result?,
///         None => std::thread::yield_now(), // Draw a frame.
///     }
/// };
/// println!("{}", report.best_move());
/// # Ok::<(), boardgames_ai::SearchError>(())
/// ```
#[must_use = "dropping it cancels the search"]
#[doc(alias = "async", alias = "JoinHandle")]
pub struct Thinking<G: Game> {
    task: Arc<Task<G>>,
    latest: Arc<Mutex<Option<Report<G::Move>>>>,
    /// Wakes the future at the deadline.
    alarm: Option<TimerKey>,
}

impl<G: Game> Thinking<G> {
    pub(super) fn start(mut search: Search<G>) -> Thinking<G> {
        let latest = Arc::new(Mutex::new(None));
        let (shared, callback) = (Arc::clone(&latest), search.progress.take());
        search.progress = Some(Arc::new(move |report: &Report<G::Move>| {
            *lock(&shared) = Some(report.clone());
            callback.iter().for_each(|callback| callback(report));
        }));
        Thinking { task: background::start(search), latest, alarm: None }
    }

    /// The result, once the search has ended. It is given only once, and never waits.
    ///
    /// # Errors
    ///
    /// As [`wait`](Thinking::wait).
    pub fn try_take(&mut self) -> Option<Result<Report<G::Move>, SearchError>> {
        self.finish_if_due();
        self.task.take()
    }

    /// Blocks until the search ends. One that is in the queue goes on on this thread.
    ///
    /// # Errors
    ///
    /// The search's own, as from [`Opponent::think`](crate::Opponent::think), or
    /// [`SearchError::Aborted`] if it panicked, its executor dropped it, or the result was taken.
    pub fn wait(self) -> Result<Report<G::Move>, SearchError> {
        loop {
            self.task.join(Limits::MAX_TIME);
            if let Some(result) = self.task.result() {
                return result;
            }
        }
    }

    /// Ends the search. Its result is then the best move so far.
    pub fn cancel(&self) {
        self.task.cancel.cancel();
        self.task.wake();
    }

    /// The search's latest report, if it has made one.
    pub fn progress(&self) -> Option<Report<G::Move>> {
        lock(&self.latest).clone()
    }

    /// A search that has reached a limit while in the queue needs only a moment more.
    fn finish_if_due(&self) {
        if !self.task.control.spend(0) {
            self.task.run_here();
        }
    }
}

impl<G: Game> Future for Thinking<G> {
    type Output = Result<Report<G::Move>, SearchError>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        self.task.set_waker(context.waker());
        self.finish_if_due();
        if let Some(result) = self.task.result() {
            return Poll::Ready(result);
        }
        if let (None, Some(deadline)) = (self.alarm, self.task.control.deadline()) {
            let task = Arc::clone(&self.task);
            self.alarm = Some(ALARMS.schedule(deadline, Box::new(move || task.wake())));
        }
        Poll::Pending
    }
}

impl<G: Game> Drop for Thinking<G> {
    fn drop(&mut self) {
        self.task.cancel.cancel();
        self.alarm.into_iter().for_each(|key| ALARMS.unschedule(key));
        // One that has begun is left to end in order, which keeps its tree for the next search.
        if !self.task.has_begun() {
            self.task.abort("its handle was dropped");
        }
    }
}

impl<G: Game> fmt::Debug for Thinking<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_finished = self.task.is_finished();
        f.debug_struct("Thinking").field("is_finished", &is_finished).finish_non_exhaustive()
    }
}
