use crate::*;
use boardgames_records::{Reader, Record};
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
fn an_interrupted_match_keeps_its_games() {
    use std::process::{Command, Stdio};
    let folder = Folder::new();
    let call = "match reversi random random --games 1000000000 --shard 1/2 --json --save games.txt";
    let mut command = Command::new(BINARY);
    command.args(call.split(' ')).current_dir(&folder.0).stdout(Stdio::piped());
    let child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut files = std::iter::repeat_with(|| std::fs::read_dir(&folder.0).unwrap()).flatten();
    files.find(|file| file.as_ref().unwrap().metadata().unwrap().len() > 0);
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();

    let ended = child.wait_with_output().unwrap();
    let results: Value = serde_json::from_slice(&ended.stdout).unwrap();
    assert_eq!((ended.status.code(), results.get("shard")), (Some(130), None));
    assert_eq!(results["games"], Reader::new(folder.read("games.txt").as_bytes()).unwrap().count());
}
