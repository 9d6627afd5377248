//! Makes a record of one game's lines.

use super::{header, remarks::Remarks, tags};
use crate::text::{self, Line, Token, excerpt};
use crate::{MAX_GAME_BYTES, Place, ReadError, Record};
use boardgames_core::{Reversi, reversi::Move};
use std::collections::HashSet;

/// Cassio fills an unfinished game up to this many moves with passes.
const PADDED_MOVES: usize = 60;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Nothing but titles and comments so far.
    Before,
    Tags,
    Moves,
    /// The closing result has been read.
    Closed,
}

/// The game whose lines are being read.
pub(super) struct Draft {
    record: Record,
    stage: Stage,
    /// In lower case.
    tag_names: HashSet<String>,
    last_tag_is_date: bool,
    /// The result is `1-0` or `0-1`.
    has_bare_win: bool,
    remarks: Remarks,
    /// How many moves and passes are written.
    written: usize,
    /// An unforced pass, which is a fault unless it proves to be padding.
    early_pass: Option<ReadError>,
    bytes: usize,
    follows_blank_line: bool,
    /// Words that are the next game's title, unless more moves follow.
    stray_words: Option<ReadError>,
    fault: Option<ReadError>,
}

impl Draft {
    pub fn new() -> Draft {
        Draft {
            record: Record::new(Reversi::new()),
            stage: Stage::Before,
            tag_names: HashSet::new(),
            last_tag_is_date: false,
            has_bare_win: false,
            remarks: Remarks::default(),
            written: 0,
            early_pass: None,
            bytes: 0,
            follows_blank_line: false,
            stray_words: None,
            fault: None,
        }
    }

    /// Whether `line` is the first of the next game.
    pub fn ends_before(&self, line: &Line) -> bool {
        let Some((name, _)) = tags::opening(&line.text) else {
            let first = text::scan(&line.text).next().map(|(_, token)| token);
            let is_moves = matches!(first, Some(Token::Number(1) | Token::Move(_)));
            return self.stage == Stage::Closed
                && !self.remarks.in_comment()
                && is_moves
                && !text::is_prose(&line.text);
        };
        match self.stage {
            Stage::Before => false,
            // A comment may quote a tag, but one left open must not swallow the file.
            _ if self.remarks.in_comment() => {
                self.follows_blank_line || name.eq_ignore_ascii_case("event")
            }
            Stage::Tags if self.is_second_date(name) => false,
            Stage::Tags => self.tag_names.contains(&name.to_ascii_lowercase()),
            Stage::Moves | Stage::Closed => true,
        }
    }

    /// Edax follows a date that it knows in part with one that has zeros for the rest.
    fn is_second_date(&self, name: &str) -> bool {
        self.last_tag_is_date && name.eq_ignore_ascii_case("date")
    }

    pub fn add(&mut self, line: Line) {
        let content = line.text.trim_matches(text::is_blank);
        self.follows_blank_line = content.is_empty();
        let in_comment = self.remarks.in_comment() && self.stage != Stage::Before;
        if content.is_empty() || !in_comment && text::is_comment(content) {
            return;
        }
        self.bytes += if self.stage == Stage::Before { 0 } else { line.text.len() };
        let read = if self.bytes > MAX_GAME_BYTES {
            Err(ReadError::too_many_bytes().at(line.place(0)))
        } else if !in_comment && tags::is_tag_line(content) {
            self.add_tags(&line)
        } else {
            self.add_moves(&line, 0)
        };
        if let Err(error) = read {
            self.fail(error);
        }
    }

    /// Keeps the first fault. The game's other lines are still taken, to find its end.
    pub fn fail(&mut self, error: ReadError) {
        self.fault.get_or_insert(self.early_pass.take().unwrap_or(error));
        if self.stage == Stage::Before || self.bytes > MAX_GAME_BYTES {
            self.stage = Stage::Moves;
        }
    }

    pub fn finish(mut self) -> Option<Result<Record, ReadError>> {
        let early_pass = self.early_pass.filter(|_| self.written != PADDED_MOVES);
        let fault = self.fault.or(early_pass).or(self.remarks.unclosed());
        if self.has_bare_win && self.record.reported_margin().is_none() {
            self.record.annotations.skip("results of 1-0 or 0-1");
        }
        (self.stage != Stage::Before).then(|| fault.map_or(Ok(self.record), Err))
    }

