//! The levels of the two built-in games. Each step was set by matches against the one below.

use super::{Effort, Level};
use crate::{Algorithm, Focus, Game, Seat};

/// As deep as the nodes allow.
const ANY: u32 = u32::MAX;

/// Depth, nodes, error in hundredths of a disc, and the empty squares from which it solves.
const REVERSI: [(u32, u64, i32, u32); 10] = [
    (1, 100, 5400, 0),
    (1, 100, 1730, 0),
    (1, 100, 730, 0),
    (2, 500, 520, 0),
    (3, 2000, 340, 6),
    (4, 6000, 182, 8),
    (7, 12_000, 115, 10),
    (ANY, 24_000, 90, 12),
    (ANY, 200_000, 55, 14),
    (ANY, 5_000_000, 35, 18),
];

/// Depth, noisy moves followed past it, nodes, error in 256ths of a unit of log-odds, and MCTS
/// iterations. With none the level is alpha-beta at any table: MCTS cannot be made short-sighted.
const FOCUS: [(u32, u8, u64, i32, u64); 10] = [
    (1, 0, 1000, 380, 0),
    (1, 0, 1000, 205, 0),
    (1, 0, 1000, 95, 0),
    (1, 1, 2000, 55, 0),
    (2, 1, 3000, 40, 100),
    (3, 4, 6000, 40, 400),
    (4, 4, 12_000, 14, 1500),
    (ANY, 4, 20_000, 12, 5000),
    (ANY, 4, 160_000, 4, 25_000),
    (ANY, 4, 2_000_000, 0, 200_000),
];

/// The weakest level that reliably runs down the last stacks. Weaker ones borrow it for that.
const HUNTER: Level = Level(6);

pub(crate) fn reversi(level: Level) -> Effort {
    let (depth, nodes, error, solve_from) = level.pick(REVERSI);
    Effort::new(nodes).iterations(nodes / 4).depth(depth).misjudgement(error).solve_from(solve_from)
}

pub(crate) fn focus(game: &Focus, level: Level) -> Effort {
    let is_full = !game.rules().is_short();
    let level = if is_full && only_the_hunt_is_left(game) { level.max(HUNTER) } else { level };
    let (depth, quiescence, nodes, error, iterations) = level.pick(FOCUS);
    // At a crowded table one move of a full game matters little, and would drown in the error.
    let error = if is_full && game.seats() > 2 { error / 4 } else { error };
    let effort = Effort::new(nodes).depth(depth).quiescence(quiescence).misjudgement(error);
    match iterations {
        0 => effort.algorithm(Algorithm::AlphaBeta),
        _ => effort.iterations(iterations),
    }
}

/// Whether the mover has three times the stacks and reserves of all the others together.
fn only_the_hunt_is_left(game: &Focus) -> bool {
    let force = |seat: Seat| game.owned(seat).len() + game.pile(seat).reserve();
    let own = game.to_move().map_or(0, force);
    own >= 3 * (Seat::all(game.seats()).map(force).sum::<usize>() - own)
}
