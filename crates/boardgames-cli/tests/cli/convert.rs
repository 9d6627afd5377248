use crate::{EARLY_PASS, Folder, WIPE_OUT_AHEAD, feed, json, run};
use serde_json::json;

const FOCUS: &str = "4/GGRRGG/1RRGGRR1/1GGRRGG1/1RRGGRR1/1GGRRGG1/RRGGRR/4 G -/-; d6-e6\n";

#[test]
fn games_pass_through_every_format() {
    let transcripts = format!("{EARLY_PASS}b4\n{WIPE_OUT_AHEAD}e3\n");
    let formats = ["ggf", "PGN", "sgf", "json", "transcript"];
    let convert = |text, format| feed(&format!("convert - --to {format}"), text).ok().out;
    assert_eq!(formats.into_iter().fold(transcripts.clone(), convert), transcripts);
}

#[test]
fn json_has_the_moves_the_last_position_the_players_and_the_outcome() {
    let game = format!("[Black \"Ann\"]\n{WIPE_OUT_AHEAD}e3");
    let game = feed("convert - --to json", game).ok().lines().remove(0);
    assert_eq!((&game["moves"][8], &game["players"][0]["name"]), (&json!("e3"), &json!("Ann")));
    assert_eq!(game["position"].as_str().unwrap().matches('X').count(), 13);
    assert_eq!(game["outcome"], json!({"winners": ["black"], "margin": 64}));
}

#[test]
fn a_skipped_game_is_named_and_the_status_is_1() {
    let folder = Folder::new();
    let files = [("a", "f5d6\nf5a1\n"), ("b", "f5--"), ("c", FOCUS), ("d", "f5f6")];
    let paths = files.map(|(name, text)| folder.write(name, text)).join(" ");
    let ran = run(&format!("convert {paths} --to ggf"));
    assert_eq!((ran.status, ran.out.lines().count()), (Some(1), 2));
    for warning in [
        "a: game 2, line 2, column 3: illegal move a1 at ply 2",
        "b: game 1, line 1, column 3: unforced pass",
        "c: game 1: ggf holds only Reversi",
    ] {
        assert!(ran.err.contains(warning), "{}", ran.err);
    }
}

#[test]
fn a_failed_run_leaves_the_old_output_whole() {
    let folder = Folder::new();
    let (good, out) = (folder.write("good", "f5d6"), folder.write("out", "f5f6\nf5a1"));
    for (inputs, cause) in [
        (format!("{good} {}", folder.path("missing")), "missing"),
        (folder.write("letter", "Dear Ann"), "is not a transcript"),
        (folder.write("empty", ""), "holds no game"),
        (folder.write("focus", FOCUS), "no game could be written as pgn"),
        (out.clone(), "would lose the skipped games"),
    ] {
        run(&format!("convert {inputs} --to pgn -o {out}")).refused(cause);
        assert_eq!(folder.read("out"), "f5f6\nf5a1");
    }
    run(&format!("convert {good} --to transcript -o {good}")).ok();
    assert_eq!(folder.read("good"), "f5d6\n");
}

#[test]
fn what_is_left_out_is_named_once() {
    let games = "[Black \"Ann\"]\n[Time \"1\"]\n1. f5 {good} (1. c4) *\n[Black \"Bo\"]\n1. f5 *";
    let ran = feed("convert - --to pgn", games).ok();
    assert!(ran.out.contains("[Time \"1\"]\n\n1. f5 {good} *"), "{}", ran.out);
    assert_eq!(ran.err, "warning: left out of the pgn: variations (1 game)\n");
    let lost = "comments (1 game), names (2 games), tags (1 game), variations (1 game)\n";
    assert!(feed("convert - --to transcript", games).ok().err.ends_with(lost));
    assert_eq!(feed("convert - --to ggf", "f5d6").ok().err, "");
}

#[test]
fn moves_may_be_pasted_in_any_form() {
    for moves in
        ["Ｆ５Ｄ６Ｃ３", "https://example.org/?kifu=f5d6c3&start_move=4", "1) f5 2) d6 3) c3"]
    {
        assert_eq!(
            json(&format!("show reversi --moves '{moves}'")),
            json("show reversi --moves f5d6c3")
        );
    }
    assert_eq!(json("show focus --moves 'b7-c7, b6-c6'"), json("show focus --moves 'b7-c7 b6-c6'"));
    assert_eq!(
        json("show focus --players 3 --moves +c8"),
        json("show focus --players 3 --moves @c8")
    );
}

#[test]
fn edax_s_problem_with_a_score_alone_is_solved() {
    let problem = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X; +18;";
    let solved = feed("solve - --json", problem).ok().lines().remove(0);
    assert_eq!((&solved["move"], &solved["score"]), (&json!("g8"), &json!(18)));
}
