//! The review as one web page. The page draws itself from data that is written into it.

use super::Row;
use crate::output::warn;
use crate::save;
use anyhow::Result;
use boardgames_ai::coach::Review;
use boardgames_ai::{AnyGame, AnyMove, Game, History, Notation, Seat, focus, reversi};
use boardgames_records::Record;
use boardgames_wording as wording;
use serde::Serialize;
use std::io::{self, Cursor, Read};
use std::{fs::File, path::Path};

const TEMPLATE: &str = include_str!("page.html");

#[derive(Serialize)]
struct Data<'a> {
    game: &'static str,
    occasion: Vec<&'a str>,
    seats: Vec<Player<'a>>,
    /// Who won and why, or that nobody has yet.
    result: String,
    /// The start, then the position after each move.
    boards: Vec<Board>,
    moves: &'a [Row],
    /// Each move's review in words.
    verdicts: Vec<String>,
}

#[derive(Serialize)]
struct Player<'a> {
    color: &'static str,
    name: Option<&'a str>,
    level: Option<f64>,
}

#[derive(Serialize)]
struct Board {
    /// 64 cells from the top left, split by commas: seat numbers from the bottom of a stack, or
    /// `x` off the board.
    cells: String,
    /// What each seat holds.
    tallies: Vec<String>,
}

impl Board {
    fn new(game: &AnyGame) -> Board {
        let digit = |seat: Seat| seat.index().to_string();
        let cell = |index: u8| match game {
            AnyGame::Reversi(game) => reversi::Square::new(index / 8, index % 8).map(|square| {
                game.disc_at(square).map(|disc| digit(disc.seat())).unwrap_or_default()
            }),
            AnyGame::Focus(game) => focus::Square::new(index / 8, index % 8)
                .map(|square| game.stack(square).pieces().map(digit).collect()),
        };
        let cells: Vec<String> = (0..64).map(|index| cell(index).unwrap_or("x".into())).collect();
        let tallies = Seat::all(game.seats()).map(|seat| wording::holdings(game, seat));
        Board { cells: cells.join(","), tallies: tallies.collect() }
    }
}

pub(super) fn render(
    record: &Record,
    history: &History<AnyGame>,
    review: &Review<AnyMove>,
    moves: &[Row],
) -> Result<String> {
    let end = history.current();
    let seats = Seat::all(end.seats()).zip(record.players()).map(|(seat, player)| Player {
        color: end.seat_name(seat),
        name: player.name(),
        level: player.strength(),
    });
    let result = wording::conclusion(history, record.ending(), |_| false).map(|it| it.to_string());
    let result = result.or(record.stated_result().map(|it| wording::stated_result(end, it)));
    let data = Data {
        game: end.name(),
        occasion: [record.event(), record.site(), record.date()].into_iter().flatten().collect(),
        seats: seats.collect(),
        result: result.unwrap_or("The game was not played out.".into()),
        verdicts: review.moves.iter().map(|it| wording::verdict(end, it)).collect(),
        boards: history.positions().iter().map(Board::new).collect(),
        moves,
    };
    // With no `<` in it, nothing in a name can close the script element.
    let data = serde_json::to_string(&data)?.replace('<', "\\u003c");
    let page = TEMPLATE
        .replace("/* style */", include_str!("page.css"))
        .replace("/* script */", include_str!("page.js"));
    Ok(page.replace("/* data */", &data))
}

/// An earlier review is neither an input nor a game, so it alone gets no backup.
pub(super) fn save(path: &Path, page: &str) -> io::Result<()> {
    let head = TEMPLATE.split("<style>").next().unwrap_or(TEMPLATE).as_bytes();
    let mut old = vec![0; head.len()];
    let is_read =
        path.is_file() && File::open(path).and_then(|mut f| f.read_exact(&mut old)).is_ok();
    if is_read && old == head {
        return save::overwrite(path, page.as_bytes());
    }
    save::write(path, Cursor::new(page)).map(|backup| backup.into_iter().for_each(warn))
}
