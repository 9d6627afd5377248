//! Makes a record of a game's tags.

use super::{tags::Tag, time};
use crate::text::{self, excerpt};
use crate::{Ending, MoveNote, ReadError, Record, StatedResult};
use boardgames_core::reversi::{Color, Move};
use boardgames_core::{Game, Reversi, Seat};

/// The result that Edax gives a game that is not finished.
const NO_RESULT: f64 = -127.0;

pub(super) fn build(tags: &[Tag]) -> Result<Record, ReadError> {
    let mut record = Record::new(start(tags)?);
    for tag in tags {
        apply(&mut record, tag).map_err(|error| error.at(tag.place))?;
    }
    // A side's own clock overrides the common one, wherever the tags stand.
    for (player, name) in record.players.iter_mut().zip(["TB", "TW"]) {
        player.clock =
            find(tags, name).or(find(tags, "TI")).and_then(|tag| time::clock(&tag.value));
    }
    if let Some(tag) = find(tags, "RE") {
        state_result(&mut record, &tag.value);
    }
    if record.site() == Some("Edax") {
        record.forget_reversed_result();
    }
    Ok(record)
}

fn find<'a>(tags: &'a [Tag], name: &str) -> Option<&'a Tag> {
    tags.iter().find(|tag| tag.name == name)
}

/// The starting position, once it is sure that the game is ordinary 8×8 Reversi.
fn start(tags: &[Tag]) -> Result<Reversi, ReadError> {
    let plain = |tag: &Tag| tag.value.replace(text::is_blank, "").to_ascii_lowercase();
    if let Some(game) = find(tags, "GM")
        && !matches!(plain(game).as_str(), "othello" | "reversi")
    {
        let reason = format_args!("it is a game of {}, not Othello", excerpt(&game.value));
        return Err(ReadError::unsupported(reason).at(game.place));
    }
    let flags = find(tags, "TY").map(plain).unwrap_or_default();
    if flags.contains('a') {
        return Err(ReadError::unsupported("it is an anti game, in which the fewest discs win"));
    }
    let board = find(tags, "BO");
    // In a type such as `s8r18`, the size is the first number.
    let sized = board.map_or(flags.trim_start_matches(char::is_alphabetic), |tag| tag.value.trim());
    let size = sized.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    if !matches!(size, "" | "0" | "8") {
        let size = &size[..size.len().min(8)];
        return Err(ReadError::unsupported(format_args!(
            "it is on a {size}x{size} board, not 8x8"
        )));
    }
    match board {
        Some(tag) => tag.value.parse().map_err(|error| ReadError::malformed(error).at(tag.place)),
        None if flags.contains('r') => Err(ReadError::malformed("its random start has no BO tag")),
        None => Ok(Reversi::new()),
    }
}

fn apply(record: &mut Record, tag: &Tag) -> Result<(), ReadError> {
    let words = || text::known(&tag.value.replace('\n', " "));
    match tag.name.as_str() {
        "B" => return play(record, Color::Black, &tag.value),
        "W" => return play(record, Color::White, &tag.value),
        "PB" => record.players[0].name = words(),
        "PW" => record.players[1].name = words(),
        "RB" => record.players[0].rating = text::number(&tag.value),
        "RW" => record.players[1].rating = text::number(&tag.value),
        "PC" => record.site = words(),
        "DT" => record.date = words(),
        "KM" => record.komi = text::number(&tag.value),
        "CO" => record.annotations.add_comment(record.moves().len(), &tag.value),
        "KB" | "KW" => record.annotations.skip("komi bids"),
        "GM" | "TY" | "BO" | "RE" | "TI" | "TB" | "TW" => {}
        _ => record.annotations.skip("other GGF tags"),
    }
    Ok(())
}

/// Plays `move/eval/time` for `color`.
fn play(record: &mut Record, color: Color, value: &str) -> Result<(), ReadError> {
    let value = value.replace(text::is_blank, "");
    let mut parts = value.split('/');
    let m: Move = parts.next().unwrap_or_default().parse().map_err(ReadError::malformed)?;
    let before = record.moves().len();
    text::play_as(record, color, m)?;
    let eval = parts.next().and_then(text::number);
    let note = MoveNote { eval, time: parts.next().and_then(time::duration) };
    if note != MoveNote::default() && record.moves().len() > before {
        record.notes.insert(record.moves().len() - 1, note);
    }
    Ok(())
}

fn state_result(record: &mut Record, value: &str) {
    let (margin, cause) = value.split_once(':').unwrap_or((value, ""));
    let margin = text::number(margin).filter(|&margin| margin != NO_RESULT);
    let loser = match margin {
        Some(margin) if margin > 0.0 => Seat::SECOND,
        Some(margin) if margin < 0.0 => Seat::FIRST,
        _ => record.position().to_move().unwrap_or(Seat::FIRST),
    };
    record.stated = margin.map(StatedResult::Margin);
    record.ending = match cause.trim() {
        "r" | "R" => Some(Ending::Resigned(loser)),
        "t" | "T" => Some(Ending::OutOfTime(loser)),
        "s" | "S" => Some(Ending::Agreed),
        _ => None,
    };
}
