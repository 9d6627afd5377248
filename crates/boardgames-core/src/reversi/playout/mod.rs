//! Random games, many at a time. Both ways of playing them draw the same moves.

mod bit_sliced;
mod lanes;

use super::{Color, Reversi};
use crate::internals::{Isa, dispatch, final_margin};

/// Plays each of `starts` to the end with uniformly random moves, and writes Black's margin
/// to the same index of `margins`. It stops at the end of the shorter slice.
///
/// A result depends only on the seed, the start and its index: never on the kernel or on
/// the other starts. The games run side by side in vector lanes, so give it 16 or more.
/// It is fastest with a multiple of 512.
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
    let mut done = 0;
    while done < starts.len() {
        let (starts, margins) = (&starts[done..], &mut margins[done..]);
        done += dispatch!(starts[0].kernel, isa => play_some(isa, starts, &mut seeds, margins));
    }
}

/// Plays the first of `starts`, and says how many.
#[inline(always)]
fn play_some(
    isa: impl Isa,
    starts: &[Reversi],
    seeds: &mut SplitMix64,
    margins: &mut [i8],
) -> usize {
    // A bit-sliced batch takes as long however empty it is.
    let capacity = bit_sliced::capacity(isa);
    let is_sliced = starts.len() >= capacity * 3 / 4;
    let starts = &starts[..starts.len().min(if is_sliced { capacity } else { lanes::GROUP })];
    match is_sliced {
        true => isa.run(
            #[inline(always)]
            || bit_sliced::play(isa, starts, seeds, margins),
        ),
        false => isa.run(
            #[inline(always)]
            || lanes::play(isa, starts, seeds, margins),
        ),
    }
    starts.len()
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

/// Narrows `moves` to a random one of them, if there is any, and returns it.
///
/// `rng` is a multiplicative congruential generator, of which only the top bits are used.
#[inline(always)]
fn choose(isa: impl Isa, moves: &mut u64, rng: &mut u64) -> u64 {
    *rng = rng.wrapping_mul(0xf135_7aea_2e62_a9c5);
    let rank = (u128::from(*rng) * u128::from(u64::count_ones(*moves))) >> 64;
    *moves = isa.nth_bit(*moves, rank as u32);
    *moves
}

/// `own` has the last discs of the colour that was to move at the start.
#[inline(always)]
fn write_margins(starts: &[Reversi], own: &[u64], other: &[u64], margins: &mut [i8]) {
    for (index, (start, margin)) in starts.iter().zip(margins).enumerate() {
        let for_mover = final_margin(own[index], other[index]) as i8;
        *margin = if start.mover == Color::Black { for_mover } else { -for_mover };
    }
}
