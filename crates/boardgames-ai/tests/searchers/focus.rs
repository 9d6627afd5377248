//! The Focus evaluator and the frozen players.

use crate::support::{assert_damage_is_named, wander};
use boardgames_ai::focus::{
    Baseline, FocusEvaluator, Move, PlainUct, Rules, Square, Weights, training,
};
use boardgames_ai::*;

/// A game for each rule set, in which a one-ply baseline and a random player take turns.
fn games() -> impl Iterator<Item = History<Focus>> {
    (0..12).map(|number| {
        let rules =
            Rules::new(2 + number % 3).unwrap().short(number / 3 % 2 == 1).up_to(number >= 6);
        let (mut history, mut random) = (History::new(Focus::new(rules)), RandomPlayer::new(1));
        while history.current().outcome().is_none() && history.ply() < 100 {
            let m = match history.ply() % 5 {
                0 => random.choose(history.current()),
                _ => Baseline::new(1).unwrap().choose(history.current()),
            };
            history.play(m.unwrap()).unwrap();
        }
        history
    })
}

/// Weights of format 3, in no order.
fn noise(rules: Rules) -> Weights {
    let number = |index: u32| (index.wrapping_mul(index ^ 0x9e37_79b9) >> 12) as i16 >> 7;
    training::join_weights(rules, (0..training::NUMBERS as u32).map(number))
}

/// Each seat's score, and then the priority of each of `moves`.
fn opinion(
    evaluator: &FocusEvaluator,
    game: &Focus,
    moves: impl Iterator<Item = Move>,
) -> Vec<i32> {
    let mut evaluator = evaluator.clone();
    let state = evaluator.start(game);
    let score = |seat| evaluator.score(&state, game, seat).unwrap();
    let mut numbers: Vec<i32> = Seat::all(game.seats()).map(score).collect();
    numbers.extend(moves.map(evaluator.move_priorities(game)));
    numbers
}

#[test]
fn no_kernel_or_symmetry_changes_a_score_or_a_priority() {
    for (history, is_embedded) in games().flat_map(|it| [(it.clone(), true), (it, false)]) {
        let rules = history.start().rules();
        let weights = if is_embedded { Weights::embedded(rules) } else { noise(rules) };
        let evaluator = &FocusEvaluator::new().weights(weights);
        for (game, symmetry) in history.positions().iter().zip(Symmetry::ALL.iter().cycle()) {
            let moves = game.legal_moves();
            let expected = opinion(evaluator, game, moves.iter().copied());
            for kernel in Kernel::available() {
                let image = game.transformed(*symmetry).with_kernel(kernel);
                let moves = moves.iter().map(|m| m.transformed(*symmetry));
                assert_eq!(opinion(evaluator, &image, moves), expected, "{game:?} on {kernel}");
            }
        }
    }
}

#[test]
fn noisy_moves_are_the_overflows_and_codes_name_one_move() {
    let evaluator = FocusEvaluator::new();
    for game in games().flat_map(|history| history.positions().to_vec()) {
        let mut noisy = Vec::new();
        evaluator.for_each_noisy(&game, |m| noisy.push(m));
        let mut overflows = 0;
        for m in game.legal_moves() {
            let spills = !game.effect(m).unwrap().spilled().is_empty();
            assert_eq!((noisy.contains(&m), evaluator.is_noisy(&game, m)), (spills, spills));
            assert_eq!(evaluator.legal_move_with_code(&game, evaluator.move_code(m)), Some(m));
            overflows += usize::from(spills);
        }
        assert_eq!(noisy.len(), overflows);
    }
}

#[test]
fn each_embedded_file_is_sound_and_damage_is_named() {
    for number in 0..6 {
        let rules = Rules::new(2 + number / 2).unwrap().short(number % 2 == 1);
        let weights = Weights::from_bytes(Weights::embedded(rules).as_bytes()).unwrap();
        assert!(weights.suits(rules) && !weights.suits(rules.short(!rules.is_short())));
        assert_damage_is_named(weights.as_bytes(), |file| Weights::from_bytes(file).err());
    }
}

#[test]
fn a_written_file_reads_back_and_damage_is_named() {
    let mut file = noise(Rules::FOUR_PLAYERS).as_bytes().to_vec();
    assert!(Weights::from_bytes(&file).unwrap().suits(Rules::FOUR_PLAYERS));
    assert_damage_is_named(&file, |file| Weights::from_bytes(file).err());
    file[28] += 1;
    assert_eq!(Weights::from_bytes(&file).err(), Some(WeightsError::Shape));
}

#[test]
fn own_weights_change_only_the_games_that_they_suit() {
    let rules = Rules::TWO_PLAYERS;
    let blank = training::join_weights(rules, vec![0; training::NUMBERS]);
    let mut evaluator = FocusEvaluator::new().weights(blank);
    let mut score = |rules| {
        let game = *wander(Focus::new(rules), 9, 1).current();
        let state = evaluator.start(&game);
        evaluator.score(&state, &game, Seat::FIRST).unwrap()
    };
    assert_eq!(score(rules), 0);
    assert_ne!(score(rules.short(true)), 0);
}

