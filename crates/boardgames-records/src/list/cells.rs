//! Splits a line of a table into its cells.

use crate::text;
use csv::{Position, Reader, ReaderBuilder, StringRecord};
use std::io::{Cursor, SeekFrom};

const DELIMITERS: [u8; 4] = *b",;\t|";

/// Far more than a table of games has. It keeps the work on a line of commas small.
const MAX_COLUMNS: usize = 256;

/// A line's cells, without their quotes and padding.
pub(super) struct Row {
    pub delimiter: u8,
    pub cells: Vec<String>,
}

/// A reader for each delimiter, kept from line to line because one is slow to build.
#[derive(Default)]
pub(super) struct Splitter([Option<Reader<Cursor<Vec<u8>>>>; DELIMITERS.len()]);

impl Splitter {
    /// `text` as each delimiter that it has would split it.
    pub fn rows(&mut self, text: &str) -> Vec<Row> {
        let readers = DELIMITERS.into_iter().zip(&mut self.0);
        let present = readers.filter(|(delimiter, _)| text.as_bytes().contains(delimiter));
        let rows = present.map(|(delimiter, reader)| {
            let reader = reader.get_or_insert_with(|| {
                let mut builder = ReaderBuilder::new();
                builder.delimiter(delimiter).has_headers(false).flexible(true);
                builder.from_reader(Cursor::default())
            });
            Row { delimiter, cells: cells(reader, delimiter.into(), text).unwrap_or_default() }
        });
        rows.collect()
    }
}

fn cells(reader: &mut Reader<Cursor<Vec<u8>>>, delimiter: char, text: &str) -> Option<Vec<String>> {
    let text =
        &text[..text.match_indices(delimiter).nth(16 * MAX_COLUMNS).map_or(text.len(), |m| m.0)];
    let mut record = split(reader, text)?;
    // The csv crate takes a quote after padding, as in `7, "Lee, Ann"`, for part of the cell.
    let is_padded_quote = |cell: &str| cell.trim_start_matches(text::is_blank).starts_with('"');
    if record.iter().any(|cell| cell.starts_with(text::is_blank) && is_padded_quote(cell)) {
        let pieces = text.split_inclusive(delimiter).map(|piece| match is_padded_quote(piece) {
            true => piece.trim_start_matches(text::is_blank),
            false => piece,
        });
        record = split(reader, &pieces.collect::<String>())?;
    }
    let cells = record.iter().take(MAX_COLUMNS);
    Some(cells.map(|cell| cell.trim_matches(text::is_blank).to_owned()).collect())
}

fn split(reader: &mut Reader<Cursor<Vec<u8>>>, text: &str) -> Option<StringRecord> {
    text.as_bytes().clone_into(reader.get_mut().get_mut());
    reader.seek_raw(SeekFrom::Start(0), Position::new()).ok()?;
    let mut record = StringRecord::new();
    reader.read_record(&mut record).ok()?.then_some(record)
}
