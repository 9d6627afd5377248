//! What the tables and the tree are made of: the real thing or, under `--cfg loom`, a model of it.

#[cfg(all(test, loom))]
pub(crate) mod loom_models;
#[cfg_attr(loom, allow(dead_code))]
mod system;
#[cfg_attr(loom, allow(dead_code))]
mod zeroed;

#[cfg(all(test, loom))]
pub(crate) use loom_models::{CacheLine, OnceLock, ZeroedLines, atomic};
pub(crate) use system::{HEADROOM, check_available, trim_heap};
#[cfg(not(all(test, loom)))]
pub(crate) use {
    std::sync::{OnceLock, atomic},
    zeroed::{CacheLine, ZeroedLines},
};

use atomic::Ordering::Relaxed;

/// What the allocator adds to a block.
pub(crate) const ALLOCATION_OVERHEAD: usize = 16;

/// A write that changes nothing. A new page that is read first faults again when it is written,
/// and that second fault interrupts every other thread.
#[inline(always)]
pub(crate) fn touch(line: &CacheLine) {
    let _ = line[0].compare_exchange(0, 0, Relaxed, Relaxed);
}
