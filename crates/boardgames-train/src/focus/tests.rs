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
    let mut beam = beam::Beam::new(FocusEvaluator::new());
    let settings = selfplay::Settings { games: 1, width: 6, depth: 1, nodes: 0 };
    (0..count)
        .map(|seed| selfplay::play_game(&mut beam, &[rules], settings, seed).unwrap())
        .collect()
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
fn one_network_for_all_rules_is_the_same_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let (dir, pool) = (tempfile::tempdir().unwrap(), rayon::ThreadPoolBuilder::new());
        let train = || run(dir.path(), "train --all --rounds 1 --games 20 --width 3 --depth 2");
        pool.num_threads(threads).build().unwrap().install(train).unwrap();
        let files =
            ["2-full.bin", "4-short.bin"].map(|name| std::fs::read(dir.path().join(name)).unwrap());
        assert!(files[0][64..] == files[1][64..]);
        assert!(Weights::from_bytes(&files[1]).unwrap().suits(Rules::FOUR_PLAYERS.short(true)));
        files
    });
    assert!(one == three);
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
        let weights = Model::untrained().to_weights(rules);
        let (model, scratch) = (Model::from_weights(&weights), &mut model::Scratch::default());
        let mut evaluator = FocusEvaluator::new().weights(weights);
        games(rules, 1)[0].replay(|game, ply| {
            let (chances, state) = (model.value(game, scratch, None), evaluator.start(game));
            let priorities: Vec<_> =
                game.legal_moves().into_iter().map(evaluator.move_priorities(game)).collect();
            let own = evaluator.move_priorities(game)(ply.played);
            let above = |least| priorities.iter().filter(|&&other| other >= least).count();
            let rank = model.policy(game, ply.played, scratch, None);
            assert!((above(own + 2)..above(own - 1)).contains(&rank), "{game:?}");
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
    let before = measure::Errors::of(&model, held_out);
    let settings = fit::Settings { window: 1, epochs: 4, rate: 6000 };
    fit::fit(&mut model, (training, &FocusEvaluator::new()), 0, settings, |_| ());
    let after = measure::Errors::of(&model, held_out);
    assert!(after.result() < before.result(), "{before} then {after}");
    assert!(after.first() > before.first() + 0.1, "{before} then {after}");
}

#[test]
fn the_teacher_has_no_say_where_material_counts() {
    let teacher_matters = |rules| {
        let games = games(rules, 2);
        let untrained = FocusEvaluator::new().weights(Model::untrained().to_weights(rules));
        let [first, second] = [FocusEvaluator::new(), untrained].map(|teacher| {
            let (mut model, settings) =
                (Model::untrained(), fit::Settings { window: 1, epochs: 1, rate: 6000 });
            fit::fit(&mut model, (&games, &teacher), 0, settings, |_| ());
            model
        });
        first.parts() != second.parts()
    };
    assert!(!teacher_matters(Rules::THREE_PLAYERS) && !teacher_matters(Rules::FOUR_PLAYERS));
    assert!(teacher_matters(Rules::THREE_PLAYERS.short(true)));
}

#[test]
fn a_policy_step_leaves_alone_what_all_moves_share() {
    // Its first unit is 1 for every move, and the others make some moves very unlikely.
    let (mut model, mut step) = (Model::untrained(), Model::zero());
    let [.., rows, output] = model.parts_mut();
    rows.iter_mut().step_by(training::HIDDEN).for_each(|weight| *weight = 1.0 / 16.0);
    output.iter_mut().for_each(|weight| *weight *= 50.0);
    games(Rules::TWO_PLAYERS.short(true), 1)[0].replay(|game, ply| {
        model.policy(game, ply.played, &mut model::Scratch::default(), Some(&mut step));
    });
    let [.., output] = step.parts();
    assert!(output[0].abs() < 1e-3 && output[1].abs() > 1e-3, "{output:?}");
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

#[test]
fn a_checkpoint_of_format_2_goes_on_with_zeros_for_the_rows_that_it_lacks() {
    let dir = tempfile::tempdir().unwrap();
    let weights = (1..=training::FORMAT_2_NUMBERS).flat_map(|it| (it as f32).to_le_bytes());
    let bytes: Vec<u8> = b"BGFOCCP2\x02\0\x07\0\0\0".iter().copied().chain(weights).collect();
    std::fs::write(dir.path().join("checkpoint.bin"), bytes).unwrap();
    let folder = Folder::open(dir.path(), record::FORMAT).unwrap();
    let checkpoint = Checkpoint::load(&folder, &[Rules::TWO_PLAYERS]).unwrap().unwrap();
    let [rows, dense, .., last] = checkpoint.model.parts();
    let (kept, added) = rows.split_at(1344 * 64);
    assert_eq!((checkpoint.round, kept[kept.len() - 1], dense[0]), (7, 86_016.0, 86_017.0));
    assert!(!added.is_empty() && added.iter().all(|&weight| weight == 0.0));
    assert_eq!(last[last.len() - 1], training::FORMAT_2_NUMBERS as f32);
}
