//! Focus's levels. Each step is set by matches against the one below.

use crate::evaluator::{Algorithm, Effort, Level};
use boardgames_core::{Focus, Game, Seat};

/// As deep as the nodes allow.
const ANY: u32 = u32::MAX;

/// Depth, noisy moves followed past it, nodes, error in 256ths of a unit of log-odds, and MCTS
/// iterations. With none the level is alpha-beta at any table: MCTS cannot be made short-sighted.
const LADDER: [(u32, u8, u64, i32, u64); 10] = [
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

pub(super) fn effort(game: &Focus, level: Level) -> Effort {
    let is_full = !game.rules().is_short();
    let level = if is_full && only_the_hunt_is_left(game) { level.max(HUNTER) } else { level };
    let (depth, quiescence, nodes, error, iterations) = level.pick(LADDER);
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
