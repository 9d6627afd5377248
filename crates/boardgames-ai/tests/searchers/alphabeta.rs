use crate::support::*;
use boardgames_ai::*;
use proptest::prelude::*;

/// Every move's score must be plain minimax's, and so must the best one's when it
/// is asked for alone.
fn assert_matches_minimax<G: Game>(game: &G, depth: u32, threads: usize) {
    let (hero, history) = (game.to_move().unwrap(), History::new(game.clone()));
    let value = |m| (m, minimax(&after(game, m), hero, depth - 1, 1, scrambled));
    let values: Vec<_> = game.legal_moves().into_iter().map(value).collect();
    let plain = |m| values.iter().find(|known| known.0 == m).unwrap().1;
    let mut opponent = judged_by(scrambled::<G>).selective(false).threads(threads);
    let best = opponent.think(&history, &Limits::new().depth(depth)).unwrap();
    let all = opponent.think(&history, &Limits::new().depth(depth).every_move()).unwrap();
    assert_eq!(all.moves().len(), game.count_moves());
    for scored in all.moves() {
        assert!(is_score_for(scored, plain(scored.get())), "{scored:?}");
        assert_playable(game, scored.line());
    }
    assert!(all.moves().is_sorted_by(|a, b| plain(a.get()) >= plain(b.get())));
    assert!(is_score_for(&best.moves()[0], plain(all.best_move())), "{best:?}");
    assert_eq!(plain(best.best_move()), plain(all.best_move()));
}

/// Calls a third of the moves noisy, with late move pruning set too high to skip any.
#[derive(Clone)]
struct ManyNoisy;

impl Evaluator<Opaque> for ManyNoisy {
    type State = ();

    fn score(&mut self, _: &(), game: &Opaque, seat: Seat) -> Result<i32, EvalError> {
        Ok(scrambled(game, seat))
    }

    fn tuning(&self, _: &Opaque) -> Tuning {
        let mut tuning = Tuning::default();
        tuning.late_move_pruning = Some(u16::MAX);
        tuning
    }

    fn is_noisy(&self, _: &Opaque, m: AnyMove) -> bool {
        self.move_code(m).is_multiple_of(3)
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn noisy_moves_that_wait_among_the_quiet_are_still_searched(plies in 0..200usize, seed: u64) {
        let game = wander(Opaque(starts()[1]), plies, seed).current().clone();
        let mut opponent = Opponent::with_evaluator(ManyNoisy).memory(1 << 20);
        let report = opponent.think(&game.clone().into(), &Limits::new().depth(3)).unwrap();
        let value = minimax(&game, game.to_move().unwrap(), 3, 0, scrambled);
        assert!(is_score_for(&report.moves()[0], value), "{report:?}");
    }

    #[test]
    fn reversi_matches_minimax(plies in 0..70usize, seed: u64, depth in 1..=5u32, threads in 1..=3usize) {
        assert_matches_minimax(wander(Opaque(starts()[0]), plies, seed).current(), depth, threads);
    }

    #[test]
    fn focus_matches_minimax(game in 1..4usize, plies in 0..200usize, seed: u64, depth in 1..=3u32) {
        assert_matches_minimax(wander(Opaque(starts()[game]), plies, seed).current(), depth, 1);
    }

    #[test]
    fn a_game_with_extra_turns_matches_minimax(
        stones in [1..5u8, 0..5u8, 0..4u8],
        seats in 2..=4usize,
        has_key: bool,
        depth in 1..=7u32,
        threads in 1..=2usize,
    ) {
        assert_matches_minimax(&Heaps { has_key, ..Heaps::new(stones, seats) }, depth, threads);
    }

    #[test]
    fn an_exact_score_is_the_true_one(stones in [1..5u8, 0..4u8, 0..4u8], seats in 2..=4usize, best_reply: bool) {
        let game = Heaps::new(stones, seats);
        let algorithm = if best_reply { Algorithm::BestReply } else { Algorithm::AlphaBeta };
        let mut opponent = judged_by(scrambled::<Heaps>).algorithm(algorithm);
        let report = opponent.think(&game.clone().into(), &Limits::new().depth(12)).unwrap();
        assert_playable(&game, report.line());
        prop_assert!(report.is_exact() || seats > 2);
        if report.is_exact() {
            let truth = minimax(&game, Seat::FIRST, 12, 0, scrambled);
            prop_assert_eq!(report.score().to_f64() > 0.0, truth > 0.0);
        }
    }
}

#[test]
fn best_reply_search_sees_a_threat_from_the_last_seat() {
    // Three single stones: the third seat takes the last, whatever the first two do.
    let game = Heaps::new([1, 1, 1], 3);
    let mut opponent = judged_by::<Heaps>(|_, _| 0).algorithm(Algorithm::BestReply);
    let report = opponent.think(&game.into(), &Limits::new().depth(2)).unwrap();
    assert_eq!(report.score(), Score::Loss(3));
    assert_eq!(report.algorithm(), Algorithm::BestReply);
}

#[test]
fn top_gives_the_first_of_all_the_moves() {
    let history = wander(Opaque(starts()[0]), 20, 3);
    let scores = |limits: Limits| {
        let mut opponent = judged_by(scrambled).selective(false);
        let report = opponent.think(&history, &limits.depth(4)).unwrap();
        report.moves().iter().map(ScoredMove::score).collect::<Vec<_>>()
    };
    assert_eq!(scores(Limits::new().top(3)), scores(Limits::new().every_move())[..3]);
}

#[test]
fn the_mover_who_must_pass_passes() {
    let text = "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X";
    let history = History::new(text.parse::<Reversi>().unwrap());
    let report = Opponent::strongest().think(&history, &Limits::new()).unwrap();
    assert_eq!(report.best_move(), reversi::Move::PASS);
    assert_eq!((report.score(), report.is_exact()), (Score::Points(-48.0), true));
}

#[test]
fn a_wipe_out_is_taken_at_every_depth() {
    for depth in 1..=12 {
        let limits = Limits::new().depth(depth);
        let report =
            Opponent::strongest().think(&reversi_after("f5d6c5f6e7f4g5e6"), &limits).unwrap();
        assert_eq!(
            (report.best_move().to_string(), report.score()),
            ("e3".into(), Score::Points(64.0))
        );
    }
}

#[test]
fn a_leader_does_not_go_back_to_an_earlier_position() {
    // Green is ahead in every position, and would like best to stand on d4 again.
    fn longing(game: &Opaque, seat: Seat) -> i32 {
        let AnyGame::Focus(game) = game.0 else { return 0 };
        let at_home = game.owned(focus::GREEN).contains("d4".parse().unwrap());
        (100 + 10 * i32::from(at_home)) * if seat == focus::GREEN { 1 } else { -1 }
    }
    let mut history = opaque("3R/6/8/8/3G4/8/6/4 R -/-".parse::<Focus>().unwrap());
    ["f8-e8", "d4-d3", "e8-f8"].iter().for_each(|m| history.play(m.parse().unwrap()).unwrap());
    let choice = |history: &History<Opaque>| {
        judged_by(longing).think(history, &Limits::new().depth(1)).unwrap().best_move().to_string()
    };
    assert_eq!(choice(&opaque(history.current().0)), "d3-d4");
    assert_ne!(choice(&history), "d3-d4");
}
