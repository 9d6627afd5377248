//! Memory for the tables: zeroed, shared between threads, and committed only when touched.

#![allow(unsafe_code)]

use super::system::{Advice, HEADROOM, advise, check_available};
use crate::error::SearchError;
use std::alloc::{Layout, alloc_zeroed};
use std::sync::atomic::AtomicU64;

/// The words of one cache line.
pub(crate) type CacheLine = [AtomicU64; 8];

/// Smaller tables are made for every move of a level, where an extra system call would show.
const LARGE: usize = 1 << 20;

/// Zeroed cache lines. Making them takes no time, however many there are.
pub(crate) struct ZeroedLines {
    /// One line more than is used. Asking the allocator for the alignment instead would
    /// make it write every page.
    words: Box<[AtomicU64]>,
    first_word: usize,
    count: usize,
}

impl ZeroedLines {
    /// As many lines as fit in `bytes`, and at least one.
    pub(crate) fn new(bytes: usize) -> Result<ZeroedLines, SearchError> {
        let refused = || SearchError::OutOfMemory { bytes };
        let count = (bytes / size_of::<CacheLine>()).max(2) - 1;
        let len = (count + 1) * 8;
        let layout = Layout::array::<AtomicU64>(len).map_err(|_| refused())?;
        // SAFETY: the layout has at least sixteen words, so its size is not zero.
        let start = unsafe { alloc_zeroed(layout) }.cast::<AtomicU64>();
        if start.is_null() {
            return Err(refused());
        }
        // SAFETY: the global allocator gave this block with the layout of `len` words,
        // nothing else owns it, and zero bytes are a valid `AtomicU64`.
        let words = unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(start, len)) };
        let first_word = start.addr().wrapping_neg() % size_of::<CacheLine>() / size_of::<u64>();
        if bytes >= LARGE {
            check_available(HEADROOM).map_err(|_| refused())?;
        }
        Ok(ZeroedLines { words, first_word, count })
    }

    /// Asks Linux for huge pages, which suits a search long enough to touch most of the lines.
    pub(crate) fn prefer_huge_pages(&self) {
        // SAFETY: this advice discards nothing.
        unsafe { advise(&self.words, Advice::HugePages) };
    }

    /// The lines of all hashes from 0 to `hash`.
    pub(crate) fn up_to(&self, hash: u64) -> &[CacheLine] {
        &self.words[self.first_word..].as_chunks().0[..=self.index(hash)]
    }

    #[inline(always)]
    fn index(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.count as u128) >> 64) as usize
    }

    /// The line for a hash, chosen by its high bits.
    #[inline(always)]
    pub(crate) fn line(&self, hash: u64) -> &CacheLine {
        let index = self.index(hash);
        // SAFETY: `index` is below `count` and `first_word` below 8, so these eight words
        // lie within the `(count + 1) * 8` that `words` has.
        unsafe { &*self.words.as_ptr().add(self.first_word + index * 8).cast::<CacheLine>() }
    }

    /// Starts loading the line for a hash into the cache.
    #[inline(always)]
    pub(crate) fn prefetch(&self, hash: u64) {
        boardgames_core::internals::prefetch(self.line(hash));
    }
}

/// The allocator may keep a freed table resident, beside the one that takes its place.
impl Drop for ZeroedLines {
    fn drop(&mut self) {
        if size_of_val(&*self.words) >= LARGE {
            // SAFETY: the words are freed next.
            unsafe { advise(&self.words, Advice::Discard) };
        }
    }
}
