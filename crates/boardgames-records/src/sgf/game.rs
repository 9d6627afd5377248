//! Makes a record of a game's main line.

use super::TAGS;
use super::tree::{MainLine, Property};
use crate::text::{self, excerpt};
use crate::{Clock, Ending, ReadError, Record, StatedResult, clock};
use boardgames_core::Reversi;
use boardgames_core::reversi::{Color, Move, Square, SquareSet};

pub(super) fn build(line: &MainLine) -> Result<Record, ReadError> {
    let value = |name| line.properties.iter().find(|p| p.name == name).map(|p| p.value.trim());
    check_game(value("GM"), value("SZ"))?;
    let mut record = Record::new(start(&line.properties)?);
    if line.has_variations {
        record.annotations.skip("variations");
    }
    for node in line.properties.chunk_by(|one, next| one.node == next.node) {
        for property in node {
            apply(&mut record, property).map_err(|error| error.at(property.place))?;
        }
        // A comment is on its node's move, whichever comes first.
        for comment in node.iter().filter(|property| property.name == "C") {
            record.annotations.add_comment(record.moves().len(), &comment.value);
        }
    }
    let increment = value("OT").and_then(fischer_increment);
    if value("OT").is_some() && increment.is_none() {
        record.annotations.skip("overtime rules");
    }
    let main = value("TM").and_then(seconds);
    let clock = main.map(|main| Clock::new(main).with_increment(increment.unwrap_or_default()));
    record.players.iter_mut().for_each(|player| player.clock = clock);
    let program = value("AP").unwrap_or_default().to_ascii_lowercase();
    if program.starts_with("edax") || program.starts_with("cassio") {
        record.forget_reversed_result();
    }
    Ok(record)
}

fn check_game(game: Option<&str>, size: Option<&str>) -> Result<(), ReadError> {
    let reason = match (game.unwrap_or("2"), size.unwrap_or("8")) {
        ("2", "8" | "8:8") => return Ok(()),
        ("2", size) => format!("its board's size is {}, not 8x8", excerpt(size)),
        ("1", _) => "it is a game of Go, not Othello".to_owned(),
        (other, _) => format!("it is SGF's game {}, not Othello, which is 2", excerpt(other)),
    };
    Err(ReadError::unsupported(reason))
}

/// The usual start, unless the root sets discs out. Setting up may go on until the first move.
fn start(properties: &[Property]) -> Result<Reversi, ReadError> {
    let first_move = properties.iter().position(|p| matches!(&*p.name, "B" | "W"));
    let setup = &properties[..first_move.unwrap_or(properties.len())];
    let is_own = setup.iter().any(|p| p.node == 0 && matches!(&*p.name, "AB" | "AW"));
    let mut discs =
        Color::ALL.map(|c| if is_own { SquareSet::EMPTY } else { Reversi::new().discs(c) });
    let is_white = |text: &str| text.trim().starts_with(['W', 'w', '2']);
    let mut white_starts = first_move.is_some_and(|index| properties[index].name == "W");
    for Property { name, value, place, .. } in setup {
        match name.as_str() {
            "PL" => white_starts = is_white(value),
            "AB" | "AW" | "AE" => {
                let squares = rectangle(value).map_err(|error| error.at(*place))?;
                for (own, adder) in discs.iter_mut().zip(["AB", "AW"]) {
                    *own = if name == adder { *own | squares } else { *own & !squares };
                }
            }
            _ => {}
        }
    }
    let mover = if white_starts { Color::White } else { Color::Black };
    Reversi::from_discs(discs[0], discs[1], mover).map_err(ReadError::malformed)
}

