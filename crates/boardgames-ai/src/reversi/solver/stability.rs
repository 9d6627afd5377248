//! Discs that can never be turned, which cap the other side's score.

use crate::reversi::board::{Board, FILE_A, FILE_H};

const SIDES: u64 = FILE_A | FILE_H;
const ENDS: u64 = 0xff00_0000_0000_00ff;

/// Stability cut-off: whether the other side has so many stable discs that the mover must
/// end below `alpha`.
#[inline(always)]
pub(super) fn cuts_off(board: Board, alpha: i32) -> bool {
    // The count is not worth taking unless the other side has discs to spare.
    let needed = discs_to_beat(-alpha);
    (board.other.count_ones() as i32 >= needed + 8) & (alpha >= 2 * board.empties() as i32 - 4)
        && stable(board.other, board.empty()).count_ones() as i32 >= needed
}

/// The fewest discs on a full board that score above the odd `alpha`.
#[inline(always)]
pub(super) fn discs_to_beat(alpha: i32) -> i32 {
    (65 + alpha) / 2
}

/// Those of `discs` that, along each line, are on a full line or beside a border or a stable disc.
#[inline(always)]
pub(super) fn stable(discs: u64, empty: u64) -> u64 {
    let mut ranks = empty | empty >> 4;
    ranks |= ranks >> 2;
    ranks |= ranks >> 1;
    let across = !((ranks & FILE_A) * 0xff) | SIDES;
    let mut files = empty | empty.rotate_left(32);
    files |= files.rotate_left(16);
    let down = !(files | files.rotate_left(8)) | ENDS;
    let falling = !along_diagonals(empty, 9, !FILE_A, !FILE_H) | SIDES | ENDS;
    let rising = !along_diagonals(empty, 7, !FILE_H, !FILE_A) | SIDES | ENDS;
    let mut stable = 0;
    loop {
        // A shift that wraps lands on a side, where the line is safe already.
        let grown = discs
            & (across | stable << 1 | stable >> 1)
            & (down | stable << 8 | stable >> 8)
            & (falling | stable << 9 | stable >> 9)
            & (rising | stable << 7 | stable >> 7);
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

/// Spreads `set` along diagonals. The masks are where a step up, and one down, may land.
#[inline(always)]
fn along_diagonals(mut set: u64, mut step: u32, mut up: u64, mut down: u64) -> u64 {
    for _ in 0..3 {
        set |= set << step & up | set >> step & down;
        (up, down) = (up & up << step, down & down >> step);
        step *= 2;
    }
    set
}
