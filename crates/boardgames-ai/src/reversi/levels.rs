//! Reversi's levels. Each step is set by matches against the one below.

use crate::evaluator::{Effort, Level};

/// As deep as the nodes allow.
const ANY: u32 = u32::MAX;

/// Depth, nodes, error in hundredths of a disc, and the empty squares from which it solves.
const LADDER: [(u32, u64, i32, u32); 10] = [
    (1, 100, 5400, 0),
    (1, 100, 1730, 0),
    (1, 100, 730, 0),
    (2, 500, 520, 0),
    (3, 2000, 340, 6),
    (4, 6000, 215, 8),
    (7, 12_000, 133, 10),
    (ANY, 24_000, 90, 12),
    (ANY, 200_000, 55, 14),
    (ANY, 5_000_000, 35, 18),
];

pub(super) fn effort(level: Level) -> Effort {
    let (depth, nodes, error, solve_from) = level.pick(LADDER);
    Effort::new(nodes).iterations(nodes / 4).depth(depth).misjudgement(error).solve_from(solve_from)
}
