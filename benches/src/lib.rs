//! The work that is timed, and whose instructions are counted.
//!
//! It uses only the public API, from another crate, as a user's code would.

mod batches;
mod engines;
mod rules;

use boardgames_core::{Game, Kernel};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use std::iter::successors;

/// A named piece of work.
#[expect(missing_debug_implementations, reason = "it holds a closure")]
pub struct Workload {
    /// The game and the work, such as `reversi/perft`.
    pub name: &'static str,
    /// Does the work, and returns how many leaves, moves, games or nodes that was.
    pub run: Box<dyn Fn() -> u64>,
}

fn workload(name: &'static str, run: impl Fn() -> u64 + 'static) -> Workload {
    Workload { name, run: Box::new(run) }
}

/// All the work, on one kernel.
pub fn workloads(kernel: Kernel) -> Vec<Workload> {
    [rules::workloads, engines::workloads, batches::workloads]
        .iter()
        .flat_map(|of| of(kernel))
        .collect()
}

/// The positions of one random game, from `start` to its end.
pub fn random_game<G: Game>(start: &G, seed: u64) -> impl Iterator<Item = G> + use<G> {
    let (mut chance, mut moves) = (Xoshiro256PlusPlus::seed_from_u64(seed), Vec::new());
    successors(Some(start.clone()), move |game| {
        moves.clear();
        game.for_each_move(|m| moves.push(m));
        let mut next = game.clone();
        next.play_unchecked(*moves.choose(&mut chance)?);
        Some(next)
    })
}

/// The first `plies` positions of `games` random games: the same ones on every run.
fn random_positions<G: Game>(start: &G, games: u64, plies: usize) -> Vec<G> {
    (0..games).flat_map(|seed| random_game(start, seed).take(plies)).collect()
}
