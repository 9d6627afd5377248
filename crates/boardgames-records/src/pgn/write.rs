use super::{fen, tags::escape};
use crate::{Ending, Record, StatedResult, text};
use boardgames_core::{Reversi, Seat, reversi::Color};
use std::collections::HashSet;

/// The longest line of moves that the PGN standard allows.
const LINE_WIDTH: usize = 79;

pub(crate) fn write(record: &Record, start: Reversi) -> String {
    let (black, white) = (&record.players[0], &record.players[1]);
    let or_unknown = |value: Option<&str>| Some(value.unwrap_or("?").to_owned());
    let result = disc_counts(record).unwrap_or("*".to_owned());
    let clock = record.shared_clock();
    let time_control = clock.map(|clock| match clock.increment().as_secs_f64() {
        0.0 => clock.main().as_secs_f64().to_string(),
        increment => format!("{}+{increment}", clock.main().as_secs_f64()),
    });
    let tags = [
        ("Event", or_unknown(record.event())),
        ("Site", or_unknown(record.site())),
        ("Date", Some(record.date().unwrap_or("????.??.??").to_owned())),
        ("Round", or_unknown(record.annotations.tag("Round"))),
        ("Black", or_unknown(black.label().as_deref())),
        ("White", or_unknown(white.label().as_deref())),
        ("Result", Some(result.clone())),
        ("BlackElo", black.rating.map(|rating| rating.to_string())),
        ("WhiteElo", white.rating.map(|rating| rating.to_string())),
        ("TimeControl", time_control),
        ("Termination", record.ending.map(termination)),
        ("FEN", (start != Reversi::new()).then(|| fen::write(&start))),
    ];
    let own = tags.into_iter().filter_map(|(name, value)| Some((name, value?)));
    let others = record.annotations.tags.iter().map(|(name, value)| (&**name, value.clone()));
    let (mut out, mut names) = (String::new(), HashSet::new());
    // A tag that came twice would start a new game.
    for (name, value) in own.chain(others).filter(|(name, _)| names.insert(name.to_lowercase())) {
        out += &format!("[{name} \"{}\"]\n", escape(&value));
    }
    let mut width = LINE_WIDTH;
    for word in
        comment(record, 0).into_iter().chain(numbered_moves(record, start.mover())).chain([result])
    {
        width += 1 + word.len();
        // At the start of a line, these would make a word of a comment a tag or an escape.
        if width > LINE_WIDTH && !word.starts_with(['[', '%']) {
            width = word.len();
            out.push('\n');
        } else {
            out.push(' ');
        }
        out += &word;
    }
    out
}

fn numbered_moves(record: &Record, first: Color) -> impl Iterator<Item = String> {
    let skipped = usize::from(first == Color::White);
    record.moves().iter().enumerate().flat_map(move |(index, m)| {
        let m = m.to_string().replace("pass", "--");
        let numbered = match index + skipped {
            ply if ply % 2 == 0 => format!("{}. {m}", ply / 2 + 1),
            _ if index == 0 => format!("1... {m}"),
            _ => m,
        };
        [numbered].into_iter().chain(comment(record, index + 1))
    })
}

/// The words of the comment after `plies` moves, in braces. PGN has no escape for a brace.
fn comment(record: &Record, plies: usize) -> Vec<String> {
    let Some(comment) = record.annotations.comments.get(&plies) else { return Vec::new() };
    let inert = text::on_one_line(comment).replace('{', "(").replace('}', ")");
    let braced = format!("{{{inert}}}");
    braced.split(text::is_blank).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The result as each side's discs, if a count fits what is known.
pub(crate) fn disc_counts(record: &Record) -> Option<String> {
    if let Some(StatedResult::Discs { black, white }) = record.stated {
        return Some(format!("{black}-{white}"));
    }
    let margin = record.reported_margin().map(|margin| margin + record.komi.unwrap_or(0.0));
    match margin.map(f64::round) {
        Some(margin) if margin.abs() <= 64.0 && margin % 2.0 == 0.0 => {
            Some(format!("{}-{}", 32.0 + margin / 2.0, 32.0 - margin / 2.0))
        }
        _ => None,
    }
}

pub(super) fn termination(ending: Ending) -> String {
    let color = |seat| if seat == Seat::FIRST { "Black" } else { "White" };
    match ending {
        Ending::Resigned(seat) => format!("{} resigned", color(seat)),
        Ending::OutOfTime(seat) => format!("{} ran out of time", color(seat)),
        Ending::Agreed => "Agreed".to_owned(),
    }
}
