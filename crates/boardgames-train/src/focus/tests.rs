use super::*;
use crate::Game as Cli;
use boardgames_ai::focus::FocusEvaluator;
use boardgames_ai::{Evaluator, Game, Seat};
use clap::Parser;
use std::path::Path;

fn run(dir: &Path, words: &str) -> Result<()> {
    let words = ["train", "focus"].into_iter().chain(words.split(' '));
    match Cli::try_parse_from(words.chain(["--dir", dir.to_str().unwrap()]))? {
        Cli::Focus(command) => command.run(),
        _ => unreachable!(),
    }
}

fn games(rules: Rules, count: u64) -> Vec<Record> {
    let mut player = selfplay::Player::new(FocusEvaluator::new(), 0);
    (0..count).map(|seed| player.play(rules, seed).unwrap()).collect()
}

#[test]
fn shards_and_a_resumed_run_give_the_weights_of_one_whole_run() {
    let (whole, parts) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let play = "--short --games 6 --nodes 100";
    run(whole.path(), &format!("train --rounds 2 --rate 50000 {play}")).unwrap();
    for shard in ["2/2", "1/2"] {
        run(parts.path(), &format!("selfplay --shard {shard} {play}")).unwrap();
    }
    run(parts.path(), "merge --short").unwrap();
    for rounds in 1..=2 {
        run(parts.path(), &format!("train --rounds {rounds} --rate 50000 {play}")).unwrap();
    }
    let weights = |dir: &Path| std::fs::read(dir.join("2-short.bin")).unwrap();
    assert!(weights(whole.path()) == weights(parts.path()));
    assert!(weights(whole.path()) != Weights::embedded(Rules::TWO_PLAYERS.short(true)).as_bytes());

    let error = run(whole.path(), "fit --players 3").unwrap_err().to_string();
    assert!(error.contains("is for --players 2 with --short"), "{error}");
}

#[test]
fn a_record_reads_back_and_damage_is_caught() {
    for record in games(Rules::THREE_PLAYERS.short(true), 8) {
        let mut bytes = record.to_bytes();
        assert_eq!((record::FORMAT.length)(&bytes), Some(bytes.len()));
        assert_eq!(Record::from_bytes(&bytes).unwrap(), record);
        bytes[4] = 0x7f;
        assert!(Record::from_bytes(&bytes).is_err());
    }
}

#[test]
fn the_float_model_agrees_with_the_evaluator() {
    for players in 2..=4 {
        let rules = Rules::new(players).unwrap().short(true);
        let model = Model::from_weights(&Weights::embedded(rules));
        let mut evaluator = FocusEvaluator::new();
        games(rules, 1)[0].replay(|game, _| {
            let (chances, state) =
                (model.forward(game, &mut Vec::new()).chances, evaluator.start(game));
            for seat in Seat::all(game.seats()) {
                let odds = (evaluator.score(&state, game, seat).unwrap() as f32 / 256.0).exp();
                let chance = odds / (odds + players as f32 - 1.0);
                assert!((chance - chances[seat.index()]).abs() < 0.04, "{game:?}");
            }
        });
    }
}

#[test]
fn fitting_lowers_the_held_out_errors() {
    let games = games(Rules::TWO_PLAYERS.short(true), 400);
    let (training, held_out) = games.split_at(320);
    let mut model = Model::untrained();
    let before = fit::Errors::of(&model, held_out);
    fit::fit(&mut model, training, 0, fit::Settings { window: 1, epochs: 2, rate: 3000 }, |_| ());
    let after = fit::Errors::of(&model, held_out);
    assert!(after.result() < before.result(), "{before} then {after}");
    assert!(after.first() > before.first() + 0.1, "{before} then {after}");
}

#[test]
fn a_stored_game_of_format_1_reads() {
    let record = Record::from_bytes(&[2, 0, 0x36, 0, 0, 1, 0x80]).unwrap();
    let rules = Rules::THREE_PLAYERS.short(true);
    assert_eq!((record.start.rules(), record.start.to_move()), (rules, Some(Seat::SECOND)));
    let plies: Vec<_> =
        record.plies.iter().map(|ply| (ply.played.to_string(), ply.explored)).collect();
    assert_eq!(plies, [("@c8".into(), false), ("@d8".into(), true)]);
    assert_eq!(&record::FORMAT.magic, b"BGFOCGM1");
}
