//! The small tables that each thread keeps for itself.

use crate::reversi::board::Board;

/// Proven bounds of a position near the end, kept by one thread.
#[derive(Clone, Copy, Default)]
pub(super) struct Bounds {
    pub(super) board: Board,
    pub(super) lower: i8,
    pub(super) upper: i8,
}

/// Few enough to stay in the CPU's second cache. More would save nodes but not time.
pub(super) const BOUNDS: usize = 1 << 12;

/// What a look-ahead found.
#[derive(Clone, Copy, Default)]
pub(super) struct Estimate {
    pub(super) hash: u64,
    pub(super) lower: i16,
    pub(super) upper: i16,
    pub(super) depth: u8,
    pub(super) square: u8,
}

pub(super) const ESTIMATES: usize = 1 << 13;

/// A thread's own small tables.
pub(super) struct ThreadTables {
    pub(super) bounds: Box<[Bounds; BOUNDS]>,
    pub(super) estimates: Box<[Estimate; ESTIMATES]>,
}

impl ThreadTables {
    pub(super) fn new() -> ThreadTables {
        fn blank<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
            vec![T::default(); N].try_into().ok().expect("the vector has N items")
        }
        ThreadTables { bounds: blank(), estimates: blank() }
    }

    pub(super) fn clear(&mut self) {
        self.bounds.fill(Bounds::default());
        self.estimates.fill(Estimate::default());
    }
}
