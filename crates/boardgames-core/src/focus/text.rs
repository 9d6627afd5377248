//! Positions to and from one line of text.

use super::{Focus, Move, Rules, Setup, SetupError, Square, Stack};
use super::{color_letter, color_name, color_of_letter};
use crate::notation::{is_separator, normalize};
use crate::{Notation, ParseError, Seat};
use alloc::{format, string::String, string::ToString, vec::Vec};
use core::{fmt::Display, str::FromStr};

impl Notation for Focus {
    fn position_text(&self) -> String {
        let rows: Vec<String> = (0..8).map(|row| self.row_text(row)).collect();
        let piles: Vec<String> =
            Seat::all(self.rules.players()).map(|seat| self.pile(seat).to_string()).collect();
        let mover = color_letter(self.turn.mover());
        let mut fields = alloc::vec![rows.join("/"), mover.into(), piles.join("/")];
        fields.extend(self.option_words());
        fields.join(" ")
    }

    fn seat_name(&self, seat: Seat) -> &'static str {
        color_name(seat)
    }

    /// Reads `d6-e6 e5-e6`, also with commas, semicolons or move numbers: `1. d6-e6, e5-e6`.
    fn parse_moves(&self, text: &str) -> Result<Vec<Move>, ParseError> {
        let text = normalize(text);
        let words = text.split(is_separator).map(|word| match word.split_once('.') {
            Some((number, m)) if number.parse::<u32>().is_ok() => m.trim_start_matches('.'),
            _ => word,
        });
        words.filter(|word| !word.is_empty()).map(str::parse).collect()
    }
}

impl Focus {
    fn row_text(&self, row: u8) -> String {
        let stacks: Vec<Stack> = row_squares(row).map(|square| self.stack(square)).collect();
        let runs = stacks.chunk_by(|left, right| left.is_empty() && right.is_empty());
        runs.map(|run| match run[0].height() {
            0 => run.len().to_string(),
            1 => run[0].to_string(),
            _ => format!("({})", run[0]),
        })
        .collect()
    }

    pub(super) fn option_words(&self) -> impl Iterator<Item = String> {
        let words = [
            self.rules.is_short().then(|| "short".into()),
            self.rules.is_up_to().then(|| "up-to".into()),
            self.rules.draw_limit().map(|plies| format!("draw={plies}")),
            (self.quiet > 0).then(|| format!("quiet={}", self.quiet)),
        ];
        words.into_iter().flatten()
    }
}

fn row_squares(row: u8) -> impl Iterator<Item = Square> {
    (0..8).filter_map(move |column| Square::new(row, column))
}

const EXPECTED: &str = "Focus position";

/// A part of the text, with the column of its first character.
#[derive(Clone, Copy)]
struct Span<'a> {
    text: &'a str,
    column: usize,
}

impl<'a> Span<'a> {
    fn split(self, separator: fn(char) -> bool) -> impl Iterator<Item = Span<'a>> {
        self.text.split(separator).scan(self.column, |next, text| {
            let span = Span { text, column: *next };
            *next += text.chars().count() + 1;
            Some(span)
        })
    }

    fn chars(self) -> impl Iterator<Item = (usize, char)> {
        (self.column..).zip(self.text.chars())
    }
}

fn error_at(column: usize, cause: impl Display) -> ParseError {
    ParseError::new(EXPECTED, cause).at(column)
}

impl FromStr for Focus {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Focus, ParseError> {
        let mut fields = Span { text, column: 1 }
            .split(char::is_whitespace)
            .filter(|span| !span.text.is_empty());
        let mut field = |name| {
            fields.next().ok_or_else(|| ParseError::new(EXPECTED, format_args!("{name} missing")))
        };
        let board = field("the board is")?;
        let (mover, piles) = (field("the seat to move is")?, field("the piles are")?);
        let players = piles.split(|c| c == '/').count();
        let rules = Rules::new(players).map_err(|_| {
            error_at(piles.column, format_args!("expected 2 to 4 piles, not {players}"))
        })?;
        let mut parser = Parser { setup: Setup::new(rules), rules };
        parser.board(board)?;
        parser.mover(mover)?;
        for (seat, pile) in Seat::all(players).zip(piles.split(|c| c == '/')) {
            parser.pile(seat, pile)?;
        }
        parser.options(fields)?;
        parser.setup.build().map_err(|error| ParseError::new(EXPECTED, error))
    }
}

struct Parser {
    setup: Setup,
    rules: Rules,
}

impl Parser {
    fn color(&self, column: usize, letter: char) -> Result<Seat, ParseError> {
        match color_of_letter(letter) {
            Some(seat) if seat.index() < self.rules.players() => Ok(seat),
            Some(seat) => Err(error_at(column, SetupError::Absent(seat))),
            None => Err(error_at(column, format_args!("{letter:?} is not a colour: G, R, B or Y"))),
        }
    }

