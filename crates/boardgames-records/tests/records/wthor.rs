use crate::*;
use boardgames_records::StatedResult;
use std::fs;

fn header(games: u32) -> Vec<u8> {
    [&[20, 24, 5, 3][..], &games.to_le_bytes(), &[0, 0], &2024u16.to_le_bytes(), &[8, 0, 24, 0]]
        .concat()
}

/// Tournament 1, between players 0 and 2, recorded as 40-24.
fn game(transcript: &str) -> Vec<u8> {
    let codes = transcript.as_bytes().chunks(2).map(|m| (m[1] - b'0') * 10 + m[0] - b'a' + 1);
    [1, 0, 0, 0, 2, 0, 40, 32].into_iter().chain(codes).chain([0; 60]).take(68).collect()
}

fn name_file(width: usize, names: &[&[u8]]) -> Vec<u8> {
    let padded = names.iter().flat_map(|name| name.iter().copied().chain([0; 26]).take(width));
    header(0).into_iter().chain(padded).collect()
}

#[test]
fn passes_are_added_and_a_bad_game_is_placed_by_byte() {
    let mut gap = game("f5d6c3");
    gap[9] = 0;
    let file = [header(4), game(&format!("{BEFORE_PASS}b4")), game("f5a1"), gap, game("")].concat();
    assert_eq!(
        outline(file),
        [
            &format!("{BEFORE_PASS}passb4"),
            "game 2, byte 93: illegal move a1 at ply 2: it turns no disc",
            "game 3, byte 161: the byte 0 at ply 2 is not a square",
            "",
        ]
    );
}

#[test]
fn names_come_from_the_files_beside_the_games() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.wtb");
    fs::write(&path, [header(1), game("f5d6c3")].concat()).unwrap();
    assert_eq!(Record::load(&path).unwrap().event(), Some("1"));

    fs::write(folder.path().join("wth.jou"), name_file(20, &[b"Ren\xe9e"])).unwrap();
    fs::write(folder.path().join("WTHOR.TRN"), name_file(26, &[b"?", b"Open"])).unwrap();
    let record = Record::load(&path).unwrap();
    let names: Vec<_> = record.players().iter().map(|player| player.name().unwrap()).collect();
    assert_eq!(
        (names, record.event(), record.date()),
        (vec!["Renée", "2"], Some("Open"), Some("2024"))
    );
    assert_eq!(record.stated_result(), Some(StatedResult::Discs { black: 40, white: 24 }));
}

#[test]
fn a_header_that_lies_is_reported_after_the_games() {
    for (count, tail) in [(u32::MAX, 0), (0, 0), (2, 30)] {
        let games = outline([&header(count), &game("f5"), &game("f5")[..tail]].concat());
        assert_eq!((games.len(), games[0].as_str()), (2, "f5"));
        assert!(games[1].contains(&format!("the header counts {count} games")), "{games:?}");
    }
}

#[test]
fn other_wthor_files_are_refused() {
    for (offset, value, cause) in [(12, 10, "10x10"), (13, 1, "puzzles"), (8, 5, "name file")] {
        let mut file = header(0);
        file[offset] = value;
        assert_refused(file, cause);
    }
    assert_refused(&header(1)[..10], "cut short");
}
