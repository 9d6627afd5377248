//! Work for the evaluations, the searchers and the solver.

use crate::{Workload, random_game, random_positions, workload};
use boardgames_ai::focus::{FocusEvaluator, Rules};
use boardgames_ai::reversi::{ReversiEvaluator, Solver};
use boardgames_ai::{Algorithm, Evaluator, Focus, Game, History, Kernel, Limits};
use boardgames_ai::{Opponent, Playable, Reversi};
use std::hint::black_box;

const MEMORY: usize = 4 << 20;

pub(crate) fn workloads(kernel: Kernel) -> Vec<Workload> {
    let reversi = Reversi::new().with_kernel(kernel);
    let focus = Focus::new(Rules::TWO_PLAYERS).with_kernel(kernel);
    let four = Focus::new(Rules::FOUR_PLAYERS).with_kernel(kernel);
    vec![
        workload("reversi/evaluate", evaluate(ReversiEvaluator::new(), &reversi, 56)),
        workload("reversi/alphabeta", search(&reversi, Algorithm::AlphaBeta, 30_000)),
        workload("reversi/mcts", search(&reversi, Algorithm::Mcts, 3000)),
        workload("reversi/solve", solve(&reversi)),
        workload("focus/evaluate", evaluate(FocusEvaluator::new(), &focus, 30)),
        workload("focus/evaluate-four", evaluate(FocusEvaluator::new(), &four, 30)),
        workload("focus/alphabeta", search(&focus, Algorithm::AlphaBeta, 30_000)),
        workload("focus/mcts", search(&focus, Algorithm::Mcts, 3000)),
    ]
}

/// Updates the state for every move of some positions, and scores the result.
fn evaluate<G: Game, E: Evaluator<G>>(
    evaluator: E,
    start: &G,
    plies: usize,
) -> impl Fn() -> u64 + use<G, E> {
    let positions = random_positions(start, 20, plies);
    move || {
        // A clone remembers no scores.
        let (mut evaluator, mut scored) = (evaluator.clone(), 0);
        for game in &positions {
            let state = evaluator.start(game);
            game.for_each_move(|m| {
                let mut next = game.clone();
                next.play_unchecked(m);
                if let Some(mover) = next.to_move() {
                    let state = evaluator.advance(&state, game, m, &next);
                    black_box(evaluator.score(&state, &next, mover).expect("a score"));
                    scored += 1;
                }
            });
        }
        scored
    }
}

/// Each search has a fixed number of nodes and starts afresh, so only speed moves the figure.
fn search<G: Playable>(start: &G, algorithm: Algorithm, nodes: u64) -> impl Fn() -> u64 + use<G> {
    let histories: Vec<_> =
        random_game(start, 0).skip(8).step_by(8).take(3).map(History::new).collect();
    move || {
        let search = |history: &History<G>| {
            let mut opponent = Opponent::strongest().algorithm(algorithm).memory(MEMORY).seed(1);
            opponent.think(history, &Limits::new().nodes(nodes)).expect("the game goes on").nodes()
        };
        histories.iter().map(search).sum()
    }
}

/// Whole proofs from 18 empty squares, so a worse order of moves shows as well as slower nodes.
fn solve(start: &Reversi) -> impl Fn() -> u64 + use<> {
    let endings: Vec<_> = (0..4).filter_map(|seed| random_game(start, seed).nth(42)).collect();
    move || {
        let solve = |game| Solver::new().memory(MEMORY).solve(game).expect("a solution").nodes();
        endings.iter().map(solve).sum()
    }
}
