//! Where each seat's stacks can land, worked out for all the seats side by side.

use super::vectors::{Vectors, Words};
use super::{Focus, SquareSet, Stack};
use boardgames_core::MAX_SEATS;

/// The squares that have `distance` more to their right, corners included.
#[inline(always)]
const fn left_part(distance: usize) -> u64 {
    (0xff >> distance) * 0x0101_0101_0101_0101
}

/// The squares `distance` from any of `squares` along a rank or file, corners included.
#[inline(always)]
pub(super) const fn spread(squares: u64, distance: usize) -> u64 {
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

pub(super) struct Attacks<V: Vectors, const N: usize> {
    vectors: V,
    pub(super) owned: V::Words<N>,
    /// What at least one stack can land on.
    pub(super) once: V::Words<N>,
    /// What at least two can, corners included.
    pub(super) twice: V::Words<N>,
    /// Where a slide makes a stack overflow.
    pub(super) overflows: V::Words<N>,
}

impl<V: Vectors, const N: usize> Attacks<V, N> {
    #[inline(always)]
    pub(super) fn of(vectors: V, game: &Focus, owned: [u64; MAX_SEATS]) -> Self {
        let owned = vectors.words(owned);
        let none = vectors.splat(0);
        let mut attacks = Attacks { vectors, owned, once: none, twice: none, overflows: none };
        attacks.add::<1>(game);
        attacks.add::<2>(game);
        attacks.add::<3>(game);
        attacks.add::<4>(game);
        attacks.add::<5>(game);
        if game.rules().is_up_to() {
            attacks.add_short_overflows(game);
        }
        attacks.once = attacks.once & vectors.splat(SquareSet::ALL.bits());
        attacks
    }

    /// Where `count` pieces land when they go `distance` up, down, left and right.
    #[inline(always)]
    fn steps(&self, game: &Focus, count: usize, distance: usize) -> [V::Words<N>; 4] {
        let able = self.owned & self.vectors.splat(game.at_least(count).bits());
        let left_part = self.vectors.splat(left_part(distance));
        [
            able.shift_down(8 * distance),
            able.shift_up(8 * distance),
            able.shift_down(distance) & left_part,
            (able & left_part).shift_up(distance),
        ]
    }

    #[inline(always)]
    fn add<const COUNT: usize>(&mut self, game: &Focus) {
        let [up, down, left, right] = self.steps(game, COUNT, COUNT);
        let (vertical, across) = (up | down, left | right);
        let any = vertical | across;
        self.twice = self.twice | up & down | left & right | vertical & across | self.once & any;
        self.once = self.once | any;
        self.overflows = self.overflows | any & self.vectors.splat(overflowing(game, COUNT));
    }

    #[inline(always)]
    fn add_short_overflows(&mut self, game: &Focus) {
        for count in 2..Stack::MAX_HEIGHT + 1 {
            let full = self.vectors.splat(overflowing(game, count));
            for distance in 1..count {
                let [up, down, left, right] = self.steps(game, count, distance);
                self.overflows = self.overflows | (up | down | left | right) & full;
            }
        }
    }
}