    fn board(&mut self, board: Span) -> Result<(), ParseError> {
        let ranks = board.split(|c| c == '/').count();
        if ranks != 8 {
            return Err(error_at(board.column, format_args!("the board has {ranks} ranks, not 8")));
        }
        (0..8).zip(board.split(|c| c == '/')).try_for_each(|(row, span)| self.row(row, span))
    }

    fn row(&mut self, row: u8, span: Span) -> Result<(), ParseError> {
        let (rank, width) = (8 - row, row_squares(row).count());
        let mut squares = row_squares(row);
        let mut chars = span.chars();
        while let Some((column, c)) = chars.next() {
            let (stack, run) = match c {
                '1'..='9' => (Stack::EMPTY, c as u8 - b'0'),
                '(' => (self.stack(column, &mut chars)?, 1),
                _ => (Stack::single(self.color(column, c)?), 1),
            };
            for _ in 0..run {
                let square = squares.next().ok_or_else(|| {
                    error_at(column, format_args!("rank {rank} has more than {width} squares"))
                })?;
                self.setup = self.setup.stack(square, stack);
            }
        }
        match width - squares.count() {
            given if given == width => Ok(()),
            given => Err(error_at(
                span.column,
                format_args!("rank {rank} has {given} squares, not {width}"),
            )),
        }
    }

    /// Reads up to the `)` that closes the `(` at `start`.
    fn stack(
        &self,
        start: usize,
        chars: &mut impl Iterator<Item = (usize, char)>,
    ) -> Result<Stack, ParseError> {
        let mut stack = Stack::EMPTY;
        for (column, c) in chars {
            match c {
                ')' if stack.is_empty() => return Err(error_at(start, "the stack has no piece")),
                ')' => return Ok(stack),
                _ => {
                    stack = Stack::from_pieces(stack.pieces().chain([self.color(column, c)?]))
                        .ok_or_else(|| error_at(start, "the stack is over five pieces high"))?;
                }
            }
        }
        Err(error_at(start, "the stack has no closing `)`"))
    }

    fn mover(&mut self, span: Span) -> Result<(), ParseError> {
        let letter = span.text.parse::<char>();
        let letter = letter.map_err(|_| error_at(span.column, "the seat to move is one letter"))?;
        self.setup = self.setup.to_move(self.color(span.column, letter)?);
        Ok(())
    }

    fn pile(&mut self, holder: Seat, span: Span) -> Result<(), ParseError> {
        match span.text {
            "-" => return Ok(()),
            "" => return Err(error_at(span.column, "an empty pile is written `-`")),
            _ => {}
        }
        let (mut counts, mut thirteenth) = ([0; 4], false);
        for (column, c) in span.chars() {
            if !matches!(c, 'g' | 'r' | 'b' | 'y') {
                let color = self.color(column, c)?;
                counts[color.index()] += 1;
                self.setup = self.setup.pile(holder, color, counts[color.index()]);
            } else if self.rules.players() != 3 {
                return Err(error_at(column, SetupError::Thirteenth));
            } else if c.to_ascii_uppercase() != color_letter(holder) {
                return Err(error_at(column, "a thirteenth piece belongs in its own pile"));
            } else if core::mem::replace(&mut thirteenth, true) {
                return Err(error_at(column, "a seat has only one thirteenth piece"));
            }
        }
        self.setup = self.setup.thirteenth(holder, thirteenth);
        Ok(())
    }

    fn options<'a>(&mut self, words: impl Iterator<Item = Span<'a>>) -> Result<(), ParseError> {
        let mut seen = Vec::new();
        let mut quiet = None;
        for Span { text, column } in words {
            let (name, value) = text.split_at(text.find('=').map_or(text.len(), |sign| sign + 1));
            let plies = || {
                let digits = value.bytes().all(|byte| byte.is_ascii_digit());
                value.parse::<u32>().ok().filter(|_| digits).ok_or_else(|| {
                    error_at(column, format_args!("`{name}` takes a number of plies, up to 65535"))
                })
            };
            match name {
                _ if seen.contains(&name) => {
                    return Err(error_at(column, format_args!("`{name}` is given twice")));
                }
                "short" => self.rules = self.rules.short(true),
                "up-to" => self.rules = self.rules.up_to(true),
                "draw=" => {
                    self.rules =
                        self.rules.draw_after(plies()?).map_err(|e| error_at(column, e))?;
                }
                "quiet=" => quiet = Some((plies()?, column)),
                _ => return Err(error_at(column, "expected short, up-to, draw=N or quiet=K")),
            }
            seen.push(name);
        }
        self.setup = self.setup.rules(self.rules);
        match (quiet, self.rules.draw_limit()) {
            (Some((_, column)), None) => return Err(error_at(column, "`quiet=` needs `draw=`")),
            (Some((plies, column)), Some(limit)) if plies > limit => {
                return Err(error_at(column, SetupError::QuietPlies(plies)));
            }
            (Some((plies, _)), Some(_)) => self.setup = self.setup.quiet_plies(plies),
            (None, _) => {}
        }
        Ok(())
    }
}
