//! The Generic Game Format: `(;`, then `TAG[value]` pairs, then `;)`.

mod game;
mod tags;
mod time;
mod write;

pub(crate) use tags::{open_game, starts_here};
pub(crate) use write::write;

use crate::{ReadError, Record, text::Input};

pub(crate) fn read(input: &mut Input) -> Option<Result<Record, ReadError>> {
    let (start, opened) = open_game(input)?;
    let tags = opened.and_then(|()| tags::read_tags(input));
    Some(tags.and_then(|tags| game::build(&tags)).map_err(|error| error.at(start)))
}
