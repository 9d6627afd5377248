//! The work that is timed, and whose instructions are counted.
//!
//! It uses only the public API, from another crate, as a user's code would.

use boardgames_core::{Focus, Game, Kernel, Reversi, focus::Rules, reversi::playouts};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use std::{hint::black_box, iter::successors};

/// A named piece of work.
#[expect(missing_debug_implementations, reason = "it holds a closure")]
pub struct Workload {
    /// The game and the work, such as `reversi/perft`.
    pub name: &'static str,
    /// Does the work, and returns how many leaves, moves or games that was.
    pub run: Box<dyn Fn() -> u64>,
}

fn workload(name: &'static str, run: impl Fn() -> u64 + 'static) -> Workload {
    Workload { name, run: Box::new(run) }
}

/// All the work on the rules of both games, on one kernel.
pub fn workloads(kernel: Kernel) -> Vec<Workload> {
    let reversi = Reversi::new().with_kernel(kernel);
    let focus = Focus::new(Rules::TWO_PLAYERS).with_kernel(kernel);
    // Enough positions that the CPU cannot learn their branches by heart.
    let (discs, stacks) = (random_positions(&reversi, 200, 56), random_positions(&focus, 10, 100));
    let (same_discs, same_stacks) = (discs.clone(), stacks.clone());
    vec![
        workload("reversi/generate", move || generate_reversi(&discs)),
        workload("reversi/make", move || make_every_move(&same_discs)),
        workload("reversi/perft", move || black_box(reversi).perft(10)),
        workload("reversi/own-perft", move || own_perft(black_box(&reversi), 9)),
        workload("reversi/playouts", move || reversi_playouts(&reversi)),
        workload("focus/generate", move || list_every_move(&stacks)),
        workload("focus/make", move || make_every_move(&same_stacks)),
        workload("focus/perft", move || black_box(&focus).perft(4)),
        workload("focus/own-perft", move || own_perft(black_box(&focus), 3)),
        workload("focus/playouts", move || cut_off_playouts(&focus)),
    ]
}

fn random_game<G: Game>(start: &G, seed: u64) -> impl Iterator<Item = G> + use<G> {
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
pub fn random_positions<G: Game>(start: &G, games: u64, plies: usize) -> Vec<G> {
    (0..games).flat_map(|seed| random_game(start, seed).take(plies)).collect()
}

/// A Reversi position carries its moves, so this changes the mover to have them found again.
fn generate_reversi(positions: &[Reversi]) -> u64 {
    positions.iter().map(|game| game.with_mover(!game.mover()).count_moves() as u64).sum()
}

fn list_every_move<G: Game>(positions: &[G]) -> u64 {
    let mut moves = Vec::new();
    let mut list = |game: &G| {
        moves.clear();
        game.accelerate(
            #[inline(always)]
            || game.for_each_move(|m| moves.push(m)),
        );
        black_box(&moves).len() as u64
    };
    positions.iter().map(&mut list).sum()
}

fn make_every_move<G: Game>(positions: &[G]) -> u64 {
    let mut made = 0;
    for game in positions {
        for_each_child(
            game,
            #[inline(always)]
            |child| {
                black_box(child);
                made += 1;
            },
        );
    }
    made
}

/// Perft as a user would write it over the trait, from depth 2 on.
fn own_perft<G: Game>(game: &G, depth: u32) -> u64 {
    let mut leaves = 0;
    for_each_child(
        game,
        #[inline(always)]
        |child| {
            leaves += if depth == 2 {
                child.count_moves().max(1) as u64
            } else {
                own_perft(child, depth - 1)
            }
        },
    );
    leaves.max(1)
}

#[inline(always)]
fn for_each_child<G: Game>(game: &G, mut visit: impl FnMut(&G)) {
    game.accelerate(
        #[inline(always)]
        || {
            game.for_each_move(
                #[inline(always)]
                |m| {
                    let mut child = game.clone();
                    child.play_unchecked(m);
                    visit(&child);
                },
            )
        },
    );
}

/// Batches of the size that MCTS asks for.
fn reversi_playouts(start: &Reversi) -> u64 {
    const BATCH: usize = 32;
    const BATCHES: u64 = 64;
    let mut margins = [0; BATCH];
    for seed in 0..BATCHES {
        playouts(&[*start; BATCH], seed, &mut margins);
        black_box(margins);
    }
    BATCH as u64 * BATCHES
}

/// Random play seldom ends a game of Focus, so these stop after 100 plies.
fn cut_off_playouts(start: &Focus) -> u64 {
    (0..64).filter_map(|seed| black_box(random_game(start, seed).take(100).last())).count() as u64
}
