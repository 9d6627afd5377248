//! Split points: once a node's first move has failed low, any thread may take its others.
//!
//! A thread that waits for its helpers works only below its own split, so it is free again
//! as soon as they are.

use super::children::{Best, Child, Children, take_best};
use super::table::Confidence;
use crate::control::lock;
use crate::reversi::board::Board;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// A node whose remaining moves are open to every thread.
pub(super) struct Split {
    pub(super) parent: Option<Arc<Split>>,
    pub(super) board: Board,
    pub(super) alpha: i32,
    pub(super) confidence: Confidence,
    /// Some move has failed high.
    pub(super) cut_off: AtomicBool,
    pub(super) progress: Mutex<Progress>,
}

pub(super) struct Progress {
    pub(super) waiting: Children,
    pub(super) running: usize,
    pub(super) best: Best,
    pub(super) guessed: bool,
    /// A move was given up, so failing low shows nothing.
    pub(super) incomplete: bool,
}

/// The splits that may have moves left.
#[derive(Default)]
pub(super) struct Splits {
    pub(super) open: Mutex<Vec<Arc<Split>>>,
    /// Changes whenever there may be work, so that idle threads need no lock to look for it.
    pub(super) changes: AtomicUsize,
}

impl Split {
    fn lineage(&self) -> impl Iterator<Item = &Split> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    /// Whether this node or one above it needs no more work.
    #[inline]
    pub(super) fn is_cut_off(&self) -> bool {
        self.lineage().any(|split| split.cut_off.load(Relaxed))
    }

    pub(super) fn take(&self) -> Option<Child> {
        let mut progress = lock(&self.progress);
        let child = take_best(&mut progress.waiting)?;
        progress.running += 1;
        Some(child)
    }
}

impl Splits {
    /// A move of the largest open split, at or below `within` if that is given.
    pub(super) fn take(&self, within: Option<&Split>) -> Option<(Arc<Split>, Child)> {
        let is_within = |split: &Split| {
            within.is_none_or(|top| split.lineage().any(|above| std::ptr::eq(above, top)))
        };
        let open = lock(&self.open);
        let mut allowed = open.iter().filter(|split| is_within(split) && !split.is_cut_off());
        allowed.find_map(|split| Some((Arc::clone(split), split.take()?)))
    }

    /// Waits a moment for `changes` to differ from `seen`.
    pub(super) fn wait(&self, seen: usize) {
        for _ in 0..256 {
            if self.changes.load(Relaxed) != seen {
                return;
            }
            std::hint::spin_loop();
        }
        std::thread::yield_now();
    }
}
