//! The lines of `Name: value` that Othello Sensei writes under a transcript.

use super::lines::Lines;
use crate::text::{self, Input};
use crate::{MAX_GAME_BYTES, ReadError, Record, StatedResult};
use boardgames_core::{Game, Notation, Seat};

const NAMES: [&str; 8] =
    ["round", "black", "white", "tournament", "year", "black disks", "white disks", "notes"];

/// Room for a blank line after each entry.
const MAX_LINES: usize = 2 * NAMES.len();

fn entry(text: &str) -> Option<(&'static str, &str)> {
    let (name, value) = text.split_once(':')?;
    let name = name.trim_matches(text::is_blank);
    let name = NAMES.into_iter().find(|known| known.eq_ignore_ascii_case(name))?;
    Some((name, value.trim_matches(text::is_blank)))
}

/// Whether this is the one entry that nobody would write as a title above a game.
pub(super) fn is_telling(text: &str) -> bool {
    entry(text).is_some_and(|(name, _)| name == "black disks")
}

/// Whether `text`, the line that came last, is the first of a game's entries.
pub(super) fn starts(text: &str, lines: &mut Lines, input: &mut Input) -> bool {
    entry(text).is_some() && leads_to_discs(0, lines, input)
}

/// Whether the lines ahead are entries, in Sensei's order, as far as Black's discs.
fn leads_to_discs(from: usize, lines: &mut Lines, input: &mut Input) -> bool {
    let mut names = NAMES.iter();
    for index in from..from + MAX_LINES {
        match lines.text_ahead(index, input) {
            Some(text) if is_telling(text) => return true,
            Some(text) if text.trim().is_empty() => {}
            Some(text) if entry(text).is_some_and(|(name, _)| names.any(|&n| n == name)) => {}
            _ => break,
        }
    }
    false
}

/// Takes the entries that start with `first`, and gives them to the game if that is good.
pub(super) fn read(
    game: Result<Record, ReadError>,
    first: &str,
    lines: &mut Lines,
    input: &mut Input,
) -> Result<Record, ReadError> {
    let mut block = vec![first.to_owned()];
    let is_part = |text: &str| entry(text).is_some() || text.trim().is_empty();
    let is_notes = |text: &String| entry(text).is_some_and(|(name, _)| name == "notes");
    while block.len() < MAX_LINES
        && !block.last().is_some_and(is_notes)
        && lines.text_ahead(0, input).is_some_and(is_part)
    {
        block.extend(lines.take_text());
    }
    // The notes run to the end of the file, or to the moves of a game that was joined to it.
    if let Some(notes) = block.last_mut().filter(|last| is_notes(last)) {
        while let Some(is_prose) = lines.text_ahead(0, input).map(text::is_prose)
            && (is_prose || !leads_to_discs(1, lines, input))
        {
            notes.extend(["\n".to_owned()].into_iter().chain(lines.take_text()));
            if notes.len() > MAX_GAME_BYTES {
                return Err(ReadError::too_many_bytes());
            }
        }
    }
    let mut record = game?;
    let entries = || block.iter().filter_map(|text| entry(text));
    let discs = |side| entries().find(|&(name, _)| name == side)?.1.parse().ok();
    if let Some((black, white)) = discs("black disks").zip(discs("white disks")) {
        record.stated = result(&record, black, white);
    }
    for (name, value) in entries() {
        match name {
            "black" => record.players[0].name = text::known(value),
            "white" => record.players[1].name = text::known(value),
            "tournament" => record.event = text::known(value),
            "year" => record.date = text::known(value),
            "round" => record.annotations.add_tag("Round", value),
            "notes" => record.annotations.add_comment(0, value),
            _ => {}
        }
    }
    Ok(record)
}

fn result(record: &Record, black: u8, white: u8) -> Option<StatedResult> {
    // Unless told the score of an unfinished game, Sensei gives the side to move no discs.
    let position = record.position();
    let mover =
        position.to_move().map(|seat| (seat == Seat::FIRST) != position.forced_pass().is_some());
    let is_filler = mover.is_some_and(|is_black| black == if is_black { 0 } else { 64 });
    (!is_filler && black.saturating_add(white) <= 64)
        .then_some(StatedResult::Discs { black, white })
}
