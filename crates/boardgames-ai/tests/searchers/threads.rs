//! Alpha-beta deep enough for threads to take over each other's work.

use crate::support::*;
use boardgames_ai::reversi::Solver;
use boardgames_ai::*;
use std::sync::Arc;

/// Alpha-beta takes four or more of these threads. On shared cores they overtake each other often.
fn on_threads<G: Game>(opponent: Opponent<G>) -> Opponent<G> {
    let pool = Arc::new(rayon::ThreadPoolBuilder::new().num_threads(7).build().unwrap());
    opponent.threads(8).executor(move |job| pool.spawn(job))
}

#[test]
fn threads_change_no_score_of_a_full_search() {
    for (game, depth, seeds) in [(0, 7, 6), (1, 5, 2)] {
        for seed in 0..seeds {
            let history = wander(Opaque(starts()[game]), 10 + 5 * seed as usize, seed);
            let limits = Limits::new().depth(depth).top(1 + seed as usize % 2);
            let alone = || judged_by(scrambled).selective(false);
            let scores = [alone(), on_threads(alone())].map(|mut opponent| {
                let report = opponent.think(&history, &limits).unwrap();
                assert_playable(history.current(), report.line());
                report.moves().iter().map(ScoredMove::score).collect::<Vec<_>>()
            });
            assert_eq!(scores[0], scores[1], "{:?}", history.current());
        }
    }
}

#[test]
fn what_threads_call_exact_is_the_solvers_result() {
    for seed in 0..8 {
        let history = wander(Reversi::new(), 48, seed);
        let mut opponent = on_threads(judged_by(scrambled));
        let report = opponent.think(&opaque(*history.current()), &Limits::new().depth(40)).unwrap();
        let margin = |game: &Reversi| Solver::new().memory(1 << 20).solve(game).unwrap().score();
        let (game, chosen) = (history.current(), report.best_move());
        let AnyMove::Reversi(chosen) = chosen else { unreachable!() };
        assert!(report.is_exact());
        assert_eq!(-margin(&after(game, chosen)).signum(), margin(game).signum(), "{game:?}");
    }
}
