use crate::options::{HashArg, KernelArg, SearchArgs, ThreadsArg, values};
use crate::output::{progress_bar, rate, say, say_json};
use anyhow::{Context, Result};
use boardgames_ai::reversi::{Solver, playouts};
use boardgames_ai::{
    Algorithm, AnyGame, Encode, EnvBuffers, Focus, Game, History, Limits, Perft, RandomPlayer,
    Reversi, SelfPlay, VecEnv,
};
use clap::{Args, ValueEnum};
use serde::Serialize;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// How many positions each search is timed on.
const POSITIONS: u32 = 4;

/// Time the main paths on this machine
#[derive(Args, Debug)]
#[command(after_help = "Examples:
  boardgames bench
  boardgames bench reversi-perft --threads 1 --kernel portable --json")]
pub(super) struct Bench {
    /// What to time [default: everything]
    #[arg(value_name = "NAME")]
    paths: Vec<Path>,
    /// About how long to spend on each
    #[arg(long, default_value = "500ms", value_parser = values::duration)]
    time: Duration,
    /// Write JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    hash: HashArg,
    #[command(flatten)]
    kernel: KernelArg,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Path {
    ReversiPerft,
    ReversiPlayouts,
    ReversiAlphabeta,
    ReversiMcts,
    ReversiSolve,
    ReversiEnv,
    ReversiSelfplay,
    FocusPerft,
    FocusAlphabeta,
    FocusMcts,
    FocusEnv,
}

#[derive(Serialize)]
struct Timings {
    kernel: &'static str,
    threads: usize,
    results: Vec<Timing>,
}

#[derive(Serialize)]
struct Timing {
    name: String,
    per_second: f64,
    unit: &'static str,
}

/// How much was done, and in how long.
type Work = (u64, Duration);

impl Bench {
    pub(super) fn run(self) -> Result<()> {
        let paths = if self.paths.is_empty() { Path::value_variants() } else { &self.paths };
        let (kernel, threads) = (self.kernel.get().name(), self.threads.start()?);
        if !self.json {
            say!("kernel {kernel}, threads {threads}")?;
        }
        let (bar, mut results) = (progress_bar(paths.len() as u64), Vec::new());
        for &path in paths {
            let name: String = path.to_possible_value().iter().map(|it| it.get_name()).collect();
            bar.set_message(name.clone());
            let (unit, (count, time)) = self.measure(path)?;
            let seconds = time.as_secs_f64().max(1e-9);
            if !self.json {
                bar.suspend(|| say!("{name:<18}{:>11}  {unit}", rate(count, seconds)))?;
            }
            results.push(Timing { name, per_second: count as f64 / seconds, unit });
            bar.inc(1);
        }
        drop(bar);
        if self.json { say_json(&Timings { kernel, threads, results }) } else { Ok(()) }
    }

    fn measure(&self, path: Path) -> Result<(&'static str, Work)> {
        let reversi = Reversi::new().with_kernel(self.kernel.get());
        let focus = Focus::default().with_kernel(self.kernel.get());
        Ok(match path {
            Path::ReversiPerft => ("leaves", self.perft(reversi.into(), 9)?),
            Path::ReversiPlayouts => ("games", self.playouts(reversi)),
            Path::ReversiAlphabeta => ("nodes", self.search(reversi.into(), Algorithm::AlphaBeta)?),
            Path::ReversiMcts => ("iterations", self.search(reversi.into(), Algorithm::Mcts)?),
            Path::ReversiSolve => ("nodes", self.solve(reversi)?),
            Path::ReversiEnv => ("steps", self.on_each_thread(reversi, random_steps)?),
            Path::ReversiSelfplay => ("leaves", self.on_each_thread(reversi, self_play)?),
            Path::FocusPerft => ("leaves", self.perft(focus.into(), 4)?),
            Path::FocusAlphabeta => ("nodes", self.search(focus.into(), Algorithm::AlphaBeta)?),
            Path::FocusMcts => ("iterations", self.search(focus.into(), Algorithm::Mcts)?),
            Path::FocusEnv => ("steps", self.on_each_thread(focus, random_steps)?),
        })
    }

    /// Counts as deep as the time allows, and then that depth again until it is up. The first
    /// `depth` must be enough work to hide the cost of a call.
    fn perft(&self, game: AnyGame, mut depth: u32) -> Result<Work> {
        let (mut previous, started) = (game.perft(depth - 1), Instant::now());
        let mut work = Work::default();
        while work.0 == 0 || started.elapsed() < self.time {
            let began = Instant::now();
            let leaves = Perft::new(depth)?.parallel(self.threads.count() > 1).count(&game)?;
            work = (work.0 + leaves, work.1 + began.elapsed());
            if began.elapsed().mul_f64(leaves as f64 / previous as f64) < self.time {
                (depth, previous, work) = (depth + 1, leaves, Work::default());
            }
        }
        Ok(work)
    }

