//! Counting nodes on one thread, and pausing.

use super::account::Control;
use super::queue::{Priority, QueuePosition};
use std::cell::Cell;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;
use web_time::Instant;

/// The time between two looks at the clock that a meter aims for.
const POLL_PERIOD: Duration = Duration::from_micros(100);
const MAX_INTERVAL: u64 = 4096;
/// How long a search that is late from the start may still look at its first few moves.
const GRACE: Duration = Duration::from_micros(500);

/// The helper that runs on this thread.
#[derive(Clone, Copy)]
struct Helper {
    account: usize,
    position: QueuePosition,
    gave_way: bool,
}

thread_local! {
    static HELPER: Cell<Option<Helper>> = const { Cell::new(None) };
}

/// Whether a search's helper is on this thread's stack.
pub(crate) fn is_helping() -> bool {
    HELPER.get().is_some()
}

/// Runs a helper's `work`, whose meter halts if a search waits for the thread. Says if it did.
pub(super) fn give_way_during<T>(
    control: &Control,
    position: QueuePosition,
    work: impl FnOnce() -> T,
) -> (T, bool) {
    let helper =
        control.priority().map(|_| Helper { account: control.id(), position, gave_way: false });
    let outer = HELPER.replace(helper);
    (work(), HELPER.replace(outer).is_some_and(|helper| helper.gave_way))
}

/// One thread's node count. It reads the clock about every 100 µs, however slow a node is.
///
/// With one thread, a node limit stops the search at the same node on every machine.
pub(crate) struct Meter {
    control: Control,
    /// Nodes until the next look at the clock, out of `allowance`.
    left: i64,
    allowance: i64,
    interval: u64,
    last_poll: Instant,
    grace_end: Option<Instant>,
    halted: bool,
    pause_due: bool,
}

impl Meter {
    pub(crate) fn new(control: &Control) -> Meter {
        Meter {
            control: control.clone(),
            left: 1,
            allowance: 1,
            interval: 1,
            last_poll: Instant::now(),
            grace_end: None,
            halted: false,
            pause_due: false,
        }
    }

    /// Counts `nodes` more.
    #[inline(always)]
    pub(crate) fn count(&mut self, nodes: u32) {
        self.left -= i64::from(nodes);
        if self.left <= 0 {
            self.poll();
        }
    }

    /// `.ci/instructions` leaves this out of its counts, by name.
    #[cold]
    #[inline(never)]
    fn poll(&mut self) {
        let now = Instant::now();
        let may_go_on = self.control.spend_at((self.allowance - self.left) as u64, now);
        let in_grace = self.grace_end.is_some_and(|end| now < end) && self.control.nodes_left() > 0;
        self.halted |= (!may_go_on && !in_grace) || self.must_give_way();
        self.pause_due = self.control.is_slice_over(now);
        self.interval = next_interval(self.interval, now.saturating_duration_since(self.last_poll));
        self.last_poll = now;
        self.allowance = self.interval.min(self.control.nodes_left()).max(1) as i64;
        self.left = self.allowance;
    }

    fn must_give_way(&self) -> bool {
        let is_ours = |helper: &Helper| helper.account == self.control.id();
        let Some(mut helper) = HELPER.get().filter(is_ours) else { return false };
        let is_pondering = self.control.priority() == Some(Priority::Low);
        helper.gave_way |= helper.position.holds_up(Priority::High)
            || (is_pondering && helper.position.holds_up(Priority::Low));
        HELPER.set(Some(helper));
        helper.gave_way
    }

    /// Adds the nodes since the last look at the clock to the shared count.
    pub(crate) fn flush(&mut self) {
        self.poll();
    }

    /// The nodes that the limit still allows, as far as this thread knows.
    pub(crate) fn nodes_left(&self) -> u64 {
        self.control.nodes_left().saturating_sub((self.allowance - self.left) as u64)
    }

    /// Holds off a deadline or a cancel for a moment, or stops doing so.
    pub(crate) fn set_grace(&mut self, grace: bool) {
        self.grace_end = grace.then(|| Instant::now() + GRACE);
    }

    /// Ends this thread's search.
    pub(crate) fn halt(&mut self) {
        self.halted = true;
    }

    /// Takes back a [`halt`](Meter::halt), unless the search has ended meanwhile.
    pub(crate) fn resume(&mut self) {
        self.halted = self.control.is_stopped() || self.must_give_way();
    }

    #[inline(always)]
    pub(crate) fn is_halted(&self) -> bool {
        self.halted
    }

    /// Whether the slice is used up. The caller then awaits [`pause`].
    #[inline(always)]
    pub(crate) fn take_pause(&mut self) -> bool {
        std::mem::take(&mut self.pause_due)
    }
}

/// The nodes between two looks at the clock, given how long the last `interval` took.
fn next_interval(interval: u64, took: Duration) -> u64 {
    if took < POLL_PERIOD / 2 {
        (interval * 2).min(MAX_INTERVAL)
    } else if took > POLL_PERIOD * 2 {
        interval.div_ceil(4)
    } else {
        interval
    }
}

/// Hands the thread back to whoever runs the search in slices, or to its pool.
///
/// Searches are `async` only for this: the compiler keeps their place between slices.
pub(crate) async fn pause() {
    let mut resumed = false;
    std::future::poll_fn(|_| {
        if std::mem::replace(&mut resumed, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
}

/// Runs a search, or part of one, without pausing.
#[inline(always)]
pub(crate) fn run_to_end<T>(search: impl Future<Output = T>) -> T {
    let mut search = pin!(search);
    loop {
        if let Poll::Ready(result) = search.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn looks_at_the_clock_settle_near_their_period_at_any_speed() {
        for start in [1, MAX_INTERVAL] {
            let settled = |nanos_a_node: u64| {
                let took = |interval| Duration::from_nanos(interval * nanos_a_node);
                (0..20).fold(start, |interval, _| next_interval(interval, took(interval)))
            };
            for nanos in [30, 700, 20_000] {
                assert!((50_000..=200_000).contains(&(settled(nanos) * nanos)), "{start} {nanos}");
            }
            assert_eq!([settled(1), settled(1_000_000)], [MAX_INTERVAL, 1]);
        }
    }
}
