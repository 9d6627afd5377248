//! Strengths, books, puzzles, names and starts.

use crate::*;
use serde_json::json;

#[test]
fn a_strength_between_levels_plays_and_is_saved() {
    assert_eq!(
        json("match reversi level:4.5 level:1 --games 2")["players"][0]["name"],
        "level:4.5"
    );
    run("best reversi --level 10.5").refused("from 1 to 10, not 10.5");
    let folder = Folder::new();
    feed(&format!("play reversi --level 2.5 --save {}", folder.path("game.json")), "f5").ok();
    let player = &serde_json::from_str::<Value>(&folder.read("game.json")).unwrap()["players"][1];
    assert_eq!([&player["level"], &player["strength"]], [&json!(2), &json!(2.5)]);
    let resumed = run(&format!("play --resume {}", folder.path("game.json"))).ok();
    assert!(resumed.out.contains("White: level 2.5\n"), "{}", resumed.out);
}

#[test]
fn show_names_the_last_opening_and_marks_the_board() {
    assert_eq!(json("show reversi --moves c4e3f6e6f5c5")["opening"], "Tiger");
    let shown = json(&format!("show reversi --position 'XXO{} X'", "-".repeat(61)));
    assert_eq!(
        [&shown["stable"], &shown["frontier"]],
        [&json!(["a1", "b1"]), &json!(["a1", "b1", "c1"])]
    );
    let shown = json("show focus --position '4/6/8/2G1(GR)3/8/8/6/4 G R/- short'");
    assert_eq!(shown["threatened"], json!(["c5"]));
    assert_eq!(shown["progress"][0], json!({"color": "green", "has": 1, "needs": 6}));
}

#[test]
fn a_proof_s_line_reaches_the_end_with_its_score() {
    let position = format!("--position '{WHITE_ENDING}'");
    let best = json(&format!("best reversi {position} --top 2"));
    for found in [&json(&format!("solve {position}")), &best["top"][0], &best["top"][1]] {
        let line: Vec<_> = found["pv"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
        let end = json(&format!("show reversi {position} --moves '{}'", line.join(" ")));
        assert_eq!(end["outcome"]["margin"].as_f64(), found["score"].as_f64().map(|white| -white));
    }
}

#[test]
fn the_book_is_off_unless_asked_for() {
    let search =
        |options: &str| json(&format!("best reversi --depth 1 {options}"))["search"].clone();
    assert_eq!(["", "--book", "--book --no-book"].map(search), ["alphabeta", "book", "alphabeta"]);
    run("best focus --book").refused("only Reversi has a built-in book");
    run("best reversi --book --book-loss -1").refused("from 0 up");
}

#[test]
fn play_and_a_match_s_player_follow_the_book() {
    let moves = json("book reversi --moves f5")["moves"].clone();
    let best = format!("f5{}", moves[0]["move"].as_str().unwrap());
    let folder = Folder::new();
    let file = folder.path("game.txt");
    let follows = |call: &str| {
        (0..8).all(|seed| {
            run(&format!("{call} --moves f5 --book-loss 0 --seed {seed} --save {file}")).ok();
            folder.read("game.txt").starts_with(&best)
        })
    };
    assert!(follows("play reversi --level 1") && !follows("play reversi --level 1 --no-book"));
    assert!(follows("match reversi level:1,book=on level:1,book=on --games 1"));
    assert!(!follows("match reversi level:1 level:1 --games 1"));
}

#[test]
fn a_book_is_built_extended_in_shards_and_merged() {
    let folder = Folder::new();
    let [trunk, one, two, whole] = ["trunk", "1", "2", "whole"].map(|name| folder.path(name));
    let size = |options: String| {
        json(&format!("book reversi --depth 2 --threads 1 {options}"))["positions"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(size(format!("--grow 8 -o {trunk}")), 8);
    assert_eq!(size(format!("{trunk} --grow 2 --shard 1/2 -o {one}")), 10);
    assert_eq!(size(format!("{trunk} --grow 2 --shard 2/2 -o {two}")), 10);
    assert_eq!(size(format!("{one} {two} -o {whole}")), 12);

    let best = format!("best reversi --depth 1 --moves {WIPE_OUT_AHEAD} --book-file {whole}");
    assert_eq!(json(&best)["search"], "alphabeta");
    let games = folder.write("games.txt", &format!("{WIPE_OUT_AHEAD}e3"));
    assert!(size(format!("{whole} --games {games} -o {whole}")) > 12);
    assert_eq!(size(folder.path("whole.bak")), 12);
    assert_eq!([&json(&best)["search"], &json(&best)["move"]], ["book", "e3"]);

    run(&format!("best focus --book-file {whole}")).refused("the book is for reversi, not focus");
    run(&format!("best reversi --book-file {games}")).refused("games.txt: not a book file");
    run(&format!("book reversi {games} -o {games}")).refused("not a book file");
    run(&format!("book reversi --grow 2 --shard 1/2 -o {one}")).refused("--shard needs a book");
    assert_eq!(size(one), 10);
}

#[test]
fn a_puzzle_s_line_wins_for_its_mover() {
    for game in ["reversi", "focus"] {
        let puzzle = json(&format!("puzzle {game} --seed 3"));
        let line: Vec<_> =
            puzzle["line"].as_array().unwrap().iter().map(|m| m.as_str().unwrap()).collect();
        let start = format!("show {game} --position {}", puzzle["position"]);
        let end = json(&format!("{start} --moves '{}'", line.join(" ")));
        assert_eq!(
            (&end["outcome"]["winners"][0], line[0].into()),
            (&json(&start)["to_move"], puzzle["move"].clone())
        );
    }
    run("puzzle focus --difficulty 4").refused("from 1 to 3");
}

#[test]
fn a_balanced_start_is_played_from_each_seat() {
    let folder = Folder::new();
    let file = folder.path("games.txt");
    run(&format!("match reversi random random --balanced --games 4 --save {file}")).ok();
    let games = folder.read("games.txt");
    let mut starts: Vec<&str> = games.lines().map(|game| &game[..16]).collect();
    starts.sort();
    assert!(starts[0] == starts[1] && starts[1] != starts[2] && starts[2] == starts[3], "{games}");
    run(&format!("play reversi --balanced --seed 1 --save {file}")).ok();
    assert_eq!(folder.read("games.txt").trim().len(), 16);
}