fn apply(record: &mut Record, Property { name, value, .. }: &Property) -> Result<(), ReadError> {
    let words = || text::known(&value.replace('\n', " "));
    match name.as_str() {
        "B" => return text::play_as(record, Color::Black, read_move(value)?),
        "W" => return text::play_as(record, Color::White, read_move(value)?),
        "AB" | "AW" | "AE" if !record.moves().is_empty() => {
            return Err(ReadError::unsupported("it changes the board by hand after a move"));
        }
        "PB" => record.players[0].name = words(),
        "PW" => record.players[1].name = words(),
        "BR" | "WR" => match text::number(value) {
            None if words().is_some() => record.annotations.skip("ranks"),
            rating => record.players[usize::from(name == "WR")].rating = rating,
        },
        "EV" => record.event = words(),
        "PC" => record.site = words(),
        "DT" => record.date = words(),
        "KM" => record.komi = text::number(value).filter(|&komi| komi != 0.0),
        "RE" => state_result(record, value.trim()),
        "GC" => record.annotations.add_comment(0, value),
        "BL" | "WL" => record.annotations.skip("times left"),
        "GM" | "FF" | "SZ" | "CA" | "AP" | "ST" | "AB" | "AW" | "AE" | "PL" | "C" | "TM" | "OT" => {
        }
        _ => match TAGS.iter().find(|(property, _)| property == name) {
            Some((_, tag)) if record.annotations.tag(tag).is_none() => {
                record.annotations.add_tag(tag, &value.replace('\n', " "));
            }
            _ => record.annotations.skip("marks and other SGF properties"),
        },
    }
    Ok(())
}

/// `f5`, as Edax and Cassio write it, or `fe`, as Quarry does.
fn point(text: &str) -> Result<Square, ReadError> {
    let lettered = || match *text.trim().to_ascii_lowercase().as_bytes() {
        [column, row] => Square::new(row.wrapping_sub(b'a'), column.wrapping_sub(b'a')),
        _ => None,
    };
    text.parse().ok().or_else(lettered).ok_or_else(|| {
        ReadError::malformed(format_args!(
            "{} is not a square (a1 to h8, or aa to hh)",
            excerpt(text)
        ))
    })
}

/// A point, or two corners such as `dd:ee`.
fn rectangle(text: &str) -> Result<SquareSet, ReadError> {
    if text.trim().is_empty() {
        return Ok(SquareSet::EMPTY);
    }
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    let (first, last) = (point(first)?, point(last)?);
    let spans = |line: fn(Square) -> u8, square| {
        (line(first).min(line(last))..=line(first).max(line(last))).contains(&line(square))
    };
    Ok(Square::all().filter(|&s| spans(Square::row, s) && spans(Square::column, s)).collect())
}

fn read_move(text: &str) -> Result<Move, ReadError> {
    match text.trim() {
        "" | "tt" | "TT" => Ok(Move::PASS),
        text => text.parse().or_else(|_| point(text).map(Move::place)),
    }
}

/// `B+20`, `W+Resign`, `B+Time`, `B+`, or `0` for a draw. `Void` and `?` state nothing.
fn state_result(record: &mut Record, value: &str) {
    if value == "0" || value.eq_ignore_ascii_case("draw") {
        record.stated = Some(StatedResult::Draw);
    }
    let Some((winner, how)) = value.split_once('+') else { return };
    let Ok(winner) = winner.trim().parse::<Color>() else { return };
    let sign = if winner == Color::Black { 1.0 } else { -1.0 };
    match (text::number(how), how.trim().chars().next()) {
        (Some(margin), _) => record.stated = Some(StatedResult::Margin(sign * margin)),
        (_, Some('R' | 'r')) => record.ending = Some(Ending::Resigned((!winner).seat())),
        (_, Some('T' | 't')) => record.ending = Some(Ending::OutOfTime((!winner).seat())),
        _ => record.stated = Some(StatedResult::Winner(winner.seat())),
    }
}

fn seconds(text: &str) -> Option<std::time::Duration> {
    clock::from_seconds(text::number(text)?)
}

fn fischer_increment(overtime: &str) -> Option<std::time::Duration> {
    seconds(overtime.to_ascii_lowercase().strip_suffix("fischer")?)
}
