//! `show`, `perft`, `best`, `solve`, `bench` and the help.

use crate::*;
use boardgames_ai::Kernel;
use serde_json::json;

#[test]
fn show_gives_its_fields_during_a_game_and_after_it() {
    let start = "---------------------------OX------XO--------------------------- X";
    let expected = json!({"position": start, "to_move": "black", "moves": ["d3", "c4", "f5", "e6"], "outcome": null,
        "opening": null, "stable": [], "frontier": ["d4", "e4", "d5", "e5"]});
    assert_eq!(json("show reversi"), expected);
    assert_eq!(json(&format!("show reversi --position '{start}'")), expected);

    let over = json(&format!("show reversi --moves {WIPE_OUT_AHEAD}e3"));
    assert_eq!((&over["to_move"], &over["moves"]), (&json!(null), &json!([])));
    assert_eq!(over["outcome"], json!({"winners": ["black"], "margin": 64, "reason": "wipe_out"}));
    let won = json("show focus --position '4/6/8/3(RG)4/8/8/6/4 G -/-'");
    assert_eq!(won["outcome"], json!({"winners": ["green"], "reason": "last_to_move"}));
}

#[test]
fn equal_discs_with_empty_squares_are_a_draw() {
    let shown = json(&format!("show reversi --position 'X{}O X'", "-".repeat(62)));
    assert_eq!(shown["outcome"], json!({"winners": [], "margin": 0, "reason": "no_moves"}));
}

#[test]
fn moves_are_read_as_people_write_them() {
    let shown = |moves: &str| json(&format!("show reversi --moves '{moves}'"));
    assert_eq!(shown(EARLY_PASS)["moves"], json!(["pass"]));
    assert_eq!(shown(&format!("{EARLY_PASS} pass"))["to_move"], "white");
    assert_eq!(
        shown("e6f4e3d2c3d6f5d3c4b4b2b3c2a1f3e2a2b1f2c1c6a3a4a5d1b5a6a7b6c5c7b7f6b8a8g6c8d7d8e8e7")
            ["position"],
        "OOOO----OOOOXX--OOOXXX--OOOXXX--OOOXXX--OOOOXXX-OOOOO---OOOOO--- X"
    );
    assert_eq!(
        shown("1. F5 f4 2. F3 g4 3. H3 f6 4. G5 g6 5. E6 h6 6. H5 e7 7. E3 d2"),
        shown("f5f4f3g4h3f6g5g6e6h6h5e7e3d2")
    );
    let pasted = "[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";
    assert_eq!(json(&format!("show reversi --position '{pasted}'")), shown(""));
}

#[test]
fn first_changes_the_mover_and_nothing_else() {
    let shown = json(&format!("show reversi --position '{WHITE_ENDING}' --first black"));
    assert_eq!(shown["position"], WHITE_ENDING.replace(" O", " X"));
    assert_eq!(json("show focus --players 4 --first Yellow")["to_move"], "yellow");
    let lot = |seed| json(&format!("show reversi --first random --seed {seed}"))["to_move"].clone();
    assert_eq!(lot(1), lot(1));
    assert!((2..20).any(|seed| lot(seed) != lot(1)));
}

#[test]
fn focus_options_add_to_a_position() {
    let position = |options: &str| json(&format!("show focus {options}"))["position"].clone();
    let ruled = position("--players 3 --short --up-to --draw-after 9");
    let ruled = ruled.as_str().unwrap();
    assert!(ruled.ends_with(" G g/r/b short up-to draw=9"), "{ruled}");
    let undrawn = position(&format!("--position '{ruled} quiet=4' --no-draw"));
    assert_eq!(undrawn, ruled.replace(" draw=9", ""));
}

#[test]
fn perft_counts_alike_on_every_kernel_and_thread_count() {
    for (kernel, threads) in Kernel::available().zip(1..) {
        let count = json(&format!("perft reversi 8 --kernel {kernel} --threads {threads}"));
        assert_eq!((&count["nodes"], &count["kernel"]), (&json!(390_216), &json!(kernel.name())));
        assert!(count["seconds"].is_f64());
    }
    assert_eq!(json("perft reversi 6 --divide")["divide"][2], json!({"move": "f5", "nodes": 2050}));
    assert_eq!(json(&format!("perft reversi 3 --moves {WIPE_OUT_AHEAD}e3"))["nodes"], 1);
    let moves = json("show focus")["moves"].as_array().unwrap().len();
    assert_eq!(json("perft focus 1")["nodes"], moves);
}

