//! Holds one kernel's search of the last four squares to minimax, and to the plain node count.

use super::{last_flip, plain, search};
use boardgames_core::Kernel;
use boardgames_core::internals::{Isa, Portable, dispatch, final_margin};

fn minimax(own: u64, other: u64) -> i32 {
    let moves = Portable.moves(own, other);
    let after = |square: u32| {
        let flips = Portable.flips(own, other, square);
        -minimax(other ^ flips, own ^ flips ^ 1 << square)
    };
    match (0..64).filter(|square| moves >> square & 1 != 0).map(after).max() {
        Some(best) => best,
        None if Portable.moves(other, own) == 0 => final_margin(own, other),
        None => -minimax(other, own),
    }
}

pub(crate) fn assert_last_four_agrees(kernel: Kernel, positions: u32) {
    let mut state = 1u64;
    let mut bits = || {
        state = state.wrapping_mul(0xf135_7aea_2e62_a9c5).wrapping_add(1);
        (state ^ state >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    for number in 0..positions {
        let (mut squares, mut empty) = ([0; 4], 0u64);
        for square in &mut squares {
            while empty >> *square & 1 != 0 || *square == 0 && bits() >> 58 != 0 {
                *square = (bits() >> 58) as u32;
            }
            empty |= 1 << *square;
        }
        // Lopsided boards bring passes and early ends.
        let discs = (0..number % 5).fold(bits(), |discs, _| discs & bits());
        let discs = if number % 2 == 0 { discs } else { !discs };
        let (own, other) = (discs & !empty, !discs & !empty);
        let score = minimax(own, other);
        for alpha in [score - 1, score + 1, -1] {
            let found = dispatch!(kernel, |isa| search(isa, own, other, squares, alpha));
            let (_, nodes) = plain(Portable, own, other, squares, alpha);
            assert_eq!(found, (score > alpha, nodes), "{own:x} {other:x} {alpha} on {kernel}");
        }
        let flips = Portable.flips(own, !own ^ 1 << squares[0], squares[0]);
        assert_eq!(last_flip::count(own, squares[0]), flips.count_ones());
    }
}

#[test]
fn on_every_kernel() {
    Kernel::available().for_each(|kernel| assert_last_four_agrees(kernel, 5000));
}
