use boardgames_core::{Game, Outcome, Seat, Status};
use std::fmt;

/// Noughts and crosses for three, on four rows of four. Three in a line wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trio {
    /// Each seat's marks, a bit for each cell, row by row.
    marks: [u16; 3],
    status: Status,
}

impl Default for Trio {
    fn default() -> Trio {
        Trio { marks: [0; 3], status: Status::Turn(Seat::FIRST) }
    }
}

impl Trio {
    fn taken(&self) -> u16 {
        self.marks[0] | self.marks[1] | self.marks[2]
    }
}

fn has_line(marks: u16) -> bool {
    // The step between a line's cells, and the cells from which it stays on the board.
    let lines = [(1, 0x3333), (4, 0x00ff), (5, 0x0033), (3, 0x00cc)];
    lines.iter().any(|(step, starts)| marks & marks >> step & marks >> (2 * step) & starts != 0)
}

impl Game for Trio {
    /// The cell to mark, from 0 to 15.
    type Move = u8;

    fn seats(&self) -> usize {
        3
    }

    fn status(&self) -> Status {
        self.status
    }

    fn for_each_move(&self, f: impl FnMut(u8)) {
        if self.to_move().is_some() {
            (0..16).filter(|cell| self.taken() >> cell & 1 == 0).for_each(f);
        }
    }

    fn play_unchecked(&mut self, cell: u8) {
        let Status::Turn(mover) = self.status else { return };
        self.marks[mover.index()] |= 1 << cell;
        self.status = if has_line(self.marks[mover.index()]) {
            Status::Over(Outcome::win(mover))
        } else if self.taken() == u16::MAX {
            Status::Over(Outcome::DRAW)
        } else {
            Status::Turn(mover.next(3))
        };
    }

    /// Optional: it lets searches keep a table. The marks say whose turn it is.
    fn key(&self) -> Option<u64> {
        let packed = self.marks.iter().fold(0, |packed, &marks| packed << 16 | u64::from(marks));
        Some(packed.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32))
    }
}

impl fmt::Display for Trio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in 0..16 {
            let owner = self.marks.iter().position(|marks| marks >> cell & 1 != 0);
            let mark = owner.map_or('.', |seat| ['X', 'O', 'Y'][seat]);
            write!(f, "{mark}{}", if cell % 4 == 3 { '\n' } else { ' ' })?;
        }
        Ok(())
    }
}
