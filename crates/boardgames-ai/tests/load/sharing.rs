//! Background searches that outnumber their pool's threads. How promptly they answer is measured
//! in the benchmarks: here a starved search shows as one that never ends.

use crate::take_turn;
use boardgames_ai::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::cell::OnceCell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, RwLock, mpsc};
use std::task::{Context, Poll, Wake, Waker};
use std::{pin::pin, thread, time::Duration};

type Job = Box<dyn FnOnce() + Send>;
type Executor = Arc<dyn Fn(Job) + Send + Sync>;

const HUNG: Duration = Duration::from_secs(120);

/// Awaits the search as a runtime would, so that none of it runs here before its deadline.
fn block_on<G: Game>(thinking: Thinking<G>) -> Report<G::Move> {
    struct Notify(mpsc::Sender<()>);
    impl Wake for Notify {
        fn wake(self: Arc<Self>) {
            let _ = self.0.send(());
        }
    }
    let ((sender, woken), mut thinking) = (mpsc::channel(), pin!(thinking));
    let waker = Waker::from(Arc::new(Notify(sender)));
    loop {
        match thinking.as_mut().poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(result) => return result.unwrap(),
            Poll::Pending => woken.recv_timeout(HUNG).expect("the search is starved"),
        }
    }
}

fn rayon_pool() -> Arc<ThreadPool> {
    Arc::new(ThreadPoolBuilder::new().num_threads(2).build().unwrap())
}

/// Three kinds of pool, each with two threads.
fn executors() -> [Executor; 3] {
    let (fifo, lifo, (queue, jobs)) = (rayon_pool(), rayon_pool(), mpsc::channel::<Job>());
    let jobs = Arc::new(Mutex::new(jobs));
    for jobs in [Arc::clone(&jobs), jobs] {
        let next = move || jobs.lock().unwrap().recv().ok();
        thread::spawn(|| std::iter::from_fn(next).for_each(|job| job()));
    }
    [
        Arc::new(move |job| fifo.spawn_fifo(job)),
        Arc::new(move |job| lifo.spawn(job)),
        Arc::new(move |job| queue.send(job).unwrap()),
    ]
}

fn on<G: Game>(executor: &Executor, opponent: Opponent<G>) -> Opponent<G> {
    let executor = Arc::clone(executor);
    opponent.memory(4 << 20).executor(move |job| executor(job))
}

fn after_random_plies(plies: usize) -> History<Reversi> {
    let (mut history, mut random) = (History::default(), RandomPlayer::new(1));
    for _ in 0..plies {
        history.play(random.choose(history.current()).unwrap()).unwrap();
    }
    history
}

fn level(number: u8) -> Opponent<Reversi> {
    Opponent::new(Level::new(number).unwrap()).seed(1)
}

fn endless() -> Limits {
    Limits::new().unbounded()
}

