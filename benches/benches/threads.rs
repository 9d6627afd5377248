//! How much faster two threads are than one. They take turns, and a figure is the median turn.
//! Give part of a name to run only that work.

use boardgames_ai::focus::Rules;
use boardgames_ai::reversi::{Solver, VectorPlayouts};
use boardgames_ai::{Focus, Game, Limits, Opponent, Perft, Playable, Reversi};
use boardgames_benches::random_game;
use std::time::Instant;

const TURNS: usize = 5;

/// Does something on a count of threads.
type Work = fn(usize);

fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let works: [(&str, Work); 5] = [
        ("reversi/perft", perft),
        ("reversi/mcts", mcts),
        ("reversi/alphabeta", |threads| to_depth(&Reversi::new(), 18, threads)),
        ("reversi/solve", solve),
        ("focus/alphabeta", |threads| to_depth(&Focus::new(Rules::TWO_PLAYERS), 10, threads)),
    ];
    for (name, work) in works {
        if named.is_empty() || named.iter().any(|part| name.contains(part)) {
            compare(name, work);
        }
    }
}

fn compare(name: &str, work: Work) {
    let seconds = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("a pool");
        let started = Instant::now();
        pool.install(|| work(threads));
        started.elapsed().as_secs_f64()
    };
    let mut turns = [(); TURNS].map(|()| [1, 2].map(seconds));
    turns.sort_by(|[a, b], [c, d]| (a / b).total_cmp(&(c / d)));
    let [least, median, most] = [0, TURNS / 2, TURNS - 1].map(|at| turns[at][0] / turns[at][1]);
    let alone = turns[TURNS / 2][0];
    println!("{name:<18} {median:.2}x, from {least:.2} to {most:.2}; one thread took {alone:.2} s");
}

/// From each of `count` random games, the position after `plies(game)` moves.
fn positions<G: Game>(start: &G, count: u64, plies: fn(usize) -> usize) -> impl Iterator<Item = G> {
    let reached =
        (0..count).filter_map(move |seed| random_game(start, seed).nth(plies(seed as usize)));
    reached.filter(|game| game.outcome().is_none())
}

fn perft(_: usize) {
    let perft = Perft::new(12).expect("a depth within the limit").parallel(true);
    perft.count(&Reversi::new()).expect("a small count");
}

fn mcts(threads: usize) {
    for game in positions(&Reversi::new(), 4, |game| 8 + 6 * game) {
        let mut opponent = Opponent::with_evaluator(VectorPlayouts::default()).threads(threads);
        opponent.think(&game.into(), &Limits::new().nodes(200_000)).expect("a move");
    }
}

/// Each search has a new table.
fn to_depth<G: Playable>(start: &G, depth: u32, threads: usize) {
    for game in positions(start, 30, |game| 6 + game % 20) {
        let mut opponent = Opponent::strongest().threads(threads).seed(1);
        opponent.think(&game.into(), &Limits::new().depth(depth)).expect("a move");
    }
}

fn solve(threads: usize) {
    for game in positions(&Reversi::new(), 6, |_| 38) {
        Solver::new().threads(threads).solve(&game).expect("a solution");
    }
}
