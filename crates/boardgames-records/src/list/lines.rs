//! Puts together again what a line break split in two.

use super::{board, moves::MoveLine};
use crate::ReadError;
use crate::text::{self, Input, Line};
use std::collections::VecDeque;

/// The eight rows of a diagram and its side to move.
const MAX_BOARD_LINES: usize = 9;

#[derive(Default)]
pub(super) struct Lines {
    ahead: VecDeque<Result<Line, ReadError>>,
}

impl Lines {
    /// The next line, joined with those that hold the rest of its board, scores or last square.
    pub fn next(&mut self, input: &mut Input) -> Option<Result<Line, ReadError>> {
        let mut line = match self.ahead.pop_front().or_else(|| text::read_line(input))? {
            Ok(line) => line,
            Err(error) => return Some(Err(error)),
        };
        if board::is_row(&line.text) {
            self.join_rows(&mut line, input);
        }
        let has_board = board::is_reversi(&line.text);
        while line.text.len() < 4096
            && let Some(next) = self.text_ahead(0, input)
            && (has_board && board::continues_scores(&line.text, next)
                || splits_square(&line.text, next))
        {
            line.text += next;
            self.ahead.pop_front();
        }
        Some(Ok(line))
    }

    /// The next few lines, as long as they hold moves.
    pub fn peek(&mut self, input: &mut Input) -> Vec<MoveLine> {
        let line = |index| {
            let text = self.text_ahead(index, input)?.to_owned();
            Some(MoveLine::new(Line { number: 0, text }, 0)).filter(MoveLine::has_moves)
        };
        (0..MAX_BOARD_LINES).map_while(line).collect()
    }

    /// Takes the line that [`text_ahead`](Lines::text_ahead) gave first.
    pub fn take_text(&mut self) -> Option<String> {
        Some(self.ahead.pop_front()?.ok()?.text)
    }

    pub fn text_ahead(&mut self, index: usize, input: &mut Input) -> Option<&str> {
        // Reading past a line that was refused for its length would hold the refusal back.
        while self.ahead.len() <= index && self.ahead.back().is_none_or(Result::is_ok) {
            self.ahead.push_back(text::read_line(input)?);
        }
        Some(&self.ahead.get(index)?.as_ref().ok()?.text)
    }

    /// Joins the lines ahead to `line` only if together they make exactly one position.
    fn join_rows(&mut self, line: &mut Line, input: &mut Input) {
        let mut joined = line.text.clone();
        for index in 0..MAX_BOARD_LINES {
            let Some(next) = self.text_ahead(index, input) else { return };
            joined = joined + " " + next;
            if board::is_whole(&joined) {
                line.text = joined;
                self.ahead.drain(..=index);
                return;
            }
            if !board::is_row(&joined) {
                return;
            }
        }
    }
}

/// Whether a wrap fell between a square's letter and its digit, as in `f5d` and `6c3`.
fn splits_square(line: &str, next: &str) -> bool {
    matches!(line.as_bytes(), [.., b'1'..=b'8', b'a'..=b'h' | b'A'..=b'H'])
        && matches!(next.as_bytes(), [b'1'..=b'8'] | [b'1'..=b'8', b'a'..=b'z' | b'A'..=b'Z', ..])
}
