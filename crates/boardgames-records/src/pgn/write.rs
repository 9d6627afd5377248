use super::{fen, tags::escape};
use crate::{Ending, Record, StatedResult};
use boardgames_core::{Reversi, Seat, reversi::Color};

/// The longest line of moves that the PGN standard allows.
const LINE_WIDTH: usize = 79;

pub(crate) fn write(record: &Record, start: Reversi) -> String {
    let (black, white) = (&record.players[0], &record.players[1]);
    let or_unknown = |value: Option<&str>| Some(value.unwrap_or("?").to_owned());
    let result = result(record);
    let clock = black.clock.filter(|black| {
        white.clock.is_some_and(|w| (w.main(), w.increment()) == (black.main(), black.increment()))
    });
    let time_control = clock.map(|clock| match clock.increment().as_secs_f64() {
        0.0 => clock.main().as_secs_f64().to_string(),
        increment => format!("{}+{increment}", clock.main().as_secs_f64()),
    });
    let tags = [
        ("Event", or_unknown(record.event())),
        ("Site", or_unknown(record.site())),
        ("Date", Some(record.date().unwrap_or("????.??.??").to_owned())),
        ("Round", or_unknown(None)),
        ("Black", or_unknown(black.label().as_deref())),
        ("White", or_unknown(white.label().as_deref())),
        ("Result", Some(result.clone())),
        ("BlackElo", black.rating.map(|rating| rating.to_string())),
        ("WhiteElo", white.rating.map(|rating| rating.to_string())),
        ("TimeControl", time_control),
        ("Termination", record.ending.map(termination)),
        ("FEN", (start != Reversi::new()).then(|| fen::write(&start))),
    ];
    let mut out = String::new();
    for (name, value) in tags {
        out.extend(value.map(|value| format!("[{name} \"{}\"]\n", escape(&value))));
    }
    let mut width = LINE_WIDTH;
    for word in numbered_moves(record, start.mover()).chain([result]) {
        width += 1 + word.len();
        if width > LINE_WIDTH {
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
    record.moves().iter().enumerate().map(move |(index, m)| {
        let m = m.to_string().replace("pass", "--");
        match index + skipped {
            ply if ply % 2 == 0 => format!("{}. {m}", ply / 2 + 1),
            _ if index == 0 => format!("1... {m}"),
            _ => m,
        }
    })
}

/// Disc counts, or `*` when no count fits what is known.
fn result(record: &Record) -> String {
    if let Some(StatedResult::Discs { black, white }) = record.stated {
        return format!("{black}-{white}");
    }
    let margin = record.reported_margin().map(|margin| margin + record.komi.unwrap_or(0.0));
    match margin.map(f64::round) {
        Some(margin) if margin.abs() <= 64.0 && margin % 2.0 == 0.0 => {
            format!("{}-{}", 32.0 + margin / 2.0, 32.0 - margin / 2.0)
        }
        _ => "*".to_owned(),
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
