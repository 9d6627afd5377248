//! A second copy of a network, for helper threads.
//!
//! Where the last cache is not inclusive, a core is slower to get a line that another core holds,
//! even if neither writes it. A copy for each thread would crowd that cache.

use crate::search::memory::{HEADROOM, check_available};
use std::sync::{Arc, OnceLock};

/// Where a network keeps its replica. A clone stays empty, since a replica needs none of its own.
pub(crate) struct Replica<T>(OnceLock<Option<Arc<T>>>);

impl<T> Replica<T> {
    pub(crate) fn new() -> Replica<T> {
        Replica(OnceLock::new())
    }

    /// The replica, which the first call makes if there is memory for its `bytes`.
    pub(crate) fn get_or_make(&self, bytes: usize, make: impl FnOnce() -> T) -> Option<Arc<T>> {
        let fits = || check_available(bytes + HEADROOM).is_ok();
        self.0.get_or_init(|| fits().then(|| Arc::new(make()))).clone()
    }
}

impl<T> Clone for Replica<T> {
    fn clone(&self) -> Replica<T> {
        Replica(OnceLock::from(None))
    }
}
