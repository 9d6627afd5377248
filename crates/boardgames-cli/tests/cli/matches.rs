use crate::*;
use boardgames_records::{Ending, Reader, Record};
use serde_json::json;

/// Each player's wins, draws and losses.
pub fn tallies(results: &Value) -> Value {
    let players = results["players"].as_array().unwrap().iter();
    players.map(|player| json!([player["wins"], player["draws"], player["losses"]])).collect()
}

fn saved_games(arguments: &str) -> Vec<Record> {
    let folder = Folder::new();
    json(&format!("match {arguments} --save {}", folder.path("games.json")));
    Reader::new(folder.read("games.json").as_bytes()).unwrap().map(Result::unwrap).collect()
}

#[test]
fn players_keep_their_order_and_the_stronger_one_leads() {
    let results = json("match reversi random alphabeta:depth=2,name=two --games 10");
    assert_eq!(results["games"], 10);
    let [random, two] = [0, 1].map(|index| &results["players"][index]);
    assert_has(
        two,
        &["name", "wins", "draws", "losses", "seconds", "seconds_per_move", "elo_error"],
    );
    assert_eq!([&random["name"], &two["name"]], ["random", "two"]);
    assert_eq!(random["losses"], two["wins"]);
    assert!(two["elo"].as_f64().unwrap() > 100.0, "{results}");
}

#[test]
fn a_seed_fixes_the_games_whatever_the_threads() {
    let moves = |options: &str| -> Vec<_> {
        let games = saved_games(&format!("reversi level:1 random --games 6 {options}"));
        games.iter().map(|game| game.moves().to_vec()).collect()
    };
    let games = moves("--seed 5 --threads 1");
    assert_eq!(games, moves("--seed 5 --threads 3"));
    assert_ne!(games, moves("--seed 6"));
    assert!(games[1..].iter().all(|game| *game != games[0]));
}

#[test]
fn a_sequential_test_stops_after_the_same_round_whatever_the_threads() {
    for (players, leads, verdict) in [
        ("reversi alphabeta:depth=2 random", "0,100", "h1"),
        ("reversi random alphabeta:depth=2", "-100,0", "h0"),
        ("focus --short --players 3 best-reply:depth=1 random", "0,200", "h1"),
    ] {
        let call = format!("match {players} --sprt {leads} --games 999");
        let [one, three] = [1, 3].map(|threads| json(&format!("{call} --threads {threads}")));
        assert_eq!([&one["games"], &one["sprt"]], [&three["games"], &three["sprt"]]);
        let (games, sprt) = (one["games"].as_u64().unwrap(), &one["sprt"]);
        assert!(games < 100 && games % if players.contains("focus") { 3 } else { 2 } == 0);
        assert_eq!(sprt["verdict"], verdict);
        assert!(sprt["llr"].as_f64().unwrap().abs() >= sprt["upper"].as_f64().unwrap());
    }
    let capped = run("match reversi random random --sprt 0,5 --games 4").ok().out;
    assert!(capped.contains("(-2.94, 2.94), no verdict"), "{capped}");
    run("match reversi random random --sprt 5").refused("two numbers");
    run("match reversi random random --sprt 5,0").refused("elo1 must be above elo0");
}

#[test]
fn distinct_counts_the_different_games_and_repeats_do_not_narrow_the_interval() {
    let call = "reversi alphabeta:depth=1 alphabeta:depth=2 --random-plies 0 --games 60";
    let games = saved_games(call);
    let different: std::collections::HashSet<_> = games.iter().map(Record::moves).collect();
    let results = json(&format!("match {call}"));
    assert_eq!(results["distinct"], different.len());
    let [low, high] = ["score_low", "score_high"].map(|it| results["players"][0][it].as_f64());
    // Sixty different games would give a width of 0.25 at the most.
    assert!(different.len() < 45 && high.unwrap() - low.unwrap() > 0.26, "{results}");
}

#[test]
fn a_player_whose_clock_runs_out_loses_and_the_match_goes_on() {
    let call = "reversi level:5,clock=1us,name=late level:1,clock=1h+1s,overhead=5ms --games 2";
    let results = json(&format!("match {call}"));
    assert_eq!(tallies(&results), json!([[0, 0, 2], [2, 0, 0]]));
    assert!(results["forfeits"][0]["reason"].as_str().unwrap().contains("ran out of time"));
    let game = &saved_games(call)[0];
    assert_eq!(game.ending(), Some(Ending::OutOfTime(boardgames_ai::Seat::FIRST)));
    assert_eq!(game.players()[1].clock().unwrap().increment(), Duration::from_secs(1));
    for bad in ["clock=10", "clock=0s+1s", "clock=1s+", "overhead=-1s"] {
        run(&format!("match reversi random,{bad} random")).refused(bad);
    }
}

