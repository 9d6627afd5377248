//! Split points, and the threads that wait for them.
//!
//! Each thread lists its own splits, and an idle one takes a move from the largest that it finds.
//! So a split writes nothing that all threads share.

use super::children::{Best, Child, Children, take_best};
use super::table::Selectivity;
use crate::control::lock;
use crate::reversi::board::Board;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

/// An idle thread yields this often before it sleeps, since a wake-up costs a small move.
const YIELDS: u32 = 2000;
/// A sleeping thread looks this often whether the solve has been stopped.
const NAP: Duration = Duration::from_millis(1);

/// What a thread wants: nothing, any move, or else one below the split with that address.
const NOTHING: usize = 0;
const ANYTHING: usize = 1;

/// A node whose remaining moves are open to every thread.
pub(super) struct Split {
    pub(super) parent: Option<Arc<Split>>,
    /// The number of the thread that waits for the result.
    pub(super) owner: usize,
    pub(super) board: Board,
    pub(super) alpha: i32,
    pub(super) selectivity: Selectivity,
    /// Some move has failed high, or the owner needs no result.
    pub(super) cut_off: AtomicBool,
    pub(super) state: Mutex<SplitState>,
}

pub(super) struct SplitState {
    pub(super) waiting: Children,
    pub(super) running: usize,
    pub(super) best: Best,
    pub(super) inexact: bool,
    /// A move was given up, so failing low shows nothing.
    pub(super) incomplete: bool,
}

/// What one thread shows to the others, on cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
struct ThreadSplits {
    /// Its splits that may have moves left, from the largest on.
    open: Mutex<Vec<Arc<Split>>>,
    woken: Condvar,
}

/// The splits of all a solve's threads.
pub(super) struct Splits {
    threads: Box<[ThreadSplits]>,
    /// For each thread. They change only when one runs out of work.
    wants: Box<[AtomicUsize]>,
}

impl Split {
    fn lineage(&self) -> impl Iterator<Item = &Split> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// Whether this node or one above it needs no more work.
    #[inline]
    pub(super) fn is_cut_off(&self) -> bool {
        self.lineage().any(|split| split.cut_off.load(Relaxed))
    }

    pub(super) fn take(&self) -> Option<Child> {
        let mut state = lock(&self.state);
        let child = take_best(&mut state.waiting)?;
        state.running += 1;
        Some(child)
    }

    /// Ends all work at and below this node, with no result.
    pub(super) fn abandon(&self) {
        let mut state = lock(&self.state);
        state.incomplete = true;
        state.waiting.clear();
        self.cut_off.store(true, Relaxed);
    }
}

/// Whether a thread with this `want` may work at or below `split`, which is `None` for the root.
fn suits(want: usize, split: Option<&Split>) -> bool {
    match want {
        NOTHING => false,
        ANYTHING => true,
        _ => split.is_some_and(|split| split.lineage().any(|above| above.address() == want)),
    }
}

impl Splits {
    pub(super) fn new(threads: usize) -> Splits {
        Splits {
            threads: (0..threads).map(|_| ThreadSplits::default()).collect(),
            wants: (0..threads).map(|_| AtomicUsize::new(NOTHING)).collect(),
        }
    }

    /// The idle threads that may work at or below `split`.
    pub(super) fn idle_for(&self, split: Option<&Split>) -> impl Iterator<Item = usize> {
        (0..self.wants.len()).filter(move |&thread| suits(self.wants[thread].load(Relaxed), split))
    }

    /// Lets other threads take the moves of `split`, until its owner closes it.
    pub(super) fn open(&self, split: &Arc<Split>) {
        lock(&self.threads[split.owner].open).push(Arc::clone(split));
        self.wake_for(split);
    }

    pub(super) fn close(&self, split: &Arc<Split>) {
        let last = lock(&self.threads[split.owner].open).pop();
        debug_assert!(last.is_some_and(|last| Arc::ptr_eq(&last, split)));
    }

    /// Marks `thread` as idle. From here on it misses no wake-up.
    pub(super) fn declare_idle(&self, thread: usize, within: Option<&Split>) {
        self.wants[thread].swap(within.map_or(ANYTHING, Split::address), AcqRel);
    }

    pub(super) fn declare_busy(&self, thread: usize) {
        self.wants[thread].swap(NOTHING, AcqRel);
    }

    /// A move of the largest open split, at or below `within` if that is given.
    pub(super) fn take(&self, within: Option<&Split>) -> Option<(Arc<Split>, Child)> {
        let want = within.map_or(ANYTHING, Split::address);
        let is_on_offer = |split: &&Arc<Split>| {
            suits(want, Some(split))
                && !split.is_cut_off()
                && !lock(&split.state).waiting.is_empty()
        };
        loop {
            let largest_of =
                |thread: &ThreadSplits| lock(&thread.open).iter().find(is_on_offer).cloned();
            let offers = self.threads.iter().filter_map(largest_of);
            let split = offers.max_by_key(|split| split.board.empties())?;
            if let Some(child) = split.take() {
                return Some((split, child));
            }
        }
    }

    /// Wakes an idle thread, if `split` has a move left for it.
    pub(super) fn wake_for(&self, split: &Split) {
        for thread in self.idle_for(Some(split)) {
            let is_spent = lock(&split.state).waiting.is_empty();
            if is_spent || self.wake(thread) {
                break;
            }
        }
    }

    /// Says whether `thread` was still idle.
    pub(super) fn wake(&self, thread: usize) -> bool {
        let was_idle = self.wants[thread].swap(NOTHING, AcqRel) != NOTHING;
        if was_idle {
            // With the lock, the thread has either yet to look or is asleep.
            drop(lock(&self.threads[thread].open));
            self.threads[thread].woken.notify_one();
        }
        was_idle
    }

    pub(super) fn wake_all(&self) {
        for thread in 0..self.threads.len() {
            self.wake(thread);
        }
    }

    /// Waits until the idle `thread` is woken, or for a [`NAP`] at the most. Says whether it is
    /// still idle. One that `has_napped` goes straight back to sleep.
    pub(super) fn wait(&self, thread: usize, has_napped: bool) -> bool {
        let is_idle = || self.wants[thread].load(Acquire) != NOTHING;
        for _ in (0..YIELDS).take_while(|_| !has_napped && is_idle()) {
            std::thread::yield_now();
        }
        let ThreadSplits { open, woken } = &self.threads[thread];
        let open = lock(open);
        if is_idle() {
            drop(woken.wait_timeout(open, NAP));
        }
        is_idle()
    }
}
