//! Runs jobs at set times, for the whole process.
//!
//! A job may block in a user's code, so another thread then watches the clock. Threads end when
//! they have been idle a while.

use super::lock::lock;
use super::threads::Job;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, Mutex, PoisonError};
use std::{thread::Builder, time::Duration};
use web_time::Instant;

const IDLE_LIFE: Duration = Duration::from_secs(1);
const MAX_THREADS: usize = 256;

/// When a job is due, and a number that keeps equal times in order.
pub(crate) type TimerKey = (Instant, u64);

/// Wakes futures at their deadlines, however busy their pools are.
pub(crate) static ALARMS: Timer = Timer::new();
/// Hands jobs back to their executors. Those may block every thread that it has.
pub(super) static HAND_OVERS: Timer = Timer::new();

pub(crate) struct Timer {
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    jobs: BTreeMap<TimerKey, Job>,
    scheduled: u64,
    threads: usize,
    /// The threads that are in no job.
    idle: usize,
}

impl Timer {
    const fn new() -> Timer {
        let state = State { jobs: BTreeMap::new(), scheduled: 0, threads: 0, idle: 0 };
        Timer { state: Mutex::new(state), changed: Condvar::new() }
    }

    /// Whether the system has a thread for it. WebAssembly has none.
    pub(super) fn is_available(&'static self) -> bool {
        let mut state = lock(&self.state);
        if state.threads == 0 {
            self.alert(&mut state);
        }
        state.threads > 0
    }

    pub(crate) fn schedule(&'static self, due: Instant, job: Job) -> TimerKey {
        let mut state = lock(&self.state);
        state.scheduled += 1;
        let key = (due, state.scheduled);
        state.jobs.insert(key, job);
        if state.idle == 0 || state.jobs.first_key_value().is_some_and(|(first, _)| *first == key) {
            self.alert(&mut state);
        }
        key
    }

    /// Drops a job unless it has run.
    pub(crate) fn unschedule(&self, key: TimerKey) {
        let job = lock(&self.state).jobs.remove(&key);
        drop(job);
    }

    /// Has an idle thread look at the jobs, or else a new one.
    fn alert(&'static self, state: &mut State) {
        let spawn = || Builder::new().name("boardgames-timer".into()).spawn(|| self.serve());
        if state.idle > 0 {
            self.changed.notify_one();
        } else if state.threads < MAX_THREADS && spawn().is_ok() {
            (state.threads, state.idle) = (state.threads + 1, 1);
        }
    }

    fn serve(&'static self) {
        let (mut state, mut idle_since) = (lock(&self.state), Instant::now());
        loop {
            let now = Instant::now();
            if let Some(due) = state.jobs.first_entry().filter(|first| first.key().0 <= now) {
                let job = due.remove();
                state.idle -= 1;
                if !state.jobs.is_empty() {
                    self.alert(&mut state);
                }
                drop(state);
                // One user's executor or waker must not end the timer for all.
                let _ = catch_unwind(AssertUnwindSafe(job));
                (state, idle_since) = (lock(&self.state), Instant::now());
                state.idle += 1;
                continue;
            }
            let next = state.jobs.first_key_value().map(|(key, _)| key.0);
            if (next.is_none() || state.idle > 1) && now >= idle_since + IDLE_LIFE {
                (state.threads, state.idle) = (state.threads - 1, state.idle - 1);
                // Another may be waiting for a later time than the first job's.
                return self.changed.notify_one();
            }
            let wait = next.map_or(IDLE_LIFE, |due| (due - now).min(IDLE_LIFE));
            state =
                self.changed.wait_timeout(state, wait).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}
