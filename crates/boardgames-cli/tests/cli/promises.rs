//! What scripts rely on. The files in `promised/` only ever gain lines.

use crate::*;
use std::collections::BTreeSet;

#[track_caller]
fn assert_listed(found: &BTreeSet<String>, listing: &str) {
    let listed: BTreeSet<String> = listing.lines().map(String::from).collect();
    let lines =
        |set: Vec<&String>| set.into_iter().fold(String::new(), |all, line| all + line + "\n");
    let gone = lines(listed.difference(found).collect());
    assert!(gone.is_empty(), "scripts may use these:\n{gone}");
    let new = lines(found.difference(&listed).collect());
    assert!(new.is_empty(), "list these, if they are to stay for good:\n{new}");
}

/// The lines of a help page that name a command, an argument or an option.
fn entries(help: &str) -> impl Iterator<Item = &str> {
    let page = help.split("\nExample").next().unwrap_or_default();
    page.lines().filter(|line| line.starts_with("  ") && !line.starts_with("       "))
}

#[test]
fn commands_and_options() {
    let mut found = BTreeSet::new();
    let overview = run("--help").ok().out;
    let commands = entries(&overview).filter_map(|line| line.split_whitespace().next());
    for command in commands.filter(|name| !name.starts_with('-') && *name != "help") {
        let help = run(&format!("{command} --help")).ok().out;
        for entry in entries(&help).map(str::trim).filter(|line| line.starts_with(['-', '<', '[']))
        {
            found.insert(format!("{command} {}", entry.split("  ").next().unwrap()));
        }
    }
    assert_listed(&found, include_str!("promised/options.txt"));
}

/// The help pages leave these out.
#[test]
fn aliases() {
    let folder = Folder::new();
    let file = folder.write("game.json", include_str!("promised/reversi-1.json"));
    for (alias, call) in [
        ("show othello", "show reversi"),
        ("show domination", "show focus"),
        (&format!("play --load {file}"), &format!("play --resume {file}")),
    ] {
        assert_eq!(run(alias).ok().out, run(call).ok().out, "{alias}");
    }
}

fn add_fields(value: &Value, path: String, found: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(fields) => {
            return fields
                .iter()
                .for_each(|(name, it)| add_fields(it, format!("{path}.{name}"), found));
        }
        Value::Array(items) => {
            return items.iter().for_each(|item| add_fields(item, format!("{path}[]"), found));
        }
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
    };
    found.insert(format!("{path}: {kind}"));
}

#[cfg(unix)]
#[test]
fn json_fields() {
    let mut found = BTreeSet::new();
    for call in [
        "show reversi",
        "show reversi --moves f5d6c5f6e7f4g5e6e3",
        "show reversi --moves f5d6",
        &format!("show reversi --position {WHITE_ENDING:?}"),
        "show focus",
        "best reversi --depth 2 --top 2",
        "best reversi --depth 1 --moves f5d6c5f6e7f4g5e6",
        "puzzle reversi --difficulty 1",
        "book reversi",
        "best focus --search mcts --nodes 50 --top 2",
        "perft reversi 2 --divide --shard 1/1",
        &format!("solve --position {WHITE_ENDING:?} --shard 1/1"),
        "solve --moves f5d6c5f6e7f4g5e6e3",
        "match reversi random gtp:false --games 1 --shard 1/1",
        "match reversi random random --games 2 --sprt 0,5",
        "match reversi random random --games 200 --sprt 900,1000",
        "review - --depth 1",
        "review - --depth 2 --game 2",
        "bench reversi-playouts --time 1ms",
        "convert - --to",
    ] {
        let json = if call.ends_with("--to") { "json" } else { "--json" };
        let command = call.split(' ').next().unwrap();
        for line in feed(&format!("{call} {json}"), "f5d6\n\nf5d6c5f6e7f4g5e6e3").ok().lines() {
            add_fields(&line, format!("{command} "), &mut found);
        }
    }
    assert_listed(&found, include_str!("promised/fields.txt"));
}

#[test]
fn saved_games_resume_with_their_players() {
    for (saved, seats) in [
        (include_str!("promised/reversi-1.json"), "Black: Ann\nWhite: level 2\n"),
        (
            include_str!("promised/focus-1.json"),
            "Green: person\nRed: mcts:nodes=50\nBlue: random\nYellow: level 1\n",
        ),
    ] {
        let (folder, game) = (Folder::new(), serde_json::from_str::<Value>(saved).unwrap());
        let call = format!("play --resume {}", folder.write("game.json", saved));
        let played = feed(&call, format!("save {}", folder.0.path().join("again").display())).ok();
        assert!(played.out.starts_with(seats), "{}", played.out);
        let again: Value = serde_json::from_str(&folder.read("again")).unwrap();
        for (field, value) in game.as_object().unwrap() {
            assert!(field == "version" || again[field] == *value, "{field} in {again}");
        }
    }
}

#[test]
fn a_saved_game_resumes_with_the_time_that_was_left() {
    let folder = Folder::new();
    let file = folder.write("game.json", include_str!("promised/reversi-clocks-1.json"));
    let played = feed(&format!("play --resume {file}"), "").ok();
    assert!(played.out.contains("Time left: Black 1:00:02, White 10:00.\n"), "{}", played.out);
}

#[test]
fn stored_shards_merge() {
    let merge = |shards: &str| feed("merge --json", shards).ok().lines();
    assert_eq!(merge(include_str!("promised/perft-1.json"))[0]["nodes"], 8200);
    assert_eq!(merge(include_str!("promised/match-1.json"))[0]["games"], 4);
    let listed = &merge(include_str!("promised/match-2.json"))[0];
    assert_eq!([&listed["distinct"], &listed["players"][1]["wins"]], [27, 33]);
    let tested = &merge(include_str!("promised/match-3.json"))[0]["sprt"];
    assert!(tested["elo1"] == 200.0 && tested["verdict"] == "h1", "{tested}");
    let solved = merge(include_str!("promised/solve-1.json"));
    assert_eq!([&solved[0]["score"], &solved[1]["score"]], [12, -48]);
}
