//! A small network in integers, so that every CPU gives the same score.
//!
//! Each seat sums the rows of its features. The first half of a sum is the seat as it sees
//! itself and the second is the seat as a rival. A seat's hidden layer is its own first half
//! plus the other seats' second halves, and its output is the logarithm of its winning odds,
//! up to a constant that all seats share.

use super::features::{ROWS, STACK_ROWS, Survey, stack_row};
use super::policy::POLICY_WEIGHTS;
use super::vectors::{Vectors, with_vectors};
use super::{Focus, Move, Square};
use boardgames_core::{Game, MAX_SEATS, Seat};
use std::hint::select_unpredictable;

/// The size of the hidden layer. Its first unit is linear and the rest are rectified.
pub const HIDDEN: usize = 16;
/// The length of a row.
pub const LANES: usize = 2 * HIDDEN;
/// What stands for 1 in weights and in log-odds.
pub const ONE: i32 = 256;

pub(super) type Half = [i16; HIDDEN];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [Half; 2]);

impl Row {
    pub(super) const ZERO: Row = Row([[0; HIDDEN]; 2]);
}

/// A sum of rows that stays in registers.
#[derive(Clone, Copy)]
struct Sum<V: Vectors> {
    own: V::Units,
    as_rival: V::Units,
}

impl<V: Vectors> Sum<V> {
    #[inline(always)]
    fn of(vectors: V, row: &Row) -> Sum<V> {
        Sum { own: vectors.load(&row.0[0]), as_rival: vectors.load(&row.0[1]) }
    }

    #[inline(always)]
    fn add(&mut self, vectors: V, row: &Row) {
        let term = Sum::of(vectors, row);
        *self = Sum { own: self.own + term.own, as_rival: self.as_rival + term.as_rival };
    }

    #[inline(always)]
    fn subtract(&mut self, vectors: V, row: &Row) {
        let term = Sum::of(vectors, row);
        *self = Sum { own: self.own - term.own, as_rival: self.as_rival - term.as_rival };
    }

    #[inline(always)]
    fn to_row(self, vectors: V) -> Row {
        Row([vectors.store(self.own), vectors.store(self.as_rival)])
    }
}

/// What a [`FocusEvaluator`](super::FocusEvaluator) keeps up to date along a line of play.
// For each seat, the sum of its stacks' rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FocusState([Row; MAX_SEATS]);

impl Default for FocusState {
    #[inline(always)]
    fn default() -> FocusState {
        FocusState([Row::ZERO; MAX_SEATS])
    }
}

/// Writes a loop over the first `$count` seats out in full, so that each seat is a constant.
macro_rules! for_each_seat {
    ($count:expr, |$seat:ident| $body:block) => {
        for_each_seat!($count, $seat, $body, FIRST SECOND THIRD FOURTH)
    };
    ($count:expr, $seat:ident, $body:block, $($name:ident)+) => {$(
        if const { Seat::$name.index() < $count } {
            let $seat = Seat::$name;
            $body
        }
    )+};
}

#[derive(Clone)]
pub(super) struct Network {
    pub(super) rows: [Row; ROWS],
    /// By how long the seat waits for its turn.
    pub(super) output: [Half; MAX_SEATS],
    pub(super) policy: [i16; POLICY_WEIGHTS],
}

impl Network {
    #[inline(never)]
    pub(super) fn sums(&self, game: &Focus) -> FocusState {
        let mut sums = FocusState::default();
        with_vectors!(game, |vectors| for seat in Seat::all(game.seats()) {
            let mut sum = Sum::of(vectors, &Row::ZERO);
            for square in game.owned(seat) {
                sum.add(vectors, &self.rows[stack_row(square, game.stack(square))]);
            }
            sums.0[seat.index()] = sum.to_row(vectors);
        });
        sums
    }

    #[inline(never)]
    pub(super) fn advance(
        &self,
        sums: &FocusState,
        before: &Focus,
        m: Move,
        after: &Focus,
    ) -> FocusState {
        with_vectors!(before, |vectors| {
            let first = |game: &Focus| m.from().map_or((0, 0), |from| entry(game, from));
            let old = [first(before), entry(before, m.to())];
            let new = [first(after), entry(after, m.to())];
            match before.seats() {
                2 => self.exchange::<_, 2>(vectors, sums, old, new),
                _ => self.exchange::<_, 4>(vectors, sums, old, new),
            }
        })
    }

