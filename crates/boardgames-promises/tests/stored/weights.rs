//! Weights files of each format, written here from its description, keep their scores.

use boardgames_ai::focus::{self, FocusEvaluator, Rules};
use boardgames_ai::reversi::{self, ReversiEvaluator};
use boardgames_ai::{Evaluator, Focus, Game, Reversi, Seat};

/// Small numbers in no order.
fn numbers(count: usize, most: u32) -> impl Iterator<Item = i32> {
    let scrambled = (0..count as u32).map(|index| index.wrapping_mul(index ^ 0x9e37_79b9) >> 12);
    scrambled.map(move |bits| (bits % (2 * most + 1)) as i32 - most as i32)
}

fn shorts(count: usize, most: u32) -> impl Iterator<Item = u8> {
    numbers(count, most).flat_map(|number| (number as i16).to_le_bytes())
}

fn file(magic: &[u8; 8], label: u32, body: &[u8]) -> Vec<u8> {
    let checksum = body.as_chunks().0.iter().fold(u64::from(label), |sum, &word| {
        (sum ^ u64::from_le_bytes(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    });
    [magic, &1u32.to_le_bytes()[..], &label.to_le_bytes(), &checksum.to_le_bytes(), &[0; 40], body]
        .concat()
}

/// The position after `plies` moves that depend on nothing but the rules.
fn after<G: Game<Move: ToString>>(mut game: G, plies: usize) -> G {
    for ply in 0..plies {
        let mut moves = game.legal_moves();
        moves.sort_by_key(ToString::to_string);
        game.play(moves[ply * 7 % moves.len()]).unwrap();
    }
    game
}

#[test]
fn reversi_1() {
    let mut body: Vec<u8> = numbers(123_433 * 32, 40).map(|number| number as u8).collect();
    body.extend(shorts(128 * 128, 100));
    for stage in 0..8 {
        body.extend(shorts(1024, 200 + stage).chain(numbers(16, 500).flat_map(i32::to_le_bytes)));
    }
    body.extend(shorts(8 * 16, 300));
    let weights = reversi::Weights::from_bytes(&file(b"BGREVNET", 0, &body)).unwrap();
    let evaluator = ReversiEvaluator::new().weights(weights);
    let scores = [3, 17, 34, 52].map(|plies| evaluator.estimate(&after(Reversi::new(), plies)));
    assert_eq!(scores, [-1.9, -3.33, -4.02, -2.45]);
}

#[test]
fn reversi_2() {
    let longs = |count, most| numbers(count, most).flat_map(i32::to_le_bytes);
    let scores = [32, 64].map(|units| {
        let mut body: Vec<u8> = numbers(136_692 * units, 12).map(|number| number as u8).collect();
        for stage in 0..8 {
            body.extend(shorts(2 * units * 16, 200 + stage).chain(longs(16, 50_000)));
            body.extend(shorts(16 * 32, 700 + stage).chain(longs(32, 50_000)));
            for output in 0..2 {
                body.extend(shorts(16 + 32, 300 + stage + output).chain(longs(1, 500)));
            }
        }
        body.extend(shorts(8 * 16, 300));
        let shape = [136_692, units as u32, 16, 32, 8].map(u32::to_le_bytes);
        let mut file = file(b"BGREVNET", 0, &body);
        file[8] = 2;
        file[24..44].copy_from_slice(shape.as_flattened());
        let evaluator =
            ReversiEvaluator::new().weights(reversi::Weights::from_bytes(&file).unwrap());
        [3, 17, 34, 52].map(|plies| evaluator.estimate(&after(Reversi::new(), plies)))
    });
    assert_eq!(scores, [[13.53, -0.23, 3.63, -16.28], [26.92, 2.74, 1.86, -16.77]]);
}

#[test]
fn focus_1() {
    let body: Vec<u8> = shorts(768 * 32 + 4 * 16 + 2432, 60).collect();
    let scores = [0, 1, 2, 3, 4, 5].map(|label| {
        let rules = Rules::new(2 + label as usize / 2).unwrap().short(label % 2 == 1);
        let weights = focus::Weights::from_bytes(&file(b"BGFOCNET", label, &body)).unwrap();
        let (mut evaluator, game) =
            (FocusEvaluator::new().weights(weights), after(Focus::new(rules), 40));
        let state = evaluator.start(&game);
        let priority = game.legal_moves().into_iter().map(evaluator.move_priorities(&game)).sum();
        (evaluator.score(&state, &game, Seat::FIRST).unwrap(), priority)
    });
    assert_eq!(scores, [(118, 1643), (118, 1643), (-47, 876), (-47, 876), (31, 2327), (31, 2327)]);
}

#[test]
fn focus_2() {
    let body: Vec<u8> = shorts(1344 * 64 + (4 * 64 + 1 + 4 + 2368 + 1) * 32, 90).collect();
    let shape = [1344u32, 64, 32, 2368, 32].map(u32::to_le_bytes);
    let scores = [0, 1, 2, 3, 4, 5].map(|label| {
        let rules = Rules::new(2 + label as usize / 2).unwrap().short(label % 2 == 1);
        let mut file = file(b"BGFOCNET", label, &body);
        file[8] = 2;
        file[24..44].copy_from_slice(shape.as_flattened());
        let mut evaluator =
            FocusEvaluator::new().weights(focus::Weights::from_bytes(&file).unwrap());
        let mut sums = (0, 0);
        for game in
            [10, 40, 90, 140].map(|plies| after(Focus::new(rules.up_to(plies == 40)), plies))
        {
            let state = evaluator.start(&game);
            sums.0 += evaluator.score(&state, &game, Seat::FIRST).unwrap();
            sums.1 +=
                game.legal_moves().into_iter().map(evaluator.move_priorities(&game)).sum::<i32>();
        }
        sums
    });
    assert_eq!(scores, [(168, 4083), (234, 6161), (2, 1556), (-7, 539), (96, 5520), (57, 5886)]);
}

#[test]
fn focus_3() {
    let packed = |number: i32| match i8::try_from(number) {
        Ok(small) if small != i8::MIN => vec![small as u8],
        _ => [&[0x80][..], &(number as i16).to_le_bytes()].concat(),
    };
    let count = 1941 * 64 + (4 * 64 + 1 + 4 + 2368 + 1) * 32;
    let focus_file = |label, count| {
        let mut body: Vec<u8> = numbers(count, 140).flat_map(packed).collect();
        body.resize(body.len().next_multiple_of(8), 0);
        let shape = [1941, 64, 32, 2368, 32, body.len() as u32 / 8].map(u32::to_le_bytes);
        let mut file = file(b"BGFOCNET", label, &body);
        file[8] = 3;
        file[24..48].copy_from_slice(shape.as_flattened());
        focus::Weights::from_bytes(&file)
    };
    let scores = [0, 1, 2, 3, 4, 5].map(|label| {
        let rules = Rules::new(2 + label as usize / 2).unwrap().short(label % 2 == 1);
        let mut evaluator = FocusEvaluator::new().weights(focus_file(label, count).unwrap());
        [40, 41, 90].map(|plies| {
            let game = after(Focus::new(rules.up_to(plies == 41)), plies);
            let state = evaluator.start(&game);
            let priority_of = evaluator.move_priorities(&game);
            let priorities: i32 = game.legal_moves().into_iter().map(priority_of).sum();
            priorities + evaluator.score(&state, &game, Seat::FIRST).unwrap()
        })
    });
    assert_eq!(
        scores,
        [
            [3202, -1090, 3079],
            [1586, -3263, 1362],
            [2541, 1351, 1857],
            [3714, 3876, 2722],
            [1268, -2864, 523],
            [4674, 945, 2398]
        ]
    );
    assert!(focus_file(0, count - 8).is_err() && focus_file(0, count + 8).is_err());
}
