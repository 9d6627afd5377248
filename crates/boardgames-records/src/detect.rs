//! Tells a file's format from its first bytes.

use crate::text::{self, Input};
use crate::{Format, ReadError, ReadErrorKind, foreign, ggf, json, list, pgn, sgf, wthor};

const SAMPLE_BYTES: usize = 64 << 10;

/// Finds the format, and unless it is binary leaves `input` giving text.
pub(crate) fn format(input: &mut Input) -> Result<Format, ReadError> {
    let sample = input.peek(SAMPLE_BYTES);
    if let Some(name) = foreign::by_signature(sample) {
        return Err(unknown(format_args!("it is {name}")));
    }
    if wthor::starts_with_header(sample) {
        return Ok(Format::Wthor);
    }
    if sample.iter().take(16).any(|&byte| byte == 0) {
        return Err(unknown("it is neither WTHOR nor text"));
    }
    input.start_text();
    text_format(&String::from_utf8_lossy(input.peek(SAMPLE_BYTES)))
}

/// The first line that surely belongs to a format decides, so titles above it do no harm.
fn text_format(sample: &str) -> Result<Format, ReadError> {
    let (mut offset, mut guess, mut first_text) = (0, None, None);
    let mut recogniser = list::Parser::default();
    for line in sample.split(['\n', '\r']) {
        let from_here = &sample.as_bytes()[offset..];
        let mut starts = (0..line.len()).map(|start| &from_here[start..]);
        offset += line.len() + 1;
        let line = line.trim_matches(text::is_blank);
        if line.is_empty() || text::is_comment(line) {
            continue;
        }
        if pgn::is_tag_line(line) {
            return Ok(Format::Pgn);
        }
        if json::starts_here(from_here) {
            return Ok(Format::Json);
        }
        if let Some(game) = starts.find(|bytes| ggf::starts_here(bytes)) {
            return Ok(if sgf::starts_here(game) { Format::Sgf } else { Format::Ggf });
        }
        match recogniser.recognise(line) {
            Some((format, list::Evidence::Sure)) => return Ok(format),
            likely => guess = guess.or(likely.map(|(format, _)| format)),
        }
        first_text.get_or_insert_with(|| text::excerpt(line));
    }
    let foreign = match guess {
        None => foreign::by_markup(sample).or_else(|| foreign::by_layout(sample)),
        // Markup may name a square by chance, but does not spell a board.
        Some(Format::Transcript) => foreign::by_markup(sample),
        Some(_) => None,
    };
    if let Some(name) = foreign {
        return Err(unknown(format_args!("it is {name}")));
    }
    match (guess, first_text) {
        (Some(format), _) => Ok(format),
        (None, None) => Ok(Format::Transcript),
        (None, Some(start)) => Err(unknown(format_args!(
            "it starts with {start}, and is not a transcript, CSV, OBF, GGF, PGN, SGF, WTHOR or JSON"
        ))),
    }
}

fn unknown(reason: impl std::fmt::Display) -> ReadError {
    ReadError::new(ReadErrorKind::UnknownFormat, reason)
}
