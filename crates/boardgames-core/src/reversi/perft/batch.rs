//! Plays every move of up to 512 positions, one round of moves at a time.

use super::Discs;
use crate::kernel::{Isa, Lanes};
use crate::reversi::sliced::{
    Positions,
    lines::{Line, Planes, add_ends, add_flips, column, flood, for_each_diagonal, row, runs},
    transpose::transpose,
};

/// A number below 64 for each position, as six bit planes with the lowest first.
pub(super) type Counts<V> = [V; 6];

/// Parent positions, and their children by the move that was played last.
pub(super) struct Batch<V> {
    /// Their `moves` are those that no round has played yet.
    parents: Positions<V>,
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
        Batch { parents: Positions::new(zero), child_own: empty, child_other: empty, ends: empty }
    }

    /// Takes `64 * WIDTH` parents, and finds their moves.
    #[inline(always)]
    pub fn load<I: Isa<Lanes = V>>(&mut self, isa: I, parents: &[Discs]) {
        let words = parents[..64 * V::WIDTH].as_flattened();
        for index in 0..64 {
            let words = &words[2 * index * V::WIDTH..];
            (self.parents.own[index], self.parents.other[index]) =
                isa.load(words).interleave(isa.load(&words[V::WIDTH..]));
        }
        transpose(isa, &mut self.parents.own);
        transpose(isa, &mut self.parents.other);
        self.parents.find_moves(isa);
    }

    /// Plays each parent's next move. Returns which had one, and their children's move counts.
    ///
    /// It sweeps the four axes to flip, and again to find the replies. The last sweep of the one
    /// is fused with the first of the other, to save loads and stores.
    #[inline(always)]
    pub fn play_next(&mut self, isa: impl Isa) -> (V, Counts<V>) {
        let mut played = self.parents.zero;
        for index in 0..8 {
            played = self.place_and_flip(row(index), played);
        }
        for_each_diagonal!(isa, |line| self.flip(line));
        for index in 0..8 {
            self.flip_and_find_ends(column(index));
        }
        for_each_diagonal!(isa, |line| self.find_ends(line));
        let mut counts = [self.parents.zero; 6];
        for index in 0..8 {
            add_eight(&mut counts, &self.find_moves(row(index)));
        }
        (played, counts)
    }

    /// Takes the first unplayed move of the parents that have not `played` in an earlier row.
    #[inline(always)]
    fn place_and_flip(&mut self, row: Line<8>, mut played: V) -> V {
        let mut placed = [self.parents.zero; 8];
        for place in 0..8 {
            let unplayed = self.parents.moves[row.square(place)];
            placed[place] = unplayed.and_not(played);
            self.parents.moves[row.square(place)] = unplayed & played;
            played = played | unplayed;
        }
        row.write(&mut self.child_own, &placed);
        row.write(
            &mut self.child_other,
            &flood(&placed, &row.read(&self.parents.anchored[row.axis])),
        );
        played
    }

    #[inline(always)]
    fn flip<const N: usize>(&mut self, line: Line<N>) {
        add_flips(line, &self.child_own, &self.parents.anchored, &mut self.child_other);
    }

    #[inline(always)]
    fn flip_and_find_ends(&mut self, column: Line<8>) {
        self.flip(column);
        let (mut own, mut other) =
            (column.read(&self.parents.other), column.read(&self.parents.own));
        for place in 0..8 {
            let changed = self.child_other[column.square(place)];
            own[place] = own[place].and_not(changed);
            other[place] = other[place] | changed;
        }
        column.write(&mut self.child_own, &own);
        column.write(&mut self.child_other, &other);
        let mut ends = [self.parents.zero; 8];
        add_ends(&mut ends, &runs(&own, &other, self.parents.zero));
        column.write(&mut self.ends, &ends);
    }

    #[inline(always)]
    fn find_ends<const N: usize>(&mut self, line: Line<N>) {
        let mut ends = line.read(&self.ends);
        add_ends(
            &mut ends,
            &runs(&line.read(&self.child_own), &line.read(&self.child_other), self.parents.zero),
        );
        line.write(&mut self.ends, &ends);
    }

    #[inline(always)]
    fn find_moves(&self, row: Line<8>) -> [V; 8] {
        let (own, other) = (row.read(&self.child_own), row.read(&self.child_other));
        let mut moves = row.read(&self.ends);
        add_ends(&mut moves, &runs(&own, &other, self.parents.zero));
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
