//! What matters to a program that embeds opponents: how late they answer, how long levels take,
//! and what a thousand of them cost. Name `lateness`, `levels` or `server` to run only that part.

use boardgames_ai::focus::Rules;
use boardgames_ai::{Algorithm, AnyGame, Arena, Cancel, Focus, Game, History, Level, Limits};
use boardgames_ai::{Opponent, RandomPlayer, Reversi, Thinking};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

const SEARCHES: u64 = 200;
const TABLES: u64 = 1000;

fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, fn()); 3] = [("server", server), ("lateness", lateness), ("levels", levels)];
    for (name, part) in parts {
        if named.is_empty() || named.iter().any(|word| word == name) {
            part();
        }
    }
}

fn short_focus() -> AnyGame {
    Focus::new(Rules::TWO_PLAYERS.short(true)).into()
}

/// An unfinished game of `plies` random moves.
fn wander(start: AnyGame, plies: usize, seed: u64) -> History<AnyGame> {
    let (mut history, mut random) = (History::new(start), RandomPlayer::new(seed));
    while history.ply() < plies || history.current().outcome().is_some() {
        match random.choose(history.current()) {
            Some(m) => history.play(m).expect("a legal move"),
            None => history = History::new(start),
        }
    }
    history
}

fn print_spread(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let at = |percent: usize| times[(times.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e3;
    println!("{name:<44} median {:7.2} ms, 99% {:7.2} ms, most {:7.2} ms", at(50), at(99), at(100));
}

/// Every search is a new opponent's first, so it also pays for its tables.
fn lateness() {
    let reversi = Reversi::new().into();
    for (name, start, plies, algorithm) in [
        ("Reversi alpha-beta", reversi, 20, Algorithm::AlphaBeta),
        ("Reversi solver", reversi, 38, Algorithm::AlphaBeta),
        ("Reversi MCTS", reversi, 20, Algorithm::Mcts),
        ("Focus alpha-beta", short_focus(), 20, Algorithm::AlphaBeta),
        ("Focus MCTS", short_focus(), 20, Algorithm::Mcts),
    ] {
        let (mut after_deadline, mut after_cancel) = (Vec::new(), Vec::new());
        for seed in 0..SEARCHES {
            let history = wander(start, plies, seed);
            let time = Duration::from_micros(1000 + seed * 100);
            let threads = 1 + seed as usize % 2;

            let mut opponent = Opponent::strongest().algorithm(algorithm).threads(threads);
            let asked = Instant::now();
            opponent.think(&history, &Limits::new().time(time)).expect("a move");
            after_deadline.extend(asked.elapsed().checked_sub(time));

            let (mut opponent, stop) = (Opponent::strongest().algorithm(algorithm), Cancel::new());
            let limits = Limits::new().unbounded().cancel(&stop);
            let canceller = thread::spawn(move || {
                thread::sleep(time);
                let cancelled = Instant::now();
                stop.cancel();
                cancelled
            });
            opponent.think(&history, &limits).expect("a move");
            let answered = Instant::now();
            after_cancel
                .extend(answered.checked_duration_since(canceller.join().expect("no panic")));
        }
        print_spread(&format!("{name}, after a deadline"), after_deadline);
        print_spread(&format!("{name}, after a cancel"), after_cancel);
    }
}

fn levels() {
    for (name, start) in [("Reversi", Reversi::new().into()), ("Focus", short_focus())] {
        for level in Level::all() {
            let (games, plies) = if level.get() < 9 { (10, 200) } else { (1, 48) };
            let (arena, mut player) =
                (Arena::new(start).games(games).max_plies(plies), [Opponent::new(level)]);
            let turns = arena.stream(&mut player).expect("a match").flat_map(|game| game.turns);
            print_spread(
                &format!("{name} level {level}, a move"),
                turns.map(|turn| turn.time).collect(),
            );
        }
    }
}

/// A figure in kB from Linux's account of this process.
fn kilobytes(field: &str) -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status
        .lines()
        .find_map(|line| line.strip_prefix(field))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}

/// A thousand opponents at level 5, half for each game, all asked at once on a pool of two threads.
fn server() {
    let pool =
        Arc::new(rayon::ThreadPoolBuilder::new().num_threads(2).build().expect("two threads"));
    let level = Level::new(5).expect("a level");
    drop(Opponent::<AnyGame>::new(level));
    let before = kilobytes("VmRSS:");
    let table = |seed: u64| {
        let pool = Arc::clone(&pool);
        let start = if seed.is_multiple_of(2) { Reversi::new().into() } else { short_focus() };
        let opponent = Opponent::new(level).seed(seed).executor(move |job| pool.spawn_fifo(job));
        (wander(start, 20, seed), opponent)
    };
    let mut tables: Vec<_> = (0..TABLES).map(table).collect();
    let mut ask_all = |limits: &Limits| -> Vec<Thinking<AnyGame>> {
        tables
            .iter_mut()
            .map(|(history, opponent)| opponent.spawn(history, limits).expect("a search"))
            .collect()
    };

    let (started, rounds) = (Instant::now(), 10);
    for _ in 0..rounds {
        for mut thinking in ask_all(&Limits::new()) {
            while thinking.try_take().is_none() {
                thread::sleep(Duration::from_millis(1));
            }
        }
    }
    let round = started.elapsed() / rounds;
    println!("server: {:.0} moves a second", TABLES as f64 / round.as_secs_f64());

    // Half of each round's searches are still in the queue when their time is up.
    let time = round / 2;
    let mut late = Vec::new();
    for _ in 0..rounds {
        let mut waiting = ask_all(&Limits::new().time(time));
        while !waiting.is_empty() {
            thread::sleep(Duration::from_millis(1));
            waiting.retain_mut(|thinking| {
                let report = thinking.try_take().map(|result| result.expect("a move"));
                report.map(|report| late.push(report.elapsed().saturating_sub(time))).is_none()
            });
        }
    }
    print_spread(&format!("server at twice its load, after {time:.0?}"), late);
    if let (Some(before), Some(now), Some(peak)) =
        (before, kilobytes("VmRSS:"), kilobytes("VmHWM:"))
    {
        let idle = now.saturating_sub(before) * 1024 / TABLES;
        println!(
            "server: {idle} bytes an idle game with its history, {} MB at the peak",
            peak / 1024
        );
    }
}
