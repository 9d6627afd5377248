//! Tells a file's encoding and format from its first bytes.

use crate::text::{self, Input};
use crate::{Format, ReadError, ReadErrorKind, ggf, json, list, pgn, wthor};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

const SAMPLE_BYTES: usize = 64 << 10;

const ARCHIVES: [(&[u8], &str); 5] = [
    (b"\x1f\x8b", "gzip"),
    (b"PK\x03\x04", "zip"),
    (b"BZh9", "bzip2"),
    (b"\xfd7zXZ", "xz"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
];

/// Finds the format, and leaves `input` decoding from just after any byte-order mark.
pub(crate) fn format(input: &mut Input) -> Result<Format, ReadError> {
    let sample = input.peek(SAMPLE_BYTES);
    if let Some((_, kind)) = ARCHIVES.iter().find(|(magic, _)| sample.starts_with(magic)) {
        return Err(unknown(format_args!("it is a {kind} file: unpack it first")));
    }
    match Encoding::for_bom(sample).or_else(|| unmarked_utf16(sample).map(|found| (found, 0))) {
        Some((encoding, mark)) => {
            input.skip(mark);
            if encoding != UTF_8 {
                input.decode_from(encoding);
            }
        }
        None if wthor::starts_with_header(sample) => return Ok(Format::Wthor),
        None => {}
    }
    let sample = input.peek(SAMPLE_BYTES);
    if sample.iter().take(16).any(|&byte| byte == 0) {
        return Err(unknown("it is neither WTHOR nor text in UTF-8, UTF-16 or Latin-1"));
    }
    text_format(sample)
}

/// UTF-16 with no mark shows itself by the zero half of each ASCII character.
fn unmarked_utf16(sample: &[u8]) -> Option<&'static Encoding> {
    let units = sample[..sample.len().min(512)].as_chunks::<2>().0;
    let mostly_ascii = |read: fn([u8; 2]) -> u16| {
        let ascii = units.iter().filter(|&&unit| matches!(read(unit), 9..=13 | 32..=126));
        ascii.count() * 3 > units.len() * 2
    };
    (mostly_ascii(u16::from_le_bytes).then_some(UTF_16LE))
        .or(mostly_ascii(u16::from_be_bytes).then_some(UTF_16BE))
}

/// The first line that surely belongs to a format decides, so titles above it do no harm.
fn text_format(sample: &[u8]) -> Result<Format, ReadError> {
    let (mut offset, mut guess, mut first_text) = (0, None, None);
    for bytes in sample.split(|&byte| byte == b'\n' || byte == b'\r') {
        let from_here = &sample[offset..];
        offset += bytes.len() + 1;
        let line = text::decode(bytes);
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
        if (0..bytes.len()).any(|start| ggf::starts_here(&from_here[start..])) {
            return Ok(Format::Ggf);
        }
        match list::recognise(line) {
            Some((format, list::Evidence::Sure)) => return Ok(format),
            likely => guess = guess.or(likely.map(|(format, _)| format)),
        }
        first_text.get_or_insert_with(|| text::excerpt(line));
    }
    match (guess, first_text) {
        (Some(format), _) => Ok(format),
        (None, None) => Ok(Format::Transcript),
        (None, Some(start)) => Err(unknown(format_args!(
            "it starts with {start}, and is not a transcript, CSV, OBF, GGF, PGN, WTHOR or JSON"
        ))),
    }
}

fn unknown(reason: impl std::fmt::Display) -> ReadError {
    ReadError::new(ReadErrorKind::UnknownFormat, reason)
}
