//! The Generic Game Format: `(;`, then `TAG[value]` pairs, then `;)`.

mod game;
mod tags;
mod time;
mod write;

pub(crate) use tags::starts_here;
pub(crate) use write::write;

use crate::{ReadError, Record, text::Input};

pub(crate) fn read(input: &mut Input) -> Option<Result<Record, ReadError>> {
    let (start, tags) = tags::next_game(input)?;
    Some(tags.and_then(|tags| game::build(&tags)).map_err(|error| error.at(start)))
}
