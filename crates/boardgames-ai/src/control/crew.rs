//! Helper threads for one search.
//!
//! A thread that waits in rayon's `scope` or `join` picks up other jobs, which may be whole
//! searches with later deadlines. So helpers are spawned loose: the search waits only for
//! those that have begun, and one that begins late finds nothing to do.

use super::Control;
use crate::error::SearchError;
use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

pub(crate) type Job = Box<dyn FnOnce() + Send>;
pub(crate) type Executor = Arc<dyn Fn(Job) + Send + Sync>;
type Work = Arc<dyn Fn(usize) + Send + Sync>;

/// How many threads a search may use, and where they come from.
#[derive(Clone)]
pub(crate) struct Threads {
    pub(crate) count: usize,
    /// With none, jobs go to the rayon pool that the caller is in, or to the global one.
    pub(crate) executor: Option<Executor>,
}

impl Threads {
    pub(crate) const MAX: usize = 1024;
    pub(crate) const ONE: Threads = Threads { count: 1, executor: None };

    pub(crate) fn check(&self) -> Result<(), SearchError> {
        SearchError::check_range("threads", self.count, 1..=Threads::MAX).map(drop)
    }

    /// Queues `job`, or drops it if there is nowhere to run it.
    pub(crate) fn spawn(&self, job: Job) {
        match &self.executor {
            Some(executor) => executor(job),
            #[cfg(feature = "parallel")]
            None => rayon::spawn_fifo(job),
            #[cfg(not(feature = "parallel"))]
            None => {}
        }
    }
}

impl fmt::Debug for Threads {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.count.fmt(f)
    }
}

/// The helpers of one search. Dropping it stops their `Control` and waits for them.
pub(crate) struct Crew {
    shared: Arc<(Mutex<Roster>, Condvar)>,
    control: Control,
}

struct Roster {
    work: Option<Work>,
    running: usize,
    panic: Option<Box<dyn Any + Send>>,
}

fn lock(roster: &Mutex<Roster>) -> MutexGuard<'_, Roster> {
    roster.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Crew {
    /// Offers `work` to every thread but the caller's, numbered from 1. Any may never begin.
    ///
    /// The work must return soon after `control` stops. A helper's panic stops `control`,
    /// and goes on in the caller when the crew is dropped.
    pub(crate) fn start(
        threads: &Threads,
        control: &Control,
        work: impl Fn(usize) + Send + Sync + 'static,
    ) -> Crew {
        let roster = Roster { work: Some(Arc::new(work)), running: 0, panic: None };
        let shared = Arc::new((Mutex::new(roster), Condvar::new()));
        let caller = std::thread::current().id();
        for number in 1..threads.count {
            let (shared, control) = (Arc::clone(&shared), control.clone());
            threads.spawn(Box::new(move || {
                // An executor that runs jobs in place would hold up the search itself.
                if std::thread::current().id() != caller {
                    help(&shared, &control, number);
                }
            }));
        }
        Crew { shared, control: control.clone() }
    }
}

fn help((roster, left): &(Mutex<Roster>, Condvar), control: &Control, number: usize) {
    let work = {
        let mut roster = lock(roster);
        let Some(work) = roster.work.clone() else { return };
        roster.running += 1;
        work
    };
    let result = catch_unwind(AssertUnwindSafe(move || work(number)));
    let mut roster = lock(roster);
    if let Err(panic) = result {
        control.stop();
        roster.panic = Some(panic);
    }
    roster.running -= 1;
    left.notify_all();
}

impl Drop for Crew {
    fn drop(&mut self) {
        let (roster, left) = &*self.shared;
        self.control.stop();
        let mut roster = lock(roster);
        roster.work = None;
        while roster.running > 0 {
            roster = left.wait(roster).unwrap_or_else(PoisonError::into_inner);
        }
        if let Some(panic) = roster.panic.take().filter(|_| !std::thread::panicking()) {
            drop(roster);
            resume_unwind(panic);
        }
    }
}