#[test]
fn saving_over_the_openings_keeps_them_beside_the_games() {
    let folder = Folder::new();
    let file = folder.write("o.txt", "f5d6\n");
    let ran =
        run(&format!("match reversi random random --games 2 --openings {file} --save {file}"));
    assert!(ran.ok().err.contains("o.txt.bak"));
    assert_eq!((&*folder.read("o.txt.bak"), folder.read("o.txt").lines().count()), ("f5d6\n", 2));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_ends_the_match_with_its_standings() {
    let ran = run("match reversi random random --json --shard 1/2 --save /dev/full");
    assert!(ran.status == Some(2) && ran.err.contains("game 1 is not saved"), "{}", ran.err);
    assert_eq!((&ran.lines()[0]["games"], ran.lines()[0].get("shard")), (&json!(1), None));
}

#[test]
fn each_opening_is_played_from_both_seats() {
    let folder = Folder::new();
    let openings = folder.write("openings.txt", "f5d6\nf5f6\n");
    let games = saved_games(&format!(
        "reversi random,name=a random,name=b --games 4 --openings {openings}"
    ));
    let start =
        |game: &Record| format!("{} {}", game.moves()[1], game.players()[0].name().unwrap());
    let mut starts: Vec<_> = games.iter().map(start).collect();
    starts.sort();
    assert_eq!(starts, ["d6 a", "d6 b", "f6 a", "f6 b"]);
}

#[test]
fn every_kind_of_focus_player_takes_a_seat_and_long_games_are_drawn() {
    for players in
        ["best-reply:depth=1 mcts:nodes=20 baseline:depth=1", "uct level:1 strongest:nodes=50"]
    {
        let results =
            json(&format!("match focus {players} --games 1 --max-plies 3 --random-plies 0"));
        assert_eq!(tallies(&results), json!([[0, 1, 0], [0, 1, 0], [0, 1, 0]]));
        assert!(results["players"].as_array().unwrap().iter().all(|player| player["moves"] == 1));
    }
}

#[test]
fn focus_is_drawn_after_200_quiet_plies_unless_told_otherwise() {
    for (option, limit) in [("", Some(200)), ("--draw-after 7", Some(7)), ("--no-draw", None)] {
        let games = saved_games(&format!("focus random random --games 1 --max-plies 6 {option}"));
        let boardgames_ai::AnyGame::Focus(start) = games[0].start() else { panic!("not Focus") };
        assert_eq!(start.rules().draw_limit(), limit);
    }
}

#[test]
fn a_player_may_bring_weights_that_suit_the_rules() {
    use boardgames_ai::focus::{Rules, Weights};
    let folder = Folder::new();
    let weights = Weights::embedded(Rules::TWO_PLAYERS);
    std::fs::write(folder.0.path().join("own.bin"), weights.as_bytes()).unwrap();
    let players =
        format!("level:1,weights={} random --games 1 --max-plies 8", folder.path("own.bin"));
    assert_eq!(json(&format!("match focus {players}"))["games"], 1);
    run(&format!("match focus --short {players}")).refused("another player count or goal");
    run(&format!("match reversi {players}")).refused("not a Reversi weights file");
}

#[cfg(unix)]
#[test]
fn ctrl_c_or_a_closed_terminal_keeps_a_match_s_games() {
    ["INT", "HUP"].into_iter().for_each(assert_keeps_its_games);
}

#[cfg(unix)]
fn assert_keeps_its_games(signal: &str) {
    use std::process::{Command, Stdio};
    let folder = Folder::new();
    // Few enough to end, if the tests were started to ignore the signal.
    let call = "match reversi random random --games 1000000 --shard 1/2 --json --save games.txt";
    let mut command = Command::new(BINARY);
    command.args(call.split(' ')).current_dir(&folder.0).stdout(Stdio::piped());
    let child = command.stderr(Stdio::piped()).spawn().unwrap();
    while !folder.0.path().join("games.txt").exists() {
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();

    let ended = child.wait_with_output().unwrap();
    let results: Value = serde_json::from_slice(&ended.stdout).unwrap();
    assert_eq!((ended.status.code(), results.get("shard")), (Some(130), None));
    assert_eq!(results["games"], Reader::new(folder.read("games.txt").as_bytes()).unwrap().count());
}
