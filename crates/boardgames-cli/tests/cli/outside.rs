//! Outside engines in a match: sound ones, and ones that crash, hang or cheat.

use crate::matches::tallies;
use crate::*;
use serde_json::json;

/// A mock of either protocol that does `on_move` when it is asked for a move.
fn mock(protocol: &str, on_move: &str) -> String {
    let cases = match protocol {
        "gtp" => format!("genmove*) {on_move};; *) printf '= \\n\\n';;"),
        _ => format!(
            "ping*) echo pong 1;; go) [ $warm ] || {{ warm=1; echo === F5; continue; }}; {on_move};;"
        ),
    };
    format!("while read -r line; do case $line in {cases} esac; done")
}

fn against(script: &str, protocol: &str, options: &str) -> (Value, String) {
    let folder = Folder::new();
    let player = format!("\"{protocol}:sh {},name=mock\"", folder.write("engine.sh", script));
    let ran = run(&format!("match reversi {player} random --json {options}")).ok();
    (ran.lines().remove(0), ran.err)
}

#[track_caller]
fn forfeits(protocol: &str, script: &str, options: &str, reason: &str) {
    let (results, warnings) = against(script, protocol, &format!("--games 2 {options}"));
    assert_eq!(tallies(&results), json!([[0, 0, 2], [2, 0, 0]]));
    assert!(results["forfeits"][1]["reason"].as_str().unwrap().contains(reason), "{results}");
    assert!(warnings.contains("game 2: mock loses") && warnings.contains(reason), "{warnings}");
}

#[test]
fn an_engine_that_crashes_loses_with_its_exit_status() {
    for protocol in ["gtp", "nboard"] {
        forfeits(protocol, &mock(protocol, "exit 3"), "", "exit status: 3");
        forfeits(protocol, "exit 0", "", "crashed or quit");
    }
}

#[test]
fn an_engine_that_hangs_or_babbles_loses_on_time() {
    forfeits("gtp", &mock("gtp", "exec sleep 600"), "--timeout 100ms", "timed out");
    forfeits("nboard", "exec yes status thinking", "--timeout 100ms", "timed out");
}

#[test]
fn an_engine_that_cheats_loses_with_the_reason() {
    forfeits("gtp", &mock("gtp", "printf '= d4\\n\\n'"), "", "the square is taken");
    forfeits("gtp", &mock("gtp", "printf '= pass\\n\\n'"), "", "may not pass");
    forfeits("gtp", &mock("gtp", "printf '= resign\\n\\n'"), "", "it resigned");
    forfeits("gtp", &mock("gtp", "printf '? no\\n\\n'"), "", "it refused `genmove");
    forfeits("nboard", &mock("nboard", "echo === D4/0/0"), "", "the square is taken");
    forfeits("nboard", &mock("nboard", "echo === Z9"), "", "\"Z9\", which is not a move");
}

#[test]
fn an_engine_is_started_again_after_a_crash() {
    let script = format!(
        "[ -e \"$0.ran\" ] && exec '{BINARY}' engine gtp --level 1 --threads 1; touch \"$0.ran\""
    );
    let (results, _) = against(&script, "gtp", "--games 3");
    assert_eq!(results["players"][0]["forfeits"], 1);
    assert!(results["players"][0]["moves"].as_u64().unwrap() > 10);
}

#[test]
fn an_engine_that_insists_on_a_pass_is_sent_one() {
    let folder = Folder::new();
    let script = r#"while read -r line; do case $line in
        "play black pass") passed=1; printf '= \n\n';;
        "genmove white") [ $passed ] && printf '= c3\n\n' || printf '? out of turn\n\n';;
        *) printf '= \n\n';;
    esac; done"#;
    let player = format!("\"gtp:sh {}\"", folder.write("engine.sh", script));
    let results = json(&format!(
        "match reversi random {player} --games 1 --moves {EARLY_PASS} --max-plies 18"
    ));
    assert_eq!((&results["forfeits"], &results["players"][1]["moves"]), (&json!([]), &json!(1)));
}

#[test]
fn our_two_engines_play_whole_games_with_passes() {
    let gtp = format!("\"gtp:'{BINARY}' engine gtp --level 1 --threads 1\"");
    let nboard = format!("\"nboard:depth=1,'{BINARY}' engine nboard --level 1 --threads 1\"");
    let results = json(&format!("match reversi {gtp} {nboard} --games 2 --moves {EARLY_PASS}"));
    assert_eq!((&results["games"], &results["forfeits"]), (&json!(2), &json!([])));
}

/// All that a match of one game sends to an engine whose first move is f5.
fn lines_sent(protocol: &str, settings: &str) -> String {
    let folder = Folder::new();
    let answer = if protocol == "gtp" { "printf '= f5\\n\\n'" } else { "echo === F5" };
    let logged = format!("do echo \"$line\" >>{}; ", folder.path("log"));
    let script = folder.write("engine.sh", &mock(protocol, answer).replace("do ", &logged));
    let player = format!("\"{protocol}:sh {script}{settings}\"");
    json(&format!("match reversi {player} random --games 1 --random-plies 0 --max-plies 1"));
    folder.read("log")
}

#[test]
fn an_engine_is_told_its_depth_and_its_clock() {
    for (protocol, settings, expected) in [
        ("nboard", "", ["set depth 12\n", "TI[15:00]"]),
        ("nboard", ",depth=3", ["set depth 3\n", "TI[15:00]"]),
        ("nboard", ",clock=10m+2s", ["set depth 60\n", "TI[10:00/0:02]"]),
        ("gtp", ",clock=10m+2s", ["time_settings 600 0 0\n", "time_left black 600 0\ngenmove"]),
        ("gtp", ",clock=10m,overhead=1s", ["time_settings 600 0 0\n", "time_left black 599 0\n"]),
    ] {
        let sent = lines_sent(protocol, settings);
        assert!(expected.iter().all(|it| sent.contains(it)) && !sent.contains("TI[0]"), "{sent}");
    }
}

#[test]
fn our_two_engines_ponder_through_whole_games_on_clocks() {
    let options = "--ponder --overhead 20ms --nodes 2000 --threads 1 --hash 4,clock=1h+1s";
    let [gtp, nboard] =
        ["gtp", "nboard"].map(|it| format!("\"{it}:'{BINARY}' engine {it} {options}\""));
    let results = json(&format!("match reversi {gtp} {nboard} --games 2"));
    assert_eq!((&results["games"], &results["forfeits"]), (&json!(2), &json!([])));
}