    fn add_tags(&mut self, line: &Line) -> Result<(), ReadError> {
        (self.stage, self.remarks, self.stray_words) = (Stage::Tags, Remarks::default(), None);
        let mut rest = line.text.as_str();
        while let Some((name, after_quote)) = tags::opening(rest) {
            let offset = line.text.len() - rest.len();
            let (value, after_tag) = tags::value(after_quote).ok_or_else(|| {
                let reason = format!("the tag {} does not end with \"] on its line", excerpt(name));
                ReadError::malformed(reason).at(line.place(offset))
            })?;
            let lower = name.to_ascii_lowercase();
            let is_date = lower == "date";
            self.has_bare_win |= lower == "result" && matches!(value.trim(), "1-0" | "0-1");
            let is_repeat = !self.tag_names.insert(lower);
            if !(is_repeat && is_date) {
                let applied = header::apply(&mut self.record, name, &value);
                applied.map_err(|error| error.at(line.place(offset)))?;
            }
            self.last_tag_is_date = is_date;
            rest = after_tag;
        }
        self.add_moves(line, line.text.len() - rest.len())
    }

    fn add_moves(&mut self, line: &Line, start: usize) -> Result<(), ReadError> {
        let skipped_before = self.record.annotations.skipped.len();
        let (line, comments) = self.remarks.separate(line, start, &mut self.record.annotations);
        let moves = &line.text;
        let mut comments = comments.into_iter().peekable();
        let mut keep_comments = |record: &mut Record, before: usize| {
            while let Some((_, words)) = comments.next_if(|&(offset, _)| offset <= before) {
                record.annotations.add_comment(record.moves().len(), &words);
            }
        };
        let has_move = || text::scan(moves).any(|(_, token)| matches!(token, Token::Move(_)));
        let outside_game = matches!(self.stage, Stage::Before | Stage::Closed);
        let is_rule = moves.contains("---") && !moves.contains(char::is_alphanumeric);
        let is_title = text::is_prose(moves);
        if is_rule || outside_game && (is_title || !has_move()) {
            // Brackets in a title are no variation.
            self.record.annotations.skipped.truncate(skipped_before);
            if !is_title {
                keep_comments(&mut self.record, usize::MAX);
            }
            return Ok(());
        }
        let is_title = is_title && !has_move();
        for (offset, token) in text::scan(moves) {
            keep_comments(&mut self.record, offset);
            match token {
                Token::Other(word) if is_title => {
                    self.stray_words.get_or_insert(Token::unreadable(word).at(line.place(offset)));
                    break;
                }
                _ if is_title => {}
                _ => {
                    let place = || line.place(offset);
                    self.take(token, place).map_err(|error| error.at(place()))?;
                }
            }
        }
        keep_comments(&mut self.record, usize::MAX);
        Ok(())
    }

    fn take(&mut self, token: Token, place: impl Fn() -> Place) -> Result<(), ReadError> {
        let closed = self.stage == Stage::Closed;
        self.stage = if closed { Stage::Closed } else { Stage::Moves };
        match token {
            Token::Number(_) => {}
            Token::Result(stated) => {
                self.record.stated = self.record.stated.or(stated);
                self.stage = Stage::Closed;
            }
            Token::Move(_) if closed => {
                return Err(ReadError::malformed("a move follows the result"));
            }
            Token::Move(m) => {
                self.stray_words.take().map_or(Ok(()), Err)?;
                return self.play(m, place);
            }
            Token::Other(_) if closed => {}
            Token::Other(word) => return Err(Token::unreadable(word)),
        }
        Ok(())
    }

    fn play(&mut self, m: Move, place: impl Fn() -> Place) -> Result<(), ReadError> {
        self.written += 1;
        if self.early_pass.is_none() {
            match text::play(&mut self.record, m) {
                Err(error) if m.is_pass() => self.early_pass = Some(error.at(place())),
                played => return played,
            }
        }
        self.early_pass.take_if(|_| !m.is_pass()).map_or(Ok(()), Err)
    }
}
