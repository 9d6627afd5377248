//! Files as users have stored them. Add to `games/`, and never change a file in it.

mod settings;
mod teaching;
mod weights;

use boardgames_records::{Format, Reader};
use serde_json::Value;
use std::{fs, path::Path};

/// Whether `new` has all that `old` has. It may have more fields.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().all(|(name, value)| {
            name == "version" || new.get(name).is_some_and(|kept| keeps(kept, value))
        }),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

/// A file in another format has its games beside it, as JSON.
#[test]
fn every_game_opens_whole() {
    let mut formats = Vec::new();
    for entry in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/games")).unwrap()
    {
        let path = entry.unwrap().path();
        let reader = Reader::open(&path).unwrap();
        formats.push(reader.format());
        let games: Vec<_> =
            reader.map(|game| game.unwrap().to_text(Format::Json).unwrap()).collect();
        let expected = fs::read_to_string(path.with_extension("json")).unwrap();
        assert_eq!(games.len(), expected.lines().count(), "{path:?}");
        for (new, old) in games.iter().zip(expected.lines()) {
            let [new, old] = [new, old].map(|text| serde_json::from_str(text).unwrap());
            assert!(keeps(&new, &old), "{path:?}:\n{old}\nis now\n{new}");
        }
    }
    assert!(Format::WRITABLE.iter().all(|format| formats.contains(format)));
}
