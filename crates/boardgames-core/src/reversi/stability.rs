//! Discs that can never be turned, and discs that are open to attack.

use super::{Color, Reversi, Square, SquareSet};
use crate::Symmetry;
use alloc::collections::BTreeSet;
use alloc::vec;

/// A step along each of the four lines through a square, in rows and columns.
const AXES: [(i8, i8); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

impl Reversi {
    /// Discs of both colours that no play can ever turn.
    ///
    /// It finds those that an edge holds however the edge is filled, and those that are, along
    /// each of their four lines, on a full line or beside the border or a stable disc of their
    /// colour. A disc that is safe for a deeper reason is left out.
    ///
    /// ```
    /// use boardgames_core::Reversi;
    ///
    /// let game: Reversi = format!("XXO-----{} X", "-".repeat(56)).parse()?;
    /// assert_eq!(game.stable_discs().bits(), 0b11);
    /// # Ok::<(), boardgames_core::ParseError>(())
    /// ```
    pub fn stable_discs(&self) -> SquareSet {
        let mut stable = self.stable_edges();
        loop {
            let open = !self.empty_squares() - stable;
            let held: SquareSet = open.iter().filter(|&disc| self.is_held(disc, stable)).collect();
            if held.is_empty() {
                return stable;
            }
            stable |= held;
        }
    }

    /// Discs of both colours that have an empty square beside them, diagonals included.
    pub fn frontier_discs(&self) -> SquareSet {
        let empty = self.empty_squares();
        let is_open = |disc: &Square| {
            let beside = AXES.into_iter().flat_map(|axis| rays(*disc, axis));
            beside.filter_map(|mut ray| ray.next()).any(|square| empty.contains(square))
        };
        (!empty).iter().filter(is_open).collect()
    }

    fn is_held(&self, disc: Square, stable: SquareSet) -> bool {
        let is_anchor = |next| stable.contains(next) && self.disc_at(next) == self.disc_at(disc);
        AXES.into_iter().all(|axis| {
            rays(disc, axis).into_iter().any(|mut ray| ray.next().is_none_or(is_anchor))
                || rays(disc, axis).into_iter().flatten().all(|it| self.disc_at(it).is_some())
        })
    }

    fn stable_edges(&self) -> SquareSet {
        let to_top =
            [Symmetry::Identity, Symmetry::RotateRight, Symmetry::RotateHalf, Symmetry::RotateLeft];
        to_top.into_iter().fold(SquareSet::EMPTY, |stable, symmetry| {
            let edge = Color::ALL.map(|color| self.discs(color).transformed(symmetry).bits() as u8);
            stable
                | SquareSet::from_bits(stable_on_edge(edge).into()).transformed(symmetry.inverse())
        })
    }
}

/// The squares on each side of `square` along `axis`, from the nearest.
fn rays(square: Square, (rows, columns): (i8, i8)) -> [impl Iterator<Item = Square>; 2] {
    [1, -1].map(|sign: i8| {
        (1..8).map_while(move |distance| {
            let row = square.row().checked_add_signed(sign * rows * distance)?;
            Square::new(row, square.column().checked_add_signed(sign * columns * distance)?)
        })
    })
}

/// The discs of an edge that keep their colour when either side may fill any of its squares.
fn stable_on_edge(start: [u8; 2]) -> u8 {
    let mut stable = start[0] | start[1];
    // A corner is always stable, and so is a run of its colour from it.
    let runs = |discs: u8| discs & !discs.wrapping_add(1);
    let anchored = start.map(|discs| runs(discs) | runs(discs.reverse_bits()).reverse_bits());
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some(edge) = waiting.pop().filter(|_| stable != anchored[0] | anchored[1]) {
        let empty = (0..8).map(|index| 1u8 << index).filter(|bit| bit & (edge[0] | edge[1]) == 0);
        for (bit, side) in empty.flat_map(|bit| [(bit, 0), (bit, 1)]) {
            let flips = edge_flips(bit, edge[side], edge[1 - side]);
            stable &= !flips;
            let mut next = edge.map(|discs| discs ^ flips);
            next[side] |= bit;
            if seen.insert(next) {
                waiting.push(next);
            }
        }
    }
    stable
}

fn edge_flips(bit: u8, own: u8, other: u8) -> u8 {
    let toward = |step: fn(u8) -> u8| {
        let (mut run, mut next) = (0, step(bit));
        while next & other != 0 {
            (run, next) = (run | next, step(next));
        }
        if next & own != 0 { run } else { 0 }
    };
    toward(|bit| bit << 1) | toward(|bit| bit >> 1)
}
