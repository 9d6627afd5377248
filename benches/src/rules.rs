//! Work on the rules of both games.

use crate::{Workload, random_game, random_positions, workload};
use boardgames_core::{Focus, Game, Kernel, Reversi, focus::Rules, reversi::playouts};
use std::hint::black_box;

pub(crate) fn workloads(kernel: Kernel) -> Vec<Workload> {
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
        workload("reversi/plain-perft", move || plain_perft(black_box(&reversi), 9)),
        workload("reversi/playouts", move || reversi_playouts::<32>(&reversi)),
        workload("reversi/sliced-playouts", move || reversi_playouts::<512>(&reversi)),
        workload("focus/generate", move || list_every_move(&stacks)),
        workload("focus/make", move || make_every_move(&same_stacks)),
        workload("focus/perft", move || black_box(&focus).perft(4)),
        workload("focus/own-perft", move || own_perft(black_box(&focus), 3)),
        workload("focus/playouts", move || cut_off_playouts(&focus)),
    ]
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

/// Perft as a user would first write it, with a call for every move, from depth 1 on.
fn plain_perft<G: Game>(game: &G, depth: u32) -> u64 {
    if depth == 1 {
        return game.count_moves().max(1) as u64;
    }
    let mut leaves = 0;
    game.for_each_move(|m| {
        let mut child = game.clone();
        child.play_unchecked(m);
        leaves += plain_perft(&child, depth - 1);
    });
    leaves.max(1)
}

/// Perft as a user would tune it, from depth 2 on.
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

/// On every kernel, 32 games play in lanes and 512 are bit-sliced.
fn reversi_playouts<const BATCH: usize>(start: &Reversi) -> u64 {
    const GAMES: u64 = 2048;
    let mut margins = [0; BATCH];
    for seed in 0..GAMES / BATCH as u64 {
        playouts(&[*start; BATCH], seed, &mut margins);
        black_box(margins);
    }
    GAMES
}

/// Random play seldom ends a game of Focus, so these stop after 100 plies.
fn cut_off_playouts(start: &Focus) -> u64 {
    (0..64).filter_map(|seed| black_box(random_game(start, seed).take(100).last())).count() as u64
}
