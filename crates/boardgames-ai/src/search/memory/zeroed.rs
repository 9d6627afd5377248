//! Memory for the tables: zeroed, shared between threads, and committed only when touched.

#![allow(unsafe_code)]

use crate::error::SearchError;
use std::alloc::{Layout, alloc_zeroed};
use std::sync::atomic::AtomicU64;

/// The words of one cache line.
pub(crate) type Line = [AtomicU64; 8];

/// Whether the system would give `bytes` more now. It touches and keeps none of them.
pub(crate) fn check_available(bytes: usize) -> Result<(), SearchError> {
    let mut trial = Vec::<u8>::new();
    let reserved = trial.try_reserve_exact(bytes);
    // Or the compiler drops the allocation, and takes it to have worked.
    std::hint::black_box(&trial);
    reserved.map_err(|_| SearchError::OutOfMemory { bytes })
}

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
        let count = (bytes / size_of::<Line>()).max(2) - 1;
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
        let first_word = start.addr().wrapping_neg() % size_of::<Line>() / size_of::<u64>();
        Ok(ZeroedLines { words, first_word, count })
    }

    /// Asks Linux for huge pages, which suits a search long enough to touch most of the lines.
    pub(crate) fn prefer_huge_pages(&self) {
        #[cfg(all(
            target_os = "linux",
            any(target_arch = "x86_64", target_arch = "aarch64"),
            not(miri)
        ))]
        {
            const MADV_HUGEPAGE: i32 = 14;
            const HUGE_PAGE: usize = 2 << 20;
            unsafe extern "C" {
                fn madvise(start: *mut std::ffi::c_void, bytes: usize, advice: i32) -> i32;
            }
            let start = self.words.as_ptr().cast::<u8>().cast_mut();
            let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
            let bytes = size_of_val(&*self.words).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
            // SAFETY: the range is empty or within `words`, and this advice changes no contents.
            // If it is refused, small pages serve as before.
            unsafe { madvise(start.wrapping_add(skipped).cast(), bytes, MADV_HUGEPAGE) };
        }
    }

    /// The lines of all hashes from 0 to `hash`.
    pub(crate) fn up_to(&self, hash: u64) -> &[Line] {
        &self.words[self.first_word..].as_chunks().0[..=self.index(hash)]
    }

    #[inline(always)]
    fn index(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.count as u128) >> 64) as usize
    }

    /// The line for a hash, chosen by its high bits.
    #[inline(always)]
    pub(crate) fn line(&self, hash: u64) -> &Line {
        let index = self.index(hash);
        // SAFETY: `index` is below `count` and `first_word` below 8, so these eight words
        // lie within the `(count + 1) * 8` that `words` has.
        unsafe { &*self.words.as_ptr().add(self.first_word + index * 8).cast::<Line>() }
    }

    /// Starts loading the line for a hash into the cache.
    #[inline(always)]
    pub(crate) fn prefetch(&self, hash: u64) {
        boardgames_core::internals::prefetch(self.line(hash));
    }
}
