use crate::support::*;
use boardgames_ai::*;
use std::collections::HashSet;

/// Plays `plies` from `start`, asking `next` for each move.
fn game_of(
    start: AnyGame,
    plies: usize,
    mut next: impl FnMut(&mut History<AnyGame>) -> AnyMove,
) -> Vec<AnyMove> {
    let mut history = History::new(start);
    while history.ply() < plies && history.current().outcome().is_none() {
        let m = next(&mut history);
        history.play(m).unwrap();
    }
    history.moves().to_vec()
}

#[test]
fn a_seeded_level_ignores_restarts_hints_undos_threads_and_kernels() {
    let no_limits = Limits::new();
    for (start, number) in
        starts().into_iter().flat_map(|start| [(start, 1), (start, 4), (start, 6)])
    {
        let build = || Opponent::new(level(number)).seed(9);
        let mut steady = build();
        let expected =
            game_of(start, 64, |history| steady.think(history, &no_limits).unwrap().best_move());

        let portable = start.with_kernel(Kernel::portable());
        let rebuilt = game_of(portable, 64, |history| {
            build().think(history, &no_limits).unwrap().best_move()
        });
        assert_eq!(rebuilt, expected);

        let mut pestered = build().threads(2);
        let interrupted = game_of(start, 64, |history| {
            let advice = pestered.hint(history, &Limits::new().nodes(300)).unwrap();
            history.play(advice.best_move()).unwrap();
            pestered.think(history, &no_limits).ok();
            history.undo();
            pestered.think(history, &no_limits).unwrap().best_move()
        });
        assert_eq!(interrupted, expected);
    }
}

#[test]
fn any_game_plays_as_the_game_inside() {
    let game = *wander(Reversi::new(), 20, 1).current();
    for number in 1..=7 {
        let inside = Opponent::new(level(number)).seed(3).choose(&game).unwrap();
        assert_eq!(
            Opponent::new(level(number)).seed(3).choose(&AnyGame::from(game)).unwrap(),
            inside.into()
        );
    }
}

#[test]
fn first_moves_vary_without_a_seed() {
    for start in starts() {
        let mut opponent = Opponent::new(level(5));
        let firsts: HashSet<_> = (0..30).map(|_| opponent.choose(&start).unwrap()).collect();
        assert!(firsts.len() > 1);
    }
}

#[test]
fn every_level_takes_a_win_on_the_spot() {
    let wipe_out = AnyGame::from(*reversi_after("f5d6c5f6e7f4g5e6").current());
    let last_stack = "4/6/8/3GR3/8/8/6/G3 G -/-".parse().unwrap();
    for (game, win) in [(wipe_out, "e3"), (last_stack, "d5-e5")] {
        for (level, seed) in Level::all().flat_map(|level| (0..5).map(move |seed| (level, seed))) {
            assert_eq!(Opponent::new(level).seed(seed).choose(&game).unwrap().to_string(), win);
        }
    }
}

#[test]
fn the_weakest_levels_finish_a_won_game_of_focus() {
    for text in
        ["G3/6/1G2(RG)3/8/2G3R1/(GG)7/4G1/4 G G/-", "G3/4B1/1G2(RG)3/8/2G3R1/(BG)7/G3G1/4 G GG/-/-"]
    {
        for (number, seed) in (1..=3).flat_map(|number| (0..4).map(move |seed| (number, seed))) {
            let (mut leader, mut rest) =
                (Opponent::new(level(number)).seed(seed), Opponent::new(level(4)).seed(seed));
            let mut history = History::new(text.parse::<Focus>().unwrap());
            while let Some(seat) = history.current().to_move().filter(|_| history.ply() < 150) {
                let mover = if seat == focus::GREEN { &mut leader } else { &mut rest };
                history.play(mover.think(&history, &Limits::new()).unwrap().best_move()).unwrap();
            }
            assert_eq!(
                history.current().outcome(),
                Some(Outcome::win(focus::GREEN)),
                "{text} {number} {seed}"
            );
        }
    }
}

#[test]
fn a_game_of_your_own_gets_stronger_levels_with_no_evaluation() {
    let mut players = [Opponent::new(level(6)), Opponent::new(level(1))];
    let standings = Arena::new(Heaps::new([7, 6, 5], 2)).games(40).run(&mut players).unwrap();
    assert!(standings[0].wins >= 28, "{standings:?}");
}

#[cfg(feature = "serde")]
#[test]
fn stored_settings_read_back_and_are_checked() {
    let stored = r#"{"v1":{"level":5,"seed":7,"algorithm":"best-reply","threads":2,"memory":1048576,"selective":true,"root_noise":[0.5,0.25],"temperature":1.0}}"#;
    let binary =
        [0, 1, 5, 1, 7, 1, 1, 2, 128, 128, 64, 1, 1, 0, 0, 0, 63, 0, 0, 128, 62, 0, 0, 128, 63];
    let opponent =
        Opponent::<Focus>::new(level(5)).seed(7).algorithm(Algorithm::BestReply).threads(2);
    let settings =
        opponent.memory(1 << 20).root_noise(0.5, 0.25).temperature(1.0).settings().clone();
    assert_eq!(serde_json::to_string(&settings).unwrap(), stored);
    assert_eq!(serde_json::from_str::<Settings>(stored).unwrap(), settings);
    assert_eq!(postcard::from_bytes::<Settings>(&binary).unwrap(), settings);
    for (good, bad) in [(r#""level":5"#, r#""level":11"#), (r#""threads":2"#, r#""threads":0"#)] {
        let error = serde_json::from_str::<Settings>(&stored.replace(good, bad)).unwrap_err();
        assert!(error.to_string().contains("must be from 1 to"), "{error}");
    }
}
