//! Whose pieces a stack holds, and which other stacks share its rank and file.

use crate::focus::attacks::REACH;
use crate::focus::{Focus, Square, SquareSet, Stack};
use boardgames_core::{MAX_SEATS, Seat};

/// How many of a stack's buried pieces are told apart by colour. The lowest fall first.
const LOWEST: usize = 3;
/// The first code of each height's colours, and then how many codes there are.
const FIRST_COLORS: [usize; Stack::MAX_HEIGHT + 1] = [0, 1, 5, 21, 85, 149];
/// How many codes [`Relations::colors`] has.
pub(super) const COLOR_CODES: usize = FIRST_COLORS[Stack::MAX_HEIGHT];
/// The distances along a line that a slide can cover.
const DISTANCES: usize = Stack::MAX_HEIGHT;
/// Single pieces are most of the stacks and say little, so they are nobody's neighbours.
const LEAST_HEIGHT: usize = 2;
const NEIGHBOR_HEIGHTS: usize = Stack::MAX_HEIGHT + 1 - LEAST_HEIGHT;
/// How many codes [`Relations::neighbors`] has.
pub(super) const NEIGHBOR_CODES: usize = MAX_SEATS * NEIGHBOR_HEIGHTS * DISTANCES;

/// The rules that have codes of their own: two seats, two under `up-to`, three, and four.
const VARIANTS: usize = 4;

/// How many turns after `owner` the seat `other` moves. Two seats leave two numbers free, and
/// `up-to` takes those, since it changes what a neighbour can do.
const fn relation(variant: usize, owner: usize, other: usize) -> usize {
    let (seats, first) = [(2, 0), (2, 2), (3, 0), (4, 0)][variant];
    first + (other + MAX_SEATS * seats - owner) % seats
}

/// By variant, owner and the other seat, the first of a neighbour's codes.
static FIRST_NEIGHBORS: [[[u8; MAX_SEATS]; MAX_SEATS]; VARIANTS] = {
    let mut codes = [[[0; MAX_SEATS]; MAX_SEATS]; VARIANTS];
    let mut index = 0;
    while index < VARIANTS * MAX_SEATS * MAX_SEATS {
        let (variant, owner, other) = (index / 16, index / 4 % 4, index % 4);
        codes[variant][owner][other] =
            (relation(variant, owner, other) * NEIGHBOR_HEIGHTS * DISTANCES) as u8;
        index += 1;
    }
    codes
};

/// By variant and `Stack::bits`.
static COLORS: [[u8; 2048]; VARIANTS] = {
    let mut codes = [[0; 2048]; VARIANTS];
    let mut index = 0;
    while index < VARIANTS * 2048 {
        let (variant, bits) = (index / 2048, index % 2048);
        if bits >= 4 {
            let buried = bits.ilog2() as usize / 2 - 1;
            let (mut code, mut piece) = (0, 0);
            while piece < buried && piece < LOWEST {
                code = 4 * code + relation(variant, bits & 3, bits >> (2 * (buried - piece)) & 3);
                piece += 1;
            }
            codes[variant][bits] = (FIRST_COLORS[buried] + code) as u8;
        }
        index += 1;
    }
    codes
};

/// By the difference of two squares of one line, plus 64: their distance, less one.
static GAPS: [u8; 128] = {
    let mut gaps = [0; 128];
    let mut gap = 0;
    while gap < DISTANCES {
        let (along, across) = (gap + 1, 8 * (gap + 1));
        (gaps[64 + along], gaps[64 - along]) = (gap as u8, gap as u8);
        (gaps[64 + across], gaps[64 - across]) = (gap as u8, gap as u8);
        gap += 1;
    }
    gaps
};

/// A position's colours, as each stack's owner sees them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Relations<'a> {
    game: &'a Focus,
    variant: usize,
    stacked: u64,
}

impl<'a> Relations<'a> {
    #[inline(always)]
    pub(super) fn of(game: &'a Focus) -> Relations<'a> {
        let rules = game.rules();
        let variant =
            if rules.players() == 2 { rules.is_up_to().into() } else { rules.players() - 1 };
        Relations { game, variant, stacked: game.at_least(LEAST_HEIGHT).bits() }
    }

    /// The stack's height, and whose its lowest pieces are.
    #[inline(always)]
    pub(super) fn colors(self, stack: Stack) -> usize {
        COLORS[self.variant % VARIANTS][usize::from(stack.bits()) % 2048].into()
    }

    /// For each stack within a slide of `square`: whose it is, its height, and its distance.
    #[inline(always)]
    pub(super) fn neighbors(self, owner: Seat, square: Square) -> impl Iterator<Item = usize> + 'a {
        let firsts = &FIRST_NEIGHBORS[self.variant % VARIANTS][owner.index()];
        let others = SquareSet::from_bits(REACH[DISTANCES][square.index()] & self.stacked);
        others.into_iter().map(
            #[inline(always)]
            move |other| {
                let stack = self.game.stack(other);
                usize::from(firsts[usize::from(stack.bits()) % MAX_SEATS])
                    + (stack.height() - LEAST_HEIGHT) * DISTANCES
                    + usize::from(GAPS[64 + other.index() - square.index()])
            },
        )
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::Relations;
    use crate::focus::{Focus, Rules, Square};
    use crate::hash::mix;
    use boardgames_core::{Game, Seat};

    #[test]
    fn the_codes_agree_with_a_walk_over_the_board() {
        for number in 0..6 {
            let (seats, up_to) = (2 + number % 3, number >= 3);
            let mut game = Focus::new(Rules::new(seats).unwrap().up_to(up_to));
            for ply in 0..80 {
                let moves = game.legal_moves();
                game.play_unchecked(moves[mix(number as u64, ply) as usize % moves.len()]);
                for square in Square::all() {
                    let stack = game.stack(square);
                    let Some(owner) = stack.owner() else { continue };
                    let turns = |other: Seat| {
                        let steps = std::iter::successors(Some(owner), |it| Some(it.next(seats)));
                        let first = if seats == 2 && up_to { 2 } else { 0 };
                        first + steps.take_while(|&seat| seat != other).count()
                    };
                    let lowest = stack.pieces().take((stack.height() - 1).min(3));
                    let colors = lowest.fold(0, |code, piece| 4 * code + turns(piece));
                    let first = [0, 1, 5, 21, 85][stack.height() - 1];
                    assert_eq!(Relations::of(&game).colors(stack), first + colors, "{game:?}");

                    let expected = Square::all().filter_map(|other| {
                        let down = square.row().abs_diff(other.row());
                        let across = square.column().abs_diff(other.column());
                        let (distance, stack) = (usize::from(down + across), game.stack(other));
                        let seat = stack.owner().filter(|_| stack.height() >= 2)?;
                        (down.min(across) == 0 && (1..=5).contains(&distance))
                            .then(|| 20 * turns(seat) + 5 * (stack.height() - 2) + distance - 1)
                    });
                    assert!(Relations::of(&game).neighbors(owner, square).eq(expected), "{game:?}");
                }
            }
        }
    }
}
