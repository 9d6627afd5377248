//! Reversi moves as transcripts and PGN spell them.

use super::{excerpt, is_blank};
use crate::{ReadError, ReadErrorKind, Record, StatedResult};
use boardgames_core::reversi::{Color, Move, Square};
use boardgames_core::{Game, Notation};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Move(Move),
    /// A move number.
    Number(u32),
    /// A closing result. `*`, `1-0` and `0-1` state nothing, since programs disagree on
    /// whose win `1-0` is.
    Result(Option<StatedResult>),
    Other(&'a str),
}

impl Token<'_> {
    pub fn unreadable(word: &str) -> ReadError {
        ReadError::malformed(format_args!("{} is not a move (a1 to h8, or pass)", excerpt(word)))
    }
}

/// The tokens of `text`, each with its byte offset.
pub(crate) fn scan(text: &str) -> impl Iterator<Item = (usize, Token<'_>)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start_matches(is_separator);
            if !rest.starts_with('-') || rest.starts_with("--") {
                break;
            }
            rest = &rest[1..];
        }
        let offset = text.len() - rest.len();
        let follows_word = text[..offset].ends_with(char::is_alphanumeric);
        let (token, length) = move_at(rest.as_bytes())
            .map(|(m, length)| (Token::Move(m), length))
            .or_else(|| result_at(rest).filter(|_| !follows_word))
            .or_else(|| number_at(rest, follows_word))
            .or_else(|| {
                let word = rest.split(is_separator).next().filter(|word| !word.is_empty())?;
                Some((Token::Other(word), word.len()))
            })?;
        rest = &rest[length..];
        Some((offset, token))
    })
}

/// The ASCII form of a full-width character, which Japanese and Chinese keyboards type.
pub(crate) fn narrow(c: char) -> char {
    let ascii = u32::from(c).checked_sub(0xfee0).and_then(char::from_u32);
    ascii.filter(char::is_ascii_graphic).unwrap_or(c)
}

fn is_separator(c: char) -> bool {
    is_blank(c) || ",;.:|/_!?\"'`“”‘’()[]<>→–—−…•·、，".contains(c)
}

fn move_at(bytes: &[u8]) -> Option<(Move, usize)> {
    if let [file, rank, ..] = *bytes
        && let Some(square) =
            Square::new(rank.wrapping_sub(b'1'), file.to_ascii_lowercase().wrapping_sub(b'a'))
    {
        return Some((square.into(), 2));
    }
    // A pass mark may have a joining dash on each side.
    let dashes = bytes.iter().take(5).take_while(|&&byte| byte == b'-').count();
    if (2..=4).contains(&dashes) {
        return Some((Move::PASS, dashes));
    }
    // A mark counts only if no more letters follow than a move's, so "Paris" is a word.
    let mark = ["pass", "pa", "ps"].into_iter().find(|mark| {
        let Some((start, after)) = bytes.split_at_checked(mark.len()) else { return false };
        start.eq_ignore_ascii_case(mark.as_bytes())
            && match after {
                [letter, next, ..] if letter.is_ascii_alphabetic() => {
                    next.is_ascii_digit() || letter.eq_ignore_ascii_case(&b'p')
                }
                [last] => !last.is_ascii_alphabetic(),
                _ => true,
            }
    })?;
    Some((Move::PASS, mark.len()))
}

fn result_at(text: &str) -> Option<(Token<'_>, usize)> {
    if text.starts_with('*') {
        return Some((Token::Result(None), 1));
    }
    if let Some(draw) = ["1/2-1/2", "½-½"].into_iter().find(|draw| text.starts_with(draw)) {
        return Some((Token::Result(Some(StatedResult::Draw)), draw.len()));
    }
    let (black, rest) = leading_digits(text);
    let (white, rest) = leading_digits(rest.strip_prefix(['-', '–', ':'])?);
    let (black, white) = (black.parse().ok()?, white.parse().ok()?);
    let stated = Some(StatedResult::Discs { black, white })
        .filter(|discs| discs.is_possible(2) && !matches!((black, white), (1, 0) | (0, 1)));
    Some((Token::Result(stated), text.len() - rest.len()))
}

/// Digits that touch a move need a dot: in `f5d63c4` the 3 is a move that lost its letter.
fn number_at(text: &str, follows_word: bool) -> Option<(Token<'_>, usize)> {
    let (digits, rest) = leading_digits(text);
    let stands_apart = !follows_word && !rest.starts_with(char::is_alphanumeric);
    let number = digits.parse().ok().filter(|_| stands_apart || rest.starts_with('.'))?;
    Some((Token::Number(number), digits.len()))
}

fn leading_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// Whether a line is a title or a remark, and not moves with a slip in them.
pub(crate) fn is_prose(text: &str) -> bool {
    let is_word = |word: &str| {
        let mut runs = word.split(|c: char| !c.is_alphabetic());
        runs.any(|run| run.chars().count() >= 3 || !run.is_ascii())
    };
    let (mut squares, mut words, mut initials) = (0, 0, 0);
    for (_, token) in scan(text) {
        match token {
            Token::Move(m) if !m.is_pass() => squares += 1,
            Token::Other(word) if holds_moves(word) => return false,
            Token::Other(word) if is_word(word) => words += 1,
            Token::Other(word) if word.chars().all(char::is_alphabetic) => initials += 1,
            _ => {}
        }
    }
    words > 0 && squares < 2 || initials > 1 && squares == 0
}

fn holds_moves(word: &str) -> bool {
    let is_square = |pair: &[u8]| move_at(pair).is_some_and(|(m, _)| !m.is_pass());
    word.as_bytes().windows(6).any(|three| three.chunks(2).all(is_square))
}

/// Plays `m`, after the pass that is due if that was left out.
///
/// A pass after the end is dropped, since some programs close every game with two.
pub(crate) fn play(record: &mut Record, m: Move) -> Result<(), ReadError> {
    if m.is_pass() && record.position().outcome().is_some() {
        return Ok(());
    }
    let left_out = record.position().forced_pass().filter(|_| !m.is_pass());
    left_out.into_iter().chain([m.into()]).try_for_each(|m| {
        record.play(m).map_err(|error| ReadError::illegal(&error, record.moves().len() + 1))
    })
}

/// [`play`], for the formats that say whose move it is.
pub(crate) fn play_as(record: &mut Record, color: Color, m: Move) -> Result<(), ReadError> {
    if !m.is_pass() && record.position().forced_pass().is_some() {
        play(record, Move::PASS)?;
    }
    if record.position().to_move().is_some_and(|mover| mover != color.seat()) {
        let ply = record.moves().len() + 1;
        let reason = format!("{color} plays {m} at ply {ply}, but it is {}'s turn", !color);
        return Err(ReadError::new(ReadErrorKind::IllegalMove, reason));
    }
    play(record, m)
}
