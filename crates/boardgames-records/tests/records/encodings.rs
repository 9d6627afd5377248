use crate::*;
use boardgames_core::Seat;
use boardgames_records::{Format, Participant, ReadErrorKind, Writer};
use std::io::{self, Read};

/// Long enough to cross the reader's buffer, with a name that is not ASCII.
fn sample(format: Format) -> String {
    let record = one(WIPE_OUT).with_player(Seat::FIRST, Participant::person().with_name("Björn"));
    let mut writer = Writer::new(Vec::new(), format);
    (0..400).for_each(|_| writer.write(&record).unwrap());
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

fn games(bytes: impl Read) -> Vec<Record> {
    Reader::new(bytes).unwrap().map(Result::unwrap).collect()
}

#[test]
fn every_encoding_and_line_ending_gives_the_same_games() {
    for &format in Format::WRITABLE {
        let text = sample(format);
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let forms: [Vec<u8>; 8] = [
            text.replace('\n', "\r").into(),
            text.replace('\n', " \n\n").into(),
            format!("Games of 2024\n\n{text}\u{1a}").into(),
            text.chars().map(|c| c as u8).collect(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(&text, u16::to_le_bytes),
            marked.into(),
        ];
        let clean = games(text.as_bytes());
        assert_eq!(clean.len(), 400);
        for (index, form) in forms.iter().enumerate() {
            assert!(games(&form[..]) == clean, "{format}, form {index}");
        }
    }
}

#[test]
fn other_files_are_refused_by_name() {
    assert_refused(b"\x1f\x8b\x08\0\0\0", "gzip");
    assert_refused(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither WTHOR nor text");
    assert_refused("Dear Ann,\nhow are you?", "it starts with \"Dear Ann,\"");
    assert_refused(" \n", "no game");
    assert_refused("f5\nf5", "more than one game");
}

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk is gone"))
    }
}

#[test]
fn a_failed_read_is_not_taken_for_the_end_of_a_game() {
    let mut reader = Reader::new(b"f5d6c3".chain(Broken)).unwrap();
    let error = reader.next().unwrap().unwrap_err();
    assert_eq!((error.kind(), error.reason()), (ReadErrorKind::Io, "the disk is gone"));
    assert!(reader.next().is_none());
    assert_eq!(Reader::new(Broken).unwrap_err().kind(), ReadErrorKind::Io);
}