#[test]
fn a_side_that_is_far_ahead_hunts_down_the_last_stacks() {
    for text in [
        "R3/6/3(RRGRG)4/8/4(RGG)3/8/(RG)4R/4 G GRRRRR/GGG",
        "G3/5B/B7/5(RGRGR)2/8/8/(BBR)1(BRBGR)3/4 R R/GGGGRRRRBBBBBB/GGGGGRR",
        "1B2/6/Y2(RBGYG)4/8/4(RYG)3/8/(BG)4R/4 G GGRRRBBY/-/-/-",
    ] {
        for algorithm in [None, Some(Algorithm::AlphaBeta), Some(Algorithm::Mcts)] {
            let mut history = History::new(text.parse::<Focus>().unwrap());
            let hunter = history.current().to_move();
            let mut opponent = Opponent::strongest().threads(1).seed(1).memory(8 << 20);
            opponent.settings_mut().algorithm = algorithm;
            while let Some(mover) = history.current().to_move() {
                assert!(history.ply() < 300, "{algorithm:?} stalls in {:?}", history.current());
                let m = match Some(mover) == hunter {
                    true => {
                        opponent.think(&history, &Limits::new().nodes(3000)).unwrap().best_move()
                    }
                    false => Baseline::new(2).unwrap().choose(history.current()).unwrap(),
                };
                history.play(m).unwrap();
            }
            assert_eq!(history.current().outcome().unwrap().winner(), hunter, "{algorithm:?}");
        }
    }
}

#[test]
fn a_side_that_is_ahead_does_not_repeat_a_position() {
    let start: Focus = "R3/6/3(RRGRG)4/8/4(RGG)3/8/(RG)4R/4 G GRRRRR/GGG".parse().unwrap();
    for algorithm in [Algorithm::AlphaBeta, Algorithm::Mcts] {
        let choose = |history: &History<Focus>| {
            let mut opponent = Opponent::strongest().algorithm(algorithm).threads(1).seed(1);
            opponent.think(history, &Limits::new().nodes(2000)).unwrap().best_move()
        };
        // Each game starts one slide on, and comes round to `start` with that slide to play again.
        let mut rounds = 0;
        for m in start.legal_moves().into_iter().filter(|m| !m.is_drop()) {
            let back = Move::slide(m.to(), m.from().unwrap(), m.count()).unwrap();
            let mut history = History::new(start);
            let played = history.play_text(&format!("{m} c8-d8 {back} d8-c8"));
            if played.is_ok() && *history.current() == start {
                assert_ne!(choose(&history), m, "{algorithm}");
                rounds += 1;
            }
        }
        assert!(rounds > 10);
    }
}

#[test]
fn some_seat_leaves_a_war_of_drops() {
    // Each drop on b2 wins back a piece of the dropper's own.
    let start = "2(BR)1/3R2/4(YR)3/6(YG)1/6(BG)1/6(YBG)1/1(BGRBG)3G/4 B \
                 GGGGRRRRRRBBBBBYYYYY/RY/GRBBYYYY/GGRB";
    let mut history = History::new(start.parse::<Focus>().unwrap());
    let mut opponents = [1, 2, 3, 4].map(|seed| Opponent::strongest().threads(1).seed(seed));
    while let Some(mover) = history.current().to_move().filter(|_| history.ply() < 200) {
        let report = opponents[mover.index()].think(&history, &Limits::new().nodes(300)).unwrap();
        history.play(report.best_move()).unwrap();
        let returns = history.positions().iter().filter(|&game| game == history.current());
        assert!(returns.count() <= 8, "{:?}", history.current());
    }
}

/// The baseline's definition, with no pruning.
fn minimax(game: &Focus, hero: Seat, depth: u32) -> i32 {
    let worth = |seat: Seat| {
        let stacks = Square::all().map(|square| game.stack(square));
        let owned = stacks.filter(|stack| stack.owner() == Some(seat));
        let pile = 200 * game.pile(seat).total() + 80 * game.pile(seat).reserve();
        (owned.map(|stack| 30 + 12 * stack.height()).sum::<usize>() + pile) as i32
    };
    let scores = || game.legal_moves().into_iter().map(|m| score_after(game, m, hero, depth - 1));
    match game.status() {
        Status::Over(outcome) if outcome.winner() == Some(hero) => 1_000_000 + depth as i32,
        Status::Over(_) => -1_000_000 - depth as i32,
        _ if depth == 0 => Seat::all(game.seats()).map(|seat| worth(hero) - worth(seat)).sum(),
        Status::Turn(mover) if mover == hero => scores().max().unwrap(),
        Status::Turn(_) => scores().min().unwrap(),
    }
}

fn score_after(game: &Focus, m: Move, hero: Seat, depth: u32) -> i32 {
    let mut next = *game;
    next.play_unchecked(m);
    minimax(&next, hero, depth)
}

#[test]
fn the_baseline_plays_the_first_best_move_of_plain_minimax() {
    for (number, history) in games().enumerate().take(6) {
        let (game, depth) = (history.positions()[history.ply() - 3], 2 + number as u32 % 2);
        let score = |&m: &Move| -score_after(&game, m, game.to_move().unwrap(), depth - 1);
        let expected = game.legal_moves().into_iter().min_by_key(score);
        assert_eq!(Baseline::new(depth).unwrap().choose(&game), expected, "{game:?}");
    }
    assert!(Baseline::new(0).is_err() && Baseline::new(Baseline::MAX_DEPTH + 1).is_err());
}

#[test]
fn plain_uct_takes_a_win_and_refuses_reversi() {
    let game: Focus = "4/6/8/2G(RGGGR)4/8/8/2R3/4 G RRRRR/- short draw=4".parse().unwrap();
    assert_eq!(PlainUct::new(1).choose(&game), "c5-d5".parse().ok());
    assert!(PlainUct::new(1).play(&History::new(AnyGame::from(Reversi::new()))).is_err());
}
