//! Positions near the end: the move that leaves the fewest replies goes first.

use super::last::quadrant;
use super::{stability, worker::Worker};
use crate::reversi::board::{Board, CORNERS, squares};
use boardgames_core::internals::Isa;

/// Proven bounds of a position near the end, kept by one thread.
#[derive(Clone, Copy, Default)]
pub(super) struct Bounds {
    board: Board,
    lower: i8,
    upper: i8,
}

/// Few enough to stay in the CPU's second cache. More would save nodes but not time.
pub(super) const BOUNDS: usize = 1 << 12;

/// How much freedom `replies` leave: a corner counts twice.
#[inline(always)]
pub(in crate::reversi) fn freedom(replies: u64) -> i32 {
    (replies.count_ones() + (replies & CORNERS).count_ones()) as i32
}

/// From 0 to 9: corners are good to take, and the squares beside them bad.
#[inline(always)]
pub(in crate::reversi) fn square_merit(square: u32) -> i32 {
    static MERITS: [i8; 64] = {
        const QUARTER: [[i8; 4]; 4] = [[9, 2, 6, 5], [2, 0, 3, 3], [6, 3, 5, 4], [5, 3, 4, 4]];
        const FROM_EDGE: [usize; 8] = [0, 1, 2, 3, 3, 2, 1, 0];
        let mut table = [0; 64];
        let mut square = 0;
        while square < 64 {
            table[square] = QUARTER[FROM_EDGE[square / 8]][FROM_EDGE[square % 8]];
            square += 1;
        }
        table
    };
    MERITS[square as usize % 64].into()
}

impl<I: Isa> Worker<'_, I> {
    /// Whether the score is above `bar`, with 6 to 16 empty squares. `moves` are the legal ones,
    /// and `odd` the quadrants that have an odd count of them empty.
    pub(super) fn clears_near(&mut self, board: Board, moves: u64, bar: i32, odd: u64) -> bool {
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return match board.passed().moves(isa) {
                        0 => board.margin() > bar,
                        theirs => !self.clears_near(board.passed(), theirs, -bar, odd),
                    };
                }
                let slot = (board.hash() >> (64 - BOUNDS.ilog2())) as usize;
                let mut known = self.memory.bounds[slot];
                if known.board != board {
                    known = Bounds { board, lower: -64, upper: 64 };
                } else if i32::from(known.lower) > bar {
                    return true;
                } else if i32::from(known.upper) < bar {
                    return false;
                }
                if stability::rules_out(board, bar) {
                    return false;
                }
                let clears = self.try_fastest_first(board, moves, bar, odd);
                (known.lower, known.upper) = match clears {
                    true => (bar as i8 + 1, known.upper),
                    false => (known.lower, bar as i8 - 1),
                };
                self.memory.bounds[slot] = known;
                clears
            },
        )
    }

    #[inline(always)]
    fn try_fastest_first(&mut self, board: Board, moves: u64, bar: i32, odd: u64) -> bool {
        // A key holds a move's merit, then its square, then its place in the lists.
        let (mut keys, mut children) = ([0i32; 16], [(0, 0); 16]);
        let (mut count, mut top) = (0, i32::MIN);
        for square in squares(moves) {
            let (flips, replies) = self.isa.flips_and_replies(board.own, board.other, square);
            let merit = square_merit(square) + 4 * (odd >> square & 1) as i32
                - 8 * (freedom(replies) + replies.count_ones() as i32);
            let key = merit << 10 | (square << 4) as i32 | count as i32;
            (keys[count % 16], children[count % 16]) = (key, (flips, replies));
            (count, top) = (count + 1, top.max(key));
        }
        for _ in 0..count {
            let (square, (flips, replies)) = (top as u32 >> 4 & 63, children[top as usize % 16]);
            let (next, odd) = (board.after(square, flips), odd ^ quadrant(square));
            let refuted = match board.empties() {
                6 => self.clears_five(next, replies, -bar, odd),
                _ => self.clears_near(next, replies, -bar, odd),
            };
            if !refuted {
                return true;
            }
            let tried = std::mem::replace(&mut top, i32::MIN);
            for &key in keys.iter().take(count) {
                top = top.max(if key < tried { key } else { i32::MIN });
            }
        }
        false
    }
}
