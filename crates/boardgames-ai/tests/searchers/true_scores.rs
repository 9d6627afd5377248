//! What reports claim, and how alpha-beta varies its play.

use crate::support::*;
use boardgames_ai::*;
use std::collections::HashSet;

/// The final margin under best play, for the first seat.
fn true_margin(game: &Reversi) -> i32 {
    let margins = game.legal_moves().into_iter().map(|m| true_margin(&after(game, m)));
    match game.status() {
        Status::Over(outcome) => outcome.margin().unwrap(),
        Status::Turn(Seat::FIRST) => margins.max().unwrap(),
        Status::Turn(_) => margins.min().unwrap(),
    }
}

#[test]
fn a_heuristic_plays_for_the_margin_and_an_exact_score_is_that_margin() {
    for seed in 0..30 {
        let game = *wander(Reversi::new(), 54, seed).current();
        let sign = if game.to_move() == Some(Seat::FIRST) { 1 } else { -1 };
        let history = opaque(game);
        for depth in 1..=20 {
            let limits = Limits::new().depth(depth);
            let report = judged_by(scrambled).think(&history, &limits).unwrap();
            assert!(report.is_exact() || depth < 20);
            if report.is_exact() {
                let AnyGame::Reversi(next) = after(history.current(), report.best_move()).0 else {
                    unreachable!()
                };
                assert_eq!(report.score(), Score::Points((sign * true_margin(&game)).into()));
                assert_eq!(true_margin(&next), true_margin(&game));
                break;
            }
        }
    }
}

#[test]
fn a_move_that_a_temperature_chose_is_exact_only_if_it_is_the_best() {
    let mut worse = 0;
    for seed in 0..40 {
        let history = History::new(*wander(Reversi::new(), 54, seed).current());
        let mut opponent = Opponent::<Reversi>::strongest().temperature(5.0).seed(seed);
        for depth in [5, 20] {
            let report = opponent.think(&history, &Limits::new().depth(depth)).unwrap();
            let next = after(history.current(), report.best_move());
            let is_best = true_margin(&next) == true_margin(history.current());
            assert!(is_best || !report.is_exact(), "{:?}", history.current());
            worse += usize::from(!is_best);
        }
    }
    assert!(worse > 0);
}

/// The first seat loses by 60 at once with move 1, or by 2 a ply later with move 2.
#[derive(Clone, Debug)]
struct Fork(u8);

impl Game for Fork {
    type Move = u8;

    fn seats(&self) -> usize {
        2
    }

    fn status(&self) -> Status {
        match self.0 {
            0 => Status::Turn(Seat::FIRST),
            1 => Status::Over(Outcome::win(Seat::SECOND).with_margin(-60)),
            2 => Status::Turn(Seat::SECOND),
            _ => Status::Over(Outcome::win(Seat::SECOND).with_margin(-2)),
        }
    }

    fn for_each_move(&self, f: impl FnMut(u8)) {
        let moves = match self.0 {
            0 => 1..3,
            2 => 3..4,
            _ => 0..0,
        };
        moves.for_each(f);
    }

    fn play_unchecked(&mut self, m: u8) {
        self.0 = m;
    }
}

#[test]
fn mcts_prefers_a_narrow_loss_later_to_a_rout_now() {
    let mut opponent = Opponent::with_evaluator(Playouts).seed(1);
    let report = opponent.think(&History::new(Fork(0)), &Limits::new().nodes(100)).unwrap();
    assert_eq!(report.best_move(), 2);
}

#[test]
fn an_even_game_gives_each_seat_an_equal_chance() {
    for seats in 2..=4 {
        let history = History::new(Heaps::new([50, 50, 50], seats));
        let report = judged_by::<Heaps>(|_, _| 0).think(&history, &Limits::new().depth(2)).unwrap();
        let chance = report.moves()[0].chance();
        assert!((chance - 1.0 / seats as f32).abs() < 1e-6, "{chance} for {seats}");
    }
}

#[test]
fn the_start_of_focus_gives_each_seat_about_an_equal_chance() {
    for start in &starts()[1..] {
        let (history, seats) = (History::new(*start), start.seats() as f64);
        let limits = Limits::new().nodes(2000);
        let report = Opponent::strongest().seed(1).think(&history, &limits).unwrap();
        let verdict = coach::Coach::new().limits(limits).review_move(&history, report.best_move());
        for chance in [report.moves()[0].chance().into(), verdict.unwrap().score / 100.0] {
            assert!((0.6..1.4).contains(&(chance * seats)), "{chance} for {seats}");
        }
    }
}

