//! Tables with a transcript in each row, such as eOthello's `id,winner,moves`.

use super::moves::MoveLine;
use crate::text::{self, Line, Token, excerpt};
use crate::{ReadError, Record, StatedResult};
use boardgames_core::{Reversi, Seat};

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// Far more than a table of games has. It keeps the work on a line of commas small.
const MAX_COLUMNS: usize = 256;

/// Which column holds what.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    delimiter: char,
    id: Option<usize>,
    winner: Option<usize>,
    black: Option<usize>,
    white: Option<usize>,
    moves: usize,
    count: usize,
}

impl Columns {
    /// The columns that a header names, in any order.
    pub fn of_header(text: &str) -> Option<Columns> {
        DELIMITERS.into_iter().filter(|&c| text.contains(c)).find_map(|delimiter| {
            let names: Vec<String> = fields(text, delimiter)
                .map(|(_, name)| name.to_lowercase().replace([' ', '-'], "_"))
                .collect();
            let find = |ends: &[&str]| {
                let is_it = |name: &String| ends.contains(&name.rsplit('_').next().unwrap_or(name));
                names.iter().position(is_it)
            };
            let columns = Columns {
                delimiter,
                id: find(&["id"]),
                winner: find(&["winner"]),
                black: find(&["black"]),
                white: find(&["white"]),
                moves: find(&["moves", "transcript"])?,
                count: names.len(),
            };
            [columns.id, columns.winner, columns.black]
                .iter()
                .any(Option::is_some)
                .then_some(columns)
        })
    }

    /// eOthello's columns, if a row with no header above it has them.
    pub fn of_row(text: &str) -> Option<Columns> {
        DELIMITERS.into_iter().filter(|&c| text.contains(c)).find_map(|delimiter| {
            let mut cells = fields(text, delimiter).map(|(_, cell)| cell);
            let (id, winner, moves) = (cells.next()?, cells.next()?, cells.next()?);
            let starts_with_move = matches!(text::scan(moves).next(), Some((_, Token::Move(_))));
            (text::number(id).and(text::number(winner)).is_some() && starts_with_move).then_some(
                Columns {
                    delimiter,
                    id: Some(0),
                    winner: Some(1),
                    black: None,
                    white: None,
                    moves: 2,
                    count: 3,
                },
            )
        })
    }

    /// Whether a line is a row of this table, and not a note under it.
    pub fn suit(&self, text: &str) -> bool {
        let mut cells = fields(text, self.delimiter).filter(|(_, cell)| !cell.is_empty());
        let has_moves =
            fields(text, self.delimiter).nth(self.moves).is_some_and(|c| !c.1.is_empty());
        cells.nth(1).is_some() && (has_moves || !text::is_prose(text))
    }

    pub fn read(&self, line: &Line) -> Result<Record, ReadError> {
        let cells: Vec<(usize, &str)> = fields(&line.text, self.delimiter).collect();
        let cell = |column: Option<usize>| cells.get(column?).filter(|(_, cell)| !cell.is_empty());
        let Some(&(start, moves)) = cells.get(self.moves) else {
            let reason = format!("the row has {} columns, and needs {}", cells.len(), self.count);
            return Err(ReadError::malformed(reason).at(line.place(0)));
        };
        if moves.is_empty() {
            return Err(ReadError::malformed("the row has no moves").at(line.place(start)));
        }
        // In the last column, the moves may be split by the delimiter itself.
        let end = if self.moves + 1 == self.count { line.text.len() } else { start + moves.len() };
        let mut record = Record::new(Reversi::new());
        MoveLine::new(Line { number: line.number, text: line.text[..end].to_owned() }, start)
            .play(&mut record)?;
        if let Some(&(offset, value)) = cell(self.winner) {
            record.stated = winner(value).map_err(|error| error.at(line.place(offset)))?;
        }
        for (player, column) in record.players.iter_mut().zip([self.black, self.white]) {
            player.name =
                cell(column).and_then(|(_, name)| text::known(&name.replace("\"\"", "\"")));
        }
        Ok(cell(self.id).into_iter().fold(record, |record, (_, id)| record.with_field("id", *id)))
    }
}

fn winner(value: &str) -> Result<Option<StatedResult>, ReadError> {
    match (text::number(value), value.to_lowercase().as_str()) {
        (Some(1.0), _) | (_, "black") => Ok(Some(StatedResult::Winner(Seat::FIRST))),
        (Some(-1.0), _) | (_, "white") => Ok(Some(StatedResult::Winner(Seat::SECOND))),
        (Some(0.0), _) | (_, "draw") => Ok(Some(StatedResult::Draw)),
        (_, "?" | "na" | "n/a" | "nan" | "null") => Ok(None),
        _ => Err(ReadError::malformed(format_args!(
            "the winner {} is not 1 (Black), -1 (White) or 0 (a draw)",
            excerpt(value)
        ))),
    }
}

/// Each field without its padding and quotes, and its offset, which messages need.
fn fields(text: &str, delimiter: char) -> impl Iterator<Item = (usize, &str)> {
    let (mut quoted, mut offset) = (false, 0);
    let pieces = text.split(move |c| {
        quoted ^= c == '"';
        c == delimiter && !quoted
    });
    pieces.take(MAX_COLUMNS).map(move |piece| {
        let padded = piece.trim_start_matches(text::is_blank);
        let field = padded.trim_end_matches(text::is_blank);
        let inner = field.strip_prefix('"').and_then(|field| field.strip_suffix('"'));
        let start = offset + piece.len() - padded.len() + usize::from(inner.is_some());
        offset += piece.len() + 1;
        (start, inner.unwrap_or(field))
    })
}
