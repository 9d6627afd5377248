//! Lists of moves as people type them.

use super::moves::{PASS_MARKS, not_a_move};
use super::{Move, Square};
use crate::ParseError;
use crate::notation::{is_separator, normalize};
use alloc::vec::Vec;

pub(super) fn parse(text: &str) -> Result<Vec<Move>, ParseError> {
    let text = &*normalize(text);
    let mut moves = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let Some((m, length)) = token(rest.as_bytes()) else {
            let word = rest.split(is_separator).next().unwrap_or(rest);
            return Err(not_a_move(word).at(text[..text.len() - rest.len()].chars().count() + 1));
        };
        moves.extend(m);
        rest = rest[length..].trim_start_matches(is_separator);
    }
    Ok(moves)
}

/// The move, joining dash or move number that `bytes` starts with, and its length.
fn token(bytes: &[u8]) -> Option<(Option<Move>, usize)> {
    if let [file, rank, ..] = *bytes
        && let Some(square) = Square::from_ascii(file, rank)
    {
        return Some((Some(square.into()), 2));
    }
    match run_length(bytes, |&byte| byte == b'-') {
        0 => {}
        1 => return Some((None, 1)),
        // A pass mark, with or without a joining dash on each side.
        dashes @ 2..=4 => return Some((Some(Move::PASS), dashes)),
        _ => return None,
    }
    let starts = |mark: &&str| {
        bytes.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark.as_bytes()))
    };
    if let Some(mark) = PASS_MARKS.into_iter().find(starts) {
        return Some((Some(Move::PASS), mark.len()));
    }
    let digits = run_length(bytes, u8::is_ascii_digit);
    let dots = run_length(&bytes[digits..], |&byte| byte == b'.');
    (digits > 0 && dots > 0).then_some((None, digits + dots))
}

fn run_length(bytes: &[u8], belongs: impl Fn(&u8) -> bool) -> usize {
    bytes.iter().take_while(|byte| belongs(byte)).count()
}
