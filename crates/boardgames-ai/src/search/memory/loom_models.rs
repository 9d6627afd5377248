//! Stand-ins that let loom try every order in which threads may see each other's writes.

use crate::error::SearchError;
use atomic::{AtomicBool, AtomicU64, Ordering};
pub(crate) use loom::sync::atomic;
use loom::thread::{Builder, JoinHandle};

pub(crate) type CacheLine = [AtomicU64; 8];

/// One line, so that all entries compete.
pub(crate) struct ZeroedLines(CacheLine);

impl ZeroedLines {
    pub(crate) fn new(_bytes: usize) -> Result<ZeroedLines, SearchError> {
        Ok(ZeroedLines(CacheLine::default()))
    }

    pub(crate) fn line(&self, _hash: u64) -> &CacheLine {
        &self.0
    }

    pub(crate) fn up_to(&self, _hash: u64) -> &[CacheLine] {
        std::slice::from_ref(&self.0)
    }

    pub(crate) fn prefetch(&self, _hash: u64) {}

    pub(crate) fn prefer_huge_pages(&self) {}
}

/// Loom switches threads only at `is_set`, so the value is in place before anyone sees the flag.
pub(crate) struct OnceLock<T> {
    is_set: AtomicBool,
    value: std::sync::OnceLock<T>,
}

impl<T> OnceLock<T> {
    pub(crate) fn new() -> OnceLock<T> {
        OnceLock { is_set: AtomicBool::new(false), value: std::sync::OnceLock::new() }
    }

    pub(crate) fn get(&self) -> Option<&T> {
        self.is_set.load(Ordering::Acquire).then(|| self.value.get()).flatten()
    }

    pub(crate) fn set(&self, value: T) -> Result<(), T> {
        self.is_set.swap(true, Ordering::AcqRel);
        self.value.set(value)
    }

    pub(crate) fn get_mut(&mut self) -> Option<&mut T> {
        self.value.get_mut()
    }

    pub(crate) fn take(&mut self) -> Option<T> {
        self.value.take()
    }
}

/// A thread with room for a search: loom's own have a few pages of stack.
pub(crate) fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    Builder::new().stack_size(1 << 15).spawn(work).unwrap()
}

/// Runs `test` in every order that interrupts a thread no more than `preemptions` times.
pub(crate) fn check(preemptions: usize, test: fn()) {
    let mut model = loom::model::Builder::new();
    (model.preemption_bound, model.max_branches) = (Some(preemptions), 100_000);
    model.check(move || spawn(test).join().unwrap());
}
