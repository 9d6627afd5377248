//! What the text formats share: bytes, lines, words and moves.

mod decode;
mod moves;
mod source;

pub(crate) use decode::Decoder;
pub(crate) use moves::{Token, is_prose, narrow, play, play_as, scan};
pub(crate) use source::{FileSource, Input, Source};

use crate::{MAX_GAME_BYTES, Place, ReadError};
use std::sync::Arc;

/// One line of the input, without its line break.
#[derive(Debug)]
pub(crate) struct Line {
    pub number: u64,
    pub text: String,
}

impl Line {
    /// The place of the character at byte `offset`.
    pub fn place(&self, offset: usize) -> Place {
        let before = self.text.char_indices().take_while(|&(start, _)| start < offset).count();
        Place::Text { line: self.number, column: before as u64 + 1 }
    }
}

/// The next line. One past the limit is an error, and the call after that starts on a new line.
pub(crate) fn read_line(input: &mut Input) -> Option<Result<Line, ReadError>> {
    let number = input.start_line()?;
    let mut bytes = Vec::new();
    while let Some(byte) = input.next_byte().filter(|&byte| byte != b'\n') {
        if bytes.len() == MAX_GAME_BYTES {
            input.abandon_line();
            let place = Place::Text { line: number, column: 1 };
            return Some(Err(ReadError::too_many_bytes().at(place)));
        }
        bytes.push(byte);
    }
    Some(Ok(Line { number, text: String::from_utf8_lossy(&bytes).into_owned() }))
}

/// The place of byte `offset` in a piece of text that began at `start`.
pub(crate) fn place_within(start: Place, text: &str, offset: usize) -> Place {
    let Place::Text { line, column } = start else { return start };
    let before = &text[..text.floor_char_boundary(offset)];
    let breaks = before.matches('\n').count() as u64;
    let on_line = before.chars().rev().take_while(|&c| c != '\n').count() as u64;
    Place::Text { line: line + breaks, column: on_line + if breaks == 0 { column } else { 1 } }
}

/// White space, and what editors leave unseen: marks, zero-width spaces and DOS's end of file.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{1a}')
}

pub(crate) fn is_comment(text: &str) -> bool {
    text.starts_with(['#', '%']) || text.starts_with("//")
}

/// The start of `text`, quoted and escaped for a message.
pub(crate) fn excerpt(text: &str) -> String {
    let end = text.floor_char_boundary(24);
    format!("{:?}{}", &text[..end], if end < text.len() { "..." } else { "" })
}

/// A finite number, which may have a decimal comma or a typographic minus.
pub(crate) fn number(text: &str) -> Option<f64> {
    let plain = text.replace(is_blank, "").replace(',', ".").replace(['\u{2212}', '\u{2013}'], "-");
    plain.parse().ok().filter(|value: &f64| value.is_finite())
}

/// A tag's value, unless it is empty or says that it is unknown.
pub(crate) fn known(value: &str) -> Option<Arc<str>> {
    let value = value.trim_matches(is_blank);
    (!matches!(value, "" | "?" | "????.??.??")).then(|| value.into())
}

/// `text` with a space for each character that could break a line or steer a terminal.
pub(crate) fn on_one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}
