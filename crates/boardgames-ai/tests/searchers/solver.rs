use crate::support::*;
use boardgames_ai::reversi::{Color, Goal, Move, Solution, Solver, SquareSet};
use boardgames_ai::*;
use proptest::prelude::*;

const PRUNED: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";
/// From self-play: 18 empty squares, enough for helpers and a selective pass.
const EIGHTEEN: &str = "---OX-----O-XO--OOXXXO-XOOOOOOOOOOOOOOOOOXXXXOXX-OOOOX--O-OOXX-- X";

/// Alpha-beta with no table, no order and no special cases.
fn plain(game: &Reversi, mut alpha: i32, beta: i32) -> i32 {
    if game.outcome().is_some() {
        return if game.mover() == Color::Black { game.margin() } else { -game.margin() };
    }
    for m in game.legal_moves() {
        if alpha < beta {
            alpha = alpha.max(-plain(&after(game, m), -beta, -alpha));
        }
    }
    alpha
}

fn plain_move(game: &Reversi, m: Move) -> i32 {
    -plain(&after(game, m), -65, 65)
}

/// Any discs, reachable or not. The lopsided ones bring passes, wipe-outs and stable discs.
fn any_position(most_empties: usize) -> impl Strategy<Value = Reversi> {
    let empties = prop::collection::vec(0..64u32, 0..=most_empties);
    (any::<[u64; 4]>(), 1..=4usize, empties, any::<bool>()).prop_map(
        |(bits, thinning, empties, black)| {
            let filled = empties.iter().fold(u64::MAX, |filled, square| filled & !(1 << square));
            let few = bits[..thinning].iter().fold(filled, |few, bits| few & bits);
            let [few, many] = [few, filled ^ few].map(SquareSet::from_bits);
            Reversi::from_discs(few, many, if black { Color::Black } else { Color::White }).unwrap()
        },
    )
}

fn solver() -> Solver {
    Solver::new().memory(1 << 16)
}

fn played_to(empties: usize, seed: u64) -> Reversi {
    *wander(Reversi::new(), 60 - empties, seed).current()
}

fn scores(solution: &Solution) -> Vec<i32> {
    solution.moves().iter().map(|&(_, score)| score).collect()
}

fn assert_matches_plain_search(game: &Reversi, solver: &mut Solver) {
    let solution = solver.solve_within(game, &Limits::new().every_move()).unwrap();
    assert!(solution.is_proven());
    assert_eq!(solution.score(), plain(game, -65, 65));
    assert_eq!(solution.moves().len(), game.count_moves());
    for &(m, score) in solution.moves() {
        assert_eq!(score, plain_move(game, m), "{m}");
    }
    assert_eq!(solution.lines().len(), solution.moves().len());
    for (line, &(m, score)) in solution.lines().zip(solution.moves()) {
        assert_eq!(line[0], m);
        assert_is_best_play(game, line, score);
    }
}

fn assert_is_best_play(game: &Reversi, line: &[reversi::Move], mut score: i32) {
    let mut game = *game;
    for &m in line {
        assert_eq!(plain_move(&game, m), score, "{m} in {line:?}");
        (game, score) = (after(&game, m), -score);
    }
    assert!(game.outcome().is_some(), "{line:?} stops short");
}

