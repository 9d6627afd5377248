//! Bit-sliced move making: each bit of a vector is one of up to 512 positions.

use super::{
    Discs,
    lines::{Line, Planes, add_ends, column, flood, for_each_diagonal, row, runs},
    transpose::transpose,
};
use crate::kernel::{Isa, Lanes};

/// A number below 64 for each position, as six bit planes with the lowest first.
pub(super) type Counts<V> = [V; 6];

/// Parent positions, and their children by the move that was played last.
pub(super) struct Batch<V> {
    zero: V,
    own: Planes<V>,
    other: Planes<V>,
    /// For each axis, the other's discs in a run with one of the mover's at an end.
    /// A move at the run's other end flips exactly these, so it needs no further test.
    anchored: [Planes<V>; 4],
    /// The legal moves that no round has played yet.
    unplayed: Planes<V>,
    /// The children's discs. While a move is being made, `child_own` has the placed disc and
    /// `child_other` every square that changes.
    pub child_own: Planes<V>,
    pub child_other: Planes<V>,
    /// The squares just past the children's runs.
    ends: Planes<V>,
}

impl<V: Lanes> Batch<V> {
    #[inline(always)]
    pub fn new(zero: V) -> Batch<V> {
        let empty = [zero; 64];
        Batch {
            zero,
            own: empty,
            other: empty,
            anchored: [empty; 4],
            unplayed: empty,
            child_own: empty,
            child_other: empty,
            ends: empty,
        }
    }

    /// Takes `64 * WIDTH` parents, and finds their moves.
    #[inline(always)]
    pub fn load<I: Isa<Lanes = V>>(&mut self, isa: I, parents: &[Discs]) {
        let words = parents[..64 * V::WIDTH].as_flattened();
        for index in 0..64 {
            let words = &words[2 * index * V::WIDTH..];
            (self.own[index], self.other[index]) =
                isa.load(words).interleave(isa.load(&words[V::WIDTH..]));
        }
        transpose(isa, &mut self.own);
        transpose(isa, &mut self.other);
        self.unplayed = [self.zero; 64];
        for index in 0..8 {
            self.find_runs(row(index));
            self.find_runs(column(index));
        }
        for_each_diagonal!(isa, |line| self.find_runs(line));
        for square in 0..64 {
            let taken = self.own[square] | self.other[square];
            self.unplayed[square] = self.unplayed[square].and_not(taken);
        }
    }

    #[inline(always)]
    fn find_runs<const N: usize>(&mut self, line: Line<N>) {
        let runs = runs(&line.read(&self.own), &line.read(&self.other), self.zero);
        for place in 1..N - 1 {
            self.anchored[line.axis][line.square(place)] = runs[0][place] | runs[1][place];
        }
        let mut ends = line.read(&self.unplayed);
        add_ends(&mut ends, &runs);
        line.write(&mut self.unplayed, &ends);
    }

    /// Plays each parent's next move. Returns which had one, and their children's move counts.
    ///
    /// It sweeps the four axes to flip, and again to find the replies. The last sweep of the one
    /// is fused with the first of the other, to save loads and stores.
    #[inline(always)]
    pub fn play_next(&mut self, isa: impl Isa) -> (V, Counts<V>) {
        let mut played = self.zero;
        for index in 0..8 {
            played = self.place_and_flip(row(index), played);
        }
        for_each_diagonal!(isa, |line| self.flip(line));
        for index in 0..8 {
            self.flip_and_find_ends(column(index));
        }
        for_each_diagonal!(isa, |line| self.find_ends(line));
        let mut counts = [self.zero; 6];
        for index in 0..8 {
            add_eight(&mut counts, &self.find_moves(row(index)));
        }
        (played, counts)
    }

    /// Takes the first unplayed move of the parents that have not `played` in an earlier row.
    #[inline(always)]
    fn place_and_flip(&mut self, row: Line<8>, mut played: V) -> V {
        let mut placed = [self.zero; 8];
        for place in 0..8 {
            let unplayed = self.unplayed[row.square(place)];
            placed[place] = unplayed.and_not(played);
            self.unplayed[row.square(place)] = unplayed & played;
            played = played | unplayed;
        }
        row.write(&mut self.child_own, &placed);
        row.write(&mut self.child_other, &flood(&placed, &row.read(&self.anchored[row.axis])));
        played
    }

    #[inline(always)]
    fn flip<const N: usize>(&mut self, line: Line<N>) {
        let flipped = flood(&line.read(&self.child_own), &line.read(&self.anchored[line.axis]));
        for place in 1..N - 1 {
            let changed = &mut self.child_other[line.square(place)];
            *changed = *changed | flipped[place];
        }
    }

    #[inline(always)]
    fn flip_and_find_ends(&mut self, column: Line<8>) {
        self.flip(column);
        let (mut own, mut other) = (column.read(&self.other), column.read(&self.own));
        for place in 0..8 {
            let changed = self.child_other[column.square(place)];
            own[place] = own[place].and_not(changed);
            other[place] = other[place] | changed;
        }
        column.write(&mut self.child_own, &own);
        column.write(&mut self.child_other, &other);
        let mut ends = [self.zero; 8];
        add_ends(&mut ends, &runs(&own, &other, self.zero));
        column.write(&mut self.ends, &ends);
    }

    #[inline(always)]
    fn find_ends<const N: usize>(&mut self, line: Line<N>) {
        let mut ends = line.read(&self.ends);
        add_ends(
            &mut ends,
            &runs(&line.read(&self.child_own), &line.read(&self.child_other), self.zero),
        );
        line.write(&mut self.ends, &ends);
    }

    #[inline(always)]
    fn find_moves(&self, row: Line<8>) -> [V; 8] {
        let (own, other) = (row.read(&self.child_own), row.read(&self.child_other));
        let mut moves = row.read(&self.ends);
        add_ends(&mut moves, &runs(&own, &other, self.zero));
        for place in 0..8 {
            moves[place] = moves[place].and_not(own[place] | other[place]);
        }
        moves
    }
}

/// Adds eight bits to each position's count, through a tree of carry-save adders.
#[inline(always)]
fn add_eight<V: Lanes>(counts: &mut Counts<V>, bits: &[V; 8]) {
    let mut carries = *bits;
    for digit in 0..3 {
        for pair in 0..4 >> digit {
            (counts[digit], carries[pair]) =
                counts[digit].full_add(carries[2 * pair], carries[2 * pair + 1]);
        }
    }
    let mut carry = carries[0];
    for digit in 3..6 {
        (counts[digit], carry) = (counts[digit] ^ carry, counts[digit] & carry);
    }
}

#[cfg(test)]
mod tests {
    use super::add_eight;

    /// Few positions have 32 moves, so no count of leaves tests the last digit.
    #[test]
    fn counts_reach_63() {
        let mut counts = [0u64; 6];
        for row in 0..8 {
            // Position `n` has a move on its first `n` squares.
            add_eight(&mut counts, &core::array::from_fn(|column| !1 << (8 * row + column)));
        }
        for position in 0..64 {
            let count: u64 = (0..6).map(|digit| (counts[digit] >> position & 1) << digit).sum();
            assert_eq!(count, position);
        }
    }
}
