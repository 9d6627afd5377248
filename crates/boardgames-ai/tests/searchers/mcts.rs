use crate::support::*;
use boardgames_ai::reversi::VectorPlayouts;
use boardgames_ai::*;
use proptest::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

fn total_visits<M: Copy>(report: &Report<M>) -> u64 {
    report.moves().iter().map(|scored| scored.visits().unwrap()).sum()
}

fn playouts() -> Opponent<Reversi> {
    Opponent::with_evaluator(VectorPlayouts::new()).seed(1)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn it_proves_what_minimax_proves(stones in [1..4u8, 0..4u8, 0..3u8], seats in 2..=4usize, threads in 1..=3usize) {
        let game = Heaps::new(stones, seats);
        let mut opponent = Opponent::strongest().seed(1).threads(threads);
        let report = opponent.think(&game.clone().into(), &Limits::new().nodes(30_000)).unwrap();
        assert_playable(&game, report.line());
        let can_force_a_win = minimax(&game, Seat::FIRST, 12, 0, scrambled) > 0.0;
        if seats == 2 {
            prop_assert!(report.is_exact());
            prop_assert_eq!(matches!(report.score(), Score::Win(_)), can_force_a_win);
        } else if report.is_exact() && matches!(report.score(), Score::Win(_)) {
            // With more seats, a proof may count on a rival taking a sure win of its own.
            prop_assert!(report.line().iter().fold(game, |game, &m| after(&game, m)).mover == Seat::FIRST);
        } else {
            prop_assert!(!can_force_a_win);
        }
    }
}

#[test]
fn a_wipe_out_is_taken() {
    for opponent in [playouts(), Opponent::strongest().algorithm(Algorithm::Mcts)] {
        let report = { opponent }
            .think(&reversi_after("f5d6c5f6e7f4g5e6"), &Limits::new().nodes(1))
            .unwrap();
        assert_eq!(
            (report.best_move().to_string(), report.score()),
            ("e3".into(), Score::Points(64.0))
        );
    }
}

#[test]
fn every_iteration_is_a_visit_to_a_root_move() {
    let report = playouts().think(&reversi_after("f5d6"), &Limits::new().nodes(5001)).unwrap();
    assert_eq!((report.nodes(), total_visits(&report)), (5001, 5001));
    let shared =
        playouts().threads(3).think(&reversi_after("f5d6"), &Limits::new().nodes(50_000)).unwrap();
    assert_eq!(total_visits(&shared), shared.nodes());
}

#[test]
fn the_tree_is_reused_after_both_sides_have_moved() {
    let (mut opponent, mut history) = (playouts(), reversi_after("f5d6"));
    let first = opponent.think(&history, &Limits::new().nodes(20_000)).unwrap();
    history.play_all(first.line()[..2].iter().copied()).unwrap();
    let second = opponent.think(&history, &Limits::new().nodes(100)).unwrap();
    assert!(total_visits(&second) > 1000, "{}", total_visits(&second));
    let elsewhere = opponent.think(&reversi_after("c4"), &Limits::new().nodes(100)).unwrap();
    assert_eq!(total_visits(&elsewhere), 100);
}

#[test]
fn a_full_tree_stops_growing_and_the_search_goes_on() {
    let search =
        |bytes| playouts().memory(bytes).think(&History::default(), &Limits::new().nodes(200_000));
    let (cramped, roomy) = (search(64 << 10).unwrap(), search(64 << 20).unwrap());
    assert_eq!(cramped.nodes(), 200_000);
    assert!(cramped.depth() + 2 < roomy.depth(), "{} {}", cramped.depth(), roomy.depth());
}

#[test]
fn playouts_beat_random_play() {
    let mut players: [Box<dyn Player<Reversi>>; 2] =
        [Box::new(playouts().limits(Limits::new().nodes(500))), Box::new(RandomPlayer::new(0))];
    assert!(Arena::new(Reversi::new()).games(20).run(&mut players).unwrap()[0].wins >= 19);
}

#[test]
fn a_move_that_was_never_tried_is_not_rated_above_one_that_was() {
    let mut untried_moves = 0;
    for (start, seed) in
        starts().into_iter().flat_map(|start| (0..6).map(move |seed| (start, seed)))
    {
        let mut opponent = Opponent::strongest().algorithm(Algorithm::Mcts).seed(seed);
        let limits = Limits::new().nodes(3 + 40 * seed);
        let report = opponent.think(&wander(start, 30, seed), &limits).unwrap();
        let open = report.moves().iter().filter(|scored| !scored.is_exact());
        let (untried, tried): (Vec<_>, Vec<_>) =
            open.partition(|scored| scored.visits() == Some(0));
        for (untried, tried) in untried.iter().flat_map(|a| tried.iter().map(move |b| (a, b))) {
            assert!(untried.chance() <= tried.chance(), "{untried:?} {tried:?}");
            assert!(untried.score().to_f64() <= tried.score().to_f64());
        }
        untried_moves += untried.len();
    }
    assert!(untried_moves > 100);
}

/// Counts the scores that all its clones give.
#[derive(Clone)]
struct Counted {
    scores: Arc<AtomicU64>,
    fixed_values: bool,
}

impl Evaluator<Reversi> for Counted {
    type State = ();

    fn score(&mut self, _: &(), game: &Reversi, seat: Seat) -> Result<i32, EvalError> {
        self.scores.fetch_add(1, Relaxed);
        Ok(scrambled(game, seat))
    }

    fn tuning(&self, _: &Reversi) -> Tuning {
        let mut tuning = Tuning::default();
        (tuning.algorithm, tuning.batch, tuning.expansion_threshold) = (Algorithm::Mcts, 1, 12);
        tuning.fixed_values = self.fixed_values;
        tuning
    }
}

#[test]
fn fixed_values_halve_the_calls_and_change_no_result() {
    let search = |fixed_values, threads| {
        let scores = Arc::new(AtomicU64::new(0));
        let evaluator = Counted { scores: Arc::clone(&scores), fixed_values };
        let mut opponent = Opponent::with_evaluator(evaluator).threads(threads).seed(1);
        let report = opponent.think(&reversi_after("f5d6"), &Limits::new().nodes(20_000)).unwrap();
        assert_eq!(total_visits(&report), report.nodes());
        (report.moves().to_vec(), scores.load(Relaxed))
    };
    let [plain, alone, shared] = [search(false, 1), search(true, 1), search(true, 3)];
    assert_eq!(alone.0, plain.0);
    assert!(2 * alone.1.max(shared.1) < plain.1, "{} {} {}", plain.1, alone.1, shared.1);
}
