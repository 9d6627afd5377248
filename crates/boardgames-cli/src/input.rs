//! Lines of bounded length, and files of games.

use crate::{commands::Finish, output};
use anyhow::{Context, Result};
use boardgames_records::{Reader, Record};
use std::io::{self, BufRead, Read};
use std::path::Path;

/// The longest line that a person, a client, an engine or a shard may send.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;

pub(crate) enum Line {
    /// Without its line ending. Bytes that are not UTF-8 are replaced.
    Text(String),
    TooLong,
}

/// The lines of `input`. Memory stays bounded, since the rest of a long line is dropped.
pub(crate) fn lines(mut input: impl BufRead) -> impl Iterator<Item = io::Result<Line>> {
    let mut is_mid_line = false;
    let mut read = move || {
        if is_mid_line {
            input.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
        is_mid_line = bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n");
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\n', '\r']);
        let line = if is_mid_line { Line::TooLong } else { Line::Text(text.to_owned()) };
        Ok((!bytes.is_empty()).then_some(line))
    };
    std::iter::from_fn(move || read().transpose())
}

pub(crate) fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// What to call `path` in a message.
pub(crate) fn name_of(path: &Path) -> String {
    if is_standard_input(path) { "standard input".into() } else { path.display().to_string() }
}

/// Hands each good game of a file, with its number, to `visit`, and warns of each bad one.
pub(crate) fn for_each_game(
    path: &Path,
    visit: impl FnMut(u64, Record) -> Result<()>,
) -> Result<Finish> {
    let name = name_of(path);
    if is_standard_input(path) {
        visit_games(Reader::new(io::stdin().lock()).context(name.clone())?, &name, visit)
    } else {
        visit_games(Reader::open(path).context(name.clone())?, &name, visit)
    }
}

fn visit_games(
    mut reader: Reader<impl Read>,
    name: &str,
    mut visit: impl FnMut(u64, Record) -> Result<()>,
) -> Result<Finish> {
    let (mut any_good, mut finish) = (false, Finish::Complete);
    // Held back, so that a file with nothing but one bad game gets one message.
    let mut first_fault = None;
    while let Some(game) = reader.next() {
        if let Some(fault) = first_fault.take() {
            output::warn(format_args!("{name}: {fault}"));
        }
        match game {
            Ok(record) => {
                any_good = true;
                visit(reader.game_number(), record)?;
            }
            Err(fault) if fault.io_error().is_some() => return Err(fault).context(name.to_owned()),
            Err(fault) if !any_good => (first_fault, finish) = (Some(fault), Finish::SkippedSome),
            Err(fault) => {
                output::warn(format_args!("{name}: {fault}"));
                finish = Finish::SkippedSome;
            }
        }
    }
    first_fault.map_or(Ok(finish), |fault| Err(fault).context(name.to_owned()))
}
