//! Counts the discs that the last move of a game turns, by looking up its four lines.

use boardgames_core::internals::ray;

const FILE_A: u64 = 0x0101_0101_0101_0101;

/// For a place on a line and the mover's discs there, the flips when all else is the other's.
static FLIPS: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, line) = (index / 256, index as u8);
        let (above, below) = (line >> place >> 1, line << (7 - place) << 1);
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { below.leading_zeros() };
        table[place][line as usize] = (up + down) as u8;
        index += 1;
    }
    table
};

static DIAGONALS: [[u64; 2]; 64] = {
    let mut table = [[0; 2]; 64];
    let mut square = 0;
    while square < 64 {
        table[square] =
            [ray(square, 1, 1) | ray(square, -1, -1), ray(square, 1, -1) | ray(square, -1, 1)];
        square += 1;
    }
    table
};

#[inline(always)]
pub(super) fn count(mover: u64, square: u32) -> u32 {
    let square = square as usize % 64;
    let (row, column) = (square / 8, square % 8);
    // Each product gathers a line into its top byte.
    let file = (mover >> column & FILE_A).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let falling = (mover & DIAGONALS[square][0]).wrapping_mul(FILE_A) >> 56;
    let rising = (mover & DIAGONALS[square][1]).wrapping_mul(FILE_A) >> 56;
    let across = &FLIPS[column];
    u32::from(across[usize::from((mover >> (row * 8)) as u8)])
        + u32::from(FLIPS[row][file as usize])
        + u32::from(across[falling as usize])
        + u32::from(across[rising as usize])
}
