//! Lines that start with a position: OBF problems, and transcripts from a start of their own.

use super::moves::{MoveLine, keep_comment};
use super::wrap::OpenGame;
use crate::text::{self, Line, excerpt};
use crate::{MAX_PLIES, ReadError, Record};
use boardgames_core::reversi::Move;
use boardgames_core::{AnyMove, Focus, Game, Notation, Reversi};

/// What Edax writes for a score that it does not know.
const NO_SCORE: f64 = -127.0;

fn is_cell(c: char) -> bool {
    "XO-.*BW".contains(c.to_ascii_uppercase())
}

/// What may stand around and between the cells, in text or from a spreadsheet.
fn is_padding(c: char) -> bool {
    text::is_blank(c) || "\",|/".contains(c)
}

/// The characters that count toward a board, with their offsets.
fn marks(text: &str) -> impl Iterator<Item = (usize, char)> {
    let board = text.trim_start_matches(is_padding);
    let board = ["BO[8", "[8"].iter().find_map(|ggf| board.strip_prefix(ggf)).unwrap_or(board);
    let start = text.len() - board.len();
    board
        .char_indices()
        .map(move |(offset, c)| (start + offset, c))
        .filter(|&(_, c)| !is_padding(c))
}

/// Whether the line is meant as a Reversi position, though it may have a slip in it.
pub(super) fn is_reversi(text: &str) -> bool {
    let start = || marks(text).take(64).map(|(_, c)| c);
    let is_rule = start().all(|c| !c.is_alphabetic()) && !is_whole(text);
    start().filter(|&c| is_cell(c)).count() >= 48 && !is_rule && !text::is_comment(text)
}

/// Whether the line is nothing but cells, and too few of them for a position.
pub(super) fn is_row(text: &str) -> bool {
    (8..=64).contains(&marks(text).take(65).count()) && marks(text).all(|(_, c)| is_cell(c))
}

/// Whether the line has exactly 64 cells and a side to move.
pub(super) fn is_whole(text: &str) -> bool {
    let (position, rest) = split(text);
    position.is_ok() && !rest.trim_start_matches(is_padding).starts_with(['X', 'O', '-'])
}

/// The position that `text` starts with, and the text after it.
fn split(text: &str) -> (Result<Reversi, ReadError>, &str) {
    let cells: Vec<(usize, char)> = marks(text).take_while(|&(_, c)| c != ';').take(64).collect();
    let end = cells.last().map_or(0, |&(offset, c)| offset + c.len_utf8());
    let rest = text[end..].trim_start_matches(|c| is_padding(c) || c == ';');
    let length = rest.find(|c: char| !c.is_alphabetic() && !is_cell(c)).unwrap_or(rest.len());
    // A letter before a digit is a move's, so the side to move is missing or ends before it.
    let is_move = rest[length..].starts_with(|c: char| c.is_ascii_digit());
    let length = if is_move { rest.floor_char_boundary(length.saturating_sub(1)) } else { length };
    let (side, rest) = rest.split_at(length);
    let board: String = cells.iter().map(|&(_, c)| c).collect();
    let position = match (cells.len(), side.is_empty()) {
        // The last mark stands apart because it is the side to move, and a square is missing.
        (64, true) if text[..cells[63].0].ends_with(' ') && !text[..cells[62].0].ends_with(' ') => {
            Err(ReadError::malformed("the position has 63 squares, and needs 64"))
        }
        (64, _) => format!("{board} {side}").parse().map_err(ReadError::malformed),
        _ => board.parse().map_err(ReadError::malformed),
    };
    (position, rest)
}

/// Whether `next` holds more of the `move:score;` list that `line` has begun.
pub(super) fn continues_scores(line: &str, next: &str) -> bool {
    let is_part = |c: char| c.is_ascii_alphanumeric() || text::is_blank(c) || ":;+-".contains(c);
    line.contains(';')
        && next.contains([':', ';'])
        && next.chars().all(is_part)
        && (next.contains(':') || !line.trim_end().ends_with(';'))
        && !next.as_bytes().windows(3).any(|run| run.iter().all(u8::is_ascii_alphabetic))
        && !is_reversi(next)
}

