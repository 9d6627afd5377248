//! Weights files: damage is refused, and a sound file with any numbers plays legal moves.

#![no_main]

use boardgames_ai::focus::{self, FocusEvaluator, Rules};
use boardgames_ai::reversi::{self, ReversiEvaluator, training::Parameters};
use boardgames_ai::{Algorithm, AnyEvaluator, AnyGame, Focus, Game, History, Kernel, Limits};
use boardgames_ai::{Opponent, Reversi, WeightsError};

/// Writes `bytes` at `place` or cuts the file there. Only the file that was written may be read.
fn check_damage(
    sound: &[u8],
    (place, bytes): (usize, &[u8]),
    read: impl Fn(&[u8]) -> Result<Vec<u8>, WeightsError>,
) {
    let (mut file, place) = (sound.to_vec(), place % (sound.len() + 1));
    let end = if bytes.is_empty() { sound.len() } else { sound.len().min(place + bytes.len()) };
    file.splice(place..end, bytes.iter().copied());
    assert!(read(&file).ok().as_deref() == (file == sound).then_some(sound));
    assert!(read(bytes).is_err());
}

/// Every kernel finds the same legal line.
fn check_play(evaluator: AnyEvaluator<AnyGame>, mut game: AnyGame, choices: &[u8], mcts: bool) {
    for &choice in choices.iter().take(60) {
        let (mut next, moves) = (game, game.legal_moves());
        next.play(moves[usize::from(choice) % moves.len()]).unwrap();
        game = if next.outcome().is_none() { next } else { game };
    }
    let algorithm = if mcts { Algorithm::Mcts } else { Algorithm::BestReply };
    let mut found = Kernel::available().map(|kernel| {
        let opponent = Opponent::from(evaluator.clone()).algorithm(algorithm);
        let limits = Limits::new().nodes(if mcts { 30 } else { 1000 });
        let history = History::new(game.with_kernel(kernel));
        let report = opponent.seed(1).memory(1 << 18).think(&history, &limits).unwrap();
        (report.line().to_vec(), report.score(), report.nodes())
    });
    let first = found.next().unwrap();
    assert!(found.all(|other| other == first), "{game:?}");
    first.0.into_iter().for_each(|m| game.play(m).unwrap());
}

/// Endless numbers that go round `bytes`.
fn numbers(bytes: &[u8]) -> impl Iterator<Item = i16> {
    let pairs = bytes.windows(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]]));
    pairs.chain([0]).cycle()
}

fn reversi_weights(bytes: &[u8]) -> reversi::Weights {
    let mut parameters = Parameters::of(&reversi::Weights::embedded()).unwrap();
    let mut numbers = numbers(bytes);
    let mut next = || numbers.next().unwrap();
    parameters.deviations.0.as_flattened_mut().fill_with(&mut next);
    for head in &mut parameters.heads {
        let second = head.second.as_flattened_mut().iter_mut().flat_map(|column| &mut column.0);
        for pairs in second.chain(head.third.iter_mut().flat_map(|column| &mut column.0)) {
            pairs.as_flattened_mut().fill_with(&mut next);
        }
        for output in &mut head.outputs {
            output.weights.as_flattened_mut().fill_with(&mut next);
        }
        let biases = head.second_biases.iter_mut().chain(&mut head.third_biases).flatten();
        for bias in biases.chain(head.outputs.iter_mut().map(|output| &mut output.bias)) {
            *bias = i32::from(next()) << 16 | i32::from(next() as u16);
        }
    }
    parameters.to_weights()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&[flags, low, middle, high], bytes)) = input.split_first_chunk() else { return };
    let flag = |bit: u8| flags >> bit & 1 != 0;
    // A change within one word is always found. The checksum is no defence against a forger.
    let place = u32::from_le_bytes([low, middle, high, 0]) as usize;
    let damage = (place, &bytes[..bytes.len().min(8 - place % 8)]);
    let rules = Rules::new(2 + usize::from(low % 3)).unwrap().short(flag(3)).up_to(flag(4));
    let focus_weights = focus::Weights::embedded(rules);
    match (flag(0), flag(1)) {
        (false, false) => check_damage(focus_weights.as_bytes(), damage, |file| {
            focus::Weights::from_bytes(file).map(|weights| weights.as_bytes().to_vec())
        }),
        (false, true) => check_damage(reversi::Weights::embedded().as_bytes(), damage, |file| {
            reversi::Weights::from_bytes(file).map(|weights| weights.as_bytes().to_vec())
        }),
        (true, false) => {
            let numbers = numbers(bytes).take(focus::training::NUMBERS);
            let weights = focus::training::join_weights(rules, numbers);
            let evaluator = FocusEvaluator::new().weights(weights);
            check_play(evaluator.into(), Focus::new(rules).into(), bytes, flag(2));
        }
        (true, true) => {
            let evaluator = ReversiEvaluator::new().weights(reversi_weights(bytes));
            check_play(evaluator.into(), Reversi::new().into(), bytes, flag(2));
        }
    }
});
