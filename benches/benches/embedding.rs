//! What matters to a program that embeds opponents: how late they answer, how long levels take,
//! and what a thousand of them cost. Name `lateness`, `levels`, `server` or `clocks` to run only
//! that part.

use boardgames_ai::focus::Rules;
use boardgames_ai::{Algorithm, AnyGame, Arena, Cancel, Focus, Game, History, Level, Limits};
use boardgames_ai::{Opponent, RandomPlayer, Reversi, Thinking};
use std::pin::Pin;
use std::sync::{Arc, mpsc};
use std::task::{Context, Poll, Wake, Waker};
use std::thread;
use std::time::{Duration, Instant};

const SEARCHES: u64 = 200;
const TABLES: u64 = 1000;
const CLOCKED_GAMES: usize = 64;

fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, fn()); 4] =
        [("server", server), ("clocks", clocks), ("lateness", lateness), ("levels", levels)];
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

/// Sends its game's number when the game's search is ready.
struct Ready(usize, mpsc::Sender<usize>);

impl Wake for Ready {
    fn wake(self: Arc<Ready>) {
        let _ = self.1.send(self.0);
    }
}

/// Two opponents on clocks. One searches while the other ponders.
struct ClockedGame {
    history: History<Reversi>,
    players: [(Opponent<Reversi>, Duration); 2],
    /// The search, the ponder, and when the move was asked for.
    pending: Option<(Thinking<Reversi>, Thinking<Reversi>, Instant)>,
}

/// 64 games at once on a pool of two threads, all awaited by this thread.
fn clocks() {
    // A clock's own deadline is not public, so lateness is measured against a cap below it.
    for (clock, cap) in [(3, None), (10, Some(Duration::from_millis(100)))] {
        let clock = Duration::from_secs(clock);
        let pool =
            Arc::new(rayon::ThreadPoolBuilder::new().num_threads(2).build().expect("threads"));
        let player = |_| {
            let pool = Arc::clone(&pool);
            (
                Opponent::strongest().memory(16 << 20).executor(move |job| pool.spawn_fifo(job)),
                clock,
            )
        };
        let game = |_| ClockedGame {
            history: History::default(),
            players: [0, 1].map(player),
            pending: None,
        };
        let mut games: Vec<_> = (0..CLOCKED_GAMES).map(game).collect();
        let (sender, ready) = mpsc::channel();
        (0..CLOCKED_GAMES).for_each(|number| sender.send(number).expect("a receiver"));
        let (mut late, mut nodes, mut flagged, mut over) = (Vec::new(), Vec::new(), 0, 0);
        while over < CLOCKED_GAMES {
            let number = ready.recv().expect("a sender");
            let ClockedGame { history, players, pending } = &mut games[number];
            let Some(mover) = history.current().to_move().map(|seat| seat.index()) else {
                continue;
            };
            let (search, _, asked) = pending.get_or_insert_with(|| {
                let (asked, limits) =
                    (Instant::now(), Limits::new().clock(players[mover].1, Duration::ZERO));
                let search =
                    players[mover].0.spawn(history, &cap.into_iter().fold(limits, Limits::time));
                (
                    search.expect("a search"),
                    players[1 - mover].0.ponder(history).expect("a ponder"),
                    asked,
                )
            });
            let waker = Waker::from(Arc::new(Ready(number, sender.clone())));
            let Poll::Ready(report) = Pin::new(search).poll(&mut Context::from_waker(&waker))
            else {
                continue;
            };
            let (report, took) = (report.expect("a move"), asked.elapsed());
            flagged += usize::from(took > players[mover].1);
            players[mover].1 = players[mover].1.saturating_sub(took);
            late.extend(cap.map(|cap| took.saturating_sub(cap)));
            nodes.extend(
                (history.ply() < 40 && history.current().count_moves() > 1)
                    .then_some(report.nodes()),
            );
            history.play(report.best_move()).expect("a legal move");
            (*pending, over) = (None, over + usize::from(history.current().to_move().is_none()));
            waker.wake();
        }
        let left: Duration =
            games.iter().flat_map(|game| &game.players).map(|player| player.1).sum();
        let used = 100.0 - 100.0 * left.div_duration_f64(clock * 2 * CLOCKED_GAMES as u32);
        nodes.sort_unstable();
        let (few, median) = (nodes[nodes.len() / 100], nodes[nodes.len() / 2]);
        println!("clocks of {clock:?}: {flagged} moves out of time, {used:.0}% of the time used");
        println!("    nodes a move before the endgame: median {median}, 99% over {few}");
        if let Some(cap) = cap {
            print_spread(&format!("    {} answers, after a deadline of {cap:?}", late.len()), late);
        }
    }
}