fn await_start(thinking: &Thinking<Reversi>) {
    let asked = std::time::Instant::now();
    while thinking.progress().is_none() {
        assert!(asked.elapsed() < HUNG, "the search is starved");
        thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn endless_searches_of_every_kind_give_way_to_a_short_one() {
    let (_turn, history) = (take_turn(), after_random_plies(8));
    let alone = level(7).think(&history, &Limits::new()).unwrap();
    for executor in executors() {
        for (algorithm, threads, ponders) in [
            (Algorithm::AlphaBeta, 1, true),
            (Algorithm::Mcts, 1, true),
            (Algorithm::AlphaBeta, 1, false),
            (Algorithm::AlphaBeta, 3, false),
            (Algorithm::Mcts, 3, true),
        ] {
            let start = |_| {
                let opponent = Opponent::strongest().algorithm(algorithm).threads(threads);
                let mut opponent = on(&executor, opponent);
                if ponders {
                    opponent.ponder(&history)
                } else {
                    opponent.spawn(&history, &endless())
                }
            };
            let long = [0; 3].map(start).map(Result::unwrap);
            long.iter().for_each(await_start);
            let shared = block_on(on(&executor, level(7)).spawn(&history, &Limits::new()).unwrap());
            assert_eq!((shared.best_move(), shared.score()), (alone.best_move(), alone.score()));
            let timed = Limits::new().time(HUNG / 2).nodes(20_000);
            let timed = on(&executor, Opponent::strongest()).spawn(&history, &timed).unwrap();
            assert!(block_on(timed).nodes() >= 20_000, "it waited for its deadline");
        }
    }
}

/// An endless game of five moves. Its searchers build far sooner than Reversi's.
#[derive(Clone)]
struct Endless(Seat, u64);

impl Game for Endless {
    type Move = u8;

    fn seats(&self) -> usize {
        2
    }

    fn status(&self) -> Status {
        Status::Turn(self.0)
    }

    fn for_each_move(&self, f: impl FnMut(u8)) {
        (0..5).for_each(f);
    }

    fn play_unchecked(&mut self, m: u8) {
        *self = Endless(self.0.next(2), (self.1 + 1 + u64::from(m)).wrapping_mul(0x9e37_79b9) >> 8);
    }

    fn key(&self) -> Option<u64> {
        Some(self.1)
    }
}

#[derive(Clone)]
enum Awkward {
    /// Its solver says that it has begun, and never finishes.
    Stuck(mpsc::Sender<()>),
    /// Waits in rayon for each score, and so picks up the pool's other jobs.
    Joining,
}

impl Evaluator<Endless> for Awkward {
    type State = ();

    fn score(&mut self, _: &(), game: &Endless, _: Seat) -> Result<i32, EvalError> {
        if let Awkward::Joining = self {
            rayon::yield_now();
        }
        Ok((game.1 % 16) as i32)
    }

    fn handover(&self, _: &Endless) -> Option<Handover> {
        matches!(self, Awkward::Stuck(_)).then_some(Handover::new(60, 1))
    }

    fn solve(
        &mut self,
        _: &Endless,
        task: &mut SolveTask<u8>,
    ) -> Result<Option<Proof<u8>>, EvalError> {
        if let Awkward::Stuck(begun) = self {
            let _ = begun.send(());
        }
        while task.control().spend(1) {}
        Ok(None)
    }
}

#[test]
fn a_long_solve_gives_way() {
    let (_turn, history) = (take_turn(), History::default());
    for executor in executors() {
        let _solving = [0; 2].map(|_| {
            let (sender, is_solving) = mpsc::channel();
            let mut opponent = on(&executor, Opponent::with_evaluator(Awkward::Stuck(sender)));
            (
                opponent.spawn(&Endless(Seat::FIRST, 0).into(), &endless()),
                is_solving.recv_timeout(HUNG).unwrap(),
            )
        });
        let report = block_on(on(&executor, level(1)).spawn(&history, &Limits::new()).unwrap());
        assert!(history.current().is_legal(report.best_move()));
    }
}

#[test]
fn a_helper_that_picks_up_its_own_search_does_not_wait_for_itself() {
    let (_turn, history, [executor, ..]) =
        (take_turn(), History::new(Endless(Seat::FIRST, 0)), executors());
    for _ in 0..10 {
        let opponent = |_| on(&executor, Opponent::with_evaluator(Awkward::Joining).threads(2));
        let limits = Limits::new().nodes(30_000);
        for thinking in [0; 3].map(opponent).map(|mut it| it.spawn(&history, &limits).unwrap()) {
            assert!(history.current().is_legal(block_on(thinking).best_move()));
        }
    }
}

#[test]
fn a_shallow_search_pauses_between_the_root_s_moves() {
    let (_turn, history) = (take_turn(), History::<Focus>::default());
    let mut sliced = Opponent::strongest().sliced(&history, &Limits::new().depth(2)).unwrap();
    assert!((0..2).all(|_| sliced.run(Duration::ZERO).is_none()));
}

#[test]
fn searches_from_inside_a_pool_give_way_too() {
    let (_turn, history, pool) = (take_turn(), after_random_plies(8), rayon_pool());
    let long = pool.install(|| [0; 4].map(|_| Opponent::strongest().ponder(&history).unwrap()));
    long.iter().for_each(await_start);
    let executor: Executor = Arc::new(move |job| pool.spawn_fifo(job));
    let report = block_on(on(&executor, level(7)).spawn(&history, &Limits::new()).unwrap());
    assert_eq!(report.best_move(), level(7).choose(history.current()).unwrap());
}

#[test]
fn an_executor_may_block_while_its_queue_is_full() {
    let (_turn, history) = (take_turn(), after_random_plies(8));
    let pool = rayon_pool();
    let bounded = [0, 1].map(|room| -> Executor {
        let (queue, jobs) = mpsc::sync_channel::<Job>(room);
        thread::spawn(|| jobs.into_iter().for_each(|job| job()));
        Arc::new(move |job| queue.send(job).unwrap())
    });
    let alone = level(8).choose(history.current()).unwrap();
    for executor in bounded.into_iter().chain([Arc::new(move |job| pool.install(job)) as _]) {
        let (sender, answers) = mpsc::channel();
        for _ in 0..4 {
            let (mut opponent, history) = (on(&executor, level(8)), history.clone());
            let answer = move || block_on(opponent.spawn(&history, &Limits::new()).unwrap());
            let sender = sender.clone();
            thread::spawn(move || sender.send({ answer }().best_move()));
        }
        (0..4).for_each(|_| assert_eq!(answers.recv_timeout(HUNG), Ok(alone)));
    }
}

#[test]
fn an_executor_may_work_only_on_threads_that_it_knows() {
    thread_local!(static QUEUE: OnceCell<mpsc::Sender<Job>> = const { OnceCell::new() });
    static STRANGERS: AtomicUsize = AtomicUsize::new(0);
    fn spawn(job: Job) {
        let queue = QUEUE.with(|queue| queue.get().cloned());
        STRANGERS.fetch_add(queue.is_none().into(), Relaxed);
        queue.expect("no runtime on this thread").send(job).unwrap();
    }
    let (_turn, history, (queue, jobs)) = (take_turn(), after_random_plies(8), mpsc::channel());
    QUEUE.with(|own| own.set(queue.clone())).unwrap();
    thread::spawn(|| {
        QUEUE.with(|own| own.set(queue)).unwrap();
        jobs.into_iter().for_each(|job| job());
    });
    let (alone, wrapped) = (level(8).choose(history.current()).unwrap(), Arc::new(spawn) as _);
    for is_wrapped in [false, true] {
        let start = |_| if is_wrapped { on(&wrapped, level(8)) } else { level(8).executor(spawn) };
        let all = [0; 3].map(start).map(|mut it| it.spawn(&history, &Limits::new()).unwrap());
        assert_eq!(all.map(|thinking| block_on(thinking).best_move()), [alone; 3]);
        assert!(is_wrapped || STRANGERS.load(Relaxed) == 0);
    }
}

#[test]
fn a_long_queue_of_levels_plays_the_moves_that_each_would_alone() {
    let (_turn, history, [executor, ..]) = (take_turn(), after_random_plies(20), executors());
    let alone = level(7).think(&history, &Limits::new()).unwrap();
    let spawn = |_| on(&executor, level(7)).spawn(&history, &Limits::new()).unwrap();
    for report in (0..150).map(spawn).collect::<Vec<_>>().into_iter().map(block_on) {
        assert_eq!((report.moves(), report.nodes()), (alone.moves(), alone.nodes()));
    }
}

#[test]
fn a_future_is_woken_at_its_deadline_though_its_job_never_runs() {
    let (_turn, history, (queue, _never_run)) = (take_turn(), History::default(), mpsc::channel());
    let mut opponent =
        Opponent::<Reversi>::strongest().executor(move |job| queue.send(job).unwrap());
    let time = Duration::from_millis(30);
    assert!(
        block_on(opponent.spawn(&history, &Limits::new().time(time)).unwrap()).elapsed() >= time
    );
}

#[test]
fn executors_that_block_hold_up_no_deadline() {
    static GATE: RwLock<()> = RwLock::new(());
    let (_turn, history, (queue, jobs)) =
        (take_turn(), after_random_plies(0), mpsc::channel::<Job>());
    let (_closed, (blocks, blocked)) = (GATE.write().unwrap(), mpsc::channel());
    let own_thread = thread::current().id();
    let executor: Executor = Arc::new(move |job| {
        if thread::current().id() == own_thread {
            return queue.send(job).unwrap();
        }
        let _ = blocks.send(());
        drop(GATE.read());
    });
    let spawn = |limits| on(&executor, Opponent::strongest()).spawn(&history, &limits).unwrap();
    // Each ponder gives way to the rival, and so blocks one of the timer's 256 threads.
    let _ponders = [0; 300].map(|_| on(&executor, Opponent::strongest()).ponder(&history));
    let _rival = spawn(endless());
    jobs.iter().take(300).for_each(|job| job());
    (0..256).for_each(|_| blocked.recv_timeout(HUNG).unwrap());
    let time = Duration::from_millis(30);
    assert!(block_on(spawn(Limits::new().time(time))).elapsed() >= time);
}

#[test]
fn a_search_does_not_keep_giving_way_to_one_that_waits_on_another_pool() {
    let (_turn, history, (queue, _never_run)) = (take_turn(), History::default(), mpsc::channel());
    let _stuck = level(1).executor(move |job| queue.send(job).unwrap()).spawn(&history, &endless());
    for in_place in [false, true] {
        let jobs = Arc::new(AtomicUsize::new(0));
        let count = Arc::clone(&jobs);
        let mut opponent = Opponent::strongest().executor(move |job| {
            count.fetch_add(1, Relaxed);
            if in_place { job() } else { drop(thread::spawn(job)) }
        });
        block_on(opponent.spawn(&history, &Limits::new().nodes(500_000)).unwrap());
        // What an earlier test has left in its queues may cost a few.
        assert!(jobs.load(Relaxed) < if in_place { 2 } else { 10 }, "{jobs:?}");
    }
}

#[test]
fn the_next_search_takes_over_the_tree_of_a_ponder_that_gave_way() {
    let (_turn, history, (queue, jobs)) = (take_turn(), History::default(), mpsc::channel::<Job>());
    let executor: Executor = Arc::new(move |job| queue.send(job).unwrap());
    let mut opponent = on(&executor, Opponent::strongest().algorithm(Algorithm::Mcts));
    let pondering = opponent.ponder(&history).unwrap();
    let (mut slice, asked) = (thread::spawn(jobs.recv().unwrap()), std::time::Instant::now());
    while pondering.progress().is_none() {
        assert!(asked.elapsed() < HUNG, "the search is starved");
        // What an earlier test has left in its queues may make it give way too soon.
        if let Ok(job) = jobs.recv_timeout(Duration::from_millis(1)) {
            slice = thread::spawn(job);
        }
    }
    let _rival = on(&executor, level(1)).spawn(&history, &Limits::new());
    slice.join().unwrap();
    drop(pondering);
    let report = opponent.think(&history, &Limits::new().nodes(1)).unwrap();
    assert!(report.moves().iter().filter_map(ScoredMove::visits).sum::<u64>() >= 256);
}

#[test]
fn an_opponent_never_holds_two_tables() {
    const CAP: usize = 64 << 20;
    let (_turn, history, [executor, ..]) = (take_turn(), after_random_plies(8), executors());
    let mut opponent = on(&executor, Opponent::strongest()).memory(CAP);
    // Alpha-beta's table is a third of the cap or more, and no solver is due yet.
    opponent.think(&history, &Limits::new().nodes(1)).unwrap();
    let _cap = crate::heap::Cap::above_now(CAP / 4);
    let limits = Limits::new().nodes(1000);
    for _ in 0..5 {
        let mut sliced = opponent.sliced(&history, &endless()).unwrap();
        assert!(sliced.run(Duration::ZERO).is_none());
        let pondering = opponent.ponder(&history).unwrap();
        await_start(&pondering);
        block_on(opponent.spawn(&history, &limits).unwrap());
        opponent.think(&history, &limits).unwrap();
        drop((sliced.finish().unwrap(), pondering));
    }
}
