//! What the searches order moves by when they have no evaluation.

use super::board::{CORNERS, QUADRANTS};
use std::hint::select_unpredictable;

/// The count of `replies`, in which a corner counts twice.
#[inline(always)]
pub(super) fn weighted_mobility(replies: u64) -> i32 {
    (replies.count_ones() + (replies & CORNERS).count_ones()) as i32
}

/// From 0 to 9: corners are good to take, and the squares beside them bad.
#[inline(always)]
pub(super) fn square_value(square: u32) -> i32 {
    static VALUES: [i8; 64] = {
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
    VALUES[square as usize % 64].into()
}

#[inline(always)]
pub(super) fn quadrant(square: u32) -> u64 {
    QUADRANTS[0] << (square & 0o44)
}

/// The quadrants with an odd count of empty squares. Whoever moves there may also move last.
#[inline(always)]
pub(super) fn odd_quadrants(empty: u64) -> u64 {
    let mut odd = 0;
    for quadrant in QUADRANTS {
        odd |= quadrant & u64::from((empty & quadrant).count_ones() & 1).wrapping_neg();
    }
    odd
}

/// The part of `moves` within `liked`, or all of them if there is none.
#[inline(always)]
pub(super) fn prefer(moves: u64, liked: u64) -> u64 {
    select_unpredictable(moves & liked != 0, moves & liked, moves)
}
