//! Limits, cancels, handles and slices. How promptly they act is measured in the benchmarks.

use crate::support::*;
use boardgames_ai::*;
use std::sync::{Arc, Mutex, mpsc};
use std::task::{Context, Poll, Wake, Waker};
use std::time::{Duration, Instant};

type Job = Box<dyn FnOnce() + Send>;

fn searchers() -> [Opponent<Reversi>; 2] {
    let threaded = |algorithm| {
        Opponent::strongest()
            .algorithm(algorithm)
            .threads(2)
            .executor(|job| drop(std::thread::spawn(job)))
    };
    [Algorithm::AlphaBeta, Algorithm::Mcts].map(threaded)
}

fn forever() -> Limits {
    Limits::new().unbounded()
}

#[test]
fn all_that_users_hold_can_cross_threads() {
    fn portable<T: Send + Sync + 'static>() {}
    portable::<(Opponent<Focus>, Thinking<Reversi>, Slices<AnyGame>, History<AnyGame>, Limits)>();
    portable::<(SearchError, EvalError, IllegalMove, Report<AnyMove>, Arena<Focus>, Cancel)>();
}

#[test]
fn every_kind_of_limit_ends_an_endless_search_with_a_legal_move() {
    let (soon, cancelled) = (Duration::from_millis(3), Cancel::new());
    cancelled.cancel();
    // The second position is in the solver's reach, but not within these limits.
    for history in [wander(Reversi::new(), 10, 1), wander(Reversi::new(), 34, 1)] {
        for mut opponent in searchers() {
            for limits in [
                Limits::new().time(soon),
                Limits::new().time(Duration::from_nanos(1)),
                Limits::new().deadline(Instant::now()),
                Limits::new().clock(soon * 20, Duration::ZERO),
                Limits::new().clock(Duration::ZERO, soon),
                Limits::new().nodes(1),
                Limits::new().nodes(3000).every_move(),
                forever().cancel(&cancelled),
            ] {
                let report = opponent.think(&history, &limits).unwrap();
                assert_playable(history.current(), report.line());
                assert!(!report.is_exact());
            }
        }
    }
}

#[test]
fn a_node_limit_is_kept() {
    for start in starts() {
        let limits = Limits::new().nodes(10_000);
        let nodes = Opponent::strongest().think(&wander(start, 8, 1), &limits).unwrap().nodes();
        assert!((10_000..10_200).contains(&nodes), "{nodes}");
    }
}

#[test]
fn progress_is_reported_and_a_cancel_keeps_the_best_so_far() {
    for opponent in searchers() {
        let (stop, seen) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
        let (switch, log) = (stop.clone(), Arc::clone(&seen));
        let mut opponent = opponent.on_progress(move |report| {
            let mut log = log.lock().unwrap();
            log.push((report.nodes(), report.depth()));
            if log.len() == 4 {
                switch.cancel();
            }
        });
        let report = opponent.think(&reversi_after("f5"), &forever().cancel(&stop)).unwrap();
        let seen = seen.lock().unwrap();
        assert!(seen.len() >= 4 && seen.is_sorted_by_key(|&(nodes, _)| nodes));
        assert!(report.nodes() >= seen[3].0 && report.depth() >= 2);
    }
}

#[test]
fn a_handle_can_be_awaited() {
    struct Bell(mpsc::Sender<()>);
    impl Wake for Bell {
        fn wake(self: Arc<Self>) {
            self.0.send(()).unwrap();
        }
    }
    let (queue, jobs) = mpsc::channel::<Job>();
    let mut opponent =
        Opponent::new(level(3)).seed(1).executor(move |job| queue.send(job).unwrap());
    let history = reversi_after("f5");
    let mut thinking = std::pin::pin!(opponent.spawn(&history, &Limits::new()).unwrap());
    let (ring, rung) = mpsc::channel();
    let waker = Waker::from(Arc::new(Bell(ring)));
    assert!(thinking.as_mut().poll(&mut Context::from_waker(&waker)).is_pending());
    jobs.recv().unwrap()();
    rung.try_recv().unwrap();
    let Poll::Ready(result) = thinking.poll(&mut Context::from_waker(&waker)) else {
        panic!("not ready")
    };
    assert_eq!(result.unwrap().best_move(), opponent.choose(history.current()).unwrap());
}

#[test]
fn dropping_a_handle_ends_its_search() {
    let (queue, threads) = mpsc::channel();
    let mut opponent =
        Opponent::strongest().executor(move |job| queue.send(std::thread::spawn(job)).unwrap());
    let thinking = opponent.spawn(&reversi_after("f5"), &forever()).unwrap();
    while thinking.progress().is_none() {
        std::thread::yield_now();
    }
    drop(thinking);
    threads.recv().unwrap().join().unwrap();
}

