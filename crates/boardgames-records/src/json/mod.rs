//! The saved game: one JSON object a game. Two other programs' objects are read too.

mod egaroucid;
mod quest;
mod read;
mod schema;
mod write;

pub(crate) use write::write;

use crate::text::Input;
use crate::{MAX_GAME_BYTES, ReadError, ReadErrorKind, Record};

/// How deep fields that this version does not know may nest.
const MAX_DEPTH: usize = 64;

/// How every game that we write begins.
const OPENING: &[u8] = b"{\"version\"";

/// Whether `bytes` starts with an object that has a field, or with a list of such objects.
pub(crate) fn starts_here(bytes: &[u8]) -> bool {
    let mut marks = bytes.iter().take(256).filter(|byte| !byte.is_ascii_whitespace()).peekable();
    marks.next_if_eq(&&b'[');
    marks.take(2).eq(b"{\"")
}

/// Splits the input into objects: one a line, spread over lines, or in a list.
///
/// serde_json's own stream stops at the first fault, and this goes on with the next game.
#[derive(Default)]
pub(crate) struct Parser {
    started: bool,
}

impl Parser {
    pub fn next(&mut self, input: &mut Input) -> Option<Result<Record, ReadError>> {
        input.start_line()?;
        loop {
            let start = input.place();
            if input.peek(1) == b"{" {
                self.started = true;
                let game = take_object(input).and_then(|text| read::read(&text, start));
                return Some(game.map_err(|error| error.at(start)));
            }
            if input.peek(3) == "\u{feff}".as_bytes() {
                input.skip(3);
                continue;
            }
            let byte = input.next_byte()?;
            if byte.is_ascii_whitespace() || b"[],\x1a".contains(&byte) {
                continue;
            }
            input.abandon_line();
            if self.started && !b"#%/`".contains(&byte) {
                return Some(Err(
                    ReadError::malformed("expected a game, starting with {").at(start)
                ));
            }
            input.start_line()?;
        }
    }
}

/// The text up to the brace that matches the one at hand, or up to where it plainly breaks off.
fn take_object(input: &mut Input) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    let (mut depth, mut in_string, mut escaped, mut last_mark) = (0, false, false, b'{');
    while let Some(byte) = input.next_byte() {
        bytes.push(byte);
        match byte {
            b'\n' if in_string || next_game_follows(input, last_mark) => break,
            b'"' if !escaped => in_string = !in_string,
            b'{' | b'[' if !in_string => depth += 1,
            b'}' | b']' if !in_string => depth -= 1,
            _ => {}
        }
        escaped = byte == b'\\' && !escaped;
        last_mark = if byte.is_ascii_whitespace() { last_mark } else { byte };
        if depth == 0 {
            break;
        }
        if depth > MAX_DEPTH || bytes.len() > MAX_GAME_BYTES {
            input.abandon_line();
            let too_deep = format!("it nests deeper than the limit of {MAX_DEPTH}");
            return Err(match depth {
                ..=MAX_DEPTH => ReadError::too_many_bytes(),
                _ => ReadError::new(ReadErrorKind::TooLarge, too_deep),
            });
        }
    }
    Ok(String::from_utf8_lossy(bytes.trim_ascii_end()).into_owned())
}

/// At the start of a line: whether an object opens that cannot be a part of the one before.
fn next_game_follows(input: &mut Input, last_mark: u8) -> bool {
    let ahead = input.peek(OPENING.len());
    ahead == OPENING || ahead.starts_with(b"{") && !b"[,:".contains(&last_mark)
}
