//! Quick games under random rules, searchers and threads, with searches cut off in every way.

use boardgames_ai::focus::Rules;
use boardgames_ai::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng, seq::IndexedRandom};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::{thread, time::Duration};

const TABLES: usize = 4;
/// With no game finished in this time, the threads are waiting for each other.
const DEADLOCK: Duration = Duration::from_secs(120);

/// Several games at a time, whose searches share a pool of more threads than there are cores.
pub struct Hall(Arc<ThreadPool>);

impl Hall {
    pub fn new() -> Hall {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Hall(Arc::new(ThreadPoolBuilder::new().num_threads(cores + 4).build().unwrap()))
    }

    /// Plays a game for each seed, and counts the plies.
    pub fn play(&self, seeds: Range<u64>) -> usize {
        let (count, unplayed) = (seeds.clone().count(), Arc::new(Mutex::new(seeds)));
        let (finished, results) = mpsc::channel();
        let tables = [(); TABLES].map(|()| {
            let (pool, unplayed, finished) = (self.0.clone(), unplayed.clone(), finished.clone());
            let seeds = std::iter::from_fn(move || unplayed.lock().unwrap().next());
            thread::spawn(move || seeds.for_each(|seed| finished.send(game(&pool, seed)).unwrap()))
        });
        drop(finished);
        let lengths = std::iter::from_fn(|| match results.recv_timeout(DEADLOCK) {
            Err(RecvTimeoutError::Timeout) => panic!("a deadlock"),
            received => received.ok(),
        });
        let lengths: Vec<usize> = lengths.collect();
        tables.into_iter().for_each(|table| table.join().unwrap());
        assert_eq!(lengths.len(), count);
        // Searches that were abandoned are still to leave the pool.
        self.0.broadcast(|_| ());
        lengths.iter().sum()
    }
}

fn start(rng: &mut Rng) -> AnyGame {
    let game: AnyGame = match Rules::new(rng.random_range(0..=4)) {
        Ok(rules) => {
            let rules = rules.short(rng.random()).up_to(rng.random());
            Focus::new(rules.draw_after(rng.random_range(4..24)).unwrap()).into()
        }
        Err(_) => Reversi::new().into(),
    };
    game.with_kernel(*Kernel::available().collect::<Vec<_>>().choose(rng).unwrap())
}

fn opponent(pool: &Arc<ThreadPool>, rng: &mut Rng) -> Opponent<AnyGame> {
    let pool = Arc::clone(pool);
    let mut opponent = Opponent::strongest().executor(move |job| pool.spawn_fifo(job));
    let settings = opponent.settings_mut();
    settings.level = Level::new(rng.random_range(1..40)).ok();
    settings.algorithm = Algorithm::ALL.get(rng.random_range(0..=Algorithm::ALL.len())).copied();
    settings.threads = *[1, 1, 2, 2, 3, 8].choose(rng).unwrap();
    settings.memory = 64 << rng.random_range(10..16);
    (settings.seed, settings.selective) = (Some(rng.random()), rng.random_ratio(3, 4));
    opponent
}

fn game(pool: &Arc<ThreadPool>, seed: u64) -> usize {
    let rng = &mut Rng::seed_from_u64(seed);
    let mut history = History::new(start(rng));
    let mut players: Vec<_> = (0..history.start().seats()).map(|_| opponent(pool, rng)).collect();
    while let Some(seat) = history.current().to_move() {
        let report = search(&mut players[seat.index()], &history, rng).unwrap();
        let mut line = history.current().to_owned();
        report.line().iter().for_each(|&m| line.play(m).unwrap_or_else(|e| panic!("{seed}: {e}")));
        history.play(report.best_move()).unwrap();
    }
    history.ply()
}

fn search(
    opponent: &mut Opponent<AnyGame>,
    history: &History<AnyGame>,
    rng: &mut Rng,
) -> Result<Report<AnyMove>, SearchError> {
    // Now and then a search is long enough for helpers to join it, or for the solver.
    let scale = if rng.random_ratio(1, 50) { 20 } else { 1 };
    let moment = Duration::from_micros(scale * rng.random_range(1..200));
    let nodes = Limits::new().nodes(scale * rng.random_range(1..200)).top(rng.random_range(1..4));
    let endless = Limits::new().unbounded();
    match rng.random_range(0..16) {
        0 => {
            let stop = Cancel::new();
            let thinking = opponent.spawn(history, &endless.cancel(&stop))?;
            thread::sleep(moment);
            if rng.random() {
                stop.cancel()
            } else {
                thinking.cancel()
            }
            thinking.wait()
        }
        1 => {
            let abandoned = opponent.ponder(history)?;
            thread::sleep(moment);
            let _kept_or_dropped = rng.random::<bool>().then_some(abandoned);
            opponent.think(history, &nodes)
        }
        2 => {
            let mut slices = opponent.sliced(history, &endless)?;
            slices.run(moment).unwrap_or_else(|| slices.finish())
        }
        3 => opponent.spawn(history, &nodes)?.wait(),
        4 => opponent.think(history, &Limits::new().time(moment)),
        _ => opponent.think(history, &nodes),
    }
}
