//! A few games at once, with a position in each lane of a vector.

use super::{SplitMix64, choose};
use crate::Reversi;
use crate::kernel::{INNER, Isa, Lanes, STEPS};

/// How many games are in flight: enough vectors to hide each other's latency.
pub(super) const GROUP: usize = 32;

/// Plays up to [`GROUP`] games to their ends, and writes Black's margins.
#[inline(always)]
pub(super) fn play(isa: impl Isa, starts: &[Reversi], seeds: &mut SplitMix64, margins: &mut [i8]) {
    let mut group = Group::new(starts, seeds);
    group.finish(isa);
    super::write_margins(starts, &group.own, &group.other, margins);
}

/// Games that move in lockstep. One with no move passes, even when it is over.
#[derive(Default)]
#[repr(C, align(64))]
struct Group {
    own: [u64; GROUP],
    other: [u64; GROUP],
    /// The legal squares, and then the chosen one.
    moves: [u64; GROUP],
    /// For each axis, the other's discs in a run with one of the mover's at an end.
    anchored: [[u64; GROUP]; 4],
    rng: [u64; GROUP],
    games: usize,
}

impl Group {
    #[inline(always)]
    fn new(starts: &[Reversi], seeds: &mut SplitMix64) -> Group {
        debug_assert!(starts.len() <= GROUP);
        let mut group = Group { games: starts.len(), ..Group::default() };
        for (index, start) in starts.iter().enumerate() {
            (group.own[index], group.other[index]) = start.bits();
            group.rng[index] = seeds.next();
        }
        group
    }

    /// Plays every game to its end. `own` then has the discs of the colour that moved first.
    #[inline(always)]
    fn finish<I: Isa>(&mut self, isa: I) {
        let vectors = self.games.min(GROUP).div_ceil(I::Lanes::WIDTH);
        let (mut idle_plies, mut swapped) = (0, false);
        while idle_plies < 2 {
            for vector in 0..vectors {
                self.find_moves(isa, vector * I::Lanes::WIDTH);
            }
            let mut chosen = 0;
            for index in 0..self.games.min(GROUP) {
                chosen |= choose(isa, &mut self.moves[index], &mut self.rng[index]);
            }
            for vector in 0..vectors {
                self.play(isa, vector * I::Lanes::WIDTH);
            }
            idle_plies = if chosen == 0 { idle_plies + 1 } else { 0 };
            swapped = !swapped;
        }
        if swapped {
            core::mem::swap(&mut self.own, &mut self.other);
        }
    }

    #[inline(always)]
    fn find_moves<I: Isa>(&mut self, isa: I, first: usize) {
        let (own, other) = (isa.load(&self.own[first..]), isa.load(&self.other[first..]));
        let mut ends = isa.splat(0);
        for axis in 0..4 {
            let step = STEPS[axis] as u32;
            let (up, down) = runs(own, other & isa.splat(INNER[axis]), step);
            (up | down).store(&mut self.anchored[axis][first..]);
            ends = ends | up.shl(step) | down.shr(step);
        }
        ends.and_not(own | other).store(&mut self.moves[first..]);
    }

    #[inline(always)]
    fn play<I: Isa>(&mut self, isa: I, first: usize) {
        let placed = isa.load(&self.moves[first..]);
        let mut changed = placed;
        for (anchored, step) in self.anchored.iter().zip(STEPS) {
            let (up, down) = runs(placed, isa.load(&anchored[first..]), step as u32);
            changed = changed | up | down;
        }
        let (own, other) = (isa.load(&self.own[first..]), isa.load(&self.other[first..]));
        other.and_not(changed).store(&mut self.own[first..]);
        (own | changed).store(&mut self.other[first..]);
    }
}

/// The runs of `through` that start next to `from`, toward the high bits and toward the low.
#[inline(always)]
fn runs<V: Lanes>(from: V, through: V, step: u32) -> (V, V) {
    let up_pairs = through & through.shl(step);
    let down_pairs = up_pairs.shr(step);
    let (mut up, mut down) = (through & from.shl(step), through & from.shr(step));
    up = up.or_both(through, up.shl(step));
    down = down.or_both(through, down.shr(step));
    for _ in 0..2 {
        up = up.or_both(up_pairs, up.shl(2 * step));
        down = down.or_both(down_pairs, down.shr(2 * step));
    }
    (up, down)
}