#[test]
fn every_proof_comes_with_its_line_to_the_end() {
    let margin_after = |game: &Reversi, line: &[reversi::Move]| {
        let end = line.iter().fold(*game, |game, &m| after(&game, m));
        end.outcome().and_then(|outcome| outcome.margin_for(game.mover().seat()))
    };
    let mut opponent = Opponent::strongest().memory(1 << 20).seed(1);
    for seed in 0..60 {
        let game = played_to(1 + seed as usize % 15, seed);
        for top in [1, 3] {
            let report = opponent.hint(&game.into(), &Limits::new().unbounded().top(top)).unwrap();
            for scored in report.moves() {
                let margin = margin_after(&game, scored.line()).map(f64::from);
                assert_eq!(margin, Some(scored.score().to_f64()), "{game}\n{scored:?}");
            }
        }
        let result = solver().goal(reversi::Goal::WinLossDraw).solve(&game).unwrap();
        assert_eq!(margin_after(&game, result.line()).map(i32::signum), Some(result.score()));
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_discs_score_as_in_plain_search_on_every_kernel(game in any_position(9)) {
        let mut nodes = Vec::new();
        for kernel in Kernel::available() {
            let (game, mut solver) = (game.with_kernel(kernel), solver());
            nodes.push(solver.solve(&game).unwrap().nodes());
            assert_matches_plain_search(&game, &mut solver);
        }
        prop_assert!(nodes.iter().all(|&count| count == nodes[0]), "{nodes:?}");
    }

    #[test]
    fn win_loss_draw_gives_the_sign_and_a_move_that_keeps_it(game in any_position(9)) {
        let solution = solver().goal(Goal::WinLossDraw).solve(&game).unwrap();
        prop_assert_eq!(solution.score(), plain(&game, -65, 65).signum());
        if let Some(best) = solution.best_move() {
            prop_assert_eq!(plain_move(&game, best).signum(), solution.score());
        }
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn positions_that_use_the_table_score_as_in_plain_search(seed: u64) {
        let game = played_to(13, seed);
        let solution = solver().solve(&game).unwrap();
        let score = solution.score();
        prop_assert_eq!(plain(&game, score - 1, score + 1), score);
        prop_assert_eq!(plain(&after(&game, solution.best_move().unwrap()), -score - 1, -score + 1), -score);
    }

    #[test]
    fn threads_kernels_and_a_tiny_table_change_no_score(seed: u64) {
        let game = played_to(16, seed);
        let alone = solver().solve(&game).unwrap();
        for kernel in Kernel::available() {
            let other = solver().solve(&game.with_kernel(kernel)).unwrap();
            prop_assert_eq!((other.line(), other.score(), other.nodes()), (alone.line(), alone.score(), alone.nodes()));
        }
        let crowded = Solver::new().threads(4).memory(1 << 16).solve(&game).unwrap();
        prop_assert_eq!((crowded.score(), crowded.is_proven()), (alone.score(), true));
        let reply = solver().solve(&after(&game, crowded.best_move().unwrap())).unwrap();
        prop_assert_eq!(reply.score(), -alone.score());
    }
}

#[test]
fn known_positions_get_their_move_and_score_from_the_solver_and_the_opponent() {
    for (text, best, score) in [
        ("OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X", "pass", -48),
        (PRUNED, "g7", 32),
        ("OOOOOOOXXOXOOOX-XXOXOOXXXXXXXXXXXXOOOXXXXXOXXXXXXXOXOX--XXXXXX-- O", "g8", 12),
    ] {
        let (game, best) = (text.parse::<Reversi>().unwrap(), best.parse().unwrap());
        let solution = Solver::new().solve(&game).unwrap();
        assert_eq!((solution.best_move(), solution.score()), (Some(best), score));
        let report = Opponent::strongest().think(&game.into(), &Limits::new().unbounded()).unwrap();
        assert_eq!(
            (report.best_move(), report.score(), report.is_exact()),
            (best, Score::Points(score.into()), true)
        );
    }
}

#[test]
fn a_finished_game_has_its_margin_and_no_move() {
    let drawn = "--OOOOOOXXOOOOOOXXXOOOOOXXOXOOOOXXOOXOOOXXXXOXOOXXXXXXXOXXXXXXXX X".to_owned();
    let wiped_out = format!("XX{} O", "-".repeat(62));
    for (text, score) in [(drawn, 0), (wiped_out, -64)] {
        let solution = Solver::new().solve(&text.parse().unwrap()).unwrap();
        assert_eq!(
            (solution.best_move(), solution.score(), solution.is_proven()),
            (None, score, true)
        );
    }
}

#[test]
fn a_guess_is_never_called_a_proof_and_leaves_the_table_sound() {
    let game: Reversi = EIGHTEEN.parse().unwrap();
    let truth = solver().solve(&game).unwrap();
    let mut warm = Solver::new();
    for part in [1000, 100, 10, 5] {
        let limits = Limits::new().nodes(truth.nodes() / part);
        let guess = warm.solve_within(&game, &limits).unwrap();
        assert!(!guess.is_proven() && game.is_legal(guess.best_move().unwrap()), "1/{part}");
        assert!(!Opponent::strongest().think(&game.into(), &limits).unwrap().is_exact());
    }
    let mut warm = warm.goal(Goal::WinLossDraw);
    assert_eq!(warm.solve(&game).unwrap().score(), truth.score().signum());
    assert_eq!(warm.goal(Goal::Exact).solve(&game).unwrap().score(), truth.score());
}

#[test]
fn a_kept_solver_reuses_its_proof_a_move_later() {
    let (game, mut kept) = (played_to(19, 1), Solver::new());
    let next = after(&game, kept.solve(&game).unwrap().best_move().unwrap());
    let [again, anew] = [kept, Solver::new()].map(|mut solver| solver.solve(&next).unwrap());
    assert_eq!(again.score(), anew.score());
    assert!(4 * again.nodes() < anew.nodes(), "{} against {}", again.nodes(), anew.nodes());
}

#[test]
fn look_aheads_see_a_wipe_out_for_either_colour() {
    let mut game = Reversi::new();
    for m in ["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3"] {
        game.play(m.parse().unwrap()).unwrap();
    }
    let discs = [Color::White, Color::Black].map(|color| game.discs(color));
    for game in [game, Reversi::from_discs(discs[0], discs[1], Color::White).unwrap()] {
        let guess = Solver::new().solve_within(&game, &Limits::new().nodes(200)).unwrap();
        assert_eq!((guess.best_move(), guess.score()), (Some("f4".parse().unwrap()), 64));
    }
}

#[test]
fn a_cancel_or_a_deadline_ends_a_hopeless_solve() {
    let stop = Cancel::new();
    stop.cancel();
    for limits in
        [Limits::new().cancel(&stop), Limits::new().time(std::time::Duration::from_millis(20))]
    {
        let guess = Solver::new().threads(3).solve_within(&played_to(36, 1), &limits).unwrap();
        assert!(!guess.is_proven() && guess.best_move().is_some());
    }
}

#[test]
fn impossible_settings_are_refused() {
    let game = PRUNED.parse().unwrap();
    let error = Solver::new().memory(usize::MAX).solve(&game).unwrap_err();
    assert!(error.to_string().starts_with("the memory in bytes must be"), "{error}");
    let error = Solver::new().threads(0).solve(&game).unwrap_err();
    assert!(error.to_string().starts_with("threads must be"), "{error}");
}

#[test]
fn an_evaluator_of_ones_own_can_borrow_the_solver() {
    let game: Reversi = PRUNED.parse().unwrap();
    let limits = Limits::new().unbounded().top(3);
    let report =
        Opponent::with_evaluator(Indifferent::default()).think(&game.into(), &limits).unwrap();
    let expected = solver().solve_within(&game, &limits).unwrap();
    let expected: Vec<_> = expected.moves().iter().map(|&(_, score)| f64::from(score)).collect();
    assert_eq!(report.moves().iter().map(|m| m.score().to_f64()).collect::<Vec<_>>(), expected);
    assert!(report.is_exact());
}

/// A node splits only for an idle helper, and other tests may keep rayon's global pool busy.
fn own_pool() -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap()
}

#[test]
fn threads_that_split_large_nodes_change_no_score() {
    let pool = own_pool();
    for (seed, threads) in [(1, 2), (2, 3), (3, 4)] {
        let game = played_to(19, seed);
        let together = pool.install(|| solver().threads(threads).solve(&game)).unwrap();
        let reply = solver().solve(&after(&game, together.best_move().unwrap())).unwrap();
        assert!(together.is_proven());
        assert_eq!(together.score(), solver().solve(&game).unwrap().score());
        assert_eq!(together.score(), -reply.score());
    }
}

// With so few empty squares, the selective pass often leaves a guess that is too high or too low.
#[test]
fn threads_that_test_a_wrong_guess_change_no_score() {
    let pool = own_pool();
    for seed in 0..40 {
        let (game, limits) = (played_to(17, seed), Limits::new().top(2));
        let [alone, together] = [1, 2].map(|threads| {
            let solve = || solver().threads(threads).solve_within(&game, &limits);
            let solution = pool.install(solve).unwrap();
            assert!(solution.is_proven(), "seed {seed}");
            scores(&solution)
        });
        assert_eq!(together, alone, "seed {seed}");
    }
}

// A split that is stopped has shown nothing. A bound from it would mislead the next solve.
#[test]
fn threads_that_are_stopped_leave_the_table_sound() {
    let pool = own_pool();
    for seed in 0..4 {
        let game = played_to(19, seed);
        let whole = Solver::new().solve_within(&game, &Limits::new().top(2)).unwrap();
        let (mut solver, mut stops) = (Solver::new().threads(2), 0);
        let resumed = loop {
            let limits = Limits::new().top(2).nodes((stops + 1) * whole.nodes() / 1000);
            let solution = pool.install(|| solver.solve_within(&game, &limits)).unwrap();
            assert!(game.is_legal(solution.best_move().unwrap()));
            if solution.is_proven() {
                break solution;
            }
            stops += 1;
        };
        assert!(stops > 0, "seed {seed}");
        assert_eq!(scores(&resumed), scores(&whole), "seed {seed}");
    }
}

#[test]
#[ignore = "races between threads show only once in thousands of solves"]
fn threads_always_finish_their_proof() {
    let game = PRUNED.parse().unwrap();
    for round in 0..5000 {
        let solution = solver().threads(2 + round % 3).solve(&game).unwrap();
        assert_eq!((solution.score(), solution.is_proven()), (32, true), "round {round}");
    }
}
