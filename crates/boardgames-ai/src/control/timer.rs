//! One thread for the whole process, which runs short jobs at set times.
//!
//! It wakes futures at their deadlines, however busy their pools are. It starts when it is first
//! needed, and ends when it has been idle for a while.

use super::lock::lock;
use super::threads::Job;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use web_time::Instant;

const IDLE_LIFE: Duration = Duration::from_secs(1);

/// When a job is due, and a number that keeps equal times in order.
pub(crate) type TimerKey = (Instant, u64);

struct Timer {
    jobs: BTreeMap<TimerKey, Job>,
    scheduled: u64,
    is_running: bool,
}

static TIMER: Mutex<Timer> =
    Mutex::new(Timer { jobs: BTreeMap::new(), scheduled: 0, is_running: false });
static CHANGED: Condvar = Condvar::new();

fn started() -> MutexGuard<'static, Timer> {
    let mut timer = lock(&TIMER);
    if !timer.is_running {
        let thread = std::thread::Builder::new().name("boardgames-timer".into());
        timer.is_running = thread.spawn(serve).is_ok();
    }
    timer
}

/// Whether the system has a thread for it. WebAssembly has none.
pub(crate) fn is_available() -> bool {
    started().is_running
}

pub(crate) fn schedule(due: Instant, job: Job) -> TimerKey {
    let mut timer = started();
    timer.scheduled += 1;
    let key = (due, timer.scheduled);
    timer.jobs.insert(key, job);
    if timer.jobs.first_key_value().is_some_and(|(first, _)| *first == key) {
        CHANGED.notify_one();
    }
    key
}

/// Drops a job unless it has run.
pub(crate) fn unschedule(key: TimerKey) {
    let job = lock(&TIMER).jobs.remove(&key);
    drop(job);
}

fn serve() {
    let mut timer = lock(&TIMER);
    loop {
        let now = Instant::now();
        if let Some(due) = timer.jobs.first_entry().filter(|first| first.key().0 <= now) {
            let job = due.remove();
            drop(timer);
            // One user's executor or waker must not end the timer for all.
            let _ = catch_unwind(AssertUnwindSafe(job));
            timer = lock(&TIMER);
            continue;
        }
        let (next, scheduled) =
            (timer.jobs.first_key_value().map(|(key, _)| key.0), timer.scheduled);
        let wait = next.map_or(IDLE_LIFE, |due| (due - now).min(IDLE_LIFE));
        timer = CHANGED.wait_timeout(timer, wait).unwrap_or_else(PoisonError::into_inner).0;
        if next.is_none() && timer.scheduled == scheduled {
            timer.is_running = false;
            return;
        }
    }
}
