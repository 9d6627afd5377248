//! A line of a Reversi transcript.

use crate::text::{self, Line, Token};
use crate::{Place, ReadError, Record};
use boardgames_core::reversi::{Move, SquareSet};
use boardgames_core::{AnyGame, Game, Notation};
use std::ops::Range;

pub(super) struct MoveLine {
    line: Line,
    /// The part after any label, such as `Game 3:`, and before any comment.
    moves: Range<usize>,
    labelled: bool,
}

impl MoveLine {
    /// The moves of `line` from byte `start` on.
    pub fn new(mut line: Line, start: usize) -> MoveLine {
        if !line.text.is_ascii() {
            let typed = line.text.split_off(start);
            line.text.extend(typed.chars().map(text::narrow));
        }
        let label = line.text[start..].split_once([':', '\t']).filter(|(label, after)| {
            text::is_prose(label) && !text::is_prose(after) && squares(after).nth(1).is_some()
        });
        let start = start + label.map_or(0, |(label, _)| label.len() + 1);
        let rest = &line.text[start..];
        let comment = [rest.find(['#', '%']), rest.find("//")].into_iter().flatten().min();
        let moves = start..start + comment.unwrap_or(rest.len());
        MoveLine { labelled: label.is_some(), moves, line }
    }

    pub fn text(&self) -> &str {
        &self.line.text[self.moves.clone()]
    }

    pub fn place(&self) -> Place {
        self.line.place(self.moves.end - self.text().trim_start().len())
    }

    pub fn is_labelled(&self) -> bool {
        self.labelled
    }

    pub fn is_prose(&self) -> bool {
        text::is_prose(self.text())
    }

    fn tokens(&self) -> impl Iterator<Item = Token<'_>> {
        text::scan(self.text()).map(|(_, token)| token)
    }

    pub fn has_moves(&self) -> bool {
        self.tokens().any(|token| matches!(token, Token::Move(_)))
    }

    /// Whether a line with no move in it is still shaped like moves, as `z9x0` is.
    pub fn resembles_moves(&self) -> bool {
        let is_pair = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
        self.text().as_bytes().windows(2).any(is_pair)
    }

    /// Whether it holds only move numbers and a result.
    pub fn is_only_marks(&self) -> bool {
        self.tokens().all(|token| matches!(token, Token::Number(_) | Token::Result(_)))
    }

    /// How many of its moves are not passes.
    pub fn squares(&self) -> usize {
        squares(self.text()).count()
    }

    pub fn square_set(&self) -> SquareSet {
        squares(self.text()).filter_map(Move::square).collect()
    }

    /// The number of its first move, if it has one and a later move is numbered too or it is
    /// short. A lone number before a long line counts games, not moves.
    pub fn first_number(&self) -> Option<u32> {
        let Token::Number(number) = self.tokens().next()? else { return None };
        let numbers = self.tokens().filter(|token| matches!(token, Token::Number(_)));
        (numbers.count() > 1 || self.squares() <= 2).then_some(number)
    }

    /// How many of its moves can be played from `start`, and the position if that is all of it.
    pub fn reach(&self, start: &AnyGame) -> (usize, Option<AnyGame>) {
        let (mut position, mut played) = (*start, 0);
        for token in self.tokens() {
            match token {
                Token::Move(m) if m.is_pass() && position.outcome().is_some() => {}
                Token::Move(m) => {
                    if let Some(pass) = position.forced_pass().filter(|_| !m.is_pass()) {
                        position.play_unchecked(pass);
                    }
                    if !position.is_legal(m.into()) {
                        return (played, None);
                    }
                    position.play_unchecked(m.into());
                    played += 1;
                }
                Token::Other(_) => return (played, None),
                Token::Number(_) | Token::Result(_) => {}
            }
        }
        (played, Some(position))
    }

    pub fn fits(&self, start: &AnyGame) -> bool {
        self.reach(start).1.is_some()
    }

    pub fn play(&self, record: &mut Record) -> Result<(), ReadError> {
        for (offset, token) in text::scan(self.text()) {
            let placed = |error: ReadError| error.at(self.line.place(self.moves.start + offset));
            match token {
                Token::Move(m) => text::play(record, m).map_err(placed)?,
                Token::Result(stated) if !record.moves().is_empty() => record.stated = stated,
                Token::Result(_) | Token::Number(_) => {}
                Token::Other(word) => return Err(placed(Token::unreadable(word))),
            }
        }
        keep_comment(record, &self.line.text[self.moves.end..]);
        Ok(())
    }
}

/// Keeps the comment that ends a line, without its mark.
pub(super) fn keep_comment(record: &mut Record, comment: &str) {
    record
        .annotations
        .add_comment(record.moves().len(), comment.trim_start_matches(['#', '%', '/']));
}

fn squares(text: &str) -> impl Iterator<Item = Move> {
    text::scan(text).filter_map(|(_, token)| match token {
        Token::Move(m) if !m.is_pass() => Some(m),
        _ => None,
    })
}
