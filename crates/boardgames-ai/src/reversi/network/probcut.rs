//! How well a shallow search foretells a deep one, as measured for one set of weights.

use super::{DISC, STAGES, stage};

/// Deviations are kept for each depth below this. Deeper searches share the last.
pub const DEPTHS: usize = 16;

/// The depth of the search that stands in for one of `depth`. From 5 on it has the same parity.
#[inline(always)]
pub fn shallow_depth(depth: u32) -> u32 {
    if depth < 5 { 0 } else { depth / 4 * 2 - depth % 2 }
}

/// By stage and depth, the standard deviation of the gap between a search and its stand-in, for
/// each disc of the position's uncertainty. They are in score units.
///
/// The last stage, which is row 0, uses the row after it. Its own has the gaps to exact scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deviations(pub [[i16; DEPTHS]; STAGES]);

impl Deviations {
    /// The deviation for a search of `depth` from a position whose uncertainty is one disc.
    #[inline(always)]
    pub(in crate::reversi) fn get(&self, empties: u32, depth: u32) -> i32 {
        self.0[stage(empties).max(1)][(depth as usize).min(DEPTHS - 1)].max(1).into()
    }

    /// The deviation of the exact score from that of a search of `depth`.
    #[inline(always)]
    pub(in crate::reversi) fn of_exact_score(&self, depth: u32, uncertainty: i32) -> i32 {
        i32::from(self.0[0][(depth as usize).min(DEPTHS - 1)].max(1)) * uncertainty / DISC
    }
}