pub(super) fn read_reversi(line: Line) -> OpenGame {
    let (position, rest) = split(&line.text);
    let start = line.text.len() - rest.len();
    let position = match position {
        Ok(position) => position,
        Err(error) => return OpenGame::whole(Err(error.at(line.place(0)))),
    };
    let (rest, comment) = rest.split_once(['%', '#']).unwrap_or((rest, ""));
    let problem = |mut problem: Result<Record, ReadError>| {
        problem.iter_mut().for_each(|record| keep_comment(record, comment));
        OpenGame::whole(problem)
    };
    if rest.contains(':') {
        return problem(read_scores(position, &line, start, rest));
    }
    // Edax writes a position's score alone when it has none for a move.
    let alone = rest.trim_matches(|c| is_padding(c) || c == ';');
    if let Some(score) = text::number(alone).filter(|_| alone.starts_with(['+', '-', '−'])) {
        return problem(with_score(position, score).map_err(|e| e.at(line.place(start))));
    }
    let start = line.text.len() - line.text[start..].trim_start_matches(" to move").len();
    OpenGame::starting_from(position, &MoveLine::new(line, start))
}

fn with_score(position: Reversi, score: f64) -> Result<Record, ReadError> {
    match score {
        NO_SCORE => Ok(Record::new(position)),
        -64.0..=64.0 => Ok(Record::new(position).with_field("score", score.to_string())),
        _ => Err(ReadError::malformed("the score is not from -64 to +64")),
    }
}

/// Reads the `move:score` entries of `text`, which is at byte `start` of `line`.
fn read_scores(from: Reversi, line: &Line, start: usize, text: &str) -> Result<Record, ReadError> {
    let mut record = Record::new(from);
    let is_gap = |c: char| is_padding(c) || c == ';';
    let mut rest = text.trim_start_matches(is_gap);
    while !rest.is_empty() {
        let offset = start + text.len() - rest.len();
        let fault = |reason: String| ReadError::malformed(reason).at(line.place(offset));
        let unreadable = || fault(format!("{} is not a move:score entry", excerpt(rest)));
        let (m, after) = rest.split_once(':').ok_or_else(unreadable)?;
        let after = after.trim_start();
        let (score, after) = after.split_at(after.find(is_gap).unwrap_or(after.len()));
        let score = text::number(score).filter(|score| score.fract() == 0.0);
        let (m, score) = m.parse::<Move>().ok().zip(score).ok_or_else(unreadable)?;
        let is_dummy = m.is_pass() && score == NO_SCORE;
        if !is_dummy {
            from.check(m).map_err(|error| fault(format!("a score is given for an {error}")))?;
            if score.abs() > 64.0 {
                return Err(fault(format!("the score of {m} is not from -64 to +64")));
            }
            if record.scores.iter().any(|&(scored, _)| scored == m.into()) {
                return Err(fault(format!("{m} has two scores")));
            }
            record.scores.push((m.into(), score as i32));
        }
        rest = after.trim_start_matches(is_gap);
    }
    Ok(record)
}

/// Whether the line starts with eight ranks of a Focus board.
pub(super) fn is_focus(text: &str) -> bool {
    let board = text.split_whitespace().next().unwrap_or_default();
    let is_rank = |c: char| c.is_ascii_digit() || "GRBY()/".contains(c.to_ascii_uppercase());
    board.matches('/').count() == 7 && board.chars().all(is_rank)
}

/// Reads `position; moves`.
pub(super) fn read_focus(line: &Line) -> Result<Record, ReadError> {
    let (position, moves) = line.text.split_once(';').unwrap_or((&line.text, ""));
    let start = position.trim_matches(text::is_blank).parse::<Focus>();
    let start = start.map_err(|error| ReadError::malformed(error).at(line.place(0)))?;
    let fault = |error: ReadError| error.at(line.place(position.len() + 1));
    let moves = start.parse_moves(moves).map_err(|error| fault(ReadError::malformed(error)))?;
    if moves.len() > MAX_PLIES {
        return Err(fault(ReadError::too_many_plies()));
    }
    let mut record = Record::new(start);
    for (index, m) in moves.into_iter().map(AnyMove::from).enumerate() {
        record.play(m).map_err(|error| fault(ReadError::illegal(&error, index + 1)))?;
    }
    Ok(record)
}
