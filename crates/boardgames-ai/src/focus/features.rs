//! What the network sees of a seat. Each feature selects one row of weights.

use super::{
    BLUE, Focus, GREEN, RED, Square, Stack, YELLOW,
    attacks::{Attacks, splat},
};
use boardgames_core::internals::{Quad, Simd, dispatch};
use boardgames_core::{Game, MAX_SEATS, Seat};

/// How many stacks differ to their owner: a height, and which buried pieces are its own.
pub const PATTERNS: usize = 32;
/// A row for each pattern on each of the eight kinds of square.
pub const STACK_ROWS: usize = 8 * PATTERNS;
/// The rows of one table.
pub const TABLE_ROWS: usize = 16;
/// The stacks' rows, then each table for the mover, then each table for the other seats.
pub const ROWS: usize = STACK_ROWS + 2 * TABLES.len() * TABLE_ROWS;

/// How the index into a table is made, so that fitting can smooth it.
#[derive(Clone, Copy, Debug)]
pub enum TableKind {
    /// One count, up to 15.
    Count,
    /// Two counts of up to 3, the first times four.
    Pair,
    /// A number with no order.
    Label,
}

/// The tables that look at the board, then those that look at the piles and the turn.
pub const TABLES: [TableKind; 16] = {
    use TableKind::{Count, Label, Pair};
    [
        Pair, Pair, Pair, Pair, Pair,  // Hanging and contested stacks of each height.
        Pair,  // Overflows that the seat can make on others' stacks, and on its own.
        Pair,  // Others' stacks that it attacks more often than their owners: tall, and low.
        Count, // Squares in reach, in fours.
        Count, // Squares that only it can reach.
        Count, // Stacks.
        Pair,  // Its reserve, and the largest of the others.
        Count, // Its reserve.
        Count, // The pieces that count toward the short goal.
        Count, // Its pieces that are captured.
        Count, // For four players, the captures that it lacks for two of each colour.
        Label, // Its wait for the turn, `up-to`, and a thirteenth piece in hand.
    ]
};
const BOARD_TABLES: usize = 10;

/// Squares that a symmetry maps onto each other are one kind.
static SQUARE_KINDS: [u8; 64] = {
    const QUARTER: [[u8; 4]; 4] = [[0, 0, 0, 1], [0, 2, 3, 4], [0, 3, 5, 6], [1, 4, 6, 7]];
    const FOLD: [usize; 8] = [0, 1, 2, 3, 3, 2, 1, 0];
    let mut kinds = [0; 64];
    let mut index = 0;
    while index < 64 {
        kinds[index] = QUARTER[FOLD[index / 8]][FOLD[index % 8]];
        index += 1;
    }
    kinds
};

/// By `Stack::bits`: a one, then from the bottom up a bit for each buried piece of the owner's.
static STACK_PATTERNS: [u8; 2048] = {
    let mut patterns = [0; 2048];
    let mut bits = 4usize;
    while bits < patterns.len() {
        let (mut pattern, mut depth) = (1, bits.ilog2() / 2 - 1);
        while depth > 0 {
            pattern = pattern << 1 | (bits >> (2 * depth) & 3 == bits & 3) as u8;
            depth -= 1;
        }
        patterns[bits] = pattern;
        bits += 1;
    }
    patterns
};

#[inline(always)]
pub(super) fn square_kind(square: Square) -> usize {
    SQUARE_KINDS[square.index()] as usize % 8
}

/// Zero for an empty square.
#[inline(always)]
pub(super) fn pattern(stack: Stack) -> usize {
    STACK_PATTERNS[stack.bits() as usize % STACK_PATTERNS.len()] as usize % PATTERNS
}

/// The row that a stack gives its owner. An empty square's row is all zero.
#[inline(always)]
pub(super) fn stack_row(square: Square, stack: Stack) -> usize {
    square_kind(square) * PATTERNS + pattern(stack)
}

/// The features that are worked out afresh for each position.
pub(super) struct Features<'a, const N: usize> {
    game: &'a Focus,
    /// For each table that looks at the board, each seat's index.
    board: [[u64; MAX_SEATS]; BOARD_TABLES],
    mover: usize,
}

