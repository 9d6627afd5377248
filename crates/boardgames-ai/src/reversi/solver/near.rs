//! The null-window search of 6 to 11 empty squares, which orders moves fastest-first.

use super::bounds::Key;
use super::{children::Child, stability, worker::Worker};
use crate::reversi::board::{Board, squares};
use crate::reversi::ordering::{quadrant, square_value, weighted_mobility};
use boardgames_core::internals::Isa;

/// From here up, it pays to look for a child whose bound gives a cut-off.
const FEWEST_EMPTIES_TO_PROBE_CHILDREN: u32 = 9;
/// In the order of moves, against a step of a square's value: an odd quadrant, and half a reply.
const PARITY_GAIN: i32 = 4;
const MOBILITY_COST: i32 = 8;

impl<I: Isa> Worker<'_, I> {
    /// Whether the score is above `alpha`. `moves` are the legal squares,
    /// and `odd` the quadrants that have an odd count of empty ones.
    pub(super) fn search_near(&mut self, board: Board, moves: u64, alpha: i32, odd: u64) -> bool {
        debug_assert!((6..12).contains(&board.empties()));
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return match board.passed().moves(isa) {
                        0 => board.margin() > alpha,
                        theirs => !self.search_near(board.passed(), theirs, -alpha, odd),
                    };
                }
                let key = Key::of(board);
                if let Some(is_above) = self.bounds.get(key, alpha) {
                    return is_above;
                } else if stability::cuts_off(board, alpha) {
                    return false;
                }
                let fails_high = self.search_fastest_first(board, moves, alpha, odd);
                self.bounds.put(key, alpha, fails_high);
                fails_high
            },
        )
    }

    #[inline(always)]
    fn search_fastest_first(&mut self, board: Board, moves: u64, alpha: i32, odd: u64) -> bool {
        // A key holds a move's priority, then its square, then its place in the lists.
        let (mut keys, mut children) = ([0i32; 16], [(0, 0); 16]);
        let (mut count, mut top) = (0, i32::MIN);
        for square in squares(moves) {
            let Child { flips, replies, .. } = Child::new(self.isa, board, square);
            if board.empties() >= FEWEST_EMPTIES_TO_PROBE_CHILDREN
                && self.bounds.get(Key::of(board.after(square, flips)), -alpha) == Some(false)
            {
                self.nodes += 1;
                return true;
            }
            let priority = square_value(square) + PARITY_GAIN * (odd >> square & 1) as i32
                - MOBILITY_COST * (weighted_mobility(replies) + replies.count_ones() as i32);
            let key = priority << 10 | (square << 4) as i32 | count as i32;
            (keys[count % 16], children[count % 16]) = (key, (flips, replies));
            (count, top) = (count + 1, top.max(key));
        }
        for _ in 0..count {
            let (square, (flips, replies)) = (top as u32 >> 4 & 63, children[top as usize % 16]);
            let (next, odd) = (board.after(square, flips), odd ^ quadrant(square));
            let is_refuted = match board.empties() {
                6 => self.search_five(next, replies, -alpha, odd),
                _ => self.search_near(next, replies, -alpha, odd),
            };
            if !is_refuted {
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
