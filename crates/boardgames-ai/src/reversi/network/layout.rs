//! The network's sizes, and its weights as plain numbers.

use super::patterns::ROWS;

/// The first layer has a group of this many units for each quarter turn of the board.
pub const GROUP: usize = 32;
/// The units of the first layer.
pub const WIDTH: usize = 4 * GROUP;
/// The units of the second layer.
pub const SECOND: usize = 8;
/// Each stage of the game has a second and a third layer of its own.
pub const STAGES: usize = 8;
/// Counts of moves from this one up are not told apart.
const MOBILITIES: usize = 32;
/// The rows for the count of empty squares, then for each side's count of moves.
pub const COUNT_ROWS: usize = 64 + 2 * MOBILITIES;

/// What stands for 1.0 in the first layer.
pub const FIRST_ONE: i32 = 256;
/// What stands for 1.0 in the weights of the later layers.
pub const LATER_ONE: i32 = 1024;
/// The discs in an output of 1.0.
pub const OUTPUT_DISCS: i32 = 16;

/// The stage of a position with `empties` empty squares.
#[inline(always)]
pub fn stage(empties: u32) -> usize {
    empties.min(63) as usize / 8
}

/// Spreads are kept for each depth below this. Deeper searches share the last.
pub const SPREAD_COLUMNS: usize = 16;

/// The column of spreads for a search `depth` plies deep.
#[inline(always)]
pub fn spread_column(depth: u32) -> usize {
    (depth as usize).min(SPREAD_COLUMNS - 1)
}

/// The depth of the search that stands in for one of `depth`. From 5 on it has the same parity.
#[inline(always)]
pub fn shallow_depth(depth: u32) -> u32 {
    if depth < 5 { 0 } else { depth / 4 * 2 - depth % 2 }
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
    /// For every four inputs, each unit's four weights.
    pub weights: [[i16; 4 * SECOND]; WIDTH / 4],
    /// Each unit's bias, in `FIRST_ONE * LATER_ONE`.
    pub biases: [i32; SECOND],
    /// Each unit's weight in the output.
    pub outputs: [i32; SECOND],
}

impl Head {
    /// A head that scores everything 0.
    pub const ZERO: Head =
        Head { weights: [[0; 4 * SECOND]; WIDTH / 4], biases: [0; SECOND], outputs: [0; SECOND] };
}

/// Everything in a weights file but the patterns' rows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Layers {
    /// The rows that [`count_rows`] chooses from.
    pub counts: [[[i16; GROUP]; 4]; COUNT_ROWS],
    /// A head for each [`stage`].
    pub heads: [Head; STAGES],
    /// By stage and by [`spread_column`], the standard deviation of ProbCut's error, in score units.
    pub spreads: [[i16; SPREAD_COLUMNS]; STAGES],
}

impl Layers {
    /// Layers that score everything 0.
    pub fn zero() -> Box<Layers> {
        Box::new(Layers {
            counts: [[[0; GROUP]; 4]; COUNT_ROWS],
            heads: [Head::ZERO; STAGES],
            spreads: [[0; SPREAD_COLUMNS]; STAGES],
        })
    }
}

/// The patterns' rows: a signed byte for each unit.
pub type Rows = [[u8; GROUP]; ROWS];
