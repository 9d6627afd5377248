//! How much faster two threads are than one, and what eight cost against two.
//!
//! They take turns, each turn on other positions, and a figure is for the total time. Two threads
//! lose what they spend on further nodes, and what their rate falls short of twice one's.
//! Give part of a name to run only that work.

use boardgames_ai::focus::Rules;
use boardgames_ai::reversi::{Solver, VectorPlayouts};
use boardgames_ai::{Focus, Level, Limits, Opponent, Perft, Playable, Reversi};
use boardgames_benches::random_game;
use std::time::{Duration, Instant};

const THREADS: [usize; 3] = [1, 2, 8];

/// Sets up one turn's job. That runs on a count of threads, and gives its answer's time and nodes.
type Work = fn(u64) -> Job;
type Job = Box<dyn Fn(usize) -> (Duration, u64) + Sync>;

fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    // A pruned search's time varies by a third with the order in which threads finish.
    let works: [(&str, u64, Work); 8] = [
        ("reversi/perft", 5, |_| Box::new(perft)),
        ("reversi/mcts", 20, |turn| iterate(Reversi::new(), turn, playouts, 200_000)),
        ("focus/mcts", 10, |turn| iterate(short_for_four(), turn, Opponent::strongest, 50_000)),
        ("reversi/solve", 30, solve),
        ("reversi/alphabeta/short", 100, |turn| to_depth(Reversi::new(), turn, 21)),
        ("reversi/alphabeta/long", 30, |turn| to_depth(Reversi::new(), turn, 29)),
        ("focus/alphabeta/short", 100, |turn| to_depth(Focus::default(), turn, 10)),
        ("focus/alphabeta/long", 40, |turn| to_depth(Focus::default(), turn, 12)),
    ];
    for (name, turns, work) in works {
        if named.is_empty() || named.iter().any(|part| name.contains(part)) {
            compare(name, turns, work);
        }
    }
}

fn compare(name: &str, turns: u64, work: Work) {
    let pools = THREADS.map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build());
    let mut totals = [(0.0, 0.0); THREADS.len()];
    for job in (0..turns).map(work) {
        for ((seconds, nodes), pool) in totals.iter_mut().zip(&pools) {
            let pool = pool.as_ref().expect("a pool");
            let (took, count) = pool.install(|| job(rayon::current_num_threads()));
            *seconds += took.as_secs_f64();
            *nodes += count as f64;
        }
    }
    let [(one, nodes_of_one), (two, nodes_of_two), (eight, _)] = totals;
    let (mean, gain, cost) = (one * 1e3 / turns as f64, one / two, eight / two);
    let nodes = nodes_of_two / nodes_of_one;
    let rate = gain * nodes;
    println!(
        "{name:<24} {mean:4.0} ms on one; two are {gain:.2}x as fast, with {nodes:.2}x the nodes \
         at {rate:.2}x the rate; eight take {cost:.2}x two's time"
    );
}

/// The position after six random moves and then those of a middling level, `plies` in all.
fn position<G: Playable>(start: G, seed: u64, plies: u64) -> G {
    let mut game = random_game(&start, seed).nth(6).expect("no game is so short");
    let mut player = Opponent::new(Level::new(6).expect("a level")).seed(seed);
    for _ in 6..plies {
        let mut next = game.clone();
        next.play_unchecked(player.choose(&game).expect("a move"));
        game = if next.outcome().is_none() { next } else { game };
    }
    game
}

fn short_for_four() -> Focus {
    Focus::new(Rules::FOUR_PLAYERS.short(true))
}

fn playouts() -> Opponent<Reversi> {
    Opponent::with_evaluator(VectorPlayouts::default())
}

fn time(work: impl FnOnce() -> u64) -> (Duration, u64) {
    let started = Instant::now();
    let nodes = work();
    (started.elapsed(), nodes)
}

fn perft(_: usize) -> (Duration, u64) {
    let perft = Perft::new(12).expect("a depth within the limit").parallel(true);
    time(|| perft.count(&Reversi::new()).expect("a small count"))
}

/// Each search has a new table or tree.
fn search<G: Playable>(start: G, turn: u64, opponent: fn() -> Opponent<G>, limits: Limits) -> Job {
    let history = position(start, turn, 8 + turn % 20).into();
    Box::new(move |threads| {
        let mut opponent = opponent().threads(threads).seed(1);
        time(|| opponent.think(&history, &limits).expect("a move").nodes())
    })
}

fn iterate<G: Playable>(start: G, turn: u64, opponent: fn() -> Opponent<G>, count: u64) -> Job {
    search(start, turn, opponent, Limits::new().nodes(count))
}

fn to_depth<G: Playable>(start: G, turn: u64, depth: u32) -> Job {
    search(start, turn, Opponent::strongest, Limits::new().depth(depth))
}

/// It has 22 empty squares, unless there was a pass.
fn solve(turn: u64) -> Job {
    let game = position(Reversi::new(), turn, 38);
    Box::new(move |threads| {
        let mut solver = Solver::new().threads(threads);
        time(|| solver.solve(&game).expect("a solution").nodes())
    })
}
