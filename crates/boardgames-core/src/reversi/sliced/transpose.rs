//! Bit-matrix transposition, between a word for each position and a bit for each position.

use crate::kernel::{Isa, Lanes};

/// Transposes each lane's 64 by 64 bits: bit `j` of word `i` swaps with bit `i` of word `j`.
#[inline(always)]
pub(in crate::reversi) fn transpose<I: Isa>(isa: I, words: &mut [I::Lanes; 64]) {
    for eight in words.as_chunks_mut().0 {
        transpose_bytes(isa, eight);
    }
    let masks = [0x00ff_00ff_00ff_00ff, 0x0000_ffff_0000_ffff, 0x0000_0000_ffff_ffff];
    for first in 0..8 {
        let mut eight = [words[first]; 8];
        for index in 0..8 {
            eight[index] = words[first + 8 * index];
        }
        butterfly(isa, &mut eight, 8, masks);
        for index in 0..8 {
            words[first + 8 * index] = eight[index];
        }
    }
}

/// Within each byte column, swaps bit `j` of word `i` with bit `i` of word `j`.
#[inline(always)]
pub(in crate::reversi) fn transpose_bytes<I: Isa>(isa: I, words: &mut [I::Lanes; 8]) {
    butterfly(isa, words, 1, [0x5555_5555_5555_5555, 0x3333_3333_3333_3333, 0x0f0f_0f0f_0f0f_0f0f]);
}

/// Transposes 8 by 8 blocks of `bits` bits. Each mask picks the low halves of one stage.
#[inline(always)]
fn butterfly<I: Isa>(isa: I, words: &mut [I::Lanes; 8], bits: u32, masks: [u64; 3]) {
    const LOWER_WORDS: [[usize; 4]; 3] = [[0, 2, 4, 6], [0, 1, 4, 5], [0, 1, 2, 3]];
    for stage in 0..3 {
        let mask = isa.splat(masks[stage]);
        for pair in 0..4 {
            let low = LOWER_WORDS[stage][pair];
            let high = low + (1 << stage);
            (words[low], words[high]) = words[low].delta_swap(words[high], mask, bits << stage);
        }
    }
}
