//! Discs that can never be turned, and discs that are open to attack.

use super::{Color, Reversi, SquareSet};
use crate::Symmetry;
use alloc::collections::BTreeSet;
use alloc::vec;

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;
const SIDES: u64 = FILE_A | FILE_H;
const ENDS: u64 = 0xff00_0000_0000_00ff;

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
        let (edges, empty) = (self.stable_edges().bits(), self.empty_squares().bits());
        let among = |discs| stable(discs, empty, discs & edges);
        SquareSet::from_bits(among(self.own) | among(self.other))
    }

    /// Discs of both colours that have an empty square beside them, diagonals included.
    pub fn frontier_discs(&self) -> SquareSet {
        SquareSet::from_bits(dilated(self.empty_squares().bits())) - self.empty_squares()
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

/// `set` and the squares around it.
#[inline(always)]
pub const fn dilated(set: u64) -> u64 {
    let wide = set | (set & !FILE_H) << 1 | (set & !FILE_A) >> 1;
    wide | wide << 8 | wide >> 8
}

/// Those of `discs` that, along each line, are on a full line or beside a border or a stable disc.
/// The `known` ones are taken to be stable.
#[inline(always)]
pub fn stable(discs: u64, empty: u64, known: u64) -> u64 {
    let mut ranks = empty | empty >> 4;
    ranks |= ranks >> 2;
    ranks |= ranks >> 1;
    let across = !((ranks & FILE_A) * 0xff) | SIDES;
    let mut files = empty | empty.rotate_left(32);
    files |= files.rotate_left(16);
    let down = !(files | files.rotate_left(8)) | ENDS;
    let falling = !along_diagonals(empty, 9, !FILE_A, !FILE_H) | SIDES | ENDS;
    let rising = !along_diagonals(empty, 7, !FILE_H, !FILE_A) | SIDES | ENDS;
    let mut stable = known;
    loop {
        // A shift that wraps lands on a side, where the line is safe already.
        let more = known
            | discs
                & (across | stable << 1 | stable >> 1)
                & (down | stable << 8 | stable >> 8)
                & (falling | stable << 9 | stable >> 9)
                & (rising | stable << 7 | stable >> 7);
        if more == stable {
            return stable;
        }
        stable = more;
    }
}

/// Spreads `set` along diagonals. The masks are where a step up, and one down, may land.
#[inline(always)]
fn along_diagonals(mut set: u64, mut step: u32, mut up: u64, mut down: u64) -> u64 {
    for _ in 0..3 {
        set |= set << step & up | set >> step & down;
        (up, down) = (up & up << step, down & down >> step);
        step *= 2;
    }
    set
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
