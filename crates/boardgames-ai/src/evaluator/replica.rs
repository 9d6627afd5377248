//! A second copy of a network, for helper threads.
//!
//! On some CPUs, such as Ice Lake, a core is slower to get a line that another core holds, even if
//! neither writes it. A copy for each thread would crowd the last cache.

use crate::search::memory::{HEADROOM, check_available};
use std::sync::{Arc, OnceLock};

/// Where a network keeps its replica.
pub(crate) struct Replica<T>(OnceLock<Option<Arc<T>>>);

impl<T> Replica<T> {
    pub(crate) fn new() -> Replica<T> {
        Replica(OnceLock::new())
    }

    /// For a network that is itself a replica, and never gets one.
    pub(crate) fn none() -> Replica<T> {
        Replica(OnceLock::from(None))
    }

    /// The replica, made by the first call that finds memory for its `bytes`.
    pub(crate) fn get_or_make(&self, bytes: usize, make: impl FnOnce() -> T) -> Option<Arc<T>> {
        if self.0.get().is_none() {
            check_available(bytes + HEADROOM).ok()?;
        }
        self.0.get_or_init(|| Some(Arc::new(make()))).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_of_memory_is_not_for_good() {
        let replica = Replica::new();
        assert_eq!(replica.get_or_make(usize::MAX / 2, || 'a'), None);
        assert_eq!(replica.get_or_make(1, || 'b'), Some(Arc::new('b')));
        assert_eq!(replica.get_or_make(usize::MAX / 2, || 'c'), Some(Arc::new('b')));
    }
}
