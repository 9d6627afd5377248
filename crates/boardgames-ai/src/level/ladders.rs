//! The levels of the two built-in games. Each step was set by matches against the one below.

use super::{Effort, Level};
use crate::Focus;

/// As deep as the nodes allow.
const ANY: u32 = u32::MAX;

/// Depth, nodes, error in hundredths of a disc, and the empty squares from which it solves.
const REVERSI: [(u32, u64, i32, u32); 10] = [
    (1, 100, 2400, 0),
    (1, 100, 1000, 0),
    (1, 100, 550, 0),
    (2, 500, 350, 0),
    (3, 2000, 230, 6),
    (4, 8000, 140, 8),
    (6, 30_000, 80, 12),
    (ANY, 60_000, 40, 14),
    (ANY, 400_000, 15, 18),
    (ANY, 6_000_000, 0, 20),
];

/// Depth, noisy moves followed past it, nodes, and error in 256ths of a unit of log-odds.
const FOCUS: [(u32, u8, u64, i32); 10] = [
    (1, 0, 1000, 300),
    (1, 0, 1000, 150),
    (1, 0, 1000, 80),
    (1, 1, 2000, 50),
    (2, 2, 5000, 30),
    (3, 4, 10_000, 18),
    (4, 4, 25_000, 10),
    (ANY, 4, 50_000, 5),
    (ANY, 4, 250_000, 2),
    (ANY, 4, 2_500_000, 0),
];

pub(crate) fn reversi(level: Level) -> Effort {
    let (depth, nodes, error, solve_from) = level.pick(REVERSI);
    Effort::new(nodes).iterations(nodes / 4).depth(depth).misjudgement(error).solve_from(solve_from)
}

pub(crate) fn focus(_game: &Focus, level: Level) -> Effort {
    let (depth, quiescence, nodes, error) = level.pick(FOCUS);
    Effort::new(nodes).depth(depth).quiescence(quiescence).misjudgement(error)
}
