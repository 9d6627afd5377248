//! `play` when it is piped. The full screen has tests beside its code.

use crate::*;
use boardgames_records::Record;

#[track_caller]
fn saved(folder: &Folder) -> Record {
    folder.read("game.json").parse().unwrap()
}

#[test]
fn the_end_of_input_ends_a_game_with_status_0() {
    let ran = feed("play reversi --level 1", "f5\n").ok();
    assert!(ran.out.contains("Black plays f5: turns 1 disc.\nWhite plays "), "{}", ran.out);
    assert!(!ran.out.contains('\x1b'));
}

#[test]
fn bad_lines_are_explained_and_the_game_goes_on() {
    let ran = feed(
        "play reversi --seats human,human",
        format!("a1\nfly\nundo\n\n{WIPE_OUT_AHEAD}\nhint\nE3\n"),
    )
    .ok();
    for cause in ["it turns no disc", "fly", "no move to undo"] {
        assert!(ran.err.contains(cause), "{}", ran.err);
    }
    let is_hint = |line: &str| line.starts_with("Hint: e3") && line.contains(". It ");
    assert!(ran.out.lines().any(is_hint), "{}", ran.out);
    assert!(ran.out.ends_with("Black wins, 13 to 0.\n"), "{}", ran.out);
}

#[test]
fn plain_lines_name_the_opening_and_the_goal() {
    let ran = feed("play reversi --seats human", "f5d6c3d3c4\nrules\n").ok();
    assert!(ran.out.contains("Opening: Tiger.") && ran.out.contains("Trapping. "), "{}", ran.out);
    let ran = run("play focus --seats human --position 'GRB1/6/8/8/8/8/6/4 G GGR/-/- short'").ok();
    for part in ["To win, hold 10", "Goal: Green 3 of 10 pieces, Red 0", "sets you back to 2"] {
        assert!(ran.out.contains(part), "{}", ran.out);
    }
}

#[test]
fn a_forced_pass_may_be_typed_or_not() {
    for pass in ["pass\n", ""] {
        let ran = feed("play reversi --seats human", format!("{EARLY_PASS}\n{pass}c3\n")).ok();
        assert!(
            ran.out.contains("Black has no move, and passes.")
                && ran.out.contains("White plays c3")
        );
        assert_eq!(ran.err, "");
    }
}

#[test]
fn computers_alone_finish_either_game() {
    for game in [
        "reversi --seats level:1,alphabeta:depth=1,nodes=99",
        "focus --seats random,random,level:1 --draw-after 30",
    ] {
        let ran = run(&format!("play {game} --seed 1")).ok();
        let result = ran.out.lines().last().unwrap();
        assert!(result.contains(" wins") || result.contains("A draw"), "{result}");
    }
}

#[test]
fn a_resumed_game_goes_on_as_the_first_would_have() {
    let folder = Folder::new();
    let file = folder.path("game.json");
    let start = format!("play focus --short --seats human:Ann,level:2 --seed 9 --save {file}");
    feed(&start, "d6-e6\n").ok();
    let unbroken = saved(&folder);
    assert_eq!(
        (unbroken.players()[0].name(), unbroken.players()[1].level()),
        (Some("Ann"), Some(2))
    );

    feed(&start, "d6-e6\nundo\n").ok();
    assert_eq!(saved(&folder).redoable(), unbroken.moves());
    for again in ["redo\nundo\nredo\nsave\n", "undo\nd6-e6\nsave\n"] {
        feed(&format!("play --resume {file}"), again).ok();
        assert_eq!(saved(&folder), unbroken);
    }
    run(&format!("play reversi --resume {file}")).refused("a game of focus");
}

#[test]
fn a_resignation_is_saved() {
    let folder = Folder::new();
    feed(
        &format!("play reversi --seats human --save {}", folder.path("game.json")),
        "f5\nresign\n",
    )
    .ok();
    let resumed = run(&format!("play --resume {}", folder.path("game.json"))).ok();
    assert!(resumed.out.ends_with("White resigned.\n"));
}

#[test]
fn a_saved_game_cannot_name_a_program_or_steer_the_terminal() {
    let folder = Folder::new();
    let record: Record = "f5".parse().unwrap();
    let resume = |record: Record| {
        let text = record.to_text(boardgames_records::Format::Json).unwrap();
        run(&format!("play --resume {}", folder.write("game.json", &text)))
    };
    resume(record.clone().with_field("player-2", "gtp:true")).refused("only in `match`");
    let named = boardgames_records::Participant::person().with_name("A\x1b[2J");
    assert!(
        !resume(record.with_player(boardgames_ai::Seat::FIRST, named)).ok().out.contains('\x1b')
    );
}

#[test]
fn a_name_that_ends_in_sgf_keeps_the_players_and_gets_a_warning() {
    let folder = Folder::new();
    let file = folder.path("game.sgf");
    for call in ["match reversi random random --games 1", "play reversi --seats human,level:1"] {
        let ran = run(&format!("{call} --save {file}")).ok();
        assert_eq!(ran.err.matches("game.sgf gets JSON").count(), 1, "{}", ran.err);
        assert!(folder.read("game.sgf").starts_with("{\"version\""));
    }
    assert!(feed(&format!("play --resume {file}"), "f5\n").ok().out.contains("White plays"));
}

#[test]
fn clocks_are_shown_saved_and_resumed() {
    let folder = Folder::new();
    let file = folder.path("game.json");
    let seats = "human:clock=1h+10h,level:1,clock=2h,overhead=1ms";
    let ran = feed(&format!("play reversi --seats {seats} --save {file}"), "f5\n").ok();
    assert!(ran.out.contains("Time left: Black 1:00:00, White 2:00:00.\n"), "{}", ran.out);
    let left = |seat: usize| saved(&folder).players()[seat].clock().unwrap().left().unwrap();
    let hours = |hours: u64| Duration::from_secs(hours * 3600);
    assert!((hours(10)..hours(11)).contains(&left(0)) && (hours(1)..hours(2)).contains(&left(1)));

    feed(&format!("play --resume {file} --level 2 --clock 1s"), "undo\nf5\nsave\n").ok();
    assert!((hours(20)..hours(21)).contains(&left(0)) && (hours(1)..hours(2)).contains(&left(1)));
    run("play reversi --seats human,clock=soon").refused("clock=soon: write a number and a unit");
}

#[test]
fn running_out_of_time_loses_and_is_saved() {
    let folder = Folder::new();
    for (seats, loser) in [("human,clock=1us", "Black"), ("random,mcts:clock=1us", "White")] {
        let call = format!("play reversi --seats {seats} --save {}", folder.path("game.json"));
        let ran = feed(&call, "f5\n").ok();
        assert!(ran.out.ends_with(&format!("{loser} ran out of time.\n")), "{}", ran.out);
        let game = saved(&folder);
        let mover = boardgames_ai::Game::to_move(game.position());
        assert_eq!(game.ending(), mover.map(boardgames_records::Ending::OutOfTime));
    }
}

#[test]
fn the_time_control_of_an_old_game_starts_no_clock() {
    let folder = Folder::new();
    let file = folder.write("old.pgn", "[TimeControl \"0.000001\"]\n1. f5 *");
    let ran = feed(&format!("play --resume {file}"), "d6\n").ok();
    assert!(ran.out.contains("White plays d6") && !ran.out.contains("Time left"), "{}", ran.out);
}
