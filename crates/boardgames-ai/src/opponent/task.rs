//! A search that outlives the call that made it. Between slices, any thread may take it up.

use super::engine::{SearchFuture, SearchResult};
use super::search::{EngineHolder, Search};
use crate::control::queue::Waiting;
use crate::control::{Cancel, Control, lock, poll_search};
use crate::error::SearchError;
use boardgames_core::Game;
use std::any::Any;
use std::sync::{Arc, Condvar, Mutex, PoisonError, Weak};
use std::task::{Poll, Waker};
use std::time::Duration;

pub(super) struct Task<G: Game> {
    pub(super) control: Control,
    pub(super) cancel: Cancel,
    state: Mutex<State<G>>,
    /// Notified when the search pauses or ends.
    changed: Condvar,
}

struct State<G: Game> {
    /// The search, while no thread runs it.
    paused: Option<SearchFuture<'static, G>>,
    /// Held while it is paused in an executor's queue.
    waiting: Option<Waiting>,
    has_begun: bool,
    is_finished: bool,
    result: Option<SearchResult<G>>,
    waker: Option<Waker>,
}

/// How a slice ended.
pub(super) enum SliceEnd {
    Paused,
    /// The search has ended, or another thread has it.
    Gone,
    /// The search panicked, and its result is [`SearchError::Aborted`].
    Panicked(Box<dyn Any + Send>),
}

impl<G: Game> Task<G> {
    pub(super) fn new(search: Search<G>, waiting: Option<Waiting>) -> Arc<Task<G>> {
        let (control, cancel) = (search.request.control.clone(), search.cancel.clone());
        Arc::new_cyclic(|task: &Weak<Task<G>>| {
            let state = State {
                paused: Some(Box::pin(search.run(Some(task.clone())))),
                waiting,
                has_begun: false,
                is_finished: false,
                result: None,
                waker: None,
            };
            Task { control, cancel, state: Mutex::new(state), changed: Condvar::new() }
        })
    }

    /// Runs the slice that `open` starts. If the search pauses, `wait` may count it as waiting.
    pub(super) fn run_slice(
        &self,
        open: impl Fn(&Control),
        wait: impl FnOnce() -> Option<Waiting>,
    ) -> SliceEnd {
        let mut state = lock(&self.state);
        let Some(mut search) = state.paused.take() else { return SliceEnd::Gone };
        (state.has_begun, state.waiting) = (true, None);
        open(&self.control);
        loop {
            drop(state);
            let (result, end) = match poll_search(search.as_mut()) {
                Ok(Poll::Ready(result)) => (result, SliceEnd::Gone),
                Err(panic) => (Err(aborted_by(&*panic)), SliceEnd::Panicked(panic)),
                Ok(Poll::Pending) => {
                    state = lock(&self.state);
                    // Checked under the lock: whoever saw the limit pass has left the end to us.
                    if !self.control.spend(0) {
                        run_on(&self.control);
                        continue;
                    }
                    (state.paused, state.waiting) = (Some(search), wait());
                    self.changed.notify_all();
                    return SliceEnd::Paused;
                }
            };
            drop(search);
            self.finish(result);
            return end;
        }
    }

    /// Runs the search to its end here, unless another thread has it.
    pub(super) fn run_here(&self) {
        while let SliceEnd::Paused = self.run_slice(run_on, || None) {}
    }

    /// [`run_here`](Task::run_here), waiting up to `timeout` for another thread to pause or end it.
    pub(super) fn join(&self, timeout: Duration) {
        let is_elsewhere = |state: &mut State<G>| !state.is_finished && state.paused.is_none();
        loop {
            self.run_here();
            let waited = self.changed.wait_timeout_while(lock(&self.state), timeout, is_elsewhere);
            if waited.unwrap_or_else(PoisonError::into_inner).0.paused.is_none() {
                return;
            }
        }
    }

    /// Ends a paused search with an error.
    pub(super) fn abort(&self, cause: &str) {
        let paused = lock(&self.state).paused.take();
        if paused.map(drop).is_some() {
            self.finish(Err(SearchError::Aborted(cause.into())));
        }
    }

    fn finish(&self, result: SearchResult<G>) {
        let mut state = lock(&self.state);
        (state.is_finished, state.result, state.waiting) = (true, Some(result), None);
        drop(state);
        self.changed.notify_all();
        self.wake();
    }

    pub(super) fn wake(&self) {
        let waker = lock(&self.state).waker.take();
        waker.into_iter().for_each(Waker::wake);
    }

    pub(super) fn set_waker(&self, waker: &Waker) {
        lock(&self.state).waker = Some(waker.clone());
    }

    pub(super) fn has_begun(&self) -> bool {
        lock(&self.state).has_begun
    }

    pub(super) fn is_finished(&self) -> bool {
        lock(&self.state).is_finished
    }

    /// The result, once.
    pub(super) fn take(&self) -> Option<SearchResult<G>> {
        lock(&self.state).result.take()
    }

    /// The result once the search has ended, and from then on an error.
    pub(super) fn result(&self) -> Option<SearchResult<G>> {
        let taken = || Err(SearchError::Aborted("its result was taken already".into()));
        self.is_finished().then(|| self.take().unwrap_or_else(taken))
    }
}

impl<G: Game> EngineHolder for Task<G> {
    fn finish_within(&self, timeout: Duration) {
        debug_assert!(self.cancel.is_cancelled());
        self.join(timeout);
    }
}

/// Keeps a search from pausing again.
fn run_on(control: &Control) {
    if control.slice_end().is_some() {
        control.open_slice(Duration::MAX);
    }
}

fn aborted_by(panic: &(dyn Any + Send)) -> SearchError {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
    SearchError::Aborted(format!("it panicked: {}", text.unwrap_or("no message")))
}
