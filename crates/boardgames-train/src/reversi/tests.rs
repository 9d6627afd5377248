use super::*;
use crate::Game as Cli;
use clap::Parser;
use std::fs;
use std::path::Path;

const PLAY: &str = "--games 9 --depth 3 --exact 8";

fn run(dir: &Path, words: &str) -> Result<()> {
    let words = ["train", "reversi"].into_iter().chain(words.split(' '));
    match Cli::try_parse_from(words.chain(["--dir", dir.to_str().unwrap()]))? {
        Cli::Reversi(command) => command.run(),
        _ => unreachable!(),
    }
}

fn refusal(dir: &Path, words: &str) -> String {
    format!("{:#}", run(dir, words).unwrap_err())
}

#[test]
fn threads_shards_and_a_killed_run_give_the_weights_of_one_whole_run() {
    let (whole, parts) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (whole, parts) = (whole.path(), parts.path());
    let train = format!("train --rounds 1 --thousands 1 {PLAY}");
    let on_threads = |count, dir, words: &str| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        pool.install(|| run(dir, words)).unwrap();
    };
    on_threads(1, whole, &train);

    run(parts, &format!("selfplay --shard 2/2 {PLAY}")).unwrap();
    assert!(refusal(parts, "merge").contains("shard 1/2 of round 1 is missing"));
    run(parts, &format!("selfplay --shard 1/2 {PLAY}")).unwrap();
    let (shard, copy) =
        (parts.join("round-00001.1-of-2.shard"), parts.join("round-00001.copy.shard"));
    fs::copy(&shard, &copy).unwrap();
    assert!(refusal(parts, "merge").contains("shard 1/2 is there twice"));
    fs::remove_file(copy).unwrap();

    // A kill cuts a game short, and the next run goes on from the one before.
    let bytes = fs::read(&shard).unwrap();
    fs::write(&shard, &bytes[..bytes.len() - 7]).unwrap();
    assert!(refusal(parts, "merge").contains("has 4 of its 5 games"));
    run(parts, &format!("selfplay --shard 1/2 {PLAY}")).unwrap();
    run(parts, "merge").unwrap();
    on_threads(5, parts, &train);
    for name in ["round-00001.games", "checkpoint.bin", "weights.bin"] {
        assert!(
            fs::read(whole.join(name)).unwrap() == fs::read(parts.join(name)).unwrap(),
            "{name}"
        );
    }
}

#[test]
fn relabelling_changes_the_scores_and_keeps_the_moves() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    run(dir, &format!("selfplay {PLAY}")).unwrap();
    run(dir, "merge").unwrap();
    let plies = || {
        let round = Folder::open(dir, games::FORMAT).unwrap().read_round(1).unwrap();
        round.records().flat_map(|record| games::Record(record).plies()).collect::<Vec<_>>()
    };
    let played = plies();

    run(dir, "relabel 1 --depth 1 --exact 2").unwrap();
    let shallow = plies();
    assert!(shallow.iter().map(|ply| ply.played).eq(played.iter().map(|ply| ply.played)));
    assert!(shallow.iter().map(|ply| ply.score).ne(played.iter().map(|ply| ply.score)));

    run(dir, "relabel 1 --depth 3 --exact 8").unwrap();
    assert_eq!(plies(), played);
    assert!(refusal(dir, "relabel 2").contains("round-00002.games"));
}

#[test]
fn damaged_games_and_weights_are_named() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    run(dir, &format!("selfplay {PLAY}")).unwrap();
    let shard = dir.join("round-00001.1-of-1.shard");
    let mut bytes = fs::read(&shard).unwrap();
    bytes[25] = 0;
    fs::write(&shard, bytes).unwrap();
    let error = refusal(dir, "merge");
    assert!(error.contains("game 1 of") && error.contains("a1"), "{error}");
    let error = refusal(dir, &format!("fit --from {}", shard.display()));
    assert!(error.contains("not a Reversi weights file"), "{error}");
}

#[test]
fn weights_come_back_unchanged_from_floating_point() {
    let shipped = Weights::embedded();
    assert!(Model::from_weights(&shipped).to_weights().as_bytes() == shipped.as_bytes());
}

#[test]
fn a_fit_from_nothing_lowers_the_error_on_held_out_games() {
    let dir = tempfile::tempdir().unwrap();
    run(dir.path(), "selfplay --games 400 --depth 1 --exact 4").unwrap();
    let folder = Folder::open(dir.path(), games::FORMAT).unwrap();
    folder.merge(1).unwrap();
    let rounds = [folder.read_round(1).unwrap()];
    let (training, held_out) = fit::split(&rounds);
    let mut model = Model::untrained(1);
    let before = measure::Errors::of(&model.to_weights(), &held_out).overall();
    fit::fit(
        &mut model,
        &training,
        1,
        fit::Settings { thousands: 30, window: 1, rate: 300, width: 32 },
    );
    let after = measure::Errors::of(&model.to_weights(), &held_out).overall();
    assert!(after < 0.75 * before, "{before} to {after}");
}

#[test]
fn a_wider_model_goes_on_from_its_checkpoint() {
    let dir = tempfile::tempdir().unwrap();
    run(dir.path(), &format!("train --rounds 1 --thousands 1 --width 64 {PLAY}")).unwrap();
    let folder = Folder::open(dir.path(), games::FORMAT).unwrap();
    let checkpoint = Checkpoint::load(&folder).unwrap().unwrap();
    assert_eq!(checkpoint.model.blocks(), 2);
    assert!(checkpoint.weights.as_bytes() == fs::read(folder.file("weights.bin")).unwrap());
}

#[test]
fn tuning_plays_its_games_and_names_an_unknown_number() {
    let dir = tempfile::tempdir().unwrap();
    run(dir.path(), "tune --pairs 1 --millis 1 aspiration probcut_far").unwrap();
    let error = refusal(dir.path(), "tune asp");
    assert!(error.contains("no number is called asp; there are aspiration, "), "{error}");
}

#[test]
fn a_stored_folder_of_format_1_opens() {
    let dir = tempfile::tempdir().unwrap();
    let header = [1u32; 4].into_iter().flat_map(u32::to_le_bytes);
    let wipe_out = [37, 43, 34, 45, 52, 29, 38, 44, 20].into_iter().flat_map(|m| [m, 100, 0]);
    let games: Vec<u8> =
        b"BGREVGM1".iter().copied().chain(header).chain([9]).chain(wipe_out).collect();
    fs::write(dir.path().join("round-00001.games"), games).unwrap();
    let floats = vec![0; 4 * (123_433 * 32 + 128 * 128 + 8 * (1024 + 16) + 8 * 16)];
    fs::write(dir.path().join("checkpoint.bin"), [&b"BGREVCP1\x01\0\0\0"[..], &floats].concat())
        .unwrap();

    let folder = Folder::open(dir.path(), games::FORMAT).unwrap();
    assert_eq!(Checkpoint::load(&folder).unwrap().unwrap().round, 1);
    let mut samples = Vec::new();
    for record in folder.read_round(1).unwrap().records() {
        games::Record(record).add_samples(&mut samples);
    }
    assert_eq!((samples.len(), samples[0].label), (9, 1.0));
}
