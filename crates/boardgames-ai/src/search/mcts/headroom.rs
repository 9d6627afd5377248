//! Checking that memory is left while a tree grows.
//!
//! Others may have taken memory since the search began. Blocks are too small to fail cleanly: by
//! then there would be none left for reporting it.

use crate::error::SearchError;
use crate::search::memory::{HEADROOM, check_available};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// From this size on a tree needs more headroom.
const LARGE_TREE: usize = 16 << 20;
const LARGE_HEADROOM: usize = 64 << 20;
/// What a small tree tries for. It then grows by less between checks than a new table leaves free.
const AMPLE_HEADROOM: usize = 32 << 20;
/// The headroom is checked each time that the tree has grown by this fraction of it.
const CHECKS_A_HEADROOM: usize = 16;

/// The memory that was free beside the tree at the last check.
///
/// A check unmaps its trial block, which interrupts the process's other threads. So it asks for
/// more than the tree needs, and the next comes later if that is there.
pub(super) struct Headroom {
    /// Before the first check it is taken to be the least.
    bytes: AtomicUsize,
    /// What a check tries first, if the tree needs less.
    ample: usize,
}

impl Headroom {
    /// For a search that has already asked for `checked_bytes` at once. A small tree tries for
    /// more than it needs only within that, since WebAssembly never gives memory back.
    pub(super) fn new(checked_bytes: usize) -> Headroom {
        let ample = checked_bytes.saturating_sub(LARGE_TREE).min(AMPLE_HEADROOM);
        Headroom { bytes: HEADROOM.into(), ample }
    }

    /// Notes that a tree of `before` bytes has grown by `added`, and checks if that is due.
    pub(super) fn check_growth(&self, before: usize, added: usize) -> Result<(), SearchError> {
        self.check_growth_by(check_available, before, added)
    }

    fn check_growth_by(
        &self,
        check: impl Fn(usize) -> Result<(), SearchError>,
        before: usize,
        added: usize,
    ) -> Result<(), SearchError> {
        let (after, step) = (before + added, self.bytes.load(Relaxed) / CHECKS_A_HEADROOM);
        if before / step != after / step {
            let needed = if after < LARGE_TREE { HEADROOM } else { LARGE_HEADROOM };
            let ask = |bytes| check(bytes + 4 * added).map(|()| self.bytes.store(bytes, Relaxed));
            if self.ample <= needed || ask(self.ample).is_err() {
                ask(needed)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::RefCell;

    const MIB: usize = 1 << 20;
    const BLOCK: usize = 16 << 10;

    /// Grows a tree to 24 MiB, while `free` bytes are beside one of a given size. It gives the
    /// MiB that each check asked for, or the tree's size when one failed.
    fn grow(checked_bytes: usize, free: impl Fn(usize) -> usize) -> Result<Vec<usize>, usize> {
        let (headroom, asked) = (Headroom::new(checked_bytes), RefCell::new(Vec::new()));
        for size in (0..24 * MIB).step_by(BLOCK) {
            let check = |bytes| {
                asked.borrow_mut().push(bytes / MIB);
                (bytes <= free(size)).then_some(()).ok_or(SearchError::OutOfMemory { bytes })
            };
            headroom.check_growth_by(check, size, BLOCK).map_err(|_| size + BLOCK)?;
        }
        Ok(asked.into_inner())
    }

    #[test]
    fn checks_are_few_while_memory_is_ample() {
        assert_eq!(grow(96 * MIB, |_| usize::MAX), Ok([vec![32; 8], vec![64; 3]].concat()));
    }

    #[test]
    fn a_level_or_a_small_cap_asks_only_for_what_the_tree_needs() {
        let needed = Ok([vec![4; 63], vec![64; 3]].concat());
        assert_eq!(grow(0, |_| usize::MAX), needed);
        assert_eq!(grow(16 * MIB, |_| usize::MAX), needed);
    }

    #[test]
    fn a_tree_fails_only_once_it_lacks_the_headroom_that_it_needs() {
        assert_eq!(grow(96 * MIB, |_| 5 * MIB), Err(LARGE_TREE));
        let others_take_most = |size| if size < MIB { 96 * MIB } else { 9 * MIB - size };
        assert_eq!(grow(96 * MIB, others_take_most), Err(5 * MIB));
    }
}
