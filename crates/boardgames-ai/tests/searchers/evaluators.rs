//! A user's own evaluation or network.

use crate::support::*;
use boardgames_ai::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

type Assess = Arc<dyn Fn(&mut Batch<Heaps>) -> Result<(), EvalError> + Send + Sync>;

fn network(assess: Assess) -> Opponent<Heaps> {
    Opponent::with_evaluator(Network::new(move |batch: &mut Batch<Heaps>| assess(batch)).batch(8))
        .seed(1)
}

fn long_game() -> History<Heaps> {
    Heaps::new([90, 90, 90], 3).into()
}

fn visits(opponent: &mut Opponent<Heaps>) -> Vec<((usize, u8), u64)> {
    let report = opponent.think(&long_game(), &Limits::new().nodes(600)).unwrap();
    report.moves().iter().map(|scored| (scored.get(), scored.visits().unwrap())).collect()
}

fn even() -> Assess {
    Arc::new(|_| Ok(()))
}

#[test]
fn priors_steer_the_visits_and_leaves_come_in_batches() {
    let largest = Arc::new(AtomicUsize::new(0));
    let seen = Arc::clone(&largest);
    let mut opponent = network(Arc::new(move |batch| {
        seen.fetch_max(batch.games().len(), Relaxed);
        batch
            .leaves()
            .for_each(|mut leaf| leaf.set_priors(|m| if m == (1, 2) { 40.0 } else { 1.0 }));
        Ok(())
    }));
    let visits = visits(&mut opponent);
    assert_eq!(visits.len(), 9);
    assert!(visits[0].0 == (1, 2) && visits[0].1 > 300, "{visits:?}");
    assert_eq!(largest.load(Relaxed), 8);
}

#[test]
fn each_seat_follows_its_own_value() {
    // The first seat likes a small first heap. The others are indifferent.
    let mut opponent = network(Arc::new(|batch| {
        for mut leaf in batch.leaves() {
            leaf.set_value(Seat::FIRST, f32::from(90 - leaf.game().stones[0]).min(10.0) / 10.0);
        }
        Ok(())
    }));
    assert_eq!(visits(&mut opponent)[0].0, (0, 3));
}

#[test]
fn root_noise_and_temperature_follow_the_seed() {
    let noisy = |seed| visits(&mut network(even()).root_noise(0.3, 0.5).seed(seed));
    assert_eq!(noisy(1), noisy(1));
    let spread = |visits: &[(_, u64)]| visits[0].1 - visits[8].1;
    assert!(spread(&noisy(1)) > 3 * spread(&visits(&mut network(even()))));
    let most_visited_is_played = |seed, temperature| {
        let visits =
            visits(&mut network(even()).root_noise(1.0, 0.5).temperature(temperature).seed(seed));
        visits.iter().all(|&(_, count)| count <= visits[0].1)
    };
    assert!((0..12).all(|seed| most_visited_is_played(seed, 0.0)));
    assert!(!(0..12).all(|seed| most_visited_is_played(seed, 1.0)));
}

#[test]
fn an_evaluators_error_ends_either_search_and_the_opponent_recovers() {
    for (algorithm, threads) in [
        (Algorithm::Mcts, 1),
        (Algorithm::Mcts, 3),
        (Algorithm::AlphaBeta, 1),
        (Algorithm::AlphaBeta, 3),
    ] {
        let calls = AtomicUsize::new(0);
        let flaky: Assess = Arc::new(move |_| match calls.fetch_add(1, Relaxed) {
            50 => Err(EvalError::new("the model is gone")),
            _ => Ok(()),
        });
        let mut opponent = network(flaky).algorithm(algorithm).threads(threads);
        let error = opponent.think(&long_game(), &Limits::new().unbounded()).unwrap_err();
        assert_eq!(error.to_string(), "the evaluator failed: the model is gone");
        opponent.think(&long_game(), &Limits::new().nodes(500)).unwrap();
    }
}

#[test]
fn a_value_that_is_no_chance_is_refused() {
    let mut opponent = network(Arc::new(|batch| {
        batch.leaves().for_each(|mut leaf| leaf.set_mover_value(f32::NAN));
        Ok(())
    }));
    let error = opponent.think(&long_game(), &Limits::new().nodes(50)).unwrap_err();
    assert!(error.to_string().contains("a value must be from 0 to 1, not NaN"), "{error}");
}

#[test]
fn a_panic_on_any_thread_reaches_the_caller() {
    for algorithm in [Algorithm::Mcts, Algorithm::AlphaBeta] {
        for panics_at in 40..46 {
            let calls = AtomicUsize::new(0);
            let brittle: Assess = Arc::new(move |_| {
                assert_ne!(calls.fetch_add(1, Relaxed) % 4000, panics_at * 50, "brittle");
                Ok(())
            });
            let mut opponent = network(brittle).algorithm(algorithm).threads(3);
            let forever = Limits::new().unbounded();
            assert!(
                catch_unwind(AssertUnwindSafe(|| opponent.think(&long_game(), &forever))).is_err()
            );
            let mut opponent = opponent.executor(|job| drop(std::thread::spawn(job)));
            let error = opponent.spawn(&long_game(), &forever).unwrap().wait().unwrap_err();
            assert!(error.to_string().contains("brittle"), "{error}");
        }
    }
}

#[test]
fn panics_in_evaluations_and_callbacks_leave_the_pool_working() {
    let pool = Arc::new(rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap());
    for (algorithm, in_callback) in
        [Algorithm::Mcts, Algorithm::AlphaBeta].into_iter().flat_map(|a| [(a, true), (a, false)])
    {
        let (pool, calls) = (Arc::clone(&pool), AtomicUsize::new(0));
        let brittle: Assess = Arc::new(move |_| {
            assert!(in_callback || calls.fetch_add(1, Relaxed) < 200, "brittle");
            Ok(())
        });
        let mut opponent = network(brittle)
            .algorithm(algorithm)
            .threads(4)
            .on_progress(move |_| assert!(!in_callback, "brittle"))
            .executor(move |job| pool.spawn_fifo(job));
        // Polling leaves the search to the pool, where waiting might run it here.
        let mut thinking = opponent.spawn(&long_game(), &Limits::new().unbounded()).unwrap();
        let result = std::iter::repeat_with(|| thinking.try_take()).flatten().next().unwrap();
        assert!(result.unwrap_err().to_string().contains("brittle"));
    }
    assert_eq!(pool.broadcast(|thread| thread.index()), [0, 1]);
}

#[test]
fn progressive_history_favours_a_move_that_does_well_elsewhere() {
    #[derive(Clone)]
    struct SmallFirstHeap(f32);

    impl Evaluator<Heaps> for SmallFirstHeap {
        type State = ();

        fn score(&mut self, _: &(), game: &Heaps, seat: Seat) -> Result<i32, EvalError> {
            Ok(if seat == Seat::FIRST { 10 * (90 - i32::from(game.stones[0])) } else { 0 })
        }

        fn tuning(&self, _: &Heaps) -> Tuning {
            let mut tuning = Tuning::default();
            (tuning.algorithm, tuning.history_weight) = (Algorithm::Mcts, self.0);
            tuning
        }
    }

    let [plain, guided] = [0.0, 5.0]
        .map(|weight| visits(&mut Opponent::with_evaluator(SmallFirstHeap(weight)).seed(1))[0]);
    assert_eq!(guided.0, (0, 3));
    assert!(guided.1 > plain.1, "{guided:?} {plain:?}");
}
