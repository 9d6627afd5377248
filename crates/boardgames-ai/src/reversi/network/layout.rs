//! The network's sizes, and its weights as plain numbers.

use super::patterns::ROWS;

/// The units of the first layer.
pub const WIDTH: usize = 64;
/// The units of the second layer.
pub const SECOND: usize = 16;
/// Each stage of the game has a second and a third layer of its own.
pub const STAGES: usize = 16;
/// Counts of moves from this one up are not told apart.
const MOBILITIES: usize = 32;
/// The rows for the count of empty squares, then for each side's count of moves.
pub const COUNT_ROWS: usize = 64 + 2 * MOBILITIES;

/// What stands for 1.0 in the first layer.
pub const FIRST_ONE: i32 = 128;
/// What stands for 1.0 in the weights of the later layers.
pub const LATER_ONE: i32 = 1024;
/// The discs in an output of 1.0.
pub const OUTPUT_DISCS: i32 = 16;

/// The stage of a position with `empties` empty squares.
#[inline(always)]
pub fn stage(empties: u32) -> usize {
    empties.min(63) as usize / 4
}

/// The rows that a position's counts select.
#[inline(always)]
pub fn count_rows(empties: u32, moves: u64, others_moves: u64) -> [usize; 3] {
    let mobility = |moves: u64| (moves.count_ones() as usize).min(MOBILITIES - 1);
    [empties.min(63) as usize, 64 + mobility(moves), 64 + MOBILITIES + mobility(others_moves)]
}

/// The second and third layers of one stage.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Head {
    /// For each pair of inputs, each unit's two weights.
    pub weights: [[i16; 2 * SECOND]; WIDTH / 2],
    /// Each unit's bias, in `FIRST_ONE * LATER_ONE`.
    pub biases: [i32; SECOND],
    /// Each unit's weight in the output.
    pub outputs: [i32; SECOND],
}

impl Head {
    /// A head that scores everything 0.
    pub const ZERO: Head =
        Head { weights: [[0; 2 * SECOND]; WIDTH / 2], biases: [0; SECOND], outputs: [0; SECOND] };
}

/// Everything in a weights file but the patterns' rows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Layers {
    /// The rows that [`count_rows`] chooses from.
    pub counts: [[i16; WIDTH]; COUNT_ROWS],
    /// A head for each [`stage`].
    pub heads: [Head; STAGES],
    /// By empty squares, the variance of the score's error, in sixteenths of a squared disc.
    pub variances: [i32; 64],
}

impl Layers {
    /// Layers that score everything 0.
    pub fn zero() -> Box<Layers> {
        Box::new(Layers {
            counts: [[0; WIDTH]; COUNT_ROWS],
            heads: [Head::ZERO; STAGES],
            variances: [0; 64],
        })
    }
}

/// The patterns' rows: a signed byte for each unit.
pub type Rows = [[u8; WIDTH]; ROWS];