    fn playouts(&self, game: Reversi) -> Work {
        const BATCH: usize = 1024;
        let (starts, started) = (vec![game; BATCH], Instant::now());
        let counts = rayon::broadcast(|thread| {
            let (mut margins, mut games) = ([0; BATCH], 0);
            while games == 0 || started.elapsed() < self.time {
                playouts(&starts, games + thread.index() as u64, black_box(&mut margins));
                games += BATCH as u64;
            }
            games
        });
        (counts.iter().sum(), started.elapsed())
    }

    /// Gives each thread games of its own, with its number as their seed.
    fn on_each_thread<G: Game>(
        &self,
        start: G,
        work: fn(G, u64, Duration) -> Result<Work>,
    ) -> Result<Work> {
        let parts =
            rayon::broadcast(|thread| work(start.clone(), thread.index() as u64, self.time));
        parts.into_iter().try_fold(Work::default(), |(count, time), part| {
            part.map(|part| (count + part.0, time.max(part.1)))
        })
    }

    fn search(&self, start: AnyGame, algorithm: Algorithm) -> Result<Work> {
        let (threads, hash) = (self.threads, self.hash);
        let args = SearchArgs { search: Some(algorithm), threads, hash, ..SearchArgs::default() };
        let mut opponent = args.opponent(&start, Some(0))?;
        self.over_positions(start, 16, |position, limits| {
            let report = opponent.think(&History::new(position), limits)?;
            Ok((report.nodes(), report.elapsed()))
        })
    }

    fn solve(&self, start: Reversi) -> Result<Work> {
        let bytes = self.hash.bytes.unwrap_or(Solver::DEFAULT_MEMORY);
        let mut solver = Solver::new().threads(self.threads.count()).memory(bytes);
        self.over_positions(start, 38, |position, limits| {
            let solution = solver.solve_within(&position, limits)?;
            Ok((solution.nodes(), solution.elapsed()))
        })
    }

    /// Shares the time among the positions that `plies` random moves lead to.
    fn over_positions<G: Game>(
        &self,
        start: G,
        plies: usize,
        mut search: impl FnMut(G, &Limits) -> Result<Work>,
    ) -> Result<Work> {
        let (mut random, mut work) = (RandomPlayer::new(1), Work::default());
        for _ in 0..POSITIONS {
            let mut position = start.clone();
            for _ in 0..plies {
                random.choose(&position).into_iter().for_each(|m| position.play_unchecked(m));
            }
            let (count, time) = search(position, &Limits::new().time(self.time / POSITIONS))?;
            work = (work.0 + count, work.1 + time);
        }
        Ok(work)
    }
}

/// Random legal moves in 1,024 games, with the planes and masks written at each step.
fn random_steps<G: Encode>(start: G, seed: u64, time: Duration) -> Result<Work> {
    const GAMES: usize = 1024;
    let (mut storage, mut moves) = (Vec::new(), [0; GAMES]);
    let planes = tensor(&mut storage, GAMES * start.plane_shape().values());
    let mut masks = vec![false; GAMES * start.move_space()];
    let mut env = VecEnv::new(start, GAMES)?.seed(seed);
    repeat_for(time, || {
        env.random_moves(&mut moves)?;
        env.step(&moves, EnvBuffers::new().planes(planes).masks(&mut masks))?;
        black_box((&planes, &masks));
        Ok(GAMES)
    })
}

/// 256 games at 200 iterations a move, with the planes written and constants for answers.
///
/// Whole games would take too long, so the time is shared among their stages.
fn self_play(start: Reversi, seed: u64, time: Duration) -> Result<Work> {
    const GAMES: usize = 256;
    const STAGES: [usize; 5] = [4, 16, 28, 40, 52];
    let (mut storage, logits) = (Vec::new(), vec![0.0; GAMES * start.move_space()]);
    let planes = tensor(&mut storage, GAMES * start.plane_shape().values());
    let settings = SelfPlay::new(start).games(GAMES).iterations(200).seed(seed);
    STAGES.into_iter().try_fold(Work::default(), |work, plies| {
        let mut actor = settings.clone().random_plies(plies).start()?;
        let (count, time) = repeat_for(time / STAGES.len() as u32, || {
            let mut batch = actor.next_batch(GAMES).context("no game has a leaf")?;
            batch.write_planes(black_box(&mut *planes))?;
            batch.set_logits(black_box(&logits))?;
            batch.set_values(black_box(&[0.5; GAMES]))?;
            black_box(actor.submit(batch)?);
            Ok(GAMES)
        })?;
        Ok((work.0 + count, work.1 + time))
    })
}

/// `len` values that start on a cache line, as a learning library's tensors do.
fn tensor(storage: &mut Vec<f32>, len: usize) -> &mut [f32] {
    const LINE: usize = 64;
    storage.resize(len + LINE, 0.0);
    let skipped = storage.as_ptr().align_offset(LINE).min(LINE);
    &mut storage[skipped..][..len]
}

/// Does `work`, which says how much it did, at least once and until `time` is up.
fn repeat_for(time: Duration, mut work: impl FnMut() -> Result<usize>) -> Result<Work> {
    let (started, mut count) = (Instant::now(), 0);
    while count == 0 || started.elapsed() < time {
        count += work()? as u64;
    }
    Ok((count, started.elapsed()))
}
