//! What must hold of any game file.

use boardgames_core::{AnyMove, reversi::Move};
use boardgames_records::{Format, Reader, Record, WriteError, Writer};

/// Reads `body` after `opening`, which steers the reader to one format, and writes it every way.
pub fn check_file(opening: &[u8], body: &[u8]) {
    let file = [opening, body].concat();
    let Ok(mut reader) = Reader::new(&file[..]) else { return };
    let mut records = Vec::new();
    while let Some(game) = reader.next() {
        assert!(reader.game_number() <= file.len() as u64, "the reader makes no progress");
        match game {
            Ok(record) => records.push(record),
            Err(error) => {
                assert!(error.game().is_none_or(|number| number == reader.game_number()));
                assert!(error.place().is_some(), "{error}");
                assert!(!error.to_string().contains(char::is_control), "{error:?}");
            }
        }
    }
    for record in &records {
        assert_eq!(record.history().current(), record.position());
    }
    Format::WRITABLE.iter().for_each(|&format| check_round_trip(&records, format));
}

fn check_round_trip(records: &[Record], format: Format) {
    let mut writer = Writer::new(Vec::new(), format);
    let mut held = Vec::new();
    for record in records {
        match writer.write(record) {
            Ok(()) => held.push(record),
            Err(error) => assert!(matches!(error, WriteError::ReversiOnly(_)), "{error}"),
        }
    }
    let text = String::from_utf8(writer.finish().unwrap()).unwrap();
    let again: Result<Vec<Record>, _> = Reader::new(text.as_bytes()).and_then(Iterator::collect);
    let again = again.unwrap_or_else(|error| panic!("{error} in {text}"));
    assert_eq!(again.len(), held.len(), "{text}");
    for (again, record) in again.iter().zip(held) {
        assert_eq!(
            (again.start(), placements(again)),
            (record.start(), placements(record)),
            "{text}"
        );
        assert!(!again.lost_in(format).contains(&"variations"), "{text}");
        assert!(format != Format::Json || again == record, "{text}");
    }
}

fn placements(record: &Record) -> Vec<AnyMove> {
    record.moves().iter().copied().filter(|&m| m != Move::PASS.into()).collect()
}
