//! What each tag says about a game.

use super::fen;
use crate::text::{self, Token};
use crate::{Clock, Ending, ReadError, Record, StatedResult, clock};
use boardgames_core::{History, reversi::Color};

/// The tags that are always written from the record's own values.
const OWN: [&str; 7] = ["event", "site", "date", "black", "white", "result", "fen"];

/// Whether a tag can be kept as it is, and written again without changing the game.
pub(crate) fn is_other_tag(name: &str, value: &str) -> bool {
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_name && !OWN.iter().any(|own| own.eq_ignore_ascii_case(name)) && !is_anti(name, value)
}

fn is_anti(name: &str, value: &str) -> bool {
    let value = value.trim_matches(|c: char| c.is_control() || text::is_blank(c));
    name.eq_ignore_ascii_case("variant")
        && ["anti", "antireversi"].iter().any(|anti| anti.eq_ignore_ascii_case(value))
}

/// Takes in a tag. One that is unknown, or whose value is not understood, is kept as it is.
pub(super) fn apply(record: &mut Record, name: &str, value: &str) -> Result<(), ReadError> {
    if is_anti(name, value) {
        return Err(ReadError::unsupported("it is an anti game, in which the fewest discs win"));
    }
    let (rating, clock) = (|| text::number(value), || time_control(value));
    match name.to_ascii_lowercase().as_str() {
        "event" => record.event = text::known(value),
        "site" => record.site = text::known(value),
        "date" => record.date = text::known(value),
        "black" => record.players[0].name = text::known(value),
        "white" => record.players[1].name = text::known(value),
        "blackelo" | "blackrating" if rating().is_some() => record.players[0].rating = rating(),
        "whiteelo" | "whiterating" if rating().is_some() => record.players[1].rating = rating(),
        "result" => record.stated = result(value),
        "termination" if ending(value).is_some() => record.ending = ending(value),
        "timecontrol" if clock().is_some() => {
            record.players.iter_mut().for_each(|p| p.clock = clock())
        }
        "fen" => {
            let (start, ending, stated) =
                (History::new(fen::read(value)?), record.ending, record.stated);
            *record = std::mem::replace(record, Record::from_history(&start)).with_history(&start);
            (record.ending, record.stated) = (ending, stated);
        }
        _ => record.annotations.add_tag(name, value),
    }
    Ok(())
}

fn result(value: &str) -> Option<StatedResult> {
    match text::scan(&value.replace(text::is_blank, "")).next()? {
        (_, Token::Result(stated)) => stated,
        _ => None,
    }
}

fn ending(value: &str) -> Option<Ending> {
    let losses =
        Color::ALL.map(|loser| [Ending::Resigned, Ending::OutOfTime].map(|f| f(loser.seat())));
    let mut all = losses.into_iter().flatten().chain([Ending::Agreed]);
    all.find(|&ending| super::write::termination(ending).eq_ignore_ascii_case(value.trim()))
}

/// `seconds` or `seconds+increment`.
fn time_control(value: &str) -> Option<Clock> {
    let (main, increment) = value.split_once('+').unwrap_or((value, "0"));
    let [main, increment] = [main, increment].map(|part| clock::from_seconds(text::number(part)?));
    Some(Clock::new(main?).with_increment(increment?))
}
