//! The four axes of the board, and the rays along them from each square.

/// For each axis, how far a bit moves in one step: east, south, south-east and south-west.
pub const STEPS: [u64; 4] = [1, 8, 9, 7];

/// For each of [`STEPS`], the squares that can be bracketed along it, so that no line wraps.
pub const INNER: [u64; 4] =
    [0x7e7e_7e7e_7e7e_7e7e, 0x00ff_ffff_ffff_ff00, 0x007e_7e7e_7e7e_7e00, 0x007e_7e7e_7e7e_7e00];

/// The squares seen from one square, along each of [`STEPS`].
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Rays {
    /// Toward the higher bits.
    pub up: [u64; 4],
    /// Toward the lower bits.
    pub down: [u64; 4],
}

/// The rays of `square`. Those of the pass are empty.
#[inline(always)]
pub(super) fn rays(square: u32) -> &'static Rays {
    // A power of two, so that a mask stands in for the bounds check.
    static TABLE: [Rays; 128] = table();
    &TABLE[square as usize % 128]
}

/// The bit of `square`, and none for the pass. A table loads it straight into a vector.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn bit(square: u32) -> u64 {
    static BITS: [u64; 128] = {
        let (mut bits, mut square) = ([0; 128], 0);
        while square < 64 {
            bits[square] = 1 << square;
            square += 1;
        }
        bits
    };
    BITS[square as usize % 128]
}

const fn table() -> [Rays; 128] {
    const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
    let mut table = [Rays { up: [0; 4], down: [0; 4] }; 128];
    let mut index = 0;
    while index < 64 * 4 {
        let (square, axis) = (index / 4, index % 4);
        let (rows, columns) = DIRECTIONS[axis];
        table[square].up[axis] = ray(square, rows, columns);
        table[square].down[axis] = ray(square, -rows, -columns);
        index += 1;
    }
    table
}

/// The squares from `square`, which is left out, to the edge.
pub const fn ray(square: usize, rows: i32, columns: i32) -> u64 {
    let (mut row, mut column) = (square as i32 / 8 + rows, square as i32 % 8 + columns);
    let mut squares = 0;
    while 0 <= row && row < 8 && 0 <= column && column < 8 {
        squares |= 1 << (row * 8 + column);
        (row, column) = (row + rows, column + columns);
    }
    squares
}
