//! Tables with a transcript in each row, such as eOthello's `id,winner,moves`.

use super::{cells::Row, moves::MoveLine};
use crate::text::{self, Line, Token, excerpt};
use crate::{ReadError, Record, StatedResult};
use boardgames_core::{Reversi, Seat};

/// Which column holds what.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    delimiter: u8,
    id: Option<usize>,
    winner: Option<usize>,
    black: Option<usize>,
    white: Option<usize>,
    moves: usize,
    count: usize,
}

impl Columns {
    /// The columns that a header names, in any order.
    pub fn of_header(row: &Row) -> Option<Columns> {
        let find = |ends: &[&str]| {
            row.cells.iter().position(|name| {
                let end = name.rsplit([' ', '-', '_']).next().unwrap_or(name);
                ends.iter().any(|known| known.eq_ignore_ascii_case(end))
            })
        };
        let columns = Columns {
            moves: find(&["moves", "transcript"])?,
            delimiter: row.delimiter,
            id: find(&["id"]),
            winner: find(&["winner"]),
            black: find(&["black"]),
            white: find(&["white"]),
            count: row.cells.len(),
        };
        [columns.id, columns.winner, columns.black].iter().any(Option::is_some).then_some(columns)
    }

    /// eOthello's columns, if a row with no header above it has them.
    pub fn of_row(row: &Row) -> Option<Columns> {
        let indent = row.cells.iter().position(|cell| !cell.is_empty())?;
        let [id, winner, moves, ..] = &row.cells[indent..] else { return None };
        let starts_with_move = matches!(text::scan(moves).next(), Some((_, Token::Move(_))));
        (text::number(id).and(text::number(winner)).is_some() && starts_with_move).then_some(
            Columns {
                delimiter: row.delimiter,
                id: Some(indent),
                winner: Some(indent + 1),
                black: None,
                white: None,
                moves: indent + 2,
                count: indent + 3,
            },
        )
    }

    /// Whether `text`, split as `row`, is a row of this table, and not a note under it.
    pub fn suit(&self, row: &Row, text: &str) -> bool {
        let mut filled = row.cells.iter().filter(|cell| !cell.is_empty());
        let has_moves = row.cells.get(self.moves).is_some_and(|cell| !cell.is_empty());
        row.delimiter == self.delimiter
            && filled.nth(1).is_some()
            && (has_moves || !text::is_prose(text))
    }

    /// Whether `text` has a quote at the end of a cell.
    pub fn has_closing_quote(&self, text: &str) -> bool {
        text.split(char::from(self.delimiter)).any(|cell| cell.trim_end().ends_with('"'))
    }

    pub fn is_complete(&self, row: &Row) -> bool {
        row.delimiter == self.delimiter && row.cells.len() == self.count
    }

    pub fn read(&self, row: &Row, line: &Line) -> Result<Record, ReadError> {
        let cells = &row.cells;
        let cell = |column: Option<usize>| cells.get(column?).filter(|cell| !cell.is_empty());
        let Some(moves) = cells.get(self.moves) else {
            let reason = format!("the row has {} columns, and needs {}", cells.len(), self.count);
            return Err(ReadError::malformed(reason).at(line.place(0)));
        };
        let start = offset(line, cells, self.moves);
        if moves.is_empty() {
            return Err(ReadError::malformed("the row has no moves").at(line.place(start)));
        }
        // In the last column, the moves may be split by the delimiter itself.
        let end = if self.moves + 1 == self.count { cells.len() } else { self.moves + 1 };
        let text = line.text[..start].to_owned() + &cells[self.moves..end].join(",");
        let mut record = Record::new(Reversi::new());
        MoveLine::new(Line { number: line.number, text }, start).play(&mut record)?;
        if let Some((column, value)) = self.winner.zip(cell(self.winner)) {
            let place = || line.place(offset(line, cells, column));
            record.stated = winner(value).map_err(|error| error.at(place()))?;
        }
        for (player, column) in record.players.iter_mut().zip([self.black, self.white]) {
            player.name = cell(column).and_then(|name| text::known(name));
        }
        let used = [self.id, self.winner, self.black, self.white, Some(self.moves)];
        if (0..self.count).map(Some).any(|column| !used.contains(&column) && cell(column).is_some())
        {
            record.annotations.skip("other columns");
        }
        Ok(cell(self.id).into_iter().fold(record, |record, id| record.with_field("id", id)))
    }
}

/// Where a cell stands in its line, for a message.
fn offset(line: &Line, cells: &[String], column: usize) -> usize {
    let mut span = 0..0;
    for cell in &cells[..=column] {
        let found = line.text[span.end..].find(cell.as_str()).map(|at| span.end + at);
        span = found.map_or(span.end..span.end, |start| start..start + cell.len());
    }
    span.start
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
