//! The small table that each thread keeps for itself.

use crate::reversi::board::Board;

/// Few enough to stay in the CPU's L2 cache. More would save nodes but not time.
const SLOTS: usize = 1 << 13;

/// A bound without its board. Most probes end here, in a table an eighth of the size.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// Seven bits of the hash, and in the lowest whether the score is above `alpha`.
    check: u8,
    alpha: i8,
}

/// Proven bounds of positions near the end.
pub(super) struct Bounds {
    entries: Box<[Entry; SLOTS]>,
    boards: Box<[Board; SLOTS]>,
}

/// A board with its place in the table.
#[derive(Clone, Copy)]
pub(super) struct Key {
    board: Board,
    hash: u64,
}

impl Key {
    /// This hash is weaker than the board's own, but ready in half the time.
    #[inline(always)]
    pub(super) fn of(board: Board) -> Key {
        let own = board.own.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let other = board.other.swap_bytes().wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
        Key { board, hash: own.wrapping_add(other) }
    }

    #[inline(always)]
    fn slot(self) -> usize {
        (self.hash >> (64 - SLOTS.ilog2())) as usize
    }

    #[inline(always)]
    fn check(self) -> u8 {
        (self.hash >> (56 - SLOTS.ilog2())) as u8 & !1
    }
}

impl Bounds {
    pub(super) fn new() -> Bounds {
        Bounds { entries: blank(), boards: blank() }
    }

    /// Whether the score is above `alpha`, if that is known.
    #[inline(always)]
    pub(super) fn get(&self, key: Key, alpha: i32) -> Option<bool> {
        let entry = self.entries[key.slot()];
        if entry.check & !1 != key.check() {
            return None;
        }
        let (is_above, known) = (entry.check & 1 != 0, i32::from(entry.alpha));
        let decides = if is_above { known >= alpha } else { known <= alpha };
        (decides && self.boards[key.slot()] == key.board).then_some(is_above)
    }

    #[inline(always)]
    pub(super) fn put(&mut self, key: Key, alpha: i32, is_above: bool) {
        self.entries[key.slot()] =
            Entry { check: key.check() | u8::from(is_above), alpha: alpha as i8 };
        self.boards[key.slot()] = key.board;
    }
}

fn blank<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().ok().expect("the vector has N items")
}
