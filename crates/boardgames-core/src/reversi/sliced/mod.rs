//! Bit-sliced positions, for perft and playouts: each bit of a vector is one of up to 512.

#![allow(clippy::needless_range_loop, reason = "indexed loops unroll, with no closure to inline")]

pub(super) mod lines;
pub(super) mod transpose;

use crate::kernel::{Isa, Lanes};
use lines::{Line, Planes, add_ends, column, for_each_diagonal, row, runs};

/// Positions with their legal moves.
pub(super) struct Positions<V> {
    pub zero: V,
    pub own: Planes<V>,
    pub other: Planes<V>,
    /// For each axis, the other's discs in a run with one of the mover's at an end.
    /// A move at the run's other end flips exactly these, so it needs no further test.
    pub anchored: [Planes<V>; 4],
    pub moves: Planes<V>,
}

impl<V: Lanes> Positions<V> {
    #[inline(always)]
    pub fn new(zero: V) -> Positions<V> {
        let empty = [zero; 64];
        Positions { zero, own: empty, other: empty, anchored: [empty; 4], moves: empty }
    }

    /// Sets `anchored` and `moves` from the discs.
    #[inline(always)]
    pub fn find_moves(&mut self, isa: impl Isa) {
        self.moves = [self.zero; 64];
        for index in 0..8 {
            self.find_runs(row(index));
            self.find_runs(column(index));
        }
        for_each_diagonal!(isa, |line| self.find_runs(line));
        for square in 0..64 {
            let taken = self.own[square] | self.other[square];
            self.moves[square] = self.moves[square].and_not(taken);
        }
    }

    #[inline(always)]
    fn find_runs<const N: usize>(&mut self, line: Line<N>) {
        let runs = runs(&line.read(&self.own), &line.read(&self.other), self.zero);
        for place in 1..N - 1 {
            self.anchored[line.axis][line.square(place)] = runs[0][place] | runs[1][place];
        }
        let mut ends = line.read(&self.moves);
        add_ends(&mut ends, &runs);
        line.write(&mut self.moves, &ends);
    }
}
