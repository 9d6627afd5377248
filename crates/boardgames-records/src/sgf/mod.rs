//! The Smart Game Format: a tree of nodes, of which the main line is read.

mod game;
mod tree;
mod write;

pub(crate) use tree::starts_here;
pub(crate) use write::write;

use crate::{ReadError, Record, ggf, text::Input};

/// The properties that are kept as tags, each with the tag's name.
const TAGS: [(&str, &str); 10] = [
    ("RO", "Round"),
    ("GN", "GameName"),
    ("ON", "Opening"),
    ("BT", "BlackTeam"),
    ("WT", "WhiteTeam"),
    ("RU", "Rules"),
    ("AN", "Annotator"),
    ("US", "User"),
    ("SO", "Source"),
    ("CP", "Copyright"),
];

pub(crate) fn has_tag(name: &str) -> bool {
    TAGS.iter().any(|(_, tag)| tag.eq_ignore_ascii_case(name))
}

pub(crate) fn read(input: &mut Input) -> Option<Result<Record, ReadError>> {
    let (start, opened) = ggf::open_game(input)?;
    let line = opened.and_then(|()| tree::main_line(input));
    Some(line.and_then(|line| game::build(&line)).map_err(|error| error.at(start)))
}
