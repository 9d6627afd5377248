//! Files that are not read, each with the name by which it is refused.

use crate::{list, text};

const ARCHIVES: [(&[u8], &str); 7] = [
    (b"\x1f\x8b", "gzip"),
    (b"PK\x03\x04", "zip"),
    (b"BZh9", "bzip2"),
    (b"\xfd7zXZ", "xz"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"7z\xbc\xaf", "7z"),
    (b"Rar!\x1a", "rar"),
];

const OTHERS: [(&[u8], &str); 10] = [
    (b"\x89PNG", "a PNG picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"GIF87a", "a GIF picture"),
    (b"GIF89a", "a GIF picture"),
    (b"%!PS-Adobe", "an EPS diagram: save the game as PGN or SGF"),
    (b"%PDF-", "a PDF document"),
    (b"\xd0\xcf\x11\xe0", "an Office document: save it as text or CSV"),
    (b"XADEKOOB", "an opening book of Edax"),
    (b"DICUORAGE", "an opening book of Egaroucid"),
    // The two masks of the usual start.
    (
        b"\0\0\0\x10\x08\0\0\0\0\0\0\x08\x10\0\0\0",
        "Edax's binary .edx: save the game as PGN or GGF",
    ),
];

const MARKUP: [(&str, &str); 3] = [
    ("<svg", "an SVG diagram: save the game as PGN or SGF"),
    ("<html", "a web page"),
    ("<?xml", "XML, such as Cassio's XOF: export it as PGN"),
];

/// What a file is, if its first bytes show that it holds no game that can be read.
pub(crate) fn by_signature(bytes: &[u8]) -> Option<String> {
    let find = |known: &[(&[u8], &'static str)]| {
        known.iter().find(|(signature, _)| bytes.starts_with(signature)).map(|&(_, name)| name)
    };
    let archive = find(&ARCHIVES).map(|kind| format!("a {kind} file: unpack it first"));
    archive.or(find(&OTHERS).map(String::from))
}

/// Names a text by its markup. It may still hold a game, so look for one first.
pub(crate) fn by_markup(text: &str) -> Option<&'static str> {
    let head = text.trim_start_matches(text::is_blank);
    let head = head[..head.floor_char_boundary(1024)].to_ascii_lowercase();
    if head.starts_with("{\\rtf") {
        return Some("rich text (RTF): save it as plain text");
    }
    let found = MARKUP.iter().find(|(tag, _)| head.starts_with('<') && head.contains(tag));
    found.map(|&(_, name)| name)
}

/// Names a text in which nothing looks like a game.
pub(crate) fn by_layout(text: &str) -> Option<&'static str> {
    let lines = || text.split(['\n', '\r']).map(|line| line.trim_matches(text::is_blank));
    let first = lines().find(|line| !line.is_empty())?;
    let has_files =
        |line: &str| line.replace(text::is_blank, "").to_lowercase().starts_with("abcdefgh");
    let stamp = first.trim_start_matches('"').split(['"', ',']).next().unwrap_or_default();
    let is_stamp = stamp.split('_').filter(|part| part.parse::<u16>().is_ok()).count() == 6;
    if list::is_link(first) {
        Some("a link with no moves in it: download the game")
    } else if is_stamp {
        Some("Egaroucid's list of games: give the .json files beside it")
    } else if lines().any(has_files) {
        Some("a diagram with coordinates: give the moves, or 64 squares and the side to move")
    } else {
        None
    }
}