#[test]
fn a_search_stuck_in_a_queue_answers_when_its_time_is_up() {
    let (queue, _never_run) = mpsc::channel::<Job>();
    let mut opponent = Opponent::strongest().executor(move |job| queue.send(job).unwrap());
    let history = reversi_after("f5");
    let mut thinking =
        opponent.spawn(&history, &Limits::new().time(Duration::from_millis(2))).unwrap();
    let report = std::iter::repeat_with(|| thinking.try_take()).flatten().next().unwrap().unwrap();
    assert!(report.elapsed() >= Duration::from_millis(2));
    assert_playable(history.current(), report.line());
}

#[test]
fn an_executor_that_drops_the_search_is_an_error() {
    let mut opponent = Opponent::strongest().executor(drop);
    let error = opponent.spawn(&reversi_after("f5"), &forever()).unwrap().wait().unwrap_err();
    assert!(error.to_string().contains("the executor dropped it"));
}

#[test]
fn pondering_feeds_the_next_search() {
    let mut opponent = Opponent::strongest()
        .algorithm(Algorithm::Mcts)
        .executor(|job| drop(std::thread::spawn(job)));
    let mut history = reversi_after("f5");
    let pondering = opponent.ponder(&history).unwrap();
    let guess = std::iter::repeat_with(|| pondering.progress())
        .flatten()
        .find(|report| report.nodes() > 5000);
    pondering.cancel();
    pondering.wait().unwrap();
    history.play(guess.unwrap().best_move()).unwrap();
    let report = opponent.think(&history, &Limits::new().nodes(10)).unwrap();
    assert!(report.moves().iter().filter_map(ScoredMove::visits).sum::<u64>() > 1000);
}

#[test]
fn a_new_search_ends_the_one_before() {
    for mut opponent in searchers() {
        let first = opponent.ponder(&reversi_after("f5")).unwrap();
        opponent.think(&reversi_after("f5d6"), &Limits::new().nodes(100)).unwrap();
        first.wait().unwrap();
    }
}

#[test]
fn slices_give_the_search_that_one_go_gives() {
    for (start, algorithm) in
        starts().into_iter().flat_map(|s| [(s, Algorithm::BestReply), (s, Algorithm::Mcts)])
    {
        let (history, limits) = (wander(start, 14, 2), Limits::new().nodes(5000));
        let opponent = || Opponent::strongest().algorithm(algorithm).seed(1);
        let mut search = opponent().sliced(&history, &limits).unwrap();
        assert!(search.run(Duration::ZERO).is_none());
        let sliced = std::iter::repeat_with(|| search.run(Duration::ZERO))
            .flatten()
            .next()
            .unwrap()
            .unwrap();
        let whole = opponent().think(&history, &limits).unwrap();
        assert_eq!((sliced.moves(), sliced.nodes()), (whole.moves(), whole.nodes()));
    }
}

#[test]
fn slices_solve_an_endgame_and_can_be_finished_early() {
    let history = wander(Reversi::new(), 48, 4);
    let mut search = Opponent::new(Level::MAX).seed(1).sliced(&history, &Limits::new()).unwrap();
    let sliced = std::iter::repeat_with(|| search.run(Duration::from_micros(50))).flatten().next();
    let whole = Opponent::new(Level::MAX).seed(1).think(&history, &Limits::new()).unwrap();
    assert!(whole.is_exact());
    assert_eq!(sliced.unwrap().unwrap().moves(), whole.moves());

    let mut endless = Opponent::strongest().sliced(&reversi_after("f5"), &forever()).unwrap();
    assert!(endless.run(Duration::from_millis(1)).is_none());
    assert_playable(reversi_after("f5").current(), endless.finish().unwrap().line());
}

#[test]
fn a_solve_that_slices_get_nowhere_with_still_ends_and_its_slices_do_not_grow() {
    let (history, steps) = (wander(Reversi::new(), 52, 3), Arc::default());
    let forgetful = Indifferent { vain_steps: Some(Arc::clone(&steps)), ..Indifferent::default() };
    let mut opponent = Opponent::with_evaluator(forgetful);
    let mut search = opponent.sliced(&history, &forever()).unwrap();
    let report = std::iter::repeat_with(|| search.run(Duration::ZERO)).flatten().next();
    let (report, solution) =
        (report.unwrap().unwrap(), reversi::Solver::new().solve(history.current()));
    assert!(report.is_exact());
    assert_eq!(report.score(), Score::Points(solution.unwrap().score().into()));
    // A step takes 100 µs or more, so a busy machine only makes them fewer.
    assert_eq!(steps.lock().unwrap().iter().filter(|&&steps| steps > 2).count(), 0);
}

#[test]
fn far_more_threads_than_cores_are_not_all_asked_for() {
    let cores = std::thread::available_parallelism().unwrap().get();
    for (algorithm, most) in [(Algorithm::AlphaBeta, cores.max(4)), (Algorithm::Mcts, 4 * cores)] {
        let (queue, jobs) = mpsc::channel::<Job>();
        let opponent = Opponent::strongest().algorithm(algorithm).threads(1024);
        let mut opponent = opponent.executor(move |job| queue.send(job).unwrap());
        opponent.think(&reversi_after("f5"), &Limits::new().nodes(100)).unwrap();
        assert_eq!(jobs.try_iter().count() + 1, most.min(1024), "{algorithm:?}");
    }
}
