//! The formats with a game to a line: transcripts, CSV rows, OBF positions and the like.
//!
//! Each line is told from its own content, so one parser reads them all.

mod board;
mod cells;
mod exports;
mod lines;
mod moves;
mod sensei;
mod table;
mod wrap;
mod write;

pub(crate) use exports::is_link;
pub(crate) use write::{could_continue, write};

use crate::text::{self, Input, Line, Token};
use crate::{Format, MAX_GAME_BYTES, ReadError, Record};
use boardgames_core::Reversi;
use cells::{Row, Splitter};
use lines::Lines;
use moves::MoveLine;
use table::Columns;
use wrap::{Habit, OpenGame, Verdict};

/// The most lines that a row with line breaks in a cell may take.
const MAX_ROW_LINES: usize = 64;

pub(crate) enum Evidence {
    Sure,
    /// The line may also be the title of a file in another format.
    Likely,
}

#[derive(Default)]
pub(crate) struct Parser {
    lines: Lines,
    splitter: Splitter,
    columns: Option<Columns>,
    /// The game that the next line may continue.
    open: Option<OpenGame>,
    habit: Habit,
    /// A game, good or bad, has been met.
    started: bool,
    /// A blank line, a comment or a title has come since the last line of a game.
    gap: bool,
    /// A title has come since the last line of a game.
    titled: bool,
    /// Each game so far has had a title.
    every_game_titled: bool,
}

impl Parser {
    /// The format that a line of text belongs to, if it is one of these.
    pub fn recognise(&mut self, text: &str) -> Option<(Format, Evidence)> {
        let is_table = |row: &Row| Columns::of_row(row).or(Columns::of_header(row)).is_some();
        if self.splitter.rows(text).iter().any(is_table) {
            return Some((Format::Csv, Evidence::Sure));
        }
        if board::is_focus(text) || sensei::is_telling(text) {
            return Some((Format::Transcript, Evidence::Sure));
        }
        if board::is_reversi(text) || board::is_row(text) && text.contains(char::is_alphabetic) {
            return Some((Format::Obf, Evidence::Likely));
        }
        let line = Line { number: 1, text: text.to_owned() };
        if exports::read(&line).is_some() {
            return Some((Format::Transcript, Evidence::Likely));
        }
        let line = MoveLine::new(line, 0);
        let sure = line.squares() >= 2 && line.fits(&Reversi::new().into());
        let evidence = if sure { Evidence::Sure } else { Evidence::Likely };
        (line.squares() > 0 && !line.is_prose()).then_some((Format::Transcript, evidence))
    }

    pub fn next(&mut self, input: &mut Input) -> Option<Result<Record, ReadError>> {
        while self.open.as_ref().is_none_or(OpenGame::can_grow)
            && let Some(line) = self.lines.next(input)
        {
            let next_game = match line {
                Ok(line) => self.take(line, input),
                Err(error) => Some(OpenGame::whole(Err(error))),
            };
            if let Some(next_game) = next_game {
                self.every_game_titled = self.titled && (self.every_game_titled || !self.started);
                (self.started, self.gap, self.titled) = (true, false, false);
                if let Some(ended) = self.open.replace(next_game) {
                    self.habit.learn(&ended);
                    return Some(ended.game);
                }
            }
        }
        self.open.take().map(|open| open.game)
    }

