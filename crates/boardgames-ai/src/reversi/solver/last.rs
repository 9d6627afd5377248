//! The last few empty squares, where speed counts for more than the order of moves.
//!
//! As everywhere in the solver, `bar` is odd and scores are even. A result above the bar is
//! a lower bound on the score, and one below it is an upper bound.

use super::{stability, worker::Worker};
use crate::reversi::board::{Board, CORNERS, QUADRANTS, squares};
use boardgames_core::internals::Isa;

/// Below every score.
pub(super) const NO_SCORE: i32 = -66;

/// The quadrant of each square.
static QUADRANT_OF: [u64; 64] = {
    let mut table = [0; 64];
    let mut square = 0;
    while square < 64 {
        table[square] = QUADRANTS[0] << (square & 0o44);
        square += 1;
    }
    table
};

/// The squares around each square.
static AROUND: [u64; 64] = {
    let mut table = [0; 64];
    let mut pair = 0usize;
    while pair < 64 * 64 {
        let (square, other) = (pair / 64, pair % 64);
        if (square / 8).abs_diff(other / 8) < 2 && (square % 8).abs_diff(other % 8) < 2 {
            table[square] |= 1 << other;
        }
        pair += 1;
    }
    table
};

#[inline(always)]
pub(super) fn quadrant(square: u32) -> u64 {
    QUADRANT_OF[square as usize % 64]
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

#[inline(always)]
fn try_square(isa: impl Isa, board: Board, square: u32) -> Option<Board> {
    if board.other & AROUND[square as usize % 64] == 0 {
        return None;
    }
    let flips = board.flips(isa, square);
    (flips != 0).then(|| board.after(square, flips))
}

#[inline(always)]
fn one(isa: impl Isa, board: Board, bar: i32, square: u32, nodes: &mut u64) -> i32 {
    *nodes += 1;
    let before = 2 * board.own.count_ones() as i32 - 64;
    let turned = isa.last_flip_count(board.own, square) as i32;
    if turned != 0 {
        return before + 2 + 2 * turned;
    }
    let unplayed = before + if before >= 0 { 2 } else { 0 };
    if unplayed < bar {
        return unplayed;
    }
    match isa.last_flip_count(board.other, square) as i32 {
        0 => unplayed,
        turned => before - 2 * turned,
    }
}

/// Plays each of `$square` in turn and gives the best `$reply`, handling passes and the end.
macro_rules! best_of {
    ($isa:ident, $board:ident, $bar:ident, $nodes:ident, $next:ident: $($square:expr => $reply:expr),+) => {{
        let (mut $board, mut $bar, mut sign) = ($board, $bar, 1);
        loop {
            *$nodes += 1;
            let mut best = NO_SCORE;
            $(if let Some($next) = try_square($isa, $board, $square) {
                best = best.max(-$reply);
                if best > $bar {
                    break sign * best;
                }
            })+
            if best != NO_SCORE {
                break sign * best;
            } else if sign < 0 {
                break -$board.margin();
            }
            ($board, $bar, sign) = ($board.passed(), -$bar, -1);
        }
    }};
}

#[inline(always)]
fn two(isa: impl Isa, board: Board, bar: i32, [a, b]: [u32; 2], nodes: &mut u64) -> i32 {
    best_of!(isa, board, bar, nodes, next:
        a => one(isa, next, -bar, b, nodes),
        b => one(isa, next, -bar, a, nodes))
}

#[inline(always)]
fn three(isa: impl Isa, board: Board, bar: i32, empty: u64, odd: u64, nodes: &mut u64) -> i32 {
    let [a, b, c] = odd_first(empty, odd);
    best_of!(isa, board, bar, nodes, next:
        a => two(isa, next, -bar, [b, c], nodes),
        b => two(isa, next, -bar, [a, c], nodes),
        c => two(isa, next, -bar, [a, b], nodes))
}

#[inline(always)]
fn odd_first<const N: usize>(mut empty: u64, odd: u64) -> [u32; N] {
    let mut ordered = [0; N];
    for square in &mut ordered {
        *square = if empty & odd != 0 { empty & odd } else { empty }.trailing_zeros();
        empty &= !(1 << (*square % 64));
    }
    ordered
}

impl<I: Isa> Worker<'_, I> {
    /// Tests a position with four empty squares or more, taking moves by parity alone.
    pub(super) fn test_by_parity<const EMPTIES: u32>(
        &mut self,
        board: Board,
        bar: i32,
        odd: u64,
    ) -> i32 {
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if let Some(cap) = stability::cap(board, bar) {
                    return cap;
                }
                let mut moves = board.moves(isa);
                if moves == 0 {
                    return match board.passed().moves(isa) {
                        0 => board.margin(),
                        _ => -self.test_by_parity::<EMPTIES>(board.passed(), -bar, odd),
                    };
                }
                let mut best = NO_SCORE;
                while moves != 0 && best < bar {
                    let square = prefer(prefer(moves, odd), CORNERS).trailing_zeros();
                    moves ^= 1 << square;
                    let (next, odd) = (board.play(isa, square), odd ^ quadrant(square));
                    best = best.max(-match EMPTIES {
                        4 => three(isa, next, -bar, next.empty(), odd, &mut self.nodes),
                        5 => self.test_by_parity::<4>(next, -bar, odd),
                        _ => self.test_by_parity::<5>(next, -bar, odd),
                    });
                }
                best
            },
        )
    }

    /// Tests a position with fewer than four empty squares, which only a root leads to.
    pub(super) fn test_tiny(&mut self, board: Board, bar: i32) -> i32 {
        self.nodes += 1;
        let isa = self.isa;
        match (board.moves(isa), board.passed().moves(isa)) {
            (0, 0) => board.margin(),
            (0, _) => -self.test_tiny(board.passed(), -bar),
            (moves, _) => squares(moves)
                .map(|square| -self.test_tiny(board.play(isa, square), -bar))
                .fold(NO_SCORE, i32::max),
        }
    }
}

/// The part of `moves` within `liked`, or all of them if there is none.
#[inline(always)]
pub(super) fn prefer(moves: u64, liked: u64) -> u64 {
    std::hint::select_unpredictable(moves & liked != 0, moves & liked, moves)
}
