//! Who can land on each square, as two small numbers.

use crate::focus::{Square, attacks::Attacks};
use boardgames_core::MAX_SEATS;
use boardgames_core::internals::{Quad, Simd};

/// How many values each number has.
pub(super) const CODES: usize = 64;

/// The attacks on each square, by its friends and by its foes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Coverage {
    /// By column and then row.
    exchanges: [[u8; 8]; 8],
    landings: [[u8; 8]; 8],
}

impl Coverage {
    /// A lane is a friend on its `home` squares, and a foe elsewhere. Its attacks come first on its
    /// `ahead` squares.
    #[inline(always)]
    pub(super) fn of<S: Simd, const N: usize>(
        attacks: &Attacks<S, N>,
        home: S::Quad<N>,
        ahead: S::Quad<N>,
    ) -> Coverage {
        let Attacks { once, twice, thrice, beside, landings, .. } = *attacks;
        let (mut friends, mut foes) = ([0; 7], [0; 7]);
        for (plane, attacked) in [once, twice, thrice].into_iter().enumerate() {
            friends[plane] = union::<N>((attacked & home).to_array());
        }
        for (plane, attacked) in (3..).zip(landings) {
            friends[plane] = union::<N>((attacked & home).to_array());
            foes[plane] = union::<N>((attacked & !home).to_array());
        }
        let (onces, twices) = ((once & !home).to_array(), (twice & !home).to_array());
        let lanes = onces.into_iter().zip(twices).zip((thrice & !home).to_array());
        for ((once, twice), thrice) in lanes.take(N) {
            foes[2] |= thrice | foes[1] & once | foes[0] & twice;
            foes[1] |= twice | foes[0] & once;
            foes[0] |= once;
        }
        let (is_first, is_beside) =
            (union::<N>((once & ahead).to_array()), union::<N>((beside & !home).to_array()));
        let ([a, b, c, d, e], [f, g, h, i, j]) = (in_binary(foes), in_binary(friends));
        Coverage {
            exchanges: by_square([a, b, f, g, is_first, is_beside, 0, 0]),
            landings: by_square([c, d, e, h, i, j, 0, 0]),
        }
    }

    /// From the low bits: two for the count of foes, two for that of friends, one if a foe comes
    /// first, and one if a foe is beside it.
    #[inline(always)]
    pub(super) fn exchange(&self, square: Square) -> usize {
        usize::from(self.exchanges[square.index() % 8][square.index() / 8 % 8]) % CODES
    }

    /// Three bits for the most pieces that a foe can land there, and three for a friend.
    #[inline(always)]
    pub(super) fn landing(&self, square: Square) -> usize {
        usize::from(self.landings[square.index() % 8][square.index() / 8 % 8]) % CODES
    }
}

#[inline(always)]
fn union<const N: usize>(lanes: [u64; MAX_SEATS]) -> u64 {
    lanes[..N].iter().fold(0, |all, lane| all | lane)
}

/// The bit planes of the count of attackers, and then those of the heaviest landing.
#[inline(always)]
fn in_binary([once, twice, thrice, two, three, four, five]: [u64; 7]) -> [u64; 5] {
    [once ^ twice ^ thrice, twice, once ^ two ^ three ^ four ^ five, two & !four, four]
}

/// Transposes eight bit planes into a byte for each square.
#[inline(always)]
fn by_square(mut planes: [u64; 8]) -> [[u8; 8]; 8] {
    swap_blocks::<4>(&mut planes, 0x0f0f_0f0f_0f0f_0f0f);
    swap_blocks::<2>(&mut planes, 0x3333_3333_3333_3333);
    swap_blocks::<1>(&mut planes, 0x5555_5555_5555_5555);
    planes.map(u64::to_le_bytes)
}

#[inline(always)]
fn swap_blocks<const STEP: usize>(planes: &mut [u64; 8], mask: u64) {
    for pair in 0..4 {
        let low = pair / STEP * 2 * STEP + pair % STEP;
        let differing = (planes[low] >> STEP ^ planes[low + STEP]) & mask;
        planes[low] ^= differing << STEP;
        planes[low + STEP] ^= differing;
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use crate::focus::network::features::Features;
    use crate::focus::{Focus, Move, Rules, Square};
    use crate::hash::mix;
    use boardgames_core::{Game, Seat};

    /// The slides of `seat` that end on `square`, were it to move.
    fn slides(game: &Focus, seat: Seat, square: Square) -> Vec<Move> {
        let counts = |from| (1..=game.stack(from).height()).map(move |count| (from, count));
        let all = game.owned(seat).into_iter().flat_map(counts);
        all.filter_map(|(from, count)| Move::slide(from, square, count).ok())
            .filter(|m| game.rules().is_up_to() || m.distance() == m.count())
            .collect()
    }

    #[test]
    fn the_codes_agree_with_a_list_of_the_slides() {
        for number in 0..6 {
            let mut game = Focus::new(Rules::new(2 + number % 3).unwrap().up_to(number >= 3));
            for ply in 0..60 {
                let moves = game.legal_moves();
                game.play_unchecked(moves[mix(number as u64, ply) as usize % moves.len()]);
                let features = Features::of(&game);
                let order = &features.order[..game.seats()];
                for (offset, &owner) in order.iter().enumerate() {
                    for square in game.owned(owner) {
                        let by = |seats: &[Seat]| -> Vec<Move> {
                            seats.iter().flat_map(|&seat| slides(&game, seat, square)).collect()
                        };
                        let (earlier, friends) = (by(&order[..offset]), by(&[owner]));
                        let foes = [earlier.clone(), by(&order[offset + 1..])].concat();
                        let stacks = |moves: &[Move]| {
                            moves.iter().filter(|m| m.distance() == m.count()).count().min(3)
                        };
                        let most =
                            |moves: &[Move]| moves.iter().map(|m| m.count()).max().unwrap_or(0);
                        let flags = usize::from(!earlier.is_empty())
                            + 2 * usize::from(foes.iter().any(|m| m.distance() == 1));
                        let [_, exchange, landing, _] = features.stack(owner, square);
                        assert_eq!(
                            exchange % 64,
                            stacks(&foes) + 4 * stacks(&friends) + 16 * flags
                        );
                        assert_eq!(landing % 64, most(&foes) + 8 * most(&friends), "{game:?}");
                    }
                }
            }
        }
    }
}