#[test]
fn best_finds_the_wipe_out_with_either_search() {
    for limit in ["--depth 1", "--depth 4", "--search mcts --nodes 500"] {
        let best = json(&format!("best reversi --moves {WIPE_OUT_AHEAD} {limit}"));
        assert_has(&best, &["move", "score", "depth", "nodes", "seconds", "pv", "exact"]);
        assert_eq!((&best["move"], &best["score"]), (&json!("e3"), &json!(64)), "{limit}");
    }
}

#[test]
fn best_is_exact_only_for_a_proof() {
    let proof = json(&format!("best reversi --position '{PASS_ENDING}'"));
    assert_eq!(
        [&proof["move"], &proof["score"], &proof["exact"]],
        [&json!("pass"), &json!(-48), &json!(true)]
    );
    let guess = json("best reversi --depth 3 --top 2");
    assert_eq!((&guess["exact"], guess["top"].as_array().unwrap().len()), (&json!(false), 2));
}

#[test]
fn best_searches_the_same_nodes_on_every_kernel() {
    for game in ["reversi --moves f5d6c3 --depth 5", "focus --players 3 --depth 2"] {
        let found = Kernel::available().map(|kernel| {
            let best = json(&format!("best {game} --threads 1 --seed 3 --kernel {kernel}"));
            ["move", "score", "nodes"].map(|field| best[field].clone())
        });
        let found: Vec<_> = found.collect();
        assert!(found.iter().all(|each| *each == found[0]), "{found:?}");
    }
}

#[test]
fn solve_gives_a_line_for_each_position() {
    let solved = feed("solve --json", format!("% two\n{WHITE_ENDING}; G8:+12;\n{PASS_ENDING};\n"));
    let lines = solved.ok().lines();
    assert_has(&lines[0], &["position", "move", "score", "nodes", "seconds"]);
    let found = lines.iter().map(|line| json!([line["position"], line["move"], line["score"]]));
    let expected = json!([[WHITE_ENDING, "g8", 12], [PASS_ENDING, "pass", -48]]);
    assert_eq!(found.collect::<Value>(), expected);
    assert_eq!(json(&format!("solve --wld --position '{PASS_ENDING}'"))["score"], -1);

    let pruned = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";
    let solved = json(&format!("solve --position '{pruned}'"));
    assert_eq!((&solved["move"], &solved["score"]), (&json!("g7"), &json!(32)));
}

#[test]
fn solve_skips_a_bad_position_and_exits_1() {
    let ran = feed(
        "solve - --json",
        format!("{WHITE_ENDING};\n{};\n{PASS_ENDING};\n", &PASS_ENDING[1..]),
    );
    assert_eq!((ran.status, ran.lines().len()), (Some(1), 2));
    assert!(ran.err.contains("game 2, line 2"), "{}", ran.err);
}

#[test]
fn bench_times_every_path() {
    let bench = json("bench --time 2ms --kernel portable");
    assert_eq!(bench["kernel"], "portable");
    let names = ["reversi-perft", "reversi-playouts", "reversi-alphabeta", "reversi-mcts"];
    for name in names.into_iter().chain(["focus-perft", "focus-alphabeta", "focus-mcts"]) {
        let mut results = bench["results"].as_array().unwrap().iter();
        assert!(results.any(|it| it["name"] == name && it["per_second"].is_f64()), "{name}");
    }
}

#[test]
fn every_command_has_an_example_and_completes() {
    let help = run("--help").ok().out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(names.len() > 10, "{names:?}");
    let completions = run("completions bash").ok().out;
    for name in names.into_iter().filter(|&name| name != "help") {
        let help = run(&format!("{name} --help")).ok().out;
        let examples = help.split_once("Example").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("boardgames {name}")), "{name}");
        assert!(completions.contains(name));
    }
}