    /// Takes out and puts in entries with no branch: a seat that is not the owner gets row zero.
    #[inline(always)]
    fn exchange<V: Vectors, const N: usize>(
        &self,
        vectors: V,
        sums: &FocusState,
        old: [(usize, usize); 2],
        new: [(usize, usize); 2],
    ) -> FocusState {
        let mut next = [Sum::of(vectors, &Row::ZERO); MAX_SEATS];
        for_each_seat!(N, |seat| {
            let mut sum = Sum::of(vectors, &sums.0[seat.index()]);
            let row = |(owner, row)| {
                &self.rows[select_unpredictable(owner == seat.index(), row, 0) % STACK_ROWS]
            };
            for square in 0..2 {
                sum.subtract(vectors, row(old[square]));
                sum.add(vectors, row(new[square]));
            }
            next[seat.index()] = sum;
        });
        let [green, red, blue, yellow] = next;
        FocusState([
            green.to_row(vectors),
            red.to_row(vectors),
            blue.to_row(vectors),
            yellow.to_row(vectors),
        ])
    }

    /// Each seat's output. It is out of line to keep the searchers small.
    #[inline(never)]
    pub(super) fn outputs(&self, sums: &FocusState, game: &Focus) -> [i32; MAX_SEATS] {
        with_vectors!(game, |vectors| match game.seats() {
            2 => self.forward::<_, 2>(vectors, sums, game),
            3 => self.forward::<_, 3>(vectors, sums, game),
            _ => self.forward::<_, 4>(vectors, sums, game),
        })
    }

    #[inline(always)]
    fn forward<V: Vectors, const N: usize>(
        &self,
        vectors: V,
        sums: &FocusState,
        game: &Focus,
    ) -> [i32; MAX_SEATS] {
        let survey = Survey::<N>::of(vectors, game);
        let mut totals = [Sum::of(vectors, &Row::ZERO); N];
        for_each_seat!(N, |seat| {
            let mut sum = Sum::of(vectors, &sums.0[seat.index()]);
            survey.for_each_row(
                seat,
                #[inline(always)]
                |row| sum.add(vectors, &self.rows[row]),
            );
            totals[seat.index() % N] = sum;
        });
        let mut outputs = [0; MAX_SEATS];
        for_each_seat!(N, |seat| {
            let mut units = totals[seat.index() % N].own;
            for step in 1..N {
                units = units + totals[(seat.index() + step) % N].as_rival;
            }
            let weights = &self.output[survey.wait(seat)];
            outputs[seat.index()] = vectors.dot(units, &FLOORS, weights) >> ONE.ilog2();
        });
        outputs
    }
}

/// The owner's number and the row of a square's stack. An empty square's row is zero, so any seat will do.
#[inline(always)]
fn entry(game: &Focus, square: Square) -> (usize, usize) {
    let stack = game.stack(square);
    (stack.bits() as usize % MAX_SEATS, stack_row(square, stack))
}

const FLOORS: Half = {
    let mut floors = [0; HIDDEN];
    floors[0] = i16::MIN;
    floors
};

/// The log-odds that `seat` wins, less those of an even game.
#[inline(always)]
pub(super) fn log_odds(outputs: [i32; MAX_SEATS], seats: usize, seat: Seat) -> i32 {
    let rival = |step: usize| {
        let index = seat.index() + step;
        outputs[(if index < seats { index } else { index - seats }) % MAX_SEATS]
    };
    let field = match seats {
        2 => rival(1),
        3 => log_sum(rival(1), rival(2)) - const { log_sum(0, 0) },
        _ => log_sum(log_sum(rival(1), rival(2)), rival(3)) - const { log_sum(log_sum(0, 0), 0) },
    };
    outputs[seat.index()] - field
}

/// The logarithm of the sum of two exponentials, to within 0.07.
#[inline(always)]
const fn log_sum(a: i32, b: i32) -> i32 {
    const REACH: u32 = 3 * ONE as u32;
    let nearness = REACH.saturating_sub(a.abs_diff(b));
    (if a > b { a } else { b }) + (nearness * nearness / (13 * ONE as u32)) as i32
}
