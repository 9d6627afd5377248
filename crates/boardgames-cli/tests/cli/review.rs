use crate::*;
use serde_json::json;

#[test]
fn an_ending_s_losses_are_exact_and_explain_its_result() {
    // The first legal move each time, from a position that White wins by 12.
    let mut moves = String::new();
    let margin = loop {
        let shown = json(&format!("show reversi --position '{WHITE_ENDING}' --moves '{moves}'"));
        match shown["moves"][0].as_str() {
            Some(m) => moves += &format!(" {m}"),
            None => break shown["outcome"]["margin"].as_i64().unwrap(),
        }
    };
    let rows = feed("review - --json", format!("{WHITE_ENDING}{moves}")).ok().lines();
    assert_eq!(rows.len(), moves.split_whitespace().count());
    assert_eq!([&rows[0]["ply"], &rows[0]["best"]], [&json!(1), &json!("g8")]);
    assert!(rows.iter().all(|row| row["exact"] == true));
    let gift =
        |row: &Value| row["loss"].as_i64().unwrap() * if row["color"] == "white" { 1 } else { -1 };
    assert_eq!(rows.iter().map(gift).sum::<i64>() - 12, margin);
}

#[test]
fn a_midgame_blunder_is_found_but_not_called_exact() {
    let rows = feed("review - --json --depth 2", format!("{WIPE_OUT_AHEAD}e3")).ok().lines();
    assert_has(&rows[0], &["ply", "move", "best", "loss", "exact"]);
    assert!(rows[7]["loss"].as_f64().unwrap() > 30.0 && rows[7]["exact"] == false, "{}", rows[7]);
    assert_eq!([&rows[7]["grade"], &rows[7]["line"]], [&json!("blunder"), &json!(["e3"])]);
    let reason = &rows[7]["reasons"][0];
    assert_eq!([&reason["kind"], &reason["squares"]], [&json!("allows_wipe_out"), &json!(["e3"])]);
    assert_eq!([&rows[8]["best"], &rows[8]["loss"]], [&json!("e3"), &json!(0)]);
}

#[test]
fn every_move_is_judged_however_tight_the_limit() {
    for limit in ["--nodes 1", "--time 1us", "--search mcts --nodes 1"] {
        assert_eq!(feed(&format!("review - --json {limit}"), "f5d6").ok().lines().len(), 2);
    }
}

#[test]
fn focus_is_reviewed_too() {
    let rows = feed("review - --json --depth 2", "4/6/8/3GR3/8/8/6/4 G -/-; d5-d6").ok().lines();
    assert_eq!([&rows[0]["move"], &rows[0]["best"]], ["d5-d6", "d5-e5"]);
    assert!(rows[0]["loss"].as_f64().unwrap() > 0.0);
}

#[test]
fn game_picks_one_of_several() {
    let games = "f5d6\nf5f6e6\n";
    assert_eq!(feed("review - --json --depth 1 --game 2", games).ok().lines().len(), 3);
    assert!(feed("review - --depth 1", games).ok().err.contains("game 1 of 2"));
    feed("review - --game 3", games).refused("no sound game 3");
}

#[test]
fn the_page_stands_alone_and_a_name_in_it_stays_text() {
    let folder = Folder::new();
    let name = "</script><img src=x> /* script */";
    let game = format!("(;GM[Othello]PB[{name}]B[F5]W[D6];)");
    feed(&format!("review - --depth 1 --html {}", folder.path("page.html")), game).ok();
    let page = folder.read("page.html");
    assert!(!page.contains("<img") && !page.contains("http:") && !page.contains("https:"));
    let data = page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    let data: Value = serde_json::from_str(data).unwrap();
    assert_eq!(data["seats"][0]["name"], name);
    assert_eq!(data["boards"].as_array().unwrap().len(), 3);
}
