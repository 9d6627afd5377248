//! How much faster than one thread two and eight are, and one for each core if that is more.
//!
//! They take turns, each turn on other positions, and a figure is for the total time. Threads fall
//! short of their number in two ways: they visit more nodes, and each visits them more slowly.
//! Alpha-beta takes no more threads than cores, or four, so on a small machine its eight are fewer.
//! Give part of a name to run only that work, and a kernel's name to run it on that kernel.

use boardgames_ai::focus::Rules;
use boardgames_ai::reversi::{Solver, VectorPlayouts};
use boardgames_ai::{Focus, History, Kernel, Level, Limits, Opponent, Perft, Playable, Reversi};
use boardgames_benches::random_game;
use std::array::from_fn;
use std::time::{Duration, Instant};

const THREADS: [usize; 3] = [1, 2, 8];

/// Sets up one turn's job. That runs on a count of threads, and gives its answer's time and nodes.
type Work = Box<dyn Fn(u64) -> Job>;
type Job = Box<dyn Fn(usize) -> (Duration, u64) + Sync>;

fn main() {
    let (mut kernel, mut named) = (Kernel::default(), Vec::new());
    for word in std::env::args().skip(1).filter(|word| !word.starts_with('-')) {
        match word.parse() {
            Ok(given) => kernel = given,
            Err(_) => named.push(word),
        }
    }
    println!("kernel {kernel}");
    let reversi = Reversi::new().with_kernel(kernel);
    let [focus, short_for_four] = [Rules::default(), Rules::FOUR_PLAYERS.short(true)]
        .map(|rules| Focus::new(rules).with_kernel(kernel));
    // A pruned search's time varies by a third with the order in which threads finish.
    let works: [(&str, u64, &dyn Fn() -> Work); 9] = [
        ("reversi/perft", 5, &|| perft(reversi)),
        ("reversi/mcts", 20, &|| iterate(reversi, playouts, 200_000)),
        ("focus/mcts", 20, &|| iterate(short_for_four, Opponent::strongest, 50_000)),
        ("reversi/solve/22", 60, &|| solve(reversi, 22)),
        ("reversi/solve/24", 20, &|| solve(reversi, 24)),
        ("reversi/alphabeta/short", 400, &|| to_depth(reversi, 50)),
        ("reversi/alphabeta/long", 150, &|| to_depth(reversi, 500)),
        ("focus/alphabeta/short", 400, &|| to_depth(focus, 50)),
        ("focus/alphabeta/long", 150, &|| to_depth(focus, 500)),
    ];
    // Cargo gives every benchmark the same words, so another's are no error.
    if let Some(word) = named.iter().find(|&word| !works.iter().any(|work| work.0.contains(word))) {
        return println!("nothing is run: no work or kernel here is named {word:?}");
    }
    for (name, turns, work) in works {
        if named.is_empty() || named.iter().any(|part| name.contains(part)) {
            compare(name, turns, work());
        }
    }
}

fn compare(name: &str, turns: u64, work: Work) {
    let cores = boardgames_ai::cores().unwrap_or(1);
    let pools: Vec<_> = (THREADS.into_iter().chain((cores > 8).then_some(cores)))
        .map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build().expect("a pool"))
        .collect();
    let mut totals = vec![(0.0, 0.0); pools.len()];
    for job in (0..turns).map(work) {
        for ((seconds, nodes), pool) in totals.iter_mut().zip(&pools) {
            let (took, count) = pool.install(|| job(rayon::current_num_threads()));
            *seconds += took.as_secs_f64();
            *nodes += count as f64;
        }
    }
    let (one, nodes_of_one) = totals[0];
    println!("{name}: {:.0} ms on one thread", one * 1e3 / turns as f64);
    for ((seconds, nodes), pool) in totals.iter().zip(&pools).skip(1) {
        let (count, gain, nodes) =
            (pool.current_num_threads(), one / seconds, nodes / nodes_of_one);
        let rate = gain * nodes;
        println!(
            "{count:4} are {gain:.2}x as fast, with {nodes:.2}x the nodes at {rate:.2}x the rate"
        );
    }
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

fn playouts() -> Opponent<Reversi> {
    Opponent::with_evaluator(VectorPlayouts::default())
}

fn time(work: impl FnOnce() -> u64) -> (Duration, u64) {
    let started = Instant::now();
    let nodes = work();
    (started.elapsed(), nodes)
}

fn perft(start: Reversi) -> Work {
    Box::new(move |_| {
        let perft = Perft::new(12).expect("a depth within the limit").parallel(true);
        Box::new(move |_| time(|| perft.count(&start).expect("a small count")))
    })
}

fn midgame<G: Playable>(start: &G, turn: u64) -> History<G> {
    position(start.clone(), turn, 8 + turn % 20).into()
}

/// Each search has a new table or tree.
fn search<G: Playable>(start: G, opponent: fn() -> Opponent<G>, limits: Limits) -> Work {
    Box::new(move |turn| {
        let (history, limits) = (midgame(&start, turn), limits.clone());
        Box::new(move |threads| {
            let mut opponent = opponent().threads(threads).seed(1);
            time(|| opponent.think(&history, &limits).expect("a move").nodes())
        })
    })
}

fn iterate<G: Playable>(start: G, opponent: fn() -> Opponent<G>, count: u64) -> Work {
    search(start, opponent, Limits::new().nodes(count))
}

/// To the median depth that one thread of this machine reaches in that time, on other positions.
fn to_depth<G: Playable>(start: G, millis: u64) -> Work {
    let limits = Limits::new().time(Duration::from_millis(millis));
    let mut depths: [_; 11] = from_fn(|turn| {
        let history = midgame(&start, 1000 + 2 * turn as u64);
        Opponent::strongest().threads(1).think(&history, &limits).expect("a move").depth()
    });
    depths.sort_unstable();
    let depth = depths[depths.len() / 2];
    println!("one thread reaches depth {depth} in {millis} ms");
    search(start, Opponent::strongest, Limits::new().depth(depth))
}

/// A pass leaves one more empty square.
fn solve(start: Reversi, empties: u64) -> Work {
    Box::new(move |turn| {
        let game = position(start, turn, 60 - empties);
        Box::new(move |threads| {
            let mut solver = Solver::new().threads(threads);
            time(|| solver.solve(&game).expect("a solution").nodes())
        })
    })
}
