//! Finds each game in the input and splits it into its tags.

use crate::text::Input;
use crate::{MAX_GAME_BYTES, Place, ReadError};

/// Enough to see past `(;` and a line break to the first tag's bracket.
const LOOK_AHEAD: usize = 64;

/// Far more than the 120 plies of the longest game and its header.
const MAX_TAGS: usize = 10_000;

pub(super) struct Tag {
    /// In upper case.
    pub name: String,
    pub value: String,
    pub place: Place,
}

/// Whether `bytes` starts with `(;` and a tag, which a wink in a title does not.
pub(crate) fn starts_here(bytes: &[u8]) -> bool {
    if bytes.first() != Some(&b'(') {
        return false;
    }
    let mut rest = bytes[1..].iter().take(LOOK_AHEAD).filter(|byte| !byte.is_ascii_whitespace());
    rest.next() == Some(&b';')
        && rest.next().is_some_and(u8::is_ascii_alphabetic)
        && rest.take(8).find(|byte| !byte.is_ascii_alphabetic()) == Some(&b'[')
}

/// Goes past the next game's `(`, and gives its place. Text between games is passed over.
pub(crate) fn open_game(input: &mut Input) -> Option<(Place, Result<(), ReadError>)> {
    while !at_game(input) {
        let place = input.place();
        if input.peek(3).eq_ignore_ascii_case(b"GM[") {
            input.next_byte();
            return Some((place, Err(ReadError::malformed("the game does not start with \"(;\""))));
        }
        input.next_byte()?;
        input.skip_unless(|byte| matches!(byte, b'(' | b'G' | b'g'));
    }
    let start = input.place();
    input.next_byte();
    Some((start, Ok(())))
}

#[inline]
fn at_game(input: &mut Input) -> bool {
    input.peek(1) == b"(" && starts_here(input.peek(LOOK_AHEAD))
}

pub(super) fn read_tags(input: &mut Input) -> Result<Vec<Tag>, ReadError> {
    let mut tags = Vec::new();
    let mut budget = MAX_GAME_BYTES;
    let (mut name, mut place) = (String::new(), input.place());
    loop {
        if name.is_empty() {
            place = input.place();
        }
        match next_in_game(input, &mut budget)? {
            b')' if name.is_empty() => return Ok(tags),
            b'[' if tags.len() == MAX_TAGS => {
                let reason = format!("it has more than the limit of {MAX_TAGS} tags");
                return Err(ReadError::new(crate::ReadErrorKind::TooLarge, reason));
            }
            b'[' if !name.is_empty() => {
                let value = read_value(input, &mut budget)?;
                tags.push(Tag { name: std::mem::take(&mut name), value, place });
            }
            byte if byte.is_ascii_alphanumeric() => name.push(byte.to_ascii_uppercase().into()),
            b'[' | b']' | b')' => {
                let reason = "expected TAG[value] or the closing \";)\"";
                return Err(ReadError::malformed(reason).at(place));
            }
            _ => {}
        }
    }
}

fn read_value(input: &mut Input, budget: &mut usize) -> Result<String, ReadError> {
    let mut value = Vec::new();
    loop {
        match next_in_game(input, budget)? {
            b']' => return Ok(String::from_utf8_lossy(&value).into_owned()),
            byte => value.push(byte),
        }
    }
}

/// Stops before the next game's opening, so that a game cut short does not swallow it.
#[inline]
fn next_in_game(input: &mut Input, budget: &mut usize) -> Result<u8, ReadError> {
    *budget = budget.checked_sub(1).ok_or_else(ReadError::too_many_bytes)?;
    let byte = if at_game(input) { None } else { input.next_byte() };
    byte.ok_or_else(|| ReadError::malformed("the game is cut short: it has no closing \";)\""))
}
