//! Positions near the end: the move that leaves the fewest replies goes first.

use super::last::{NO_SCORE, quadrant};
use super::{stability, tune, worker::Worker};
use crate::reversi::board::{Board, CORNERS, squares};
use boardgames_core::internals::Isa;

/// The most empty squares that are searched by parity alone.
pub(super) const BY_PARITY: u32 = 6;

/// Proven bounds of a position near the end, kept by one thread.
#[derive(Clone, Copy, Default)]
pub(super) struct Proof {
    board: Board,
    lower: i8,
    upper: i8,
}

/// Few enough to stay in the CPU's second cache.
pub(super) const PROOFS: usize = 1 << 13;

/// How much freedom `replies` leave: a corner counts twice.
#[inline(always)]
pub(in crate::reversi) fn freedom(replies: u64) -> i32 {
    (replies.count_ones() + (replies & CORNERS).count_ones()) as i32
}

/// Corners are good to take, and the squares beside them bad.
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
    /// Tests a position with at most 16 empty squares, whose legal squares are `moves`.
    pub(super) fn test_near(&mut self, board: Board, moves: u64, bar: i32, odd: u64) -> i32 {
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return match board.passed().moves(isa) {
                        0 => board.margin(),
                        theirs => -self.test_near(board.passed(), theirs, -bar, odd),
                    };
                }
                let slot = (board.hash() >> (64 - PROOFS.ilog2())) as usize;
                let mut proof = self.memory.proofs[slot];
                if proof.board != board {
                    proof = Proof { board, lower: -64, upper: 64 };
                } else if i32::from(proof.lower) > bar {
                    return proof.lower.into();
                } else if i32::from(proof.upper) < bar {
                    return proof.upper.into();
                }
                if let Some(cap) = stability::cap(board, bar) {
                    return cap;
                }
                let best = self.try_fastest_first(board, moves, bar, odd);
                *(if best > bar { &mut proof.lower } else { &mut proof.upper }) = best as i8;
                self.memory.proofs[slot] = proof;
                best
            },
        )
    }

    #[inline(always)]
    fn try_fastest_first(&mut self, board: Board, moves: u64, bar: i32, odd: u64) -> i32 {
        let isa = self.isa;
        // A key holds a move's merit, then its square, then its place in the lists.
        let (mut keys, mut children) = ([0i32; 16], [(0, 0); 16]);
        let (mut count, mut top) = (0, i32::MIN);
        for square in squares(moves) {
            let (flips, replies) = isa.flips_and_replies(board.own, board.other, square);
            let merit = square_merit(square) * tune(2, 2) + (odd >> square & 1) as i32 * tune(3, 8)
                - freedom(replies) * tune(4, 16);
            let key = merit << 10 | (square << 4) as i32 | count as i32;
            (keys[count % 16], children[count % 16]) = (key, (flips, replies));
            (count, top) = (count + 1, top.max(key));
        }
        let last_with_order = board.empties() <= BY_PARITY + 1;
        let mut best = NO_SCORE;
        for _ in 0..count {
            let (square, (flips, replies)) = (top as u32 >> 4 & 63, children[top as usize % 16]);
            let (next, odd) = (board.after(square, flips), odd ^ quadrant(square));
            best = best.max(-match last_with_order {
                true => self.test_by_parity::<BY_PARITY>(next, -bar, odd),
                false => self.test_near(next, replies, -bar, odd),
            });
            if best > bar {
                break;
            }
            let tried = std::mem::replace(&mut top, i32::MIN);
            for (index, &key) in keys.iter().enumerate() {
                top = top.max(if index < count && key < tried { key } else { i32::MIN });
            }
        }
        best
    }
}
