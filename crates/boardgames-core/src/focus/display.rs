//! The board for a person to read.

use super::{Focus, Square, color_name};
use crate::{Game, Notation, Seat, Status};
use alloc::{format, string::String, string::ToString, vec::Vec};
use core::fmt;

impl Focus {
    fn write_board(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tallest = Square::all().map(|square| self.stack(square).height()).max();
        let width = tallest.unwrap_or(0).max(1) + 1;
        for row in 0..8 {
            let cell = |column| match Square::new(row, column).map(|square| self.stack(square)) {
                None => String::new(),
                Some(stack) if stack.is_empty() => ".".into(),
                Some(stack) => stack.to_string(),
            };
            let cells: String = (0..8).map(|column| format!("{:>width$}", cell(column))).collect();
            writeln!(f, "{}{}", 8 - row, cells.trim_end())?;
        }
        f.write_str(" ")?;
        ('a'..='h').try_for_each(|file| write!(f, "{file:>width$}"))?;
        writeln!(f, "{}", if width > 2 { "   (a stack's top piece is on the right)" } else { "" })
    }

    fn write_pile(&self, f: &mut fmt::Formatter<'_>, seat: Seat) -> fmt::Result {
        let (name, pile) = (color_name(seat), self.pile(seat));
        write!(f, "{name}: {} in reserve, {} captured", pile.reserve(), pile.captured())?;
        if self.seats() > 2 && pile.captured() > 0 {
            let colors = Seat::all(4).filter(|&color| color != seat && pile.count(color) > 0);
            let parts: Vec<String> =
                colors.map(|c| format!("{} {}", pile.count(c), color_name(c))).collect();
            write!(f, " ({})", parts.join(", "))?;
        }
        writeln!(f, "{}", if pile.has_thirteenth() { ", 1 to place" } else { "" })
    }
}

impl fmt::Display for Focus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_board(f)?;
        Seat::all(self.seats()).try_for_each(|seat| self.write_pile(f, seat))?;
        match self.status() {
            Status::Turn(seat) => write!(f, "{} to move", color_name(seat))?,
            Status::Over(outcome) => match outcome.winner() {
                Some(seat) => write!(f, "{} wins", color_name(seat))?,
                None => f.write_str("drawn")?,
            },
        }
        let options: Vec<String> = self.option_words().collect();
        if options.is_empty() { Ok(()) } else { write!(f, " ({})", options.join(" ")) }
    }
}

impl fmt::Debug for Focus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Focus").field(&self.position_text()).finish()
    }
}
