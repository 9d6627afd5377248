//! Lines that hold a whole game or position in some program's own layout.

use super::moves::MoveLine;
use crate::text::{self, Line, Token};
use crate::{ReadError, Record, StatedResult, pgn};
use boardgames_core::Reversi;
use boardgames_core::reversi::Color;

type Game = Result<Record, ReadError>;

/// The game on `line`, if the line has one of these layouts.
pub(super) fn read(line: &Line) -> Option<Game> {
    let text = line.text.trim_matches(text::is_blank);
    if !text.contains(['+', ':', '/', '?']) {
        return None;
    }
    let game = logistello(text).or_else(|| cassio(text)).or_else(|| fen(text));
    Some(game.or_else(|| link(text))?.map_err(|error| error.at(line.place(0))))
}

fn is_only_moves(text: &str, at_least: usize) -> bool {
    let mut tokens = text::scan(text);
    tokens.all(|(_, token)| matches!(token, Token::Move(_))) && text::scan(text).count() >= at_least
}

fn played(start: Reversi, moves: &str) -> Game {
    let mut record = Record::new(start);
    let line = MoveLine::new(Line { number: 1, text: moves.to_owned() }, 0);
    // The place would be one in `moves`, not in the file.
    line.play(&mut record).map_err(|error| ReadError::new(error.kind(), error.reason()))?;
    Ok(record)
}

/// `+f5-d6+c3: +20 10`. A sign gives each move's colour, and Black's margin follows.
fn logistello(text: &str) -> Option<Game> {
    let (moves, after) = text.split_once(':').unwrap_or((text, ""));
    let moves = moves.trim_end();
    let is_signed =
        |m: &[u8]| matches!(m, [b'+' | b'-', letter, b'0'..=b'9'] if letter.is_ascii_alphabetic());
    if !moves.starts_with('+') || !moves.as_bytes().chunks(3).all(is_signed) {
        return None;
    }
    let mut record = Record::new(Reversi::new());
    record.stated =
        after.split_whitespace().next().and_then(text::number).map(StatedResult::Margin);
    let played = (0..moves.len()).step_by(3).try_for_each(|at| {
        let color = if moves[at..].starts_with('+') { Color::Black } else { Color::White };
        text::play_as(
            &mut record,
            color,
            moves[at + 1..at + 3].parse().map_err(ReadError::malformed)?,
        )
    });
    Some(played.map(|()| record))
}

/// `F5D6C3 : (Paris 2020) Ann 34-30 Bo`. The names may have a dash between them, or be left out.
fn cassio(text: &str) -> Option<Game> {
    let (moves, about) = text.split_once(':')?;
    let about = about.trim_start().strip_prefix('(').filter(|_| is_only_moves(moves, 2))?;
    let is_year = |run: &[u8]| run[..4].iter().all(u8::is_ascii_digit) && run[4] == b')';
    let (event, rest) = about.split_at(about.as_bytes().windows(5).position(is_year)?);
    let words: Vec<&str> = rest[5..].split_whitespace().collect();
    let result = |word| match text::scan(word).next() {
        Some((_, Token::Result(stated))) => stated,
        _ => None,
    };
    let middle = words.iter().position(|&word| word == "-" || result(word).is_some());
    Some(played(Reversi::new(), moves).map(|mut record| {
        (record.event, record.date) = (text::known(event), text::known(&rest[..4]));
        match middle {
            Some(middle) => {
                record.players[0].name = text::known(&words[..middle].join(" "));
                record.players[1].name = text::known(&words[middle + 1..].join(" "));
                record.stated = result(words[middle]);
            }
            None => record.annotations.add_comment(0, &rest[5..]),
        }
        record
    }))
}

/// A line of Edax's lists of positions as FEN.
fn fen(text: &str) -> Option<Game> {
    let board = text.split_whitespace().next()?;
    let is_board = board.matches('/').count() == 7
        && board.contains(['p', 'P'])
        && board.chars().all(|c| c.is_ascii_digit() || "pP/".contains(c));
    is_board.then(|| pgn::read_fen(text).map(Record::new))
}

pub(crate) fn is_link(text: &str) -> bool {
    let has_start = text.contains("://") || text.starts_with("www.") || text.starts_with('?');
    has_start && !text.contains(char::is_whitespace)
}

/// A link to a viewer on the web, with the moves in a parameter or at the end of its path.
fn link(text: &str) -> Option<Game> {
    if !is_link(text) {
        return None;
    }
    let text = text.trim_matches(['<', '>', '"']);
    let (path, query) = text.split_once(['?', '#']).unwrap_or((text, ""));
    let query = query.replace(['?', '#'], "&");
    let pairs: Vec<_> = form_urlencoded::parse(query.as_bytes()).take(256).collect();
    let named = |names: &[&str]| {
        let is_it = |name: &str| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        pairs.iter().find(|(name, _)| is_it(name)).map(|(_, value)| &**value)
    };
    let parts = pairs.iter().flat_map(|(name, value)| [&**name, &**value]);
    // Under any other name they must be legal, or an id such as a1b2c3 would be a bad game.
    let is_game = |part: &&str| is_only_moves(part, 3) && played(Reversi::new(), part).is_ok();
    let has_move = |part: &&str| text::scan(part).any(|(_, token)| matches!(token, Token::Move(_)));
    let moves = (named(&["kifu", "moves", "transcript"]).filter(has_move))
        .or_else(|| parts.chain(path.rsplit('/').take(2)).find(is_game));
    let Some(board) = named(&["start_board"]) else {
        return Some(played(Reversi::new(), moves?));
    };
    // The side to move follows the squares, or has a parameter of its own.
    let with_side = |side| format!("{board} {side}").parse();
    let start =
        board.parse().or_else(|error| named(&["start_color"]).map_or(Err(error), with_side));
    Some(start.map_err(ReadError::malformed).and_then(|start| played(start, moves.unwrap_or(""))))
}
