use super::engine::Found;
use super::search::Search;
use crate::control::{Cancel, Control, run_to_end};
use crate::error::SearchError;
use crate::search::report::Report;
use boardgames_core::Game;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};
use std::{any::Any, fmt};

/// A search in the background. Poll it from a frame loop, wait for it, or `.await` it on any
/// runtime. Dropping it cancels the search.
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
pub struct Thinking<G: Game> {
    desk: Arc<Desk<G>>,
    cancel: Cancel,
    control: Control,
}

struct Desk<G: Game> {
    state: Mutex<State<G>>,
    finished: Condvar,
}

struct State<G: Game> {
    /// The search, until some thread begins it.
    queued: Option<Search<G>>,
    is_finished: bool,
    result: Option<Found<G>>,
    latest: Option<Report<G::Move>>,
    waker: Option<Waker>,
}

impl<G: Game> Desk<G> {
    fn state(&self) -> MutexGuard<'_, State<G>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs the search here, unless another thread has begun it.
    fn run(&self) {
        let Some(search) = self.state().queued.take() else { return };
        let result = catch_unwind(AssertUnwindSafe(|| run_to_end(search.run())));
        self.finish(result.unwrap_or_else(|panic| Err(SearchError::Aborted(describe(&*panic)))));
    }

    fn finish(&self, result: Found<G>) {
        let mut state = self.state();
        (state.is_finished, state.result) = (true, Some(result));
        let waker = state.waker.take();
        drop(state);
        self.finished.notify_all();
        waker.into_iter().for_each(Waker::wake);
    }
}

fn describe(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
    format!("it panicked: {}", text.unwrap_or("no message"))
}

/// The executor's claim on a search. If it is dropped unused, the handle is told.
struct Ticket<G: Game>(Arc<Desk<G>>);

impl<G: Game> Drop for Ticket<G> {
    fn drop(&mut self) {
        let was_never_run = self.0.state().queued.take().is_some();
        if was_never_run {
            self.0.finish(Err(SearchError::Aborted("the executor dropped it".into())));
        }
    }
}

impl<G: Game> Thinking<G> {
    pub(super) fn start(mut search: Search<G>) -> Thinking<G> {
        let state =
            State { queued: None, is_finished: false, result: None, latest: None, waker: None };
        let desk = Arc::new(Desk { state: Mutex::new(state), finished: Condvar::new() });
        let (board, callback) = (Arc::downgrade(&desk), search.progress.take());
        search.progress = Some(Arc::new(move |report: &Report<G::Move>| {
            if let Some(desk) = board.upgrade() {
                desk.state().latest = Some(report.clone());
            }
            callback.iter().for_each(|callback| callback(report));
        }));
        let (cancel, control) = (search.cancel.clone(), search.request.control.clone());
        let threads = search.request.threads.clone();
        desk.state().queued = Some(search);
        let ticket = Ticket(Arc::clone(&desk));
        threads.spawn(Box::new(move || Desk::run(&{ ticket }.0)));
        Thinking { desk, cancel, control }
    }

    /// The result, once the search has ended. It is given only once, and never waits.
    pub fn try_take(&mut self) -> Option<Result<Report<G::Move>, SearchError>> {
        // A search that is out of time before its turn in the queue needs only a moment.
        if !self.control.spend(0) {
            self.desk.run();
        }
        self.desk.state().result.take()
    }

    /// Blocks until the search ends. One that is still in the queue runs on this thread.
    pub fn wait(self) -> Result<Report<G::Move>, SearchError> {
        self.desk.run();
        let state = self.desk.finished.wait_while(self.desk.state(), |state| !state.is_finished);
        state
            .unwrap_or_else(PoisonError::into_inner)
            .result
            .take()
            .unwrap_or_else(already_taken::<G>)
    }

    /// Ends the search. Its result is then the best move so far.
    pub fn cancel(&self) {
        self.cancel.cancel();
        let waker = self.desk.state().waker.take();
        waker.into_iter().for_each(Waker::wake);
    }

    /// The latest news from the search, if it has had any.
    pub fn progress(&self) -> Option<Report<G::Move>> {
        self.desk.state().latest.clone()
    }
}

pub(super) fn already_taken<G: Game>() -> Found<G> {
    Err(SearchError::Aborted("its result was taken already".into()))
}

impl<G: Game> Future for Thinking<G> {
    type Output = Result<Report<G::Move>, SearchError>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let taken = self.try_take();
        let mut state = self.desk.state();
        if state.is_finished {
            return Poll::Ready(taken.or(state.result.take()).unwrap_or_else(already_taken::<G>));
        }
        state.waker = Some(context.waker().clone());
        Poll::Pending
    }
}

impl<G: Game> Drop for Thinking<G> {
    fn drop(&mut self) {
        self.cancel.cancel();
        self.desk.state().queued = None;
    }
}

impl<G: Game> fmt::Debug for Thinking<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_finished = self.desk.state().is_finished;
        f.debug_struct("Thinking").field("is_finished", &is_finished).finish_non_exhaustive()
    }
}
