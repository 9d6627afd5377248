//! A small network in integers, so that every CPU gives the same score.
//!
//! A seat's accumulator is the sum of its features' rows. The first half is the seat as it sees
//! itself, and the second is the seat as a rival. A seat's hidden layer is its own first half
//! plus the other seats' second halves, and its output is the logarithm of its winning odds,
//! up to a constant that all seats share.

use super::features::{Features, ROWS, STACK_ROWS, stack_row};
use super::policy::POLICY_WEIGHTS;
use super::{Focus, Move, Square};
use boardgames_core::internals::{Simd, Vector, dispatch};
use boardgames_core::{Game, MAX_SEATS, Seat};
use std::hint::select_unpredictable;

/// The size of the hidden layer. Its first unit is linear and the rest are rectified.
pub const HIDDEN: usize = 16;
/// The length of a row.
pub const ROW: usize = 2 * HIDDEN;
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
struct Accumulator<S: Simd> {
    own: S::Vector,
    as_rival: S::Vector,
}

impl<S: Simd> Accumulator<S> {
    #[inline(always)]
    fn of(isa: S, row: &Row) -> Accumulator<S> {
        Accumulator { own: isa.vector(&row.0[0]), as_rival: isa.vector(&row.0[1]) }
    }

    #[inline(always)]
    fn add(&mut self, isa: S, row: &Row) {
        let term = Accumulator::of(isa, row);
        *self = Accumulator {
            own: self.own.add_i16(term.own),
            as_rival: self.as_rival.add_i16(term.as_rival),
        };
    }

    #[inline(always)]
    fn subtract(&mut self, isa: S, row: &Row) {
        let term = Accumulator::of(isa, row);
        *self = Accumulator {
            own: self.own.sub_i16(term.own),
            as_rival: self.as_rival.sub_i16(term.as_rival),
        };
    }

    #[inline(always)]
    fn to_row(self) -> Row {
        Row([self.own.to_array(), self.as_rival.to_array()])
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
    pub(super) fn accumulators(&self, game: &Focus) -> FocusState {
        let mut accumulators = FocusState::default();
        dispatch!(game.kernel(), |isa| for seat in Seat::all(game.seats()) {
            let mut sum = Accumulator::of(isa, &Row::ZERO);
            for square in game.owned(seat) {
                sum.add(isa, &self.rows[stack_row(square, game.stack(square))]);
            }
            accumulators.0[seat.index()] = sum.to_row();
        });
        accumulators
    }

    #[inline(never)]
    pub(super) fn advance(
        &self,
        accumulators: &FocusState,
        before: &Focus,
        m: Move,
        after: &Focus,
    ) -> FocusState {
        dispatch!(before.kernel(), |isa| {
            let first = |game: &Focus| m.from().map_or((0, 0), |from| entry(game, from));
            let old = [first(before), entry(before, m.to())];
            let new = [first(after), entry(after, m.to())];
            match before.seats() {
                2 => self.exchange::<_, 2>(isa, accumulators, old, new),
                _ => self.exchange::<_, 4>(isa, accumulators, old, new),
            }
        })
    }

    /// Swaps two squares' `old` rows for their `new` ones. With no branch, a seat that is not the
    /// owner adds row zero.
    #[inline(always)]
    fn exchange<S: Simd, const N: usize>(
        &self,
        isa: S,
        accumulators: &FocusState,
        old: [(usize, usize); 2],
        new: [(usize, usize); 2],
    ) -> FocusState {
        let mut next = [Accumulator::of(isa, &Row::ZERO); MAX_SEATS];
        for_each_seat!(N, |seat| {
            let mut sum = Accumulator::of(isa, &accumulators.0[seat.index()]);
            let row = |(owner, row)| {
                &self.rows[select_unpredictable(owner == seat.index(), row, 0) % STACK_ROWS]
            };
            for square in 0..2 {
                sum.subtract(isa, row(old[square]));
                sum.add(isa, row(new[square]));
            }
            next[seat.index()] = sum;
        });
        let [green, red, blue, yellow] = next;
        FocusState([green.to_row(), red.to_row(), blue.to_row(), yellow.to_row()])
    }

    /// Each seat's output. It is out of line to keep the searchers small.
    #[inline(never)]
    pub(super) fn outputs(&self, accumulators: &FocusState, game: &Focus) -> [i32; MAX_SEATS] {
        dispatch!(game.kernel(), |isa| match game.seats() {
            2 => self.forward::<_, 2>(isa, accumulators, game),
            3 => self.forward::<_, 3>(isa, accumulators, game),
            _ => self.forward::<_, 4>(isa, accumulators, game),
        })
    }

    #[inline(always)]
    fn forward<S: Simd, const N: usize>(
        &self,
        isa: S,
        accumulators: &FocusState,
        game: &Focus,
    ) -> [i32; MAX_SEATS] {
        let features = Features::<N>::of(isa, game);
        let mut totals = [Accumulator::of(isa, &Row::ZERO); N];
        for_each_seat!(N, |seat| {
            let mut sum = Accumulator::of(isa, &accumulators.0[seat.index()]);
            features.for_each_row(
                seat,
                #[inline(always)]
                |row| sum.add(isa, &self.rows[row]),
            );
            totals[seat.index() % N] = sum;
        });
        let mut outputs = [0; MAX_SEATS];
        for_each_seat!(N, |seat| {
            let mut units = totals[seat.index() % N].own;
            for step in 1..N {
                units = units.add_i16(totals[(seat.index() + step) % N].as_rival);
            }
            let weights = &self.output[features.wait(seat)];
            let products = units.max_i16(isa.vector(&FLOORS)).dot_i16(isa.vector(weights));
            outputs[seat.index()] = products.sum_i32() >> ONE.ilog2();
        });
        outputs
    }
}

/// The owner's number and the row of a square's stack. An empty square's row is zero, so any seat
/// will do.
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
