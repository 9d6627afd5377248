//! One thread makes the same search, node for node, on every kernel that this machine has.

use crate::support::*;
use boardgames_ai::reversi::{Solver, VectorPlayouts};
use boardgames_ai::*;
use std::fmt::Debug;

fn assert_same<T: PartialEq + Debug>(search: impl Fn(Kernel) -> T) {
    let expected = search(Kernel::portable());
    Kernel::available().for_each(|kernel| assert_eq!(search(kernel), expected, "{kernel}"));
}

#[test]
fn every_searcher_in_every_game() {
    for start in starts() {
        let game = *wander(start, 12, 5).current();
        for (algorithm, limits) in [
            (Algorithm::AlphaBeta, Limits::new().depth(4)),
            (Algorithm::AlphaBeta, Limits::new().nodes(20_000)),
            (Algorithm::BestReply, Limits::new().depth(4)),
            (Algorithm::Mcts, Limits::new().nodes(2000)),
        ] {
            assert_same(|kernel| {
                let mut opponent = Opponent::strongest().algorithm(algorithm).seed(1);
                let report = opponent.think(&game.with_kernel(kernel).into(), &limits).unwrap();
                (report.moves().to_vec(), report.nodes())
            });
        }
    }
}

#[test]
fn vector_playouts() {
    assert_same(|kernel| {
        let history = History::new(Reversi::new().with_kernel(kernel));
        let mut opponent = Opponent::with_evaluator(VectorPlayouts::new()).seed(1);
        opponent.think(&history, &Limits::new().nodes(5000)).unwrap().moves().to_vec()
    });
}

#[test]
fn the_solver_with_its_selective_passes() {
    let game = *wander(Reversi::new(), 42, 2).current();
    assert_same(|kernel| {
        let solution = Solver::new().solve(&game.with_kernel(kernel)).unwrap();
        (solution.line().to_vec(), solution.score(), solution.nodes())
    });
}

#[test]
fn a_solve_that_a_node_limit_ends() {
    let game = *wander(Reversi::new(), 32, 2).current();
    for nodes in [3000, 30_000, 300_000] {
        assert_same(|kernel| {
            let limits = Limits::new().nodes(nodes);
            let guess = Solver::new().solve_within(&game.with_kernel(kernel), &limits).unwrap();
            assert!(!guess.is_proven());
            (guess.best_move(), guess.score(), guess.nodes())
        });
    }
}
