//! The files in `saved/` are a promise: add to them, and never change one.

use crate::*;
use boardgames_core::focus::{BLUE, GREEN, RED, Rules};
use boardgames_core::{Focus, History, Seat};
use boardgames_records::{Clock, Ending, Format, MoveNote, Participant, StatedResult};
use std::time::Duration;

#[track_caller]
fn assert_pinned(record: Record, saved: &str) {
    assert_eq!(record.to_text(Format::Json).unwrap(), saved.trim_end());
    assert_eq!(one(saved), record);
}

#[test]
fn a_saved_game_of_focus_reads_back_whole() {
    let rules = Rules::THREE_PLAYERS.short(true).up_to(true).draw_after(200).unwrap();
    let mut history = History::new(Focus::starting_with(rules, RED).unwrap());
    history.play_text("@c8 @d8 @e8 c8-d8").unwrap();
    history.undo();
    let clock = Clock::new(Duration::from_secs(300)).with_increment(Duration::from_secs(2));
    let ann = Participant::person().with_name("Ann \"the\"\nBold");
    let record = Record::from_history(&history)
        .with_player(GREEN, ann.with_clock(clock.with_left(Duration::from_millis(41_250))))
        .with_player(RED, Participant::computer(10).with_seed(u64::MAX))
        .with_player(BLUE, Participant::computer(1))
        .with_ending(Ending::OutOfTime(BLUE))
        .with_field("theme", "dark");
    assert_eq!((record.focus_history(), record.reversi_history()), (Some(history), None));
    assert_pinned(record, include_str!("saved/focus-1.json"));
}

#[test]
fn a_saved_game_of_reversi_reads_back_whole() {
    let note = MoveNote::default().with_eval(-0.5).with_time(Duration::from_millis(1200));
    let record = one(WIPE_OUT)
        .with_player(Seat::SECOND, Participant::person().with_name("Björn").with_rating(1720.5))
        .with_note(1, note)
        .with_stated_result(StatedResult::Discs { black: 64, white: 0 })
        .with_event("Club night")
        .with_site("Paris")
        .with_date("2024.05.03");
    assert_pinned(record, include_str!("saved/reversi-1.json"));
    assert_pinned(one(&format!("{START}; F5:+0;")), include_str!("saved/problem-1.json"));
}

#[test]
fn a_strength_is_saved_beside_its_level() {
    let record = one("f5").with_player(Seat::SECOND, Participant::person().with_strength(4.5));
    let saved = include_str!("saved/strength-1.json");
    assert_pinned(record, saved);
    for (old, new, strength) in [(":4,", ":6,", 6.0), ("4.5", "\"club\"", 4.0)] {
        assert_eq!(one(&saved.replace(old, new)).players()[1].strength(), Some(strength));
    }
}

#[test]
fn games_may_be_spread_over_lines_or_listed() {
    let spread = "{\n  \"moves\": [\"F5\"],\n  \"later\": {\"a\": \"}\"},\n  \"version\": 1\n}";
    assert_eq!(outline(format!("{spread}\n{spread}")), ["f5", "f5"]);
    assert_eq!(outline(format!("```json\n{spread}\n```")), ["f5"]);
    assert_eq!(outline(format!("[\n{spread},{spread}]")), ["f5", "f5"]);
}

#[test]
fn a_broken_line_spoils_one_game() {
    let good = r#"{"version":1,"moves":["f5"]}"#;
    for cut in 2..good.len() {
        let games = outline(format!("{good}\n{}\n{good}", &good[..cut]));
        assert!(games[1].starts_with("game 2, line 2"), "{games:?}");
        assert_eq!([&games[0], &games[2]], ["f5", "f5"]);
    }
}

#[test]
fn what_cannot_be_true_is_refused() {
    assert_refused(r#"{"moves":[]}"#, "no \"version\"");
    assert_refused(r#"{"version":2,"moves":7}"#, "format version 2");
    for (fields, cause) in [
        (r#""redo":["a1"]"#, "illegal move a1 at ply 2"),
        (&format!(r#""position":"{START}""#), "the moves lead instead to"),
        (r#""game":"chess""#, "neither reversi nor focus"),
        (r#""players":[{}]"#, "1 are listed for 2 seats"),
        (r#""players":[{"color":"white"},{}]"#, "two play white"),
        (r#""players":[{"seed":"x"},{}]"#, "not a whole number"),
        (r#""players":[{"clock":{"main":-1}},{}]"#, "negative"),
        (r#""ending":{"kind":"resigned","color":"red"}"#, "nobody plays \"red\""),
        (r#""notes":[{"ply":2}]"#, "no ply 2"),
        (r#""fields":7"#, "line 1, column 38: invalid type"),
    ] {
        assert_refused(format!(r#"{{"version":1,"moves":["f5"],{fields}}}"#), cause);
    }
}

#[test]
fn a_resumed_game_keeps_its_players_and_drops_a_stale_ending() {
    let record = one("(;GM[Othello]PB[Ann]RE[-64:r]B[F5/1]W[D6/2];)");
    let mut history = record.reversi_history().unwrap();
    assert_eq!(record.clone().with_history(&history), record);
    assert_eq!(record.clone().without_ending().ending(), None);
    history.undo();
    history.play_text("f6").unwrap();
    let resumed = record.with_history(&history);
    assert_eq!((resumed.players()[0].name(), resumed.ending()), (Some("Ann"), None));
    assert_eq!((resumed.note(0).eval(), resumed.note(1).eval()), (Some(1.0), None));
}
