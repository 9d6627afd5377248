//! Hundreds of games at once, with a position in each bit of a vector.
//!
//! The moves are transposed to a word for each game, where one is chosen, and back.

use super::{SplitMix64, choose};
use crate::Reversi;
use crate::kernel::{Isa, Lanes, MAX_WIDTH};
use crate::reversi::sliced::{
    Positions,
    lines::{Line, Planes, add_flips, column, flood, for_each_diagonal, row},
    transpose::transpose,
};

/// A word for each game.
#[repr(align(64))]
struct Words([u64; 64 * MAX_WIDTH]);

impl Words {
    const ZERO: Words = Words([0; 64 * MAX_WIDTH]);

    #[inline(always)]
    fn write_planes<I: Isa>(&self, isa: I, planes: &mut Planes<I::Lanes>) {
        isa.run(
            #[inline(always)]
            || {
                for (index, plane) in planes.iter_mut().enumerate() {
                    *plane = isa.load(&self.0[index * I::Lanes::WIDTH..]);
                }
                transpose(isa, planes);
            },
        );
    }

    /// This spoils `planes`.
    #[inline(always)]
    fn read_planes<I: Isa>(&mut self, isa: I, planes: &mut Planes<I::Lanes>) {
        isa.run(
            #[inline(always)]
            || {
                transpose(isa, planes);
                for (index, plane) in planes.iter().enumerate() {
                    plane.store(&mut self.0[index * I::Lanes::WIDTH..]);
                }
            },
        );
    }
}

/// How many games fit in a vector.
#[inline(always)]
pub(super) fn capacity<I: Isa>(_: I) -> usize {
    64 * I::Lanes::WIDTH
}

/// Plays up to [`capacity`] games to their ends, and writes Black's margins.
#[inline(always)]
pub(super) fn play(isa: impl Isa, starts: &[Reversi], seeds: &mut SplitMix64, margins: &mut [i8]) {
    let (mut own, mut other, mut rng) = (Words::ZERO, Words::ZERO, Words::ZERO);
    for (index, start) in starts.iter().enumerate() {
        (own.0[index], other.0[index]) = start.bits();
        rng.0[index] = seeds.next();
    }
    let mut games = Positions::new(isa.splat(0));
    own.write_planes(isa, &mut games.own);
    other.write_planes(isa, &mut games.other);

    // A game with no move passes, even when it is over.
    let (mut moves, mut changed) = (Words::ZERO, [games.zero; 64]);
    let (mut idle_plies, mut swapped) = (0, false);
    while idle_plies < 2 {
        games.find_moves(isa);
        moves.read_planes(isa, &mut games.moves);
        let mut chosen = 0;
        for (moves, rng) in moves.0[..capacity(isa)].iter_mut().zip(&mut rng.0) {
            chosen |= choose(isa, moves, rng);
        }
        moves.write_planes(isa, &mut games.moves);
        play_moves(isa, &mut games, &mut changed);
        idle_plies = if chosen == 0 { idle_plies + 1 } else { 0 };
        swapped = !swapped;
    }

    own.read_planes(isa, &mut games.own);
    other.read_planes(isa, &mut games.other);
    let (own, other) = if swapped { (&other, &own) } else { (&own, &other) };
    super::write_margins(starts, &own.0, &other.0, margins);
}

/// Plays `games.moves`, of which each game has one or none, and changes the mover.
#[inline(always)]
fn play_moves<V: Lanes>(isa: impl Isa, games: &mut Positions<V>, changed: &mut Planes<V>) {
    let Positions { own, other, anchored, moves, .. } = games;
    for index in 0..8 {
        let row = row(index);
        row.write(changed, &flood(&row.read(moves), &row.read(&anchored[row.axis])));
    }
    for_each_diagonal!(isa, |line| add_flips(line, moves, anchored, changed));
    for index in 0..8 {
        let column = column(index);
        add_flips(column, moves, anchored, changed);
        for place in 0..8 {
            let square = column.square(place);
            (own[square], other[square]) =
                (other[square].and_not(changed[square]), own[square] | changed[square]);
        }
    }
}