#[test]
fn only_a_proof_gives_a_chance_of_0_or_1() {
    let mut unproven_endings = 0;
    for (seats, stones) in [(3, [2, 1, 1]), (3, [3, 2, 2]), (4, [2, 2, 1]), (4, [9, 9, 9])] {
        for &algorithm in Algorithm::ALL {
            let mut opponent = judged_by::<Heaps>(|game, seat| 9999 * scrambled(game, seat) / 128);
            opponent.settings_mut().algorithm = Some(algorithm);
            let limits = Limits::new().nodes(if algorithm == Algorithm::Mcts { 20 } else { 2000 });
            let history = History::new(Heaps::new(stones, seats));
            let report = opponent.think(&history, &limits.every_move()).unwrap();
            for scored in report.moves().iter().filter(|scored| !scored.is_exact()) {
                assert!((0.01..=0.99).contains(&scored.chance()), "{algorithm}: {scored:?}");
                unproven_endings += usize::from(!matches!(scored.score(), Score::Points(_)));
            }
        }
    }
    assert!(unproven_endings > 0);
}

#[test]
fn an_exact_win_comes_within_its_plies() {
    let game: AnyGame = "4/6/8/5(RRRGR)2/5(RG)(RGR)1/8/6/4 R -/-".parse().unwrap();
    let history = History::new(game);
    for limits in [Limits::new().nodes(3000), Limits::new().depth(12)] {
        let report = Opponent::strongest().seed(663).think(&history, &limits).unwrap();
        let Score::Win(plies) = report.score() else { panic!("{report:?}") };
        assert!(report.is_exact());
        let mut unpruned = judged_by(|_, _| 0).selective(false);
        let quickest = unpruned.think(&opaque(game), &Limits::new().depth(plies)).unwrap().score();
        assert!(matches!(quickest, Score::Win(least) if least <= plies), "{quickest}");
    }
}

#[test]
fn a_temperature_draws_moves_by_their_odds() {
    // Each stone taken from the first heap triples the first seat's odds.
    let odds: Scorer<Heaps> = |game, seat| {
        100 * (50 - i32::from(game.stones[0])) * if seat == Seat::FIRST { 1 } else { -1 }
    };
    let history = History::new(Heaps::new([50, 0, 0], 2));
    let share_of_best = |temperature| {
        let takes_three = |&seed: &u64| {
            let mut opponent = judged_by(odds).temperature(temperature).seed(seed);
            opponent.think(&history, &Limits::new().depth(1)).unwrap().best_move() == (0, 3)
        };
        (0..500).filter(takes_three).count() as f32 / 500.0
    };
    assert_eq!(share_of_best(0.0), 1.0);
    assert!((share_of_best(1.0) - 9.0 / 13.0).abs() < 0.06);
    assert!((share_of_best(1000.0) - 1.0 / 3.0).abs() < 0.06);
}

#[test]
fn the_strongest_varies_its_opening_beyond_symmetry() {
    let opening = |seed| {
        let mut opponent = Opponent::strongest().seed(seed).limits(Limits::new().depth(6));
        let mut game = Reversi::new();
        (0..10).for_each(|_| game.play(opponent.choose(&game).unwrap()).unwrap());
        let (own, other) = game.bits();
        let turned = |discs, symmetry| reversi::SquareSet::from_bits(discs).transformed(symmetry);
        Symmetry::ALL.map(|it| (turned(own, it).bits(), turned(other, it).bits())).into_iter().min()
    };
    let openings: HashSet<_> = (0..20).map(opening).collect();
    assert!(openings.len() >= 4, "{}", openings.len());

    let (history, limits) = (reversi_after("f5d6c3d3c4f4"), Limits::new().depth(1));
    let hint = |seed| Opponent::strongest().seed(seed).hint(&history, &limits).unwrap().score();
    assert!((1..20).all(|seed| hint(seed) == hint(0)));
}

#[cfg(feature = "reversi-weights")]
#[test]
fn a_search_near_a_wipeout_still_gets_deep() {
    let game: Reversi =
        "--------------XO------X----OOOXX---OOOOX--OOOXOX----OOOX---XXXOX X".parse().unwrap();
    let limits = Limits::new().depth(16).nodes(1_000_000);
    let report = Opponent::strongest().threads(1).think(&game.into(), &limits).unwrap();
    assert_eq!((report.depth(), report.is_exact()), (16, false));
    assert!(matches!(report.score(), Score::Points(50.0..64.0)), "{report:?}");
}
