use crate::matches::tallies;
use crate::*;

fn parts(call: &str, input: &str, count: usize) -> Vec<String> {
    let part = |part| feed(&format!("{call} --json --shard {part}/{count}"), input).ok().out;
    (1..=count).map(part).collect()
}

fn merged(parts: &[String]) -> Vec<Value> {
    feed("merge --json", parts.iter().rev().cloned().collect::<String>()).ok().lines()
}

fn positions() -> String {
    format!("{WHITE_ENDING};\n{PASS_ENDING};\n{WHITE_ENDING};\n")
}

#[test]
fn perft_s_parts_add_up() {
    for call in ["perft reversi 7 --divide", "perft focus 3 --players 4"] {
        let (whole, merged) = (json(call), merged(&parts(call, "", 3)).remove(0));
        assert_eq!([&merged["nodes"], &merged["divide"]], [&whole["nodes"], &whole["divide"]]);
        assert!(merged.get("shard").is_none());
    }
}

#[test]
fn a_match_s_parts_add_up_even_if_some_have_no_game() {
    let call = "match reversi level:1 random --games 5";
    let whole = json(call);
    for count in [2, 7] {
        let merged = merged(&parts(call, "", count)).remove(0);
        assert_eq!((&merged["games"], tallies(&merged)), (&whole["games"], tallies(&whole)));
        for field in ["moves", "elo", "score_low"] {
            assert_eq!(merged["players"][0][field], whole["players"][0][field]);
        }
    }
}

#[test]
fn pairs_and_repeats_are_found_across_parts() {
    let call =
        "match reversi alphabeta:depth=1 alphabeta:depth=2 --random-plies 1 --sprt 0,1 --games 40";
    let (whole, merged) = (json(call), merged(&parts(call, "", 3)).remove(0));
    assert!(whole["distinct"].as_u64() < Some(40), "{whole}");
    assert_eq!([&merged["distinct"], &merged["sprt"]], [&whole["distinct"], &whole["sprt"]]);
    assert_eq!(merged["players"][1]["score_high"], whole["players"][1]["score_high"]);
    let damaged = parts(call, "", 1)[0].replace("\"digests\":\"", "\"digests\":\"é");
    feed("merge", damaged).refused("its list of games is damaged");
}

#[test]
fn shards_that_list_no_games_count_them_as_independent() {
    let merged = merged(&[include_str!("promised/match-1.json").into()]).remove(0);
    assert_eq!(merged["distinct"], Value::Null);
    assert!((merged["players"][0]["score_high"].as_f64().unwrap() - 0.699).abs() < 0.001);
}

#[test]
fn solved_positions_come_back_in_order() {
    let untimed = |mut lines: Vec<Value>| {
        lines.iter_mut().for_each(|line| line["seconds"] = Value::Null);
        lines
    };
    let whole = untimed(feed("solve --json", positions()).ok().lines());
    for count in [2, 4] {
        assert_eq!(untimed(merged(&parts("solve", &positions(), count))), whole);
    }
}

#[test]
fn a_missing_doubled_or_foreign_shard_is_refused() {
    let jobs = [
        ("perft reversi 5", "perft reversi 5 --first white", String::new()),
        (
            "match reversi random random --games 4",
            "match reversi random random --games 4 --seed 1",
            String::new(),
        ),
        ("solve", "solve --wld", positions()),
    ];
    for (call, other_call, input) in jobs {
        let [one, two] = <[String; 2]>::try_from(parts(call, &input, 2)).unwrap();
        let merge = |texts: &[&str]| feed("merge", texts.concat());
        merge(&[&one]).refused("shard 2/2 is missing");
        merge(&[&one, &two, &two]).refused("shard 2/2 is doubled");
        merge(&[&one, &parts(other_call, &input, 2)[1]]).refused("another job");
        merge(&[&one, &parts(call, &input, 3)[1]]).refused("another job");
        merge(&[&one, &two[..two.len() / 2]]).refused("not a whole line");
    }
    run("merge").refused("no shard");
}

#[test]
fn a_solve_that_was_killed_between_positions_is_refused() {
    let parts = parts("solve", &positions(), 2);
    let cut_short = format!("{}\n{}", parts[0].lines().next().unwrap(), parts[1]);
    feed("merge", cut_short).refused("shard 1/2 is missing or cut short: position 3");
}
