//! Portable Game Notation: tag lines, then moves.

mod fen;
mod game;
mod header;
mod remarks;
mod tags;
mod write;

pub(crate) use fen::read as read_fen;
pub(crate) use header::is_other_tag;
pub(crate) use tags::is_tag_line;
pub(crate) use write::{disc_counts, write};

use crate::text::{self, Input, Line};
use crate::{ReadError, Record};
use game::Draft;

/// Splits the input into games, which need neither a blank line nor a result between them.
#[derive(Default)]
pub(crate) struct Parser {
    /// The line that showed that the game before it had ended.
    held: Option<Line>,
}

impl Parser {
    pub fn next(&mut self, input: &mut Input) -> Option<Result<Record, ReadError>> {
        let mut draft = Draft::new();
        while let Some(line) = self.held.take().map(Ok).or_else(|| text::read_line(input)) {
            match line {
                Ok(line) if draft.ends_before(&line) => {
                    self.held = Some(line);
                    break;
                }
                Ok(line) => draft.add(line),
                Err(error) => draft.fail(error),
            }
        }
        draft.finish()
    }
}
