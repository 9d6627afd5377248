//! An allocator that counts what is in use, and refuses what would pass a cap.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static IN_USE: AtomicUsize = AtomicUsize::new(0);
static MOST: AtomicUsize = AtomicUsize::new(usize::MAX);

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counted;

#[global_allocator]
static HEAP: Counted = Counted;

fn admit(layout: Layout, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    ALLOCATIONS.set(ALLOCATIONS.get() + 1);
    let fits = bytes_in_use().saturating_add(layout.size()) <= MOST.load(Relaxed);
    let block = if fits { allocate() } else { std::ptr::null_mut() };
    if !block.is_null() {
        IN_USE.fetch_add(layout.size(), Relaxed);
    }
    block
}

// SAFETY: every block comes from `System` and goes back to it with the same layout.
unsafe impl GlobalAlloc for Counted {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        admit(layout, || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as for `alloc`.
        admit(layout, || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as for `alloc`.
        unsafe { System.dealloc(block, layout) }
    }
}

pub fn bytes_in_use() -> usize {
    IN_USE.load(Relaxed)
}

pub fn allocations_on_this_thread() -> usize {
    ALLOCATIONS.get()
}

/// Holds until it is dropped.
pub struct Cap;

impl Cap {
    pub fn above_now(bytes: usize) -> Cap {
        MOST.store(bytes_in_use() + bytes, Relaxed);
        Cap
    }
}

impl Drop for Cap {
    fn drop(&mut self) {
        MOST.store(usize::MAX, Relaxed);
    }
}
