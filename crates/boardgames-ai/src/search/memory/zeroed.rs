//! Memory for the tables: zeroed, shared between threads, and committed only when touched.

#![allow(unsafe_code)]

use super::system::{HEADROOM, check_available};
use crate::error::SearchError;
use crate::hash::index_of;
use std::alloc::{Layout, alloc_zeroed};
use std::ptr::NonNull;
use std::sync::atomic::AtomicU64;

/// The words of one cache line.
pub(crate) type CacheLine = [AtomicU64; 8];

/// Smaller tables are made for every move of a level, where an extra system call would show.
const LARGE: usize = 1 << 20;

/// Zeroed cache lines. Making them takes no time, however many there are.
pub(crate) struct ZeroedLines {
    /// They lie within `block`, and there is at least one.
    lines: NonNull<[CacheLine]>,
    #[cfg_attr(not(all(target_os = "linux", not(miri))), allow(dead_code))]
    block: Block,
}

// SAFETY: `lines` points into memory that this owns, and that is used only through atomics.
unsafe impl Send for ZeroedLines {}
// SAFETY: as for `Send`.
unsafe impl Sync for ZeroedLines {}

enum Block {
    Heap(#[allow(dead_code)] Vec<AtomicU64>),
    /// Once a table has been freed, glibc serves the next from its heap. It must then clear every
    /// page at once, which outlasts a short deadline, and it keeps them when they are freed.
    #[cfg(all(target_os = "linux", not(miri)))]
    Mapped(memmap2::MmapMut),
}

impl Block {
    /// A block of `len` zero words, which is not 0, and its first word.
    fn new(len: usize) -> Option<(Block, NonNull<AtomicU64>)> {
        let layout = Layout::array::<AtomicU64>(len).ok()?;
        #[cfg(all(target_os = "linux", not(miri)))]
        if layout.size() >= LARGE {
            let mut map = memmap2::MmapMut::map_anon(layout.size()).ok()?;
            let start = NonNull::new(map.as_mut_ptr())?.cast();
            return Some((Block::Mapped(map), start));
        }
        // SAFETY: the layout's size is not zero.
        let start = NonNull::new(unsafe { alloc_zeroed(layout) })?.cast();
        // SAFETY: the global allocator gave this block with the layout of `len` words,
        // nothing else owns it, and zero bytes are a valid `AtomicU64`.
        Some((Block::Heap(unsafe { Vec::from_raw_parts(start.as_ptr(), len, len) }), start))
    }
}

impl ZeroedLines {
    /// As many lines as fit in `bytes`, and at least one.
    pub(crate) fn new(bytes: usize) -> Result<ZeroedLines, SearchError> {
        let refused = || SearchError::OutOfMemory { bytes };
        // The program's own allocator does not see a mapping, but may refuse one of this size.
        if bytes >= LARGE {
            check_available(bytes.saturating_add(HEADROOM)).map_err(|_| refused())?;
        }
        // One line is spare. Asking the allocator for the alignment would make it write every page.
        let count = (bytes / size_of::<CacheLine>()).max(2) - 1;
        let (block, start) = Block::new((count + 1) * 8).ok_or_else(refused)?;
        let skipped = start.addr().get().wrapping_neg() % size_of::<CacheLine>();
        // SAFETY: fewer bytes are skipped than the spare line has.
        let first = unsafe { start.byte_add(skipped) }.cast();
        Ok(ZeroedLines { lines: NonNull::slice_from_raw_parts(first, count), block })
    }

    /// Asks Linux for huge pages, which suits a search long enough to touch most of the lines.
    /// If it refuses, nothing is lost.
    pub(crate) fn prefer_huge_pages(&self) {
        #[cfg(all(target_os = "linux", not(miri)))]
        if let Block::Mapped(map) = &self.block {
            let _ = map.advise(memmap2::Advice::HugePage);
        }
    }

    #[inline(always)]
    fn lines(&self) -> &[CacheLine] {
        // SAFETY: `block` holds them, and lives as long as `self`.
        unsafe { self.lines.as_ref() }
    }

    /// The lines of all hashes from 0 to `hash`.
    pub(crate) fn up_to(&self, hash: u64) -> &[CacheLine] {
        &self.lines()[..=self.index(hash)]
    }

    #[inline(always)]
    fn index(&self, hash: u64) -> usize {
        index_of(hash, self.lines.len())
    }

    /// The line for a hash, chosen by its high bits.
    #[inline(always)]
    pub(crate) fn line(&self, hash: u64) -> &CacheLine {
        // SAFETY: `index_of` is below the count of lines, which is not 0.
        unsafe { self.lines().get_unchecked(self.index(hash)) }
    }

    /// Starts loading the line for a hash into the cache.
    #[inline(always)]
    pub(crate) fn prefetch(&self, hash: u64) {
        boardgames_core::internals::prefetch(self.line(hash));
    }
}

#[cfg(all(test, target_os = "linux", not(miri)))]
mod tests {
    use super::*;

    fn page_faults() -> u64 {
        let stat = std::fs::read_to_string("/proc/thread-self/stat").unwrap();
        stat.rsplit_once(") ").unwrap().1.split(' ').nth(7).unwrap().parse().unwrap()
    }

    #[test]
    fn a_table_touches_no_page_even_after_others_were_freed() {
        let before = page_faults();
        for _ in 0..4 {
            drop([(); 4].map(|()| ZeroedLines::new(8 << 20).unwrap()));
        }
        let faults = page_faults() - before;
        assert!(faults < 500, "{faults} faults, where one table has 2,048 pages");
    }
}
