//! Random games, a position in each lane of a vector.

use super::{Color, Reversi};
use crate::{
    internals::{dispatch, final_margin},
    kernel::{INNER, Isa, Lanes, STEPS},
};

/// How many games are in flight: enough vectors to hide each other's latency.
const GROUP: usize = 32;

/// Plays each of `starts` to the end with uniformly random moves, and writes Black's margin
/// to the same index of `margins`. It stops at the end of the shorter slice.
///
/// A result depends only on the seed, the start and its index: never on the kernel or on
/// the other starts. The games run side by side in vector lanes, so give it 16 or more.
///
/// ```
/// use boardgames_core::reversi::{Reversi, playouts};
///
/// let mut margins = [0; 64];
/// playouts(&[Reversi::new(); 64], 7, &mut margins);
/// let black_wins = margins.iter().filter(|&&margin| margin > 0).count();
/// assert!((16..48).contains(&black_wins));
/// ```
#[doc(alias = "rollouts")]
pub fn playouts(starts: &[Reversi], seed: u64, margins: &mut [i8]) {
    let starts = &starts[..starts.len().min(margins.len())];
    let mut seeds = SplitMix64(mix(seed));
    for (starts, margins) in starts.chunks(GROUP).zip(margins.chunks_mut(GROUP)) {
        dispatch!(starts[0].kernel, |isa| {
            let mut group = Group::new(starts, &mut seeds);
            group.finish(isa);
            for (index, (start, margin)) in starts.iter().zip(margins).enumerate() {
                let for_mover = final_margin(group.own[index], group.other[index]) as i8;
                *margin = if start.mover == Color::Black { for_mover } else { -for_mover };
            }
        });
    }
}

/// Gives each game's generator its seed, which is odd.
struct SplitMix64(u64);

impl SplitMix64 {
    #[inline(always)]
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.0) | 1
    }
}

#[inline(always)]
fn mix(mut value: u64) -> u64 {
    value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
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
    /// Each game's multiplicative congruential generator, of which only the top bits are used.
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
                chosen |= self.choose(isa, index);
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
    fn choose<I: Isa>(&mut self, isa: I, index: usize) -> u64 {
        let (moves, rng) = (&mut self.moves[index], &mut self.rng[index]);
        *rng = rng.wrapping_mul(0xf135_7aea_2e62_a9c5);
        let rank = (u128::from(*rng) * u128::from(u64::count_ones(*moves))) >> 64;
        *moves = isa.nth_bit(*moves, rank as u32);
        *moves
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
