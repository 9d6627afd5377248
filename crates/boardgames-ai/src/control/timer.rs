//! Runs jobs at set times, for the whole process.
//!
//! It wakes futures at their deadlines, however busy their pools are. A job may block in a user's
//! executor, so another thread then watches the clock. Threads end when they have been idle a while.

use super::lock::lock;
use super::threads::Job;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;
use web_time::Instant;

const IDLE_LIFE: Duration = Duration::from_secs(1);
const MAX_THREADS: usize = 256;

/// When a job is due, and a number that keeps equal times in order.
pub(crate) type TimerKey = (Instant, u64);

struct Timer {
    jobs: BTreeMap<TimerKey, Job>,
    scheduled: u64,
    threads: usize,
    /// The threads that are in no job.
    idle: usize,
}

static TIMER: Mutex<Timer> =
    Mutex::new(Timer { jobs: BTreeMap::new(), scheduled: 0, threads: 0, idle: 0 });
static CHANGED: Condvar = Condvar::new();

impl Timer {
    /// Has an idle thread look at the jobs, or else a new one.
    fn alert(&mut self) {
        if self.idle > 0 {
            CHANGED.notify_one();
        } else if self.threads < MAX_THREADS
            && std::thread::Builder::new().name("boardgames-timer".into()).spawn(serve).is_ok()
        {
            (self.threads, self.idle) = (self.threads + 1, 1);
        }
    }
}

/// Whether the system has a thread for it. WebAssembly has none.
pub(crate) fn is_available() -> bool {
    let mut timer = lock(&TIMER);
    if timer.threads == 0 {
        timer.alert();
    }
    timer.threads > 0
}

pub(crate) fn schedule(due: Instant, job: Job) -> TimerKey {
    let mut timer = lock(&TIMER);
    timer.scheduled += 1;
    let key = (due, timer.scheduled);
    timer.jobs.insert(key, job);
    if timer.idle == 0 || timer.jobs.first_key_value().is_some_and(|(first, _)| *first == key) {
        timer.alert();
    }
    key
}

/// Drops a job unless it has run.
pub(crate) fn unschedule(key: TimerKey) {
    let job = lock(&TIMER).jobs.remove(&key);
    drop(job);
}

fn serve() {
    let (mut timer, mut idle_since) = (lock(&TIMER), Instant::now());
    loop {
        let now = Instant::now();
        if let Some(due) = timer.jobs.first_entry().filter(|first| first.key().0 <= now) {
            let job = due.remove();
            timer.idle -= 1;
            if !timer.jobs.is_empty() {
                timer.alert();
            }
            drop(timer);
            // One user's executor or waker must not end the timer for all.
            let _ = catch_unwind(AssertUnwindSafe(job));
            (timer, idle_since) = (lock(&TIMER), Instant::now());
            timer.idle += 1;
            continue;
        }
        let next = timer.jobs.first_key_value().map(|(key, _)| key.0);
        if (next.is_none() || timer.idle > 1) && now >= idle_since + IDLE_LIFE {
            (timer.threads, timer.idle) = (timer.threads - 1, timer.idle - 1);
            // Another may be waiting for a later time than the first job's.
            return CHANGED.notify_one();
        }
        let wait = next.map_or(IDLE_LIFE, |due| (due - now).min(IDLE_LIFE));
        timer = CHANGED.wait_timeout(timer, wait).unwrap_or_else(PoisonError::into_inner).0;
    }
}
