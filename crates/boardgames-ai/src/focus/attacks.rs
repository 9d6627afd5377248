//! Where each seat's stacks can land, worked out for all the seats side by side.

use super::{Focus, SquareSet, Stack};
use boardgames_core::MAX_SEATS;
use boardgames_core::internals::{Quad, Simd};

/// The squares that have `distance` more to their right, corners included.
#[inline(always)]
const fn left_part(distance: usize) -> u64 {
    (0xff >> distance) * 0x0101_0101_0101_0101
}

/// The squares `distance` from any of `squares` along a rank or file, corners included.
#[inline(always)]
pub(super) const fn reach(squares: u64, distance: usize) -> u64 {
    let vertical = squares >> (8 * distance) | squares << (8 * distance);
    vertical
        | squares >> distance & left_part(distance)
        | (squares & left_part(distance)) << distance
}

/// By height and square, what a stack can land on.
pub(super) static REACH: [[u64; 64]; Stack::MAX_HEIGHT + 1] = {
    let mut table = [[0; 64]; Stack::MAX_HEIGHT + 1];
    let mut index = 64;
    while index < (Stack::MAX_HEIGHT + 1) * 64 {
        let (height, square) = (index / 64, index % 64);
        table[height][square] = table[height - 1][square] | reach(1 << square, height);
        index += 1;
    }
    table
};

/// The stacks that overflow when `count` pieces land on them.
#[inline(always)]
pub(super) fn overflowing(game: &Focus, count: usize) -> u64 {
    game.at_least(Stack::MAX_HEIGHT + 1 - count).bits()
}

/// A lane for each side. Only `once` leaves out the corners that the board lacks.
pub(super) struct Attacks<S: Simd, const N: usize> {
    isa: S,
    pub(super) owned: S::Quad<N>,
    /// What at least one stack can land on.
    pub(super) once: S::Quad<N>,
    /// What at least two can.
    pub(super) twice: S::Quad<N>,
    /// What at least three can.
    pub(super) thrice: S::Quad<N>,
    /// The squares beside a stack.
    pub(super) beside: S::Quad<N>,
    /// Where at least two pieces can land at once, at least three, at least four, and five.
    pub(super) landings: [S::Quad<N>; Stack::MAX_HEIGHT - 1],
    /// Where a slide makes a stack overflow.
    pub(super) overflows: S::Quad<N>,
}

impl<S: Simd, const N: usize> Attacks<S, N> {
    #[inline(always)]
    pub(super) fn of(isa: S, game: &Focus, owned: [u64; MAX_SEATS]) -> Self {
        let none = isa.quad::<N>([0; 4]);
        let mut attacks = Attacks {
            isa,
            owned: isa.quad::<N>(owned),
            once: none,
            twice: none,
            thrice: none,
            beside: none,
            landings: [none; 4],
            overflows: none,
        };
        attacks.add::<5>(game);
        attacks.add::<4>(game);
        attacks.add::<3>(game);
        attacks.add::<2>(game);
        attacks.add::<1>(game);
        if game.rules().is_up_to() {
            attacks.add_short_slides(game);
        }
        attacks.once = attacks.once & attacks.all(SquareSet::ALL.bits());
        for (landing, count) in attacks.landings.into_iter().zip(2..) {
            attacks.overflows = attacks.overflows | landing & attacks.all(overflowing(game, count));
        }
        attacks.overflows = attacks.overflows | attacks.once & attacks.all(overflowing(game, 1));
        attacks
    }

    /// `squares`, in every lane.
    #[inline(always)]
    pub(super) fn all(&self, squares: u64) -> S::Quad<N> {
        self.isa.quad::<N>([squares; MAX_SEATS])
    }

    /// For each side, what the others together can land on once, and twice.
    #[inline(always)]
    pub(super) fn of_the_others(&self) -> [S::Quad<N>; 2] {
        let (mut once, mut twice) = (self.all(0), self.all(0));
        for step in 1..N {
            twice = twice | self.twice.rotate(step) | once & self.once.rotate(step);
            once = once | self.once.rotate(step);
        }
        [once, twice]
    }

    /// Where `count` pieces land when they go `distance` up, down, left and right.
    #[inline(always)]
    fn steps(&self, game: &Focus, count: usize, distance: usize) -> [S::Quad<N>; 4] {
        let able = self.owned & self.all(game.at_least(count).bits());
        let left_part = self.all(left_part(distance));
        [
            able.shr(8 * distance as u32),
            able.shl(8 * distance as u32),
            able.shr(distance as u32) & left_part,
            (able & left_part).shl(distance as u32),
        ]
    }

    /// Adds the slides of `COUNT` pieces, after those of more.
    #[inline(always)]
    fn add<const COUNT: usize>(&mut self, game: &Focus) {
        let steps = self.steps(game, COUNT, COUNT);
        for step in steps {
            self.thrice = self.thrice | self.twice & step;
            self.twice = self.twice | self.once & step;
            self.once = self.once | step;
        }
        match COUNT {
            1 => self.beside = steps[0] | steps[1] | steps[2] | steps[3],
            _ => self.landings[COUNT - 2] = self.once,
        }
    }

    #[inline(always)]
    fn add_short_slides(&mut self, game: &Focus) {
        for count in 2..Stack::MAX_HEIGHT + 1 {
            for distance in 1..count {
                let [up, down, left, right] = self.steps(game, count, distance);
                self.landings[count - 2] = self.landings[count - 2] | up | down | left | right;
            }
        }
    }
}
