use super::{Move, Reversi};
use crate::Game;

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
pub fn playouts(starts: &[Reversi], seed: u64, margins: &mut [i8]) {
    for (index, (start, margin)) in starts.iter().zip(margins).enumerate() {
        let mut state = (seed ^ (index as u64).wrapping_mul(0xd1b5_4a32_d192_ed03))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut game = *start;
        while game.move_count != 0 {
            state = (state ^ state >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).wrapping_add(1);
            let pick = ((state >> 32) * u64::from(game.move_count)) >> 32;
            game.play_unchecked(
                game.legal_squares().iter().nth(pick as usize).map_or(Move::PASS, Move::place),
            );
        }
        *margin = game.margin() as i8;
    }
}
