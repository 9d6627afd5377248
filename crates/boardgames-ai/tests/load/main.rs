//! Many games at once, and too little memory. The tests share the allocator and the count of
//! waiting searches, so they take turns.

mod batches;
mod games;
mod heap;
#[cfg(feature = "parallel")]
mod sharing;

use boardgames_ai::reversi::Solver;
use boardgames_ai::*;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What the pools' queues and lazily made tables may come to hold.
const SLACK_BYTES: usize = 256 << 10;

fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn assert_sound_under_load(count: u64) {
    let (_turn, hall) = (take_turn(), games::Hall::new());
    // Each network and each replica is made once, when a game first needs it.
    reversi::ReversiEvaluator::new().use_replica(&Reversi::new());
    for number in 0..6 {
        let rules = focus::Rules::new(2 + number / 2).unwrap().short(number % 2 == 1);
        focus::FocusEvaluator::new().use_replica(&Focus::new(rules));
    }
    hall.play(0..count / 10);
    let early = heap::bytes_in_use();
    let plies = hall.play(count / 10..count);
    let late = heap::bytes_in_use();
    println!(
        "{count} games: {early} bytes in use after a tenth, and {late} after {plies} more plies"
    );
    assert!(late < early + SLACK_BYTES);
}

#[test]
fn two_hundred_games() {
    assert_sound_under_load(200);
}

#[test]
#[ignore = "it takes a minute or two"]
fn ten_thousand_games() {
    assert_sound_under_load(10_000);
}

#[track_caller]
fn assert_out_of_memory<T: std::fmt::Debug>(result: Result<T, SearchError>) {
    assert!(matches!(result, Err(SearchError::OutOfMemory { .. })), "{result:?}");
}

#[test]
fn memory_that_cannot_be_had_is_an_error() {
    let (_turn, history) = (take_turn(), History::new(Reversi::new()));
    let (_cap, limits) = (heap::Cap::above_now(200 << 20), Limits::new().nodes(100));
    for &algorithm in Algorithm::ALL {
        let mut opponent = Opponent::strongest().algorithm(algorithm).memory(1 << 30);
        assert_out_of_memory(opponent.think(&history, &limits));
        opponent.settings_mut().memory = 1 << 20;
        opponent.think(&history, &limits).unwrap();
    }
    assert_out_of_memory(Solver::new().memory(1 << 30).solve(history.current()));
}

#[test]
fn memory_that_runs_out_while_a_tree_grows_is_an_error() {
    let (_turn, history) = (take_turn(), History::new(Focus::default()));
    let mut opponent = Opponent::strongest().algorithm(Algorithm::Mcts).memory(1 << 30);
    opponent.think(&history, &Limits::new().nodes(100)).unwrap();
    let _cap = heap::Cap::above_now(100 << 20);
    assert_out_of_memory(opponent.think(&history, &Limits::new().unbounded()));
}

#[test]
fn a_level_that_runs_out_of_memory_gives_an_error_and_does_not_abort() {
    let _turn = take_turn();
    let game = Focus::new(focus::Rules::new(4).unwrap());
    let mut opponent = Opponent::new(Level::MAX).algorithm(Algorithm::Mcts);
    opponent.think(&game.into(), &Limits::new().nodes(1)).unwrap();
    for megabytes in [1, 3, 6, 12] {
        let _cap = heap::Cap::above_now(megabytes << 20);
        assert_out_of_memory(opponent.choose(&game));
    }
}

#[test]
fn one_cap_holds_for_both_games_and_both_searchers() {
    // Larger tables do not pass through the allocator.
    const CAP: usize = 900 << 10;
    let (_turn, limits) = (take_turn(), Limits::new().nodes(30_000));
    let games = [AnyGame::from(Reversi::new()), Focus::default().into()];
    for game in games {
        Opponent::strongest().think(&game.into(), &Limits::new().depth(1)).unwrap();
    }
    let (before, mut opponent) = (heap::bytes_in_use(), Opponent::strongest().memory(CAP));
    for game in [games[0], games[1], games[0]] {
        for algorithm in [Algorithm::AlphaBeta, Algorithm::Mcts, Algorithm::AlphaBeta] {
            opponent.settings_mut().algorithm = Some(algorithm);
            opponent.think(&game.into(), &limits).unwrap();
            let held = heap::bytes_in_use().saturating_sub(before);
            assert!((CAP / 8..CAP + SLACK_BYTES).contains(&held), "{algorithm}: {held}");
        }
    }
}
