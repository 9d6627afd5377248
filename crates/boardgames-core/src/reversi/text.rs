//! Positions to and from text.

use super::{Color, Move, Reversi, Square, square::excerpt, transcript};
use crate::{Game, Kernel, Notation, ParseError, Seat, notation::normalize};
use alloc::{string::String, vec::Vec};
use core::{fmt, str::FromStr};

impl Notation for Reversi {
    /// The 64 squares from a1 to h8 as `X`, `O` or `-`, a space, and the side to move.
    fn position_text(&self) -> String {
        let cells = Square::all().map(|square| self.disc_at(square).map_or('-', Color::letter));
        cells.chain([' ', self.mover.letter()]).collect()
    }

    fn seat_name(&self, seat: Seat) -> &'static str {
        Color::from_seat(seat).map_or("nobody", Color::name)
    }

    /// Reads `f5d6c3`, `F5 D6 C3`, `f5,d6,c3`, `f5-d6-c3` and `1. f5 d6 2.c3`.
    /// A pass is `pass`, `pa`, `ps` or `--`. Full-width characters are read too.
    fn parse_moves(&self, text: &str) -> Result<Vec<Move>, ParseError> {
        transcript::parse(text)
    }

    fn forced_pass(&self) -> Option<Move> {
        self.must_pass().then_some(Move::PASS)
    }
}

/// Draws the board, with `*` on the legal squares, then the disc counts and the turn or result.
impl fmt::Display for Reversi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("  a b c d e f g h")?;
        for square in Square::all() {
            if square.column() == 0 {
                write!(f, "\n{}", square.row() + 1)?;
            }
            let empty = if self.legal_squares().contains(square) { '*' } else { '.' };
            write!(f, " {}", self.disc_at(square).map_or(empty, Color::letter))?;
        }
        let [black, white] = Color::ALL.map(|color| self.discs(color).len());
        write!(f, "\nblack (X) {black}, white (O) {white}: ")?;
        match self.outcome().map(|outcome| outcome.winner()) {
            None if self.must_pass() => write!(f, "{} must pass", self.mover),
            None => write!(f, "{} to move", self.mover),
            Some(None) => f.write_str("a draw"),
            Some(Some(seat)) => {
                write!(f, "{} wins by {}", self.seat_name(seat), self.margin().abs())
            }
        }
    }
}

impl fmt::Debug for Reversi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Reversi").field(&self.position_text()).finish()
    }
}

/// Reads 64 squares and the side to move.
///
/// Black may also be `*` or `B`, White `W` and an empty square `.`, in any case and with
/// white space anywhere. A board pasted from a GGF file, `[8 ... *]`, is read too.
impl FromStr for Reversi {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Reversi, ParseError> {
        let text = &*normalize(text);
        let mut rest = strip_ggf_prefix(text);
        let column = |rest: &str| text[..text.len() - rest.len()].chars().count() + 1;
        let mut discs = [0; 2];
        for square in Square::all() {
            let mut cells = rest.trim_start().chars();
            let Some(cell) = cells.next() else {
                let found = square.index();
                return Err(bad_position(format_args!(
                    "it has {found} squares, and needs 64 and the side to move"
                )));
            };
            match Color::from_letter(cell) {
                Some(color) => discs[color as usize] |= 1 << square.index(),
                None if cell == '-' || cell == '.' => {}
                None => {
                    let cause = format_args!("{cell:?} on {square} is not X, O or -");
                    return Err(bad_position(cause).at(column(rest.trim_start())));
                }
            }
            rest = cells.as_str();
        }
        let side = rest.trim().trim_end_matches([']', ';']);
        if side.is_empty() {
            return Err(bad_position(
                "the side to move is missing: add X or O after the 64 squares",
            ));
        }
        let mover = side.parse().map_err(|_| {
            let cause = format_args!(
                "after 64 squares, {:?} is not a side to move (X or O)",
                excerpt(side)
            );
            bad_position(cause).at(column(rest.trim_start()))
        })?;
        Ok(Reversi::assemble(discs[0], discs[1], mover, Kernel::best()))
    }
}

/// Skips a GGF board's `BO[8`, or what is there of it.
fn strip_ggf_prefix(text: &str) -> &str {
    let text = text.trim_start();
    let text = text.strip_prefix("BO[").or(text.strip_prefix('[')).unwrap_or(text).trim_start();
    text.strip_prefix('8').unwrap_or(text)
}

fn bad_position(cause: impl fmt::Display) -> ParseError {
    ParseError::new("Reversi position", cause)
}
