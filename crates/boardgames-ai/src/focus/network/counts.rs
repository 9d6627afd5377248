//! What is counted of each seat. Each count selects one row of a small table.

use crate::focus::{Focus, attacks::Attacks};
use boardgames_core::internals::{Quad, Simd};
use boardgames_core::{Game, MAX_SEATS, Seat};

/// The rows of one table.
pub(super) const TABLE_ROWS: usize = 16;
pub(super) const BOARD_TABLES: usize = 5;
pub(super) const PILE_TABLES: usize = 6;

/// The seats from the mover on. A seat's place here is its offset.
#[inline(always)]
pub(super) fn turn_order(game: &Focus) -> [Seat; MAX_SEATS] {
    let mut order = [game.to_move().unwrap_or(Seat::FIRST); MAX_SEATS];
    for offset in 1..MAX_SEATS {
        order[offset] = order[offset - 1].next(game.seats());
    }
    order
}

/// Each seat's attacks, by its offset.
#[inline(always)]
pub(super) fn attacks_in_turn<S: Simd, const N: usize>(isa: S, game: &Focus) -> Attacks<S, N> {
    let (order, owned) = (turn_order(game), |seat| game.owned(seat).bits());
    Attacks::of(isa, game, [owned(order[0]), owned(order[1]), owned(order[2]), owned(order[3])])
}

/// For each table, each lane's row.
#[inline(always)]
pub(super) fn board_counts<S: Simd, const N: usize>(
    game: &Focus,
    attacks: &Attacks<S, N>,
) -> [[u64; MAX_SEATS]; BOARD_TABLES] {
    let Attacks { owned, once, twice, overflows, .. } = *attacks;
    let mut prey = attacks.all(0);
    for step in 1..N {
        let outnumbers = once & !once.rotate(step) | twice & !twice.rotate(step);
        prey = prey | owned.rotate(step) & outnumbers;
    }
    let (tall, [hit, _]) = (attacks.all(game.at_least(3).bits()), attacks.of_the_others());
    [
        // Overflows that the seat can make on others' stacks, and on its own.
        pair_within(!owned, owned, overflows),
        // Others' stacks that it attacks more often than their owners: tall, and low.
        pair_within(tall, !tall, prey),
        // Squares in reach, in fours.
        once.count(47).shr(2).to_array(),
        (once & !hit).count(15).to_array(),
        owned.count(15).to_array(),
    ]
}

/// How much of `area` each of two sets covers, up to three squares: the first times four.
#[inline(always)]
pub(super) fn pair_within<W: Quad>(first: W, second: W, area: W) -> [u64; MAX_SEATS] {
    ((first & area).count(3).shl(2) + (second & area).count(3)).to_array()
}

/// The pieces that count toward the short goal.
#[inline(always)]
pub(super) fn progress(game: &Focus, seat: Seat) -> usize {
    let pile = game.pile(seat);
    (if game.seats() == 2 { pile.captured() } else { pile.total() }).min(TABLE_ROWS - 1)
}

/// A seat's row in each table of the piles and the turn.
#[inline(always)]
pub(super) fn pile_counts(game: &Focus, seat: Seat, offset: usize) -> [usize; PILE_TABLES] {
    let (pile, mut other) = (game.pile(seat), seat);
    let (mut lost, mut most_reserves, mut missing) = (0, 0, 0);
    for _ in 1..game.seats() {
        other = other.next(game.seats());
        lost += game.pile(other).count(seat);
        most_reserves = most_reserves.max(game.pile(other).reserve());
        missing += 2 - pile.count(other).min(2);
    }
    [
        4 * pile.reserve().min(3) + most_reserves.min(3),
        pile.reserve().min(TABLE_ROWS - 1),
        progress(game, seat),
        lost.min(TABLE_ROWS - 1),
        // The captures that it lacks for two of each colour.
        if game.seats() == 4 { missing } else { 0 },
        offset + 4 * usize::from(game.rules().is_up_to()) + 8 * usize::from(pile.has_thirteenth()),
    ]
}
