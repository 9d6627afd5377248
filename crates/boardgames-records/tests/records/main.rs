//! The crate's tests, in one binary.

mod encodings;
mod files;
mod ggf;
mod json;
mod limits;
mod lists;
mod losses;
mod pgn;
mod programs;
mod round_trips;
mod sgf;
mod wthor;

use boardgames_records::{Format, ReadError, Reader, Record};

const START: &str = "---------------------------OX------XO--------------------------- X";

/// Black must pass after these moves.
const BEFORE_PASS: &str = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8";

/// Black takes every disc.
const WIPE_OUT: &str = "f5d6c5f6e7f4g5e6e3";

fn read(input: impl AsRef<[u8]>) -> Vec<Result<Record, ReadError>> {
    Reader::new(input.as_ref()).unwrap().collect()
}

fn one(text: &str) -> Record {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

/// The one game in a file of `cases/`.
fn case(name: &str) -> Record {
    let path = format!("{}/tests/records/cases/{name}", env!("CARGO_MANIFEST_DIR"));
    Record::load(path).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn saved(record: &Record) -> serde_json::Value {
    serde_json::from_str(&record.to_text(Format::Json).unwrap()).unwrap()
}

fn names(record: &Record) -> [Option<&str>; 2] {
    [0, 1].map(|seat| record.players()[seat].name())
}

fn moves(record: &Record) -> String {
    record.moves().iter().map(ToString::to_string).collect()
}

/// Each game's moves, or its error.
fn outline(input: impl AsRef<[u8]>) -> Vec<String> {
    let describe =
        |game: Result<Record, ReadError>| game.map_or_else(|e| e.to_string(), |r| moves(&r));
    read(input).into_iter().map(describe).collect()
}

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, cause: &str) {
    let message = Record::from_bytes(text.as_ref()).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn the_public_types_cross_threads() {
    fn check<T: Send + Sync + 'static>() {}
    check::<(Record, ReadError, boardgames_records::WriteError, Reader<std::fs::File>)>();
}
