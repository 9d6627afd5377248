use crate::support::*;
use boardgames_ai::reversi::training::{Column, Parameters};
use boardgames_ai::reversi::{ReversiEvaluator, Solver, Weights};
use boardgames_ai::*;
use proptest::prelude::*;

/// Weights of every size, which overflow every sum.
fn noise() -> Weights {
    fn scramble<const V: usize>(columns: &mut [Column<V>]) {
        let weights = columns.iter_mut().flat_map(|it| it.0.as_flattened_mut().as_flattened_mut());
        weights.for_each(|weight| *weight = weight.wrapping_mul(12_345));
    }
    let mut numbers = Parameters::of(&Weights::embedded()).unwrap();
    let second_block: Vec<_> =
        numbers.rows.iter().map(|row| row.map(|it| it.wrapping_mul(77))).collect();
    numbers.rows.extend(second_block);
    numbers.deviations.0.as_flattened_mut().iter_mut().for_each(|it| *it = it.wrapping_mul(12_345));
    for head in &mut numbers.heads {
        head.second.extend_from_within(..);
        scramble(head.second.as_flattened_mut());
        scramble(&mut head.third);
    }
    numbers.to_weights()
}

#[test]
fn the_embedded_file_is_sound_and_damage_is_named() {
    let file = Weights::embedded().as_bytes().to_vec();
    assert!(file.len() <= 4_500_000);
    let mut wider = file.clone();
    wider[32] += 1;
    assert_eq!(Weights::from_bytes(&wider).err(), Some(WeightsError::Shape));
    assert!(Weights::from_bytes(&file).unwrap().as_bytes() == file);
    assert_damage_is_named(&file, |file| Weights::from_bytes(file).err());
}

#[test]
fn any_weights_score_alike_on_every_kernel_and_change_no_proof() {
    let noise = noise();
    let evaluator = ReversiEvaluator::new().weights(noise.clone());
    for game in wander(Reversi::new(), 70, 3).positions() {
        let portable = evaluator.estimate(&game.with_kernel(Kernel::portable()));
        for kernel in Kernel::available() {
            assert_eq!(evaluator.estimate(&game.with_kernel(kernel)), portable, "{kernel}");
        }
    }
    let game = *wander(Reversi::new(), 44, 3).current();
    let misled = Solver::new().weights(noise).solve(&game).unwrap();
    assert_eq!(misled.score(), Solver::new().solve(&game).unwrap().score());
}

#[test]
fn the_embedded_weights_foresee_the_result() {
    let (evaluator, mut solver) = (ReversiEvaluator::new(), Solver::new());
    let miss = |seed| {
        let game = *wander(Reversi::new(), 50, seed).current();
        (evaluator.estimate(&game) - solver.solve(&game).unwrap().score() as f32).abs()
    };
    // A score of 0 for every position would miss by about 20.
    let mean = (0..100).map(miss).sum::<f32>() / 100.0;
    assert!(mean < 7.0, "{mean}");
}

#[test]
fn a_quarter_turn_of_the_board_keeps_the_score() {
    let evaluator = ReversiEvaluator::new();
    for game in wander(Reversi::new(), 70, 5).positions() {
        let scores = Symmetry::ALL.map(|it| evaluator.estimate(&game.transformed(it)));
        let alike = scores.iter().filter(|&&score| score == evaluator.estimate(game)).count();
        assert!(alike >= 4, "{scores:?}");
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_state_kept_along_a_game_scores_as_a_fresh_one(seed: u64) {
        let (history, mut evaluator) = (wander(Reversi::new(), 70, seed), ReversiEvaluator::new());
        let mut state = evaluator.start(history.start());
        for (games, &m) in history.positions().windows(2).zip(history.moves()) {
            state = evaluator.advance(&state, &games[0], m, &games[1]);
            let score = evaluator.score(&state, &games[1], games[1].mover().seat()).unwrap();
            prop_assert_eq!(score as f32 / 100.0, evaluator.estimate(&games[1]));
        }
    }
}
