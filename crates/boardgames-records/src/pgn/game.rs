//! Makes a record of one game's lines.

use super::{fen, remarks::Remarks, tags};
use crate::text::{self, Line, Token, excerpt};
use crate::{Clock, Ending, MAX_GAME_BYTES, ReadError, Record, StatedResult, clock};
use boardgames_core::{History, Reversi, reversi::Color};
use std::collections::HashSet;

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
    remarks: Remarks,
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
            remarks: Remarks::default(),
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
            Stage::Tags => self.tag_names.contains(&name.to_ascii_lowercase()),
            Stage::Moves | Stage::Closed => true,
        }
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
        self.fault.get_or_insert(error);
        if self.stage == Stage::Before || self.bytes > MAX_GAME_BYTES {
            self.stage = Stage::Moves;
        }
    }

    pub fn finish(self) -> Option<Result<Record, ReadError>> {
        let fault = self.fault.or(self.remarks.unclosed());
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
            let name = name.to_ascii_lowercase();
            apply(&mut self.record, &name, &value).map_err(|error| error.at(line.place(offset)))?;
            self.tag_names.insert(name);
            rest = after_tag;
        }
        self.add_moves(line, line.text.len() - rest.len())
    }

    fn add_moves(&mut self, line: &Line, start: usize) -> Result<(), ReadError> {
        let moves = self.remarks.blank_out(line, start);
        let has_move = || text::scan(&moves).any(|(_, token)| matches!(token, Token::Move(_)));
        let outside_game = matches!(self.stage, Stage::Before | Stage::Closed);
        let is_rule = moves.contains("---") && !moves.contains(char::is_alphanumeric);
        let is_title = text::is_prose(&moves);
        if is_rule || outside_game && (is_title || !has_move()) {
            return Ok(());
        }
        let is_title = is_title && !has_move();
        for (offset, token) in text::scan(&moves) {
            match token {
                Token::Other(word) if is_title => {
                    self.stray_words.get_or_insert(Token::unreadable(word).at(line.place(offset)));
                    break;
                }
                _ if is_title => {}
                _ => self.take(token).map_err(|error| error.at(line.place(offset)))?,
            }
        }
        Ok(())
    }

    fn take(&mut self, token: Token) -> Result<(), ReadError> {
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
                return self.stray_words.take().map_or(text::play(&mut self.record, m), Err);
            }
            Token::Other(_) if closed => {}
            Token::Other(word) => return Err(Token::unreadable(word)),
        }
        Ok(())
    }
}

fn apply(record: &mut Record, name: &str, value: &str) -> Result<(), ReadError> {
    match name {
        "event" => record.event = text::known(value),
        "site" => record.site = text::known(value),
        "date" => record.date = text::known(value),
        "black" => record.players[0].name = text::known(value),
        "white" => record.players[1].name = text::known(value),
        "blackelo" | "blackrating" => record.players[0].rating = text::number(value),
        "whiteelo" | "whiterating" => record.players[1].rating = text::number(value),
        "result" => record.stated = result(value),
        "termination" => record.ending = ending(value),
        "timecontrol" => record.players.iter_mut().for_each(|one| one.clock = time_control(value)),
        "variant" if matches!(value.to_lowercase().as_str(), "anti" | "antireversi") => {
            return Err(ReadError::unsupported(
                "it is an anti game, in which the fewest discs win",
            ));
        }
        "fen" => {
            let (start, header) = (History::new(fen::read(value)?), record.clone());
            let (ending, stated) = (header.ending, header.stated);
            *record = header.with_history(&start);
            (record.ending, record.stated) = (ending, stated);
        }
        _ => {}
    }
    Ok(())
}

fn result(value: &str) -> Option<StatedResult> {
    match text::scan(&value.replace(text::is_blank, "")).next()? {
        (_, Token::Result(stated)) => stated,
        _ => None,
    }
}

fn ending(value: &str) -> Option<Ending> {
    let losses =
        Color::ALL.map(|loser| [Ending::Resigned, Ending::OutOfTime].map(|f| f(loser.seat())));
    let mut all = losses.into_iter().flatten().chain([Ending::Agreed]);
    all.find(|&ending| super::write::termination(ending).eq_ignore_ascii_case(value.trim()))
}

/// `seconds` or `seconds+increment`.
fn time_control(value: &str) -> Option<Clock> {
    let (main, increment) = value.split_once('+').unwrap_or((value, "0"));
    let [main, increment] = [main, increment].map(|part| clock::from_seconds(text::number(part)?));
    Some(Clock::new(main?).with_increment(increment?))
}
