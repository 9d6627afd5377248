//! The patterns, and how a move changes their values.
//!
//! A pattern's value is its squares read as a number in balanced ternary: 1 for the mover's
//! disc, -1 for the other's and 0 for none. A change of mover is then a change of sign.

use crate::reversi::board::Board;

/// Each shape is used four times, a quarter turn apart. Squares are in octal: row, column.
pub const SHAPES: [&[u8]; 11] = [
    &[0o03, 0o04, 0o02, 0o05, 0o01, 0o06, 0o11, 0o16, 0o00, 0o07],
    &[0o10, 0o11, 0o12, 0o13, 0o14, 0o15, 0o16, 0o17],
    &[0o20, 0o21, 0o22, 0o23, 0o24, 0o25, 0o26, 0o27],
    &[0o30, 0o31, 0o32, 0o33, 0o34, 0o35, 0o36, 0o37],
    &[0o22, 0o12, 0o21, 0o02, 0o20, 0o11, 0o01, 0o10, 0o00],
    &[0o13, 0o12, 0o03, 0o02, 0o11, 0o10, 0o01, 0o00],
    &[0o12, 0o13, 0o14, 0o15, 0o02, 0o03, 0o04, 0o05],
    &[0o33, 0o44, 0o22, 0o55, 0o11, 0o66, 0o00, 0o77],
    &[0o01, 0o12, 0o23, 0o34, 0o45, 0o56, 0o67],
    &[0o02, 0o13, 0o24, 0o35, 0o46, 0o57],
    &[0o03, 0o14, 0o25, 0o36, 0o47],
];

/// Each shape at its four rotations.
pub(super) const PATTERNS: usize = 4 * SHAPES.len();
/// The patterns, padded to whole vectors.
pub(super) const PADDED: usize = PATTERNS.next_multiple_of(16);

/// Where `square` is after this many quarter turns clockwise.
pub(super) const fn rotated(square: u8, rotations: usize) -> usize {
    match rotations {
        0 => square as usize,
        _ => rotated(square % 8 * 8 + 7 - square / 8, rotations - 1),
    }
}

/// What a disc of the mover's on each square adds to each pattern.
static SQUARES: [Patterns; 65] = {
    let mut table = [Patterns::EMPTY; 65];
    let mut pattern = 0;
    while pattern < PATTERNS {
        let (shape, mut digit) = (SHAPES[pattern / 4], 0);
        while digit < shape.len() {
            table[rotated(shape[digit], pattern % 4)].0[pattern] = 3i16.pow(digit as u32);
            digit += 1;
        }
        pattern += 1;
    }
    table
};

/// The same for any set of discs within one rank, so that an update has no branch.
static RANKS: [[Patterns; 256]; 8] = {
    let mut table = [[Patterns::EMPTY; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (rank, discs) = (index / 256, index % 256);
        let mut pattern = 0;
        while discs != 0 && pattern < PATTERNS {
            table[rank][discs].0[pattern] = table[rank][discs & (discs - 1)].0[pattern]
                + SQUARES[rank * 8 + discs.trailing_zeros() as usize].0[pattern];
            pattern += 1;
        }
        index += 1;
    }
    table
};

/// The value of every pattern, from the mover's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Patterns(pub(super) [i16; PADDED]);

impl Patterns {
    const EMPTY: Patterns = Patterns([0; PADDED]);

    /// Reads the patterns off a board.
    #[inline(always)]
    pub fn of(board: Board) -> Patterns {
        Patterns::of_discs(board.own).zip(&Patterns::of_discs(board.other), i16::wrapping_sub)
    }

    /// The patterns after a disc on `square` has flipped `flips`. Square 64 is the pass.
    #[inline(always)]
    pub fn after(&self, square: u32, flips: u64) -> Patterns {
        self.zip(&SQUARES[square.min(64) as usize], i16::wrapping_add)
            .zip(&Patterns::of_discs(flips), |value, flipped| {
                value.wrapping_add(flipped).wrapping_add(flipped).wrapping_neg()
            })
    }

    #[inline(always)]
    fn of_discs(discs: u64) -> Patterns {
        let mut sum = Patterns::EMPTY;
        for (rank, discs) in RANKS.iter().zip(discs.to_le_bytes()) {
            sum = sum.zip(&rank[usize::from(discs)], i16::wrapping_add);
        }
        sum
    }

    #[inline(always)]
    fn zip(mut self, other: &Patterns, join: impl Fn(i16, i16) -> i16) -> Patterns {
        for (value, &other) in self.0.iter_mut().zip(&other.0) {
            *value = join(*value, other);
        }
        self
    }
}

impl Default for Patterns {
    fn default() -> Patterns {
        Patterns::EMPTY
    }
}
