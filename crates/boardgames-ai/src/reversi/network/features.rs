//! The network's inputs. Each feature of a position selects one row of the first layer.
//!
//! The board is seen eight times: at four quarter turns, by the mover and by the other side. All
//! eight views share the rows.

use super::patterns::{PADDED, PATTERNS, Patterns, SHAPES, rotated};
use crate::reversi::board::{CORNERS, QUADRANTS};
use std::array::from_fn;

/// Squares where it matters who may move, which no pattern of discs can see. In octal: row, column.
const MOVE_SHAPES: [&[u8]; 4] = [
    &[0o01, 0o02, 0o03, 0o04, 0o05, 0o06],
    &[0o11, 0o12, 0o13, 0o14, 0o15, 0o16],
    &[0o22, 0o23, 0o24, 0o25],
    &[0o00, 0o01, 0o02, 0o10, 0o11, 0o20],
];
/// Counts of moves from this one up are not told apart.
const MOBILITIES: u32 = 24;

const MOVE_TABLES: usize = SHAPES.len();
const QUADRANT_TABLE: usize = MOVE_TABLES + MOVE_SHAPES.len();
/// The tables that each rotation of the board reads for itself. The two after them serve all four.
pub const ROTATED_TABLES: usize = QUADRANT_TABLE + 1;
const EMPTIES_TABLE: usize = ROTATED_TABLES;
const MOBILITY_TABLE: usize = EMPTIES_TABLE + 1;
/// A table has the rows of one feature.
pub const TABLES: usize = MOBILITY_TABLE + 1;

/// The first row of each table, and then the count of all rows. Each is even.
pub const FIRST_ROWS: [u32; TABLES + 1] = {
    let mut rows = [0; TABLES + 1];
    let mut table = 0;
    while table < TABLES {
        rows[table + 1] = rows[table]
            + match table {
                ..MOVE_TABLES => 3u32.pow(SHAPES[table].len() as u32) + 1,
                MOVE_TABLES..QUADRANT_TABLE => 1 << (2 * MOVE_SHAPES[table - MOVE_TABLES].len()),
                QUADRANT_TABLE => QUADRANT_ROWS,
                EMPTIES_TABLE => 2 * 64,
                _ => MOBILITIES * MOBILITIES,
            };
        table += 1;
    }
    rows
};
/// How many rows there are.
pub const ROWS: usize = FIRST_ROWS[TABLES] as usize;
pub(super) const QUADRANT_ROWS: u32 = 17 << 7;

/// For a rank and some legal squares on it, their bits in each move shape at each rotation.
static MOVE_BITS: [[[u8; 16]; 256]; 8] = {
    let mut table = [[[0; 16]; 256]; 8];
    let mut lane = 0;
    while lane < 16 {
        let (shape, mut bit) = (MOVE_SHAPES[lane / 4], 0);
        while bit < shape.len() {
            let (square, mut moves) = (rotated(shape[bit], lane % 4), 0);
            while moves < 256 {
                table[square / 8][moves][lane] |= (moves as u8 >> (square % 8) & 1) << bit;
                moves += 1;
            }
            bit += 1;
        }
        lane += 1;
    }
    table
};

/// The feature indices of a position. Arrays of two are for the mover and then the other side.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    /// The mover's row for each pattern. The other side's is its neighbour, in the same cache line.
    pub(super) discs: [u32; PADDED],
    /// Each move shape at its four rotations.
    pub(super) moves: [[u32; 16]; 2],
    pub(super) quadrants: [[u32; 4]; 2],
    /// The count of empty squares, and the two counts of moves.
    pub(super) counts: [[u32; 2]; 2],
}

impl Features {
    /// The features for these patterns, the `empty` squares and each side's legal ones.
    #[inline(always)]
    pub fn of(patterns: &Patterns, empty: u64, moves: [u64; 2]) -> Features {
        const FIRST_DISC_ROWS: [u32; PADDED] = first_rows(0, PATTERNS);
        const FIRST_MOVE_ROWS: [u32; 16] = first_rows(MOVE_TABLES, 16);
        let mut features = Features {
            discs: FIRST_DISC_ROWS,
            moves: [FIRST_MOVE_ROWS; 2],
            quadrants: [[FIRST_ROWS[QUADRANT_TABLE]; 4]; 2],
            counts: [[FIRST_ROWS[EMPTIES_TABLE], FIRST_ROWS[MOBILITY_TABLE]]; 2],
        };
        for (row, value) in features.discs.iter_mut().zip(patterns.0) {
            *row += u32::from(disc_row(value));
        }
        let bits = [move_bits(moves[0]), move_bits(moves[1])];
        let empties = empty.count_ones().min(63);
        let mobility = |side: usize| moves[side].count_ones().min(MOBILITIES - 1);
        for (side, other) in [(0, 1), (1, 0)] {
            for (lane, row) in features.moves[side].iter_mut().enumerate() {
                let values = 1u16 << MOVE_SHAPES[lane / 4].len();
                *row +=
                    u32::from(u16::from(bits[side][lane]) * values + u16::from(bits[other][lane]));
            }
            features.counts[side][0] += 2 * empties + side as u32;
            features.counts[side][1] += mobility(side) * MOBILITIES + mobility(other);
        }
        for (rotation, quadrant) in QUADRANTS.into_iter().enumerate() {
            let row = quadrant_row(quadrant, empty, moves);
            features.quadrants[0][rotation] += row;
            // The sides swap, and so does who can expect the last move.
            features.quadrants[1][rotation] +=
                (row & !0o77 | (row & 7) << 3 | row >> 3 & 7) ^ 0o100;
        }
        features
    }

    /// The row of one table that `side` reads at a `rotation` of the board.
    #[inline(always)]
    pub fn row(&self, table: usize, side: usize, rotation: usize) -> u32 {
        match table {
            ..MOVE_TABLES => self.discs[4 * table + rotation] ^ side as u32,
            MOVE_TABLES..QUADRANT_TABLE => self.moves[side][4 * (table - MOVE_TABLES) + rotation],
            QUADRANT_TABLE => self.quadrants[side][rotation],
            _ => self.counts[side][table - ROTATED_TABLES],
        }
    }
}

/// A pattern's row within its table. A value and its negation are neighbours.
#[inline(always)]
pub fn disc_row(value: i16) -> u16 {
    value.unsigned_abs() << 1 | u16::from(value < 0)
}

/// A quadrant's row within its table: its empty squares, the board's parity, and for each side
/// its count of moves there and whether it may take the corner.
#[inline(always)]
pub(super) fn quadrant_row(quadrant: u64, empty: u64, [own, other]: [u64; 2]) -> u32 {
    let access = |moves: u64| {
        (moves & quadrant).count_ones().min(3) << 1 | u32::from(moves & quadrant & CORNERS != 0)
    };
    let room = (empty & quadrant).count_ones() << 1 | empty.count_ones() & 1;
    room << 6 | access(own) << 3 | access(other)
}

/// For `count` lanes, four to a table from `first_table` on, the first row of the lane's table.
const fn first_rows<const N: usize>(first_table: usize, count: usize) -> [u32; N] {
    let (mut rows, mut lane) = ([0; N], 0);
    while lane < count {
        rows[lane] = FIRST_ROWS[first_table + lane / 4];
        lane += 1;
    }
    rows
}

#[inline(always)]
fn move_bits(moves: u64) -> [u8; 16] {
    let mut bits = [0; 16];
    for (rank, moves) in MOVE_BITS.iter().zip(moves.to_le_bytes()) {
        bits = from_fn(|lane| bits[lane] | rank[usize::from(moves)][lane]);
    }
    bits
}
