use super::TAGS;
use crate::{Ending, Record, StatedResult, text};
use boardgames_core::reversi::{Color, Move, SquareSet};
use boardgames_core::{Reversi, Seat};

/// Squares are written as `f5` and passes are left out: Edax, Cassio and Quarry all read that.
pub(crate) fn write(record: &Record, start: Reversi) -> String {
    let (black, white) = (&record.players[0], &record.players[1]);
    let number = |value: Option<f64>| value.map(|value| value.to_string());
    let clock = record.shared_clock();
    let increment = clock.map(|clock| clock.increment()).filter(|time| !time.is_zero());
    let header = [
        ("EV", record.event().map(str::to_owned)),
        ("PC", record.site().map(str::to_owned)),
        ("DT", record.date().map(str::to_owned)),
        ("PB", black.label()),
        ("PW", white.label()),
        ("BR", number(black.rating)),
        ("WR", number(white.rating)),
        ("TM", number(clock.map(|clock| clock.main().as_secs_f64()))),
        ("OT", increment.map(|time| format!("{} fischer", time.as_secs_f64()))),
        ("KM", number(record.komi)),
        ("RE", result(record)),
    ];
    let tags = TAGS.map(|(name, tag)| (name, record.annotations.tag(tag).map(str::to_owned)));
    let mut out = String::from("(;GM[2]FF[4]CA[UTF-8]SZ[8]");
    for (name, value) in header.into_iter().chain(tags) {
        out.extend(value.map(|value| format!("{name}[{}]", escape(&value))));
    }
    out += &setup(start);
    let (mut color, mut from) = (start.mover(), 0);
    for (index, m) in record.moves().iter().enumerate() {
        if *m != Move::PASS.into() {
            out += &comments(record, from..=index);
            out += &format!(";{}[{m}]", letter(color));
            from = index + 1;
        }
        color = !color;
    }
    out + &comments(record, from..=record.moves().len()) + ")"
}

fn letter(color: Color) -> char {
    if color == Color::Black { 'B' } else { 'W' }
}

fn setup(start: Reversi) -> String {
    let list = |name: &str, squares: SquareSet| {
        let values: String = squares.iter().map(|square| format!("[{square}]")).collect();
        if values.is_empty() { values } else { format!("{name}{values}") }
    };
    let mut discs = list("AB", start.discs(Color::Black)) + &list("AW", start.discs(Color::White));
    if discs.is_empty() {
        discs = list("AE", !Reversi::new().empty_squares());
    }
    format!("{discs}PL[{}]", letter(start.mover()))
}

/// A pass has no node, so its comment joins that of the move before.
fn comments(record: &Record, plies: std::ops::RangeInclusive<usize>) -> String {
    let comments = record.annotations.comments.range(plies);
    let lines: Vec<String> =
        comments.flat_map(|(_, comment)| comment.lines()).map(escape).collect();
    if lines.is_empty() { String::new() } else { format!("C[{}]", lines.join("\n")) }
}

/// `(;` is escaped too, since a reader may take it for the next game.
fn escape(value: &str) -> String {
    text::on_one_line(value).replace('\\', "\\\\").replace(']', "\\]").replace("(;", "(\\;")
}

fn result(record: &Record) -> Option<String> {
    let win = |is_blacks: bool, how: &str| format!("{}+{how}", if is_blacks { 'B' } else { 'W' });
    Some(match (record.ending, record.stated) {
        (Some(Ending::Resigned(loser)), _) => win(loser != Seat::FIRST, "Resign"),
        (Some(Ending::OutOfTime(loser)), _) => win(loser != Seat::FIRST, "Time"),
        (_, Some(StatedResult::Winner(seat))) => win(seat == Seat::FIRST, ""),
        _ => match record.reported_margin()? {
            0.0 => "0".to_owned(),
            margin => win(margin > 0.0, &margin.abs().to_string()),
        },
    })
}
