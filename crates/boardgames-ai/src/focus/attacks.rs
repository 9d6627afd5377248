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

/// The stacks that overflow when `count` pieces land on them.
#[inline(always)]
pub(super) fn overflowing(game: &Focus, count: usize) -> u64 {
    game.at_least(Stack::MAX_HEIGHT + 1 - count).bits()
}

#[inline(always)]
pub(super) fn splat<S: Simd, const N: usize>(isa: S, word: u64) -> S::Quad<N> {
    isa.quad([word; MAX_SEATS])
}

pub(super) struct Attacks<S: Simd, const N: usize> {
    isa: S,
    pub(super) owned: S::Quad<N>,
    /// What at least one stack can land on.
    pub(super) once: S::Quad<N>,
    /// What at least two can, corners included.
    pub(super) twice: S::Quad<N>,
    /// Where a slide makes a stack overflow.
    pub(super) overflows: S::Quad<N>,
}

impl<S: Simd, const N: usize> Attacks<S, N> {
    #[inline(always)]
    pub(super) fn of(isa: S, game: &Focus, owned: [u64; MAX_SEATS]) -> Self {
        let owned = isa.quad::<N>(owned);
        let none = isa.quad::<N>([0; 4]);
        let mut attacks = Attacks { isa, owned, once: none, twice: none, overflows: none };
        attacks.add::<1>(game);
        attacks.add::<2>(game);
        attacks.add::<3>(game);
        attacks.add::<4>(game);
        attacks.add::<5>(game);
        if game.rules().is_up_to() {
            attacks.add_short_overflows(game);
        }
        attacks.once = attacks.once & splat::<S, N>(isa, SquareSet::ALL.bits());
        attacks
    }

    /// Where `count` pieces land when they go `distance` up, down, left and right.
    #[inline(always)]
    fn steps(&self, game: &Focus, count: usize, distance: usize) -> [S::Quad<N>; 4] {
        let able = self.owned & splat::<S, N>(self.isa, game.at_least(count).bits());
        let left_part = splat::<S, N>(self.isa, left_part(distance));
        [
            able.shr(8 * distance as u32),
            able.shl(8 * distance as u32),
            able.shr(distance as u32) & left_part,
            (able & left_part).shl(distance as u32),
        ]
    }

    #[inline(always)]
    fn add<const COUNT: usize>(&mut self, game: &Focus) {
        let [up, down, left, right] = self.steps(game, COUNT, COUNT);
        let (vertical, across) = (up | down, left | right);
        let any = vertical | across;
        self.twice = self.twice | up & down | left & right | vertical & across | self.once & any;
        self.once = self.once | any;
        self.overflows = self.overflows | any & splat::<S, N>(self.isa, overflowing(game, COUNT));
    }

    #[inline(always)]
    fn add_short_overflows(&mut self, game: &Focus) {
        for count in 2..Stack::MAX_HEIGHT + 1 {
            let full = splat::<S, N>(self.isa, overflowing(game, count));
            for distance in 1..count {
                let [up, down, left, right] = self.steps(game, count, distance);
                self.overflows = self.overflows | (up | down | left | right) & full;
            }
        }
    }
}