impl<'a, const N: usize> Features<'a, N> {
    #[inline(always)]
    pub(super) fn of<S: Simd>(isa: S, game: &'a Focus) -> Features<'a, N> {
        let mover = game.to_move().map_or(0, Seat::index);
        Features { game, board: board_indices::<S, N>(isa, game), mover }
    }

    /// How many seats come before this one, from the mover on.
    #[inline(always)]
    pub(super) fn wait(&self, seat: Seat) -> usize {
        let ahead = seat.index().wrapping_sub(self.mover);
        (if seat.index() < self.mover { ahead.wrapping_add(N) } else { ahead }) % MAX_SEATS
    }

    /// Calls `f` with one row of each table.
    #[inline(always)]
    pub(super) fn for_each_row(&self, seat: Seat, mut f: impl FnMut(usize)) {
        let half = usize::from(seat.index() != self.mover) * TABLES.len();
        let first_row = |table| STACK_ROWS + (half + table) * TABLE_ROWS;
        // Loading an index costs less than taking it out of a vector register.
        for (table, indices) in std::hint::black_box(&self.board).iter().enumerate() {
            f(first_row(table) + indices[seat.index()] as usize % TABLE_ROWS);
        }
        let indices = self.pile_indices(seat);
        for (table, index) in (BOARD_TABLES..TABLES.len()).zip(&indices) {
            f(first_row(table) + (*index).min(TABLE_ROWS - 1));
        }
    }

    #[inline(always)]
    fn pile_indices(&self, seat: Seat) -> [usize; TABLES.len() - BOARD_TABLES] {
        let (pile, mut other) = (self.game.pile(seat), seat);
        let (mut lost, mut most_reserves, mut missing) = (0, 0, 0);
        for _ in 1..N {
            other = other.next(N);
            lost += self.game.pile(other).count(seat);
            most_reserves = most_reserves.max(self.game.pile(other).reserve());
            missing += 2 - pile.count(other).min(2);
        }
        let up_to = usize::from(self.game.rules().is_up_to());
        [
            4 * pile.reserve().min(3) + most_reserves.min(3),
            pile.reserve(),
            if N == 2 { pile.count(other) } else { pile.total() },
            lost,
            if N == 4 { missing } else { 0 },
            self.wait(seat) + 4 * up_to + 8 * usize::from(pile.has_thirteenth()),
        ]
    }
}

#[inline(always)]
fn board_indices<S: Simd, const N: usize>(
    isa: S,
    game: &Focus,
) -> [[u64; MAX_SEATS]; BOARD_TABLES] {
    let owned = |seat| game.owned(seat).bits();
    let owned = [owned(GREEN), owned(RED), owned(BLUE), owned(YELLOW)];
    let Attacks { owned, once, twice, overflows, .. } = Attacks::<S, N>::of(isa, game, owned);
    let none = isa.quad::<N>([0; 4]);
    let (mut hit, mut hit_twice, mut prey) = (none, none, none);
    for step in 1..N {
        let (their_once, their_twice) = (once.rotate(step), twice.rotate(step));
        hit_twice = hit_twice | their_twice | hit & their_once;
        hit = hit | their_once;
        prey = prey | owned.rotate(step) & (once & !their_once | twice & !their_twice);
    }
    // A stack hangs when more can land on it than can land there again.
    let hanging = owned & (hit & !once | hit_twice & !twice);
    let contested = owned & hit & !hanging;
    let exactly = |height| game.at_least(height).bits() & !game.at_least(height + 1).bits();
    let (singles, tall) =
        (splat::<S, N>(isa, exactly(1)), splat::<S, N>(isa, game.at_least(3).bits()));
    let many_contested = ((contested & singles).count(12) + splat::<S, N>(isa, 3)).shr(2);
    [
        ((hanging & singles).count(3).shl(2) + many_contested).to_array(),
        pair_within(hanging, contested, splat::<S, N>(isa, exactly(2))),
        pair_within(hanging, contested, splat::<S, N>(isa, exactly(3))),
        pair_within(hanging, contested, splat::<S, N>(isa, exactly(4))),
        pair_within(hanging, contested, splat::<S, N>(isa, exactly(5))),
        pair_within(!owned, owned, overflows),
        pair_within(tall, !tall, prey),
        once.count(47).shr(2).to_array(),
        (once & !hit).count(15).to_array(),
        owned.count(15).to_array(),
    ]
}

/// The index into a [`TableKind::Pair`] for how much of `area` each of two sets covers.
#[inline(always)]
fn pair_within<W: Quad>(first: W, second: W, area: W) -> [u64; MAX_SEATS] {
    ((first & area).count(3).shl(2) + (second & area).count(3)).to_array()
}

/// Calls `f` with each row that a seat uses, and gives each seat's wait for its turn.
pub fn active_rows(game: &Focus, mut f: impl FnMut(Seat, usize)) -> [usize; MAX_SEATS] {
    #[inline(always)]
    fn list<const N: usize>(
        isa: impl Simd,
        game: &Focus,
        mut f: impl FnMut(Seat, usize),
    ) -> [usize; MAX_SEATS] {
        let (features, mut waits) = (Features::<N>::of(isa, game), [0; MAX_SEATS]);
        for seat in Seat::all(N) {
            for square in game.owned(seat) {
                f(seat, stack_row(square, game.stack(square)));
            }
            features.for_each_row(seat, |row| f(seat, row));
            waits[seat.index()] = features.wait(seat);
        }
        waits
    }
    dispatch!(game.kernel(), |isa| match game.seats() {
        2 => list::<2>(isa, game, &mut f),
        3 => list::<3>(isa, game, &mut f),
        _ => list::<4>(isa, game, &mut f),
    })
}
