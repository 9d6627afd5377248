//! When a search that can pause should do so.

use super::limits::Limits;
use super::queue::{Priority, QueuePosition, time_slice};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

const NEVER: u64 = u64::MAX;

/// The current slice of one search. Times are in nanoseconds from the search's start.
#[derive(Debug)]
pub(super) struct Slice {
    end: AtomicU64,
    /// For each priority, the time from which a waiting job ends the slice.
    gives_way_from: [AtomicU64; 2],
    position: [AtomicU64; 2],
    /// Stays set until the next slice, even if the waiting job has found another thread.
    is_over: AtomicBool,
}

impl Slice {
    /// For a search that never pauses.
    pub(super) fn endless() -> Slice {
        Slice {
            end: NEVER.into(),
            gives_way_from: [NEVER.into(), NEVER.into()],
            position: QueuePosition::UNQUEUED.0.map(AtomicU64::new),
            is_over: false.into(),
        }
    }

    /// Starts a slice that ends after `length`, and for no other reason.
    pub(super) fn open(&self, now: Duration, length: Duration) {
        self.end.store(nanos(now + length.min(Limits::MAX_TIME)), Relaxed);
        self.gives_way_from.iter().for_each(|from| from.store(NEVER, Relaxed));
        self.is_over.store(false, Relaxed);
    }

    /// Starts a slice that ends only when another job should have the thread.
    pub(super) fn open_shared(&self, now: Duration, priority: Priority, position: QueuePosition) {
        let later = nanos(now + time_slice());
        let from = match priority {
            Priority::High => [later, NEVER],
            Priority::Low => [0, later],
        };
        self.open(now, Limits::MAX_TIME);
        let cells = self.position.iter().chain(&self.gives_way_from);
        cells
            .zip(position.0.into_iter().chain(from))
            .for_each(|(cell, it)| cell.store(it, Relaxed));
    }

    /// Whether this is a background search that gives way only to its equals.
    pub(super) fn takes_turns(&self) -> bool {
        !matches!(self.gives_way_from[Priority::High as usize].load(Relaxed), 0 | NEVER)
    }

    pub(super) fn end(&self) -> Option<Duration> {
        Some(self.end.load(Relaxed)).filter(|&end| end != NEVER).map(Duration::from_nanos)
    }

    pub(super) fn is_over(&self, now: Duration) -> bool {
        let position = || QueuePosition(self.position.each_ref().map(|it| it.load(Relaxed)));
        let gives_way_to = |priority: Priority| {
            nanos(now) >= self.gives_way_from[priority as usize].load(Relaxed)
                && position().holds_up(priority)
        };
        if nanos(now) >= self.end.load(Relaxed)
            || gives_way_to(Priority::High)
            || gives_way_to(Priority::Low)
        {
            self.is_over.store(true, Relaxed);
        }
        self.is_over.load(Relaxed)
    }
}

fn nanos(time: Duration) -> u64 {
    time.as_nanos() as u64
}
