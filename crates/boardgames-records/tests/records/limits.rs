use crate::*;
use boardgames_core::{Focus, Game};
use boardgames_records::{Format, MAX_GAME_BYTES, MAX_PLIES, ReadErrorKind, WriteError};
use std::io::{self, Read};

#[test]
fn a_line_without_end_is_refused_at_the_limit() {
    for start in ["f5d6 ", "(;GM[Othello]PB[", "(;GM[2]PB[", "{\"version\":\""] {
        let mut reader = Reader::new(start.as_bytes().chain(io::repeat(b'x'))).unwrap();
        assert_eq!(reader.next().unwrap().unwrap_err().kind(), ReadErrorKind::TooLarge, "{start}");
    }
}

#[test]
fn the_game_after_one_too_long_is_read() {
    let text = format!("[Event \"1\"]\n{}\n[Event \"2\"]\nf5", "x".repeat(MAX_GAME_BYTES + 1));
    let refusal = "game 1, line 2, column 1: it is longer than the limit of 8 MiB";
    assert_eq!(outline(text), [refusal, "f5"]);
}

#[test]
fn deep_nesting_is_refused() {
    assert_refused(format!("{{\"version\":{}", "[".repeat(100_000)), "nests deeper");
    assert_refused("[".repeat(100_000), "is not a transcript");
    assert_refused(format!("[Event \"1\"]\n{}", "(".repeat(100_000)), "variation has no )");
}

#[test]
fn a_game_too_long_to_read_back_is_not_written() {
    let mut record = Record::new(Focus::default());
    let circle =
        ["c7-c8", "d7-d8", "c8-c7", "d8-d7"].map(|m| m.parse::<boardgames_core::AnyMove>());
    for m in circle.iter().flatten().cycle().take(MAX_PLIES) {
        record.play(*m).unwrap();
    }
    assert_eq!(one(&record.to_text(Format::Json).unwrap()).moves().len(), MAX_PLIES);
    record.play(record.position().legal_moves()[0]).unwrap();
    assert!(matches!(record.to_text(Format::Json), Err(WriteError::TooLarge)));
}
