//! Helper threads for one search.
//!
//! A thread that waits in rayon's `scope` or `join` picks up other jobs, which may be whole
//! searches with later deadlines. So helpers are spawned detached: the search waits only for
//! those that have begun, and one that begins late finds nothing to do.

use super::account::Control;
use super::lock::lock;
use super::meter::give_way_during;
use super::queue::{Priority, QueuePosition, Waiting, resubmit, submit};
use super::threads::{Threads, usable_threads};
use std::any::Any;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::pin::Pin;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::task::{Context, Poll, Waker};
use std::thread::{self, ThreadId};

type Work = Arc<dyn Fn(usize) + Send + Sync>;

thread_local! {
    /// Whether a search that moves between threads is on this one's stack.
    static IS_POLLING: Cell<bool> = const { Cell::new(false) };
}

/// Runs one slice of a search that may go on on another thread, and catches its panic.
pub(crate) fn poll_search<F: Future + ?Sized>(
    search: Pin<&mut F>,
) -> thread::Result<Poll<F::Output>> {
    let was_polling = IS_POLLING.replace(true);
    let poll = AssertUnwindSafe(|| search.poll(&mut Context::from_waker(Waker::noop())));
    let polled = catch_unwind(poll);
    IS_POLLING.set(was_polling);
    polled
}

/// The helpers of one search. Dropping it stops their `Control` and waits for them.
pub(crate) struct HelperThreads(Arc<Shared>);

struct Shared {
    state: Mutex<State>,
    helper_left: Condvar,
    control: Control,
    threads: Threads,
    /// The thread of a blocking search.
    main: Option<ThreadId>,
}

struct State {
    /// `None` once the search has ended.
    work: Option<Work>,
    running: usize,
    panic: Option<Box<dyn Any + Send>>,
}

impl HelperThreads {
    /// Offers `work` to every thread but the caller's, numbered from 1. Any may never begin.
    ///
    /// The work must return soon after its [`Meter`](super::Meter) halts. If it was halted to give
    /// way to another search, it is called again later. A helper's panic stops `control`, and goes
    /// on in the caller when the helpers are dropped.
    pub(crate) fn start(
        threads: &Threads,
        control: &Control,
        work: impl Fn(usize) + Send + Sync + 'static,
    ) -> HelperThreads {
        let helpers = HelperThreads(Arc::new(Shared {
            state: Mutex::new(State { work: Some(Arc::new(work)), running: 0, panic: None }),
            helper_left: Condvar::new(),
            control: control.clone(),
            threads: threads.clone(),
            main: (!IS_POLLING.get()).then(|| thread::current().id()),
        }));
        for number in 1..usable_threads(threads.count) {
            submit(threads, Priority::Low, helper(&helpers.0, number));
        }
        helpers
    }
}

fn helper(shared: &Arc<Shared>, number: usize) -> Box<dyn FnOnce(QueuePosition) + Send> {
    // Nothing gives way to a ponder's helper.
    let is_pondering = shared.control.priority() == Some(Priority::Low);
    let (shared, waiting) =
        (Arc::clone(shared), (!is_pondering).then(|| Waiting::new(Priority::Low)));
    Box::new(move |position| {
        drop(waiting);
        // On top of a search's own stack, a helper would hold up that search.
        let is_nested = IS_POLLING.get() || shared.main == Some(thread::current().id());
        if !is_nested && !position.is_in_place() && shared.help(number, position) {
            resubmit(&shared.threads, Priority::Low, true, helper(&shared, number));
        }
    })
}

impl Shared {
    /// Does a helper's work, and says whether it was left for later.
    fn help(&self, number: usize, position: QueuePosition) -> bool {
        let work = {
            let mut state = lock(&self.state);
            let Some(work) = state.work.clone() else { return false };
            state.running += 1;
            work
        };
        let work = || catch_unwind(AssertUnwindSafe(move || work(number)));
        let (result, gave_way) = give_way_during(&self.control, position, work);
        let mut state = lock(&self.state);
        if let Err(panic) = result {
            self.control.stop();
            state.panic = Some(panic);
        }
        state.running -= 1;
        self.helper_left.notify_all();
        gave_way && !self.control.is_stopped()
    }
}

impl Drop for HelperThreads {
    fn drop(&mut self) {
        self.0.control.stop();
        let mut state = lock(&self.0.state);
        state.work = None;
        let waited = self.0.helper_left.wait_while(state, |state| state.running > 0);
        let panic = waited.unwrap_or_else(PoisonError::into_inner).panic.take();
        if let Some(panic) = panic.filter(|_| !thread::panicking()) {
            resume_unwind(panic);
        }
    }
}
