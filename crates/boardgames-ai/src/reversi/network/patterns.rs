//! The patterns, and how a move changes their values.
//!
//! A pattern's value is its squares read as a number in balanced ternary: 1 for the mover's
//! disc, -1 for the other's and 0 for none. A change of turn is then a change of sign.

use crate::reversi::board::Board;

/// Each shape is used four times, a quarter turn apart. Squares are in octal: row, column.
const SHAPES: [&[u8]; SHAPE_COUNT] = [
    &[0o00, 0o01, 0o02, 0o03, 0o04, 0o05, 0o06, 0o07],
    &[0o10, 0o11, 0o12, 0o13, 0o14, 0o15, 0o16, 0o17],
    &[0o20, 0o21, 0o22, 0o23, 0o24, 0o25, 0o26, 0o27],
    &[0o30, 0o31, 0o32, 0o33, 0o34, 0o35, 0o36, 0o37],
    &[0o00, 0o01, 0o02, 0o10, 0o11, 0o12, 0o20, 0o21],
    &[0o00, 0o11, 0o22, 0o33, 0o44, 0o55, 0o66, 0o77],
    &[0o01, 0o12, 0o23, 0o34, 0o45, 0o56, 0o67],
    &[0o02, 0o03, 0o04, 0o05, 0o12, 0o13, 0o14, 0o15],
];

/// How many shapes there are.
pub const SHAPE_COUNT: usize = 8;
/// How many patterns a position has: each shape at the first turn, then at the second, and so on.
pub const PATTERNS: usize = 4 * SHAPE_COUNT;
/// How many values all the shapes can take, which is how many rows of weights there are.
pub const ROWS: usize = first_row(SHAPE_COUNT);

const fn first_row(shape: usize) -> usize {
    match shape {
        0 => 0,
        _ => first_row(shape - 1) + 3usize.pow(SHAPES[shape - 1].len() as u32),
    }
}

/// For each pattern, the row that it has when its squares are empty.
const MIDDLE_ROWS: [u16; PATTERNS] = {
    let mut rows = [0; PATTERNS];
    let mut pattern = 0;
    while pattern < PATTERNS {
        let shape = pattern % SHAPE_COUNT;
        rows[pattern] = ((first_row(shape) + first_row(shape + 1)) / 2) as u16;
        pattern += 1;
    }
    rows
};

/// What a disc of the mover's on each square adds to each pattern.
static SQUARES: [Patterns; 65] = {
    let mut table = [Patterns([0; PATTERNS]); 65];
    let mut pattern = 0;
    while pattern < PATTERNS {
        let shape = SHAPES[pattern % SHAPE_COUNT];
        let mut digit = 0;
        while digit < shape.len() {
            let (mut square, mut turns) = (shape[digit] as usize, pattern / SHAPE_COUNT);
            while turns > 0 {
                square = square % 8 * 8 + 7 - square / 8;
                turns -= 1;
            }
            table[square].0[pattern] = 3i16.pow(digit as u32);
            digit += 1;
        }
        pattern += 1;
    }
    table
};

/// The same for any set of discs within one rank, so that an update has no branch.
static RANKS: [[Patterns; 256]; 8] = {
    let mut table = [[Patterns([0; PATTERNS]); 256]; 8];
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
#[repr(align(64))]
pub struct Patterns([i16; PATTERNS]);

impl Patterns {
    /// Reads the patterns off a board.
    #[inline(always)]
    pub fn of(board: Board) -> Patterns {
        Patterns::of_discs(board.own).zip(&Patterns::of_discs(board.other), i16::wrapping_sub)
    }

    /// The patterns after a disc on `square` has turned `flips`. Square 64 is the pass.
    #[inline(always)]
    pub fn after(&self, square: u32, flips: u64) -> Patterns {
        self.zip(&SQUARES[square.min(64) as usize], i16::wrapping_add)
            .zip(&Patterns::of_discs(flips), |value, turned| {
                value.wrapping_add(turned).wrapping_add(turned).wrapping_neg()
            })
    }

    /// The row of weights that each pattern selects.
    #[inline(always)]
    pub fn rows(&self) -> [u16; PATTERNS] {
        let mut rows = MIDDLE_ROWS;
        for (row, value) in rows.iter_mut().zip(self.0) {
            *row = row.wrapping_add_signed(value);
        }
        rows
    }

    #[inline(always)]
    fn of_discs(discs: u64) -> Patterns {
        let mut sum = Patterns([0; PATTERNS]);
        for (rank, discs) in RANKS.iter().zip(discs.to_le_bytes()) {
            sum = sum.zip(&rank[usize::from(discs)], i16::wrapping_add);
        }
        sum
    }

    #[inline(always)]
    fn zip(mut self, other: &Patterns, join: impl Fn(i16, i16) -> i16) -> Patterns {
        for pattern in 0..PATTERNS {
            self.0[pattern] = join(self.0[pattern], other.0[pattern]);
        }
        self
    }
}

impl Default for Patterns {
    /// The patterns of an empty board.
    fn default() -> Patterns {
        Patterns([0; PATTERNS])
    }
}
