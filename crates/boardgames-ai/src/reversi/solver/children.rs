//! The moves of one position, as the solver lists them.

use crate::reversi::board::{Board, NO_SQUARE, squares};
use boardgames_core::internals::Isa;
use smallvec::SmallVec;

/// The fewest empty squares at which the solver lists moves in this way.
pub(super) const FAR: u32 = 12;

/// A move, with what it flips and the replies that it leaves.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) flips: u64,
    pub(super) replies: u64,
    pub(super) square: u32,
    pub(super) priority: i32,
    /// How far above alpha the move is expected to score, in score units. Until a look-ahead
    /// says more, it is that of its node.
    pub(super) lead: i32,
}

pub(super) type Children = SmallVec<[Child; 24]>;

impl Child {
    #[inline(always)]
    pub(super) fn new(isa: impl Isa, board: Board, square: u32) -> Child {
        let (discs, _, replies) = isa.discs_and_replies(board.own, board.other, square);
        Child { flips: discs & board.other, replies, square, priority: 0, lead: 0 }
    }
}

/// The children that `moves` lead to.
pub(super) fn list(isa: impl Isa, board: Board, moves: u64) -> Children {
    squares(moves).map(|square| Child::new(isa, board, square)).collect()
}

/// Takes the child with the highest priority out of a list.
#[inline(always)]
pub(super) fn take_best(children: &mut Children) -> Option<Child> {
    let mut top = i32::MIN;
    for (index, child) in children.iter().enumerate() {
        debug_assert!(index < 64 && child.priority.abs() < 1 << 25);
        top = top.max(child.priority << 6 | index as i32);
    }
    (!children.is_empty()).then(|| children.swap_remove(top as usize % 64))
}

/// The result of a search, and the square that gave it.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) score: i32,
    pub(super) square: u32,
}

impl Best {
    pub(super) const NONE: Best = Best { score: i32::MIN, square: NO_SQUARE };

    #[inline(always)]
    pub(super) fn offer(&mut self, score: i32, square: u32) {
        if score > self.score {
            *self = Best { score, square };
        }
    }
}
