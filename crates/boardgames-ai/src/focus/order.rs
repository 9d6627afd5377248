//! Which moves are noisy, and the codes that searches remember them by.

use super::attacks::{overflowing, reach};
use super::{Focus, Move, Square, SquareSet, Stack};
use boardgames_core::Game;

/// Whether `m` makes a stack overflow.
#[inline(always)]
pub(super) fn is_noisy(game: &Focus, m: Move) -> bool {
    game.stack(m.to()).height() + m.count() > Stack::MAX_HEIGHT
}

#[inline(always)]
pub(super) fn for_each_noisy(game: &Focus, mut f: impl FnMut(Move)) {
    for count in 1..=Stack::MAX_HEIGHT {
        let able = (game.movable() & game.at_least(count)).bits();
        let nearest = if game.rules().is_up_to() { 1 } else { count };
        for distance in nearest..count + 1 {
            for to in SquareSet::from_bits(reach(able, distance) & overflowing(game, count)) {
                for from in SquareSet::from_bits(reach(1 << to.index(), distance) & able) {
                    if let Ok(m) = Move::slide(from, to, count) {
                        f(m);
                    }
                }
            }
        }
    }
    for to in game.drop_targets() & game.at_least(Stack::MAX_HEIGHT) {
        f(Move::drop(to));
    }
}

/// Six bits for the first square, four for a place on its rank or file, and three for the count.
#[inline(always)]
pub(super) fn code(m: Move) -> usize {
    let to = m.to();
    let Some(from) = m.from() else { return to.index() };
    let place = if from.row() == to.row() { to.column() } else { 8 + to.row() };
    m.count() << 10 | usize::from(place) << 6 | from.index()
}

#[inline(always)]
pub(super) fn legal_move_with_code(game: &Focus, code: usize) -> Option<Move> {
    let (first, place) = (Square::from_index(code % 64)?, (code >> 6) as u8 % 16);
    let m = match (code >> 10, place) {
        (0, 0) => Move::drop(first),
        (count, 0..8) => Move::slide(first, Square::new(first.row(), place)?, count).ok()?,
        (count, _) => Move::slide(first, Square::new(place - 8, first.column())?, count).ok()?,
    };
    game.is_legal(m).then_some(m)
}