    /// Takes in a line, and gives the game that it starts, if it starts one.
    fn take(&mut self, line: Line, input: &mut Input) -> Option<OpenGame> {
        let text = line.text.trim_matches(text::is_blank);
        if board::is_reversi(text) {
            return Some(board::read_reversi(line));
        }
        if is_filler(text) {
            self.gap = true;
            return None;
        }
        if board::is_focus(text) {
            return Some(OpenGame::whole(board::read_focus(&line)));
        }
        if sensei::starts(text, &mut self.lines, input) {
            let open = self.open.take_if(|open| open.can_grow());
            let game = open.map_or_else(|| Ok(Record::new(Reversi::new())), |open| open.game);
            let game = sensei::read(game, text, &mut self.lines, input);
            return Some(OpenGame::whole(game.map_err(|error| error.at(line.place(0)))));
        }
        if let Some(game) = self.columns.is_none().then(|| exports::read(&line)).flatten() {
            return Some(OpenGame::whole(game));
        }
        let line = self.with_rest_of_row(line, input);
        let text = line.text.trim_matches(text::is_blank);
        // Not trimmed, since a tab at the start of a row ends an empty cell.
        let rows = self.splitter.rows(&line.text);
        if let Some(header) = rows.iter().find_map(Columns::of_header) {
            (self.columns, self.gap) = (Some(header), true);
            return None;
        }
        let known = |row| Some((self.columns.filter(|columns| columns.suit(row, text))?, row));
        let guessed = || rows.iter().find_map(|row| Some((Columns::of_row(row)?, row)));
        if let Some((columns, row)) = rows.iter().find_map(known).or_else(guessed) {
            return Some(OpenGame::begun(columns.read(row, &line)));
        }
        let line = MoveLine::new(line, 0);
        if line.is_prose() || !self.started && !line.has_moves() && !line.resembles_moves() {
            return self.take_words(&line);
        }
        self.take_moves(line, input)
    }

    /// Joins the lines ahead to a row that ends inside quotes, if together they make a whole row.
    fn with_rest_of_row(&mut self, line: Line, input: &mut Input) -> Line {
        let is_odd = |text: &str| text.matches('"').count() % 2 == 1;
        let Some(columns) = self.columns.filter(|_| is_odd(&line.text)) else { return line };
        let mut text = line.text.clone();
        let mut is_whole =
            |text: &str| self.splitter.rows(text).iter().any(|r| columns.is_complete(r));
        for index in 0..MAX_ROW_LINES {
            let Some(next) = self.lines.text_ahead(index, input) else { break };
            text = text + " " + next;
            if is_odd(next) && columns.has_closing_quote(next) && is_whole(&text) {
                (0..=index).for_each(|_| drop(self.lines.take_text()));
                return Line { text, ..line };
            } else if is_odd(next) || text.len() > MAX_GAME_BYTES {
                break;
            }
        }
        line
    }

    /// Words straight after a game are reported, since they may stand for a game that was lost.
    fn take_words(&mut self, line: &MoveLine) -> Option<OpenGame> {
        if !self.started || self.gap || self.every_game_titled || is_caption(line.text()) {
            (self.gap, self.titled) = (true, true);
            return None;
        }
        let words = text::excerpt(line.text().trim());
        let reason = format!("{words} is not a game; if it is a title, put a blank line above it");
        Some(OpenGame::whole(Err(ReadError::malformed(reason).at(line.place()))))
    }

    fn take_moves(&mut self, line: MoveLine, input: &mut Input) -> Option<OpenGame> {
        let Some(open) = self.open.as_mut().filter(|_| !line.is_labelled()) else {
            return (!line.is_only_marks()).then(|| OpenGame::starting(&line));
        };
        let following = || self.lines.peek(input);
        match open.judge(&line, self.gap, self.habit, following) {
            Verdict::Starts => Some(OpenGame::starting(&line)),
            Verdict::Ambiguous => Some(OpenGame::whole(Err(wrap::ambiguity().at(line.place())))),
            Verdict::Continues => {
                open.extend(&line);
                (self.gap, self.titled) = (false, false);
                None
            }
        }
    }
}

/// A blank line, a comment, a spreadsheet's empty row or a rule under a title.
fn is_filler(text: &str) -> bool {
    let is_mark = text == "*" || text == "--";
    text::is_comment(text) || !text.contains(char::is_alphanumeric) && !is_mark
}

/// Words that plainly number a game or tell its result.
fn is_caption(text: &str) -> bool {
    let starts = ["game", "round", "black", "white", "draw", "result", "score", "final", "total"];
    let first = text::scan(text).next().map(|(_, token)| token);
    matches!(first, Some(Token::Other(word)) if starts.iter().any(|s| word.eq_ignore_ascii_case(s)))
}
