//! An allocator that only moves forward, and starts again when all is freed.

use core::{
    alloc::{GlobalAlloc, Layout},
    cell::{Cell, UnsafeCell},
    mem::MaybeUninit,
    ptr,
};

const SIZE: usize = 4 << 20;

struct Heap {
    bytes: UnsafeCell<MaybeUninit<[u8; SIZE]>>,
    used: Cell<usize>,
    blocks: Cell<usize>,
}

#[global_allocator]
static HEAP: Heap = Heap {
    bytes: UnsafeCell::new(MaybeUninit::uninit()),
    used: Cell::new(0),
    blocks: Cell::new(0),
};

// SAFETY: neither host has a second thread.
unsafe impl Sync for Heap {}

// SAFETY: a block is aligned, lies within `bytes`, and is not reused until every block is freed.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let base = self.bytes.get().cast::<u8>();
        let start = (base.addr() + self.used.get()).next_multiple_of(layout.align()) - base.addr();
        if start + layout.size() > SIZE {
            return ptr::null_mut();
        }
        self.used.set(start + layout.size());
        self.blocks.update(|blocks| blocks + 1);
        base.wrapping_add(start)
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {
        self.blocks.update(|blocks| blocks - 1);
        if self.blocks.get() == 0 {
            self.used.set(0);
        }
    }
}
