//! Round-robin scheduling on an executor that we cannot see into.
//!
//! A job gives way by ending its time slice and going to the back of its executor's queue. It does
//! so only if another of ours is waiting, and has arrived since it last queued itself. One that
//! came earlier and still waits must be on another pool.

use super::lock::lock;
use super::threads::Threads;
use super::timer::HAND_OVERS;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use web_time::Instant;

/// Time slices are sized so that one thread serves every waiting search within this.
const ROUND: Duration = Duration::from_millis(16);
const SHORTEST_SLICE: Duration = Duration::from_micros(500);
const LONGEST_SLICE: Duration = Duration::from_millis(2);
/// How long a job that could not run stays out of the queue, so that it does not spin through it.
const BACK_OFF: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Priority {
    /// A search whose move somebody waits for.
    High,
    /// Pondering, and helpers.
    Low,
}

/// For each priority, over all pools of the process.
static WAITING: [AtomicUsize; 2] = [const { AtomicUsize::new(0) }; 2];
static ARRIVALS: [AtomicU64; 2] = [const { AtomicU64::new(0) }; 2];

thread_local! {
    static IS_SUBMITTING: Cell<bool> = const { Cell::new(false) };
}

/// Counts a job as waiting until it is dropped.
pub(crate) struct Waiting(Priority);

impl Waiting {
    pub(crate) fn new(priority: Priority) -> Waiting {
        WAITING[priority as usize].fetch_add(1, SeqCst);
        ARRIVALS[priority as usize].fetch_add(1, SeqCst);
        Waiting(priority)
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        WAITING[self.0 as usize].fetch_sub(1, SeqCst);
    }
}

/// The arrivals of each priority that were ahead of a job in the queue, itself included.
#[derive(Clone, Copy, Debug)]
pub(crate) struct QueuePosition(pub(super) [u64; 2]);

impl QueuePosition {
    /// For work that gives way to nothing.
    pub(super) const UNQUEUED: QueuePosition = QueuePosition([u64::MAX; 2]);

    /// Whether a job of this priority may be waiting behind.
    pub(crate) fn holds_up(self, priority: Priority) -> bool {
        let index = priority as usize;
        WAITING[index].load(SeqCst) > 0 && ARRIVALS[index].load(SeqCst) > self.0[index]
    }

    /// Whether the executor ran the job at once, on the thread that handed it over.
    pub(crate) fn is_in_place(self) -> bool {
        self.0 == QueuePosition::UNQUEUED.0
    }
}

/// How long a job runs before it gives way to one of its own priority.
pub(super) fn time_slice() -> Duration {
    let waiting = WAITING[Priority::High as usize].load(SeqCst).clamp(1, 1 << 16);
    (ROUND / waiting as u32).clamp(SHORTEST_SLICE, LONGEST_SLICE)
}

/// Hands `job` to the executor. Others give way to it only while it has a [`Waiting`].
pub(crate) fn submit(
    threads: &Threads,
    priority: Priority,
    job: impl FnOnce(QueuePosition) + Send + 'static,
) {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IS_SUBMITTING.set(self.0);
        }
    }
    // Read before the job is queued and counted after, so that no race hides one job from another.
    let mut ahead = ARRIVALS.each_ref().map(|arrivals| arrivals.load(SeqCst));
    ahead[priority as usize] += 1;
    let _restore = Restore(IS_SUBMITTING.replace(true));
    threads.spawn(Box::new(move || {
        job(if IS_SUBMITTING.get() { QueuePosition::UNQUEUED } else { QueuePosition(ahead) });
    }));
    ARRIVALS[priority as usize].fetch_add(1, SeqCst);
}

/// [`submit`], for a job that is giving up the pool's thread that calls this.
///
/// The timer hands it over if it can. On this thread, an executor that blocks while its queue is
/// full would wait for itself, and rayon would put the job before all that came from outside.
pub(crate) fn resubmit(
    threads: &Threads,
    priority: Priority,
    back_off: bool,
    job: impl FnOnce(QueuePosition) + Send + 'static,
) {
    if threads.needs_own_thread() || !HAND_OVERS.is_available() {
        #[cfg(feature = "parallel")]
        run_next_job();
        return submit(threads, priority, job);
    }
    let threads = threads.clone();
    let hand_over = move || {
        let slot = Arc::new(Mutex::new(Some(job)));
        let queued = Arc::clone(&slot);
        let submit = || submit(&threads, priority, move |position| run(&queued, position));
        // An executor may panic on a thread that it does not know. The job then ends on this one.
        if catch_unwind(AssertUnwindSafe(submit)).is_err() {
            run(&slot, QueuePosition::UNQUEUED);
        }
    };
    let delay = if back_off { BACK_OFF } else { Duration::ZERO };
    HAND_OVERS.schedule(Instant::now() + delay, Box::new(hand_over));
}

fn run(slot: &Mutex<Option<impl FnOnce(QueuePosition)>>, position: QueuePosition) {
    let job = lock(slot).take();
    job.into_iter().for_each(|job| job(position));
}

/// On a rayon pool's thread, runs its next job before ours is queued again. Rayon gives no handle
/// to the current pool, so the timer cannot queue ours from outside.
#[cfg(feature = "parallel")]
fn run_next_job() {
    const MAX_NESTING: u32 = 64;
    thread_local! {
        static NESTING: Cell<u32> = const { Cell::new(0) };
    }
    let nesting = NESTING.replace(NESTING.get() + 1);
    if nesting < MAX_NESTING {
        rayon::yield_now();
    }
    NESTING.set(nesting);
}
