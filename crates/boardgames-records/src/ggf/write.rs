use super::time::clock_text;
use crate::{Ending, MoveNote, Record, text};
use boardgames_core::{Notation, Reversi, reversi::Color};

/// Writes only the tags that NBoard knows. It still refuses `KM`, and `:s` in a result.
pub(crate) fn write(record: &Record, start: Reversi) -> String {
    let (black, white) = (&record.players[0], &record.players[1]);
    let number = |value: Option<f64>| value.map(|value| value.to_string());
    let (black_clock, white_clock) = (clock_text(black.clock), clock_text(white.clock));
    let shared_clock = black_clock == white_clock;
    let komi_flag = if record.komi.is_some() { "k" } else { "" };
    let header = [
        ("GM", Some("Othello".to_owned())),
        ("PC", record.site().or(record.event()).map(inert)),
        ("DT", record.date().map(inert)),
        ("PB", Some(inert(&black.label().unwrap_or_default()))),
        ("PW", Some(inert(&white.label().unwrap_or_default()))),
        ("RB", number(black.rating)),
        ("RW", number(white.rating)),
        ("TI", shared_clock.then(|| black_clock.clone())),
        ("TB", (!shared_clock).then_some(black_clock)),
        ("TW", (!shared_clock).then_some(white_clock)),
        ("TY", Some(format!("8{komi_flag}"))),
        ("KM", number(record.komi)),
        ("RE", Some(result(record))),
        ("BO", Some(format!("8 {}", start.position_text().replace('X', "*")))),
    ];
    let mut out = String::from("(;");
    for (name, value) in header {
        out.extend(value.map(|value| format!("{name}[{value}]")));
    }
    let mut color = start.mover();
    for (index, m) in record.moves().iter().enumerate() {
        let name = if color == Color::Black { 'B' } else { 'W' };
        let square = m.to_string().to_ascii_uppercase();
        out += &format!("{name}[{}{}]", &square[..2], note(record.note(index)));
        color = !color;
    }
    out + ";)"
}

/// GGF has no escapes, so what could close a value or a game gives way to something like it.
fn inert(value: &str) -> String {
    let unbracketed = text::on_one_line(value).replace('[', "(").replace(']', ")");
    unbracketed.replace(";)", "; )").replace("(;", "( ;")
}

fn result(record: &Record) -> String {
    let margin = record.reported_margin().map_or("?".to_owned(), |margin| format!("{margin:+.3}"));
    let cause = match record.ending {
        Some(Ending::Resigned(_)) => ":r",
        Some(Ending::OutOfTime(_)) => ":t",
        Some(Ending::Agreed) => ":s",
        None => "",
    };
    margin + cause
}

fn note(note: MoveNote) -> String {
    let eval = note.eval.map(|eval| eval.to_string()).unwrap_or_default();
    let time = note.time.map(|time| time.as_secs_f64().to_string()).unwrap_or_default();
    format!("/{eval}/{time}").trim_end_matches('/').to_owned()
}
