//! Focus's levels. Their errors are set by matches against the first release's same level.

use super::network::slot;
use crate::evaluator::{Algorithm, Effort, Level};
use boardgames_core::{Focus, Game, Seat};

/// As deep as the nodes allow.
const ANY: u32 = u32::MAX;

/// Depth, noisy moves followed past it, nodes, and MCTS iterations. With none the level is
/// alpha-beta for any seats: MCTS cannot be made short-sighted.
const LADDER: [(u32, u8, u64, u64); 10] = [
    (1, 0, 1000, 0),
    (1, 0, 1000, 0),
    (1, 0, 1000, 0),
    (1, 1, 2000, 0),
    (2, 1, 3000, 20),
    (3, 4, 6000, 60),
    (4, 4, 12_000, 180),
    (ANY, 4, 20_000, 1500),
    (ANY, 4, 160_000, 20_000),
    (ANY, 4, 2_000_000, 200_000),
];

/// Each level's error, in 256ths of a unit of log-odds. Each network has its own scale, so there is
/// a row for each: the full game and then the short one, for two, three and four.
const ERRORS: [[i32; 10]; 6] = [
    [490, 320, 230, 196, 168, 129, 114, 50, 12, 0],
    [650, 467, 359, 314, 270, 226, 205, 90, 18, 0],
    [115, 70, 48, 38, 80, 70, 45, 6, 2, 0],
    [225, 118, 60, 42, 66, 72, 50, 12, 4, 0],
    [185, 108, 66, 56, 115, 85, 50, 6, 2, 0],
    [293, 162, 86, 72, 135, 170, 75, 12, 4, 0],
];

/// The least effort that reliably runs down the last stacks. Levels up to 7 borrow it for that.
const HUNT: Effort = Effort::new(6000).depth(3).quiescence(4).misjudgement(10).iterations(400);

pub(super) fn effort(game: &Focus, level: Level) -> Effort {
    if level.get() <= 7 && !game.rules().is_short() && only_the_hunt_is_left(game) {
        return HUNT;
    }
    let (depth, quiescence, nodes, iterations) = level.pick(LADDER);
    let error = level.pick(ERRORS[slot(game.rules())]);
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
