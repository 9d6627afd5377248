//! Perft with the last plies played in batches.
//!
//! Positions near the leaves wait in bins, by their depth and their number of moves. A full
//! bin becomes a [`Batch`], in which every position has a move to play in every round.

#![allow(clippy::needless_range_loop, reason = "indexed loops unroll, with no closure to inline")]

mod batch;
mod lines;
mod transpose;

use super::Reversi;
use crate::{
    internals::dispatch,
    kernel::{Lanes, MAX_WIDTH, Wide},
};
use alloc::{vec, vec::Vec};
use batch::{Batch, Counts};
use transpose::{transpose, transpose_bytes};

/// Positions with more moves are too rare to fill a bin, and are played one at a time.
const MOST_MOVES: usize = 20;
/// The bins of one depth. Bin 0 gathers what is left in the others at the end.
const BINS: usize = MOST_MOVES + 1;
/// The greatest depth that has bins. Above it there are too few positions to matter.
const DEEPEST_BINS: u32 = 4;
/// How many plies it takes to reach enough positions for a batch.
const PLIES_TO_FILL: u32 = 3;
/// Stands for the number of moves in a place of a batch that has no child.
const NO_CHILD: usize = 0x80;

pub(super) fn count(game: &Reversi, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    dispatch!(game.kernel, |isa| {
        let mut counter = Counter::new(isa, depth);
        counter.visit(game.own, game.other, depth);
        counter.drain();
        counter.leaves
    })
}

struct Counter<I> {
    isa: I,
    leaves: u64,
    /// Depths from 2 to this have bins.
    binned_depth: u32,
    /// Each bin in turn: the movers' discs, then the others'.
    words: Vec<u64>,
    lengths: [usize; BINS * (DEEPEST_BINS as usize - 1)],
}

impl<I: Wide> Counter<I> {
    /// How many positions a batch holds.
    const SIZE: usize = 64 * I::Lanes::WIDTH;

    fn new(isa: I, depth: u32) -> Self {
        let binned_depth = depth.saturating_sub(PLIES_TO_FILL).clamp(1, DEEPEST_BINS);
        let words = vec![0; first_bin(binned_depth + 1) * 2 * Self::SIZE];
        Counter { isa, leaves: 0, binned_depth, words, lengths: [0; _] }
    }

    /// Counts the leaves below one position, now or when its bin is played.
    fn visit(&mut self, own: u64, other: u64, depth: u32) {
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            || {
                let mut moves = isa.moves(own, other);
                let move_count = moves.count_ones() as usize;
                if depth == 1 || moves == 0 && isa.moves(other, own) == 0 {
                    self.leaves += move_count.max(1) as u64;
                } else if moves == 0 {
                    self.visit(other, own, depth - 1);
                } else if depth <= self.binned_depth && move_count <= MOST_MOVES {
                    self.push(first_bin(depth) + move_count, own, other, depth, move_count);
                } else {
                    while moves != 0 {
                        let square = moves.trailing_zeros();
                        let flips = isa.flips(own, other, square);
                        self.visit(other ^ flips, own | flips | 1 << square, depth - 1);
                        moves &= moves - 1;
                    }
                }
            },
        );
    }

    /// Adds a position to a bin in which none has more than `move_count` moves.
    #[inline(always)]
    fn push(&mut self, bin: usize, own: u64, other: u64, depth: u32, move_count: usize) {
        let length = self.lengths[bin];
        let place = bin * 2 * Self::SIZE + length;
        self.words[place + Self::SIZE] = other;
        self.words[place] = own;
        self.lengths[bin] = (length + 1) % Self::SIZE;
        if length + 1 == Self::SIZE {
            self.play_bin(bin, depth, move_count);
        }
    }

    /// Plays what is left in the bins, in order, so that a batch mixes few numbers of moves.
    fn drain(&mut self) {
        for depth in (2..=self.binned_depth).rev() {
            let mixed = first_bin(depth);
            let mut most_moves = 0;
            for move_count in 1..=MOST_MOVES {
                let start = (mixed + move_count) * 2 * Self::SIZE;
                for place in start..start + self.lengths[mixed + move_count] {
                    let (own, other) = (self.words[place], self.words[place + Self::SIZE]);
                    self.push(mixed, own, other, depth, move_count);
                    most_moves = move_count;
                }
            }
            if self.lengths[mixed] != 0 {
                // A mover with no disc has no move, so the spare places have no child.
                self.words[mixed * 2 * Self::SIZE..][self.lengths[mixed]..Self::SIZE].fill(0);
                self.play_bin(mixed, depth, most_moves);
            }
        }
    }

    #[inline(never)]
    fn play_bin(&mut self, bin: usize, depth: u32, rounds: usize) {
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            || {
                let (own, other) = self.words[bin * 2 * Self::SIZE..].split_at(Self::SIZE);
                let mut batch = Batch::new(isa.splat(0));
                batch.fill(isa, own, other);
                for _ in 0..rounds {
                    let (played, counts) = batch.play_next();
                    if depth == 2 {
                        self.leaves += leaves(played, counts);
                    } else {
                        self.push_children(&mut batch, played, counts, depth - 1);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn push_children(
        &mut self,
        batch: &mut Batch<I::Lanes>,
        played: I::Lanes,
        counts: Counts<I::Lanes>,
        depth: u32,
    ) {
        let isa = self.isa;
        transpose(isa, &mut batch.child_own);
        transpose(isa, &mut batch.child_other);
        let mut count_bytes = [isa.splat(0); 8];
        count_bytes[..counts.len()].copy_from_slice(&counts);
        count_bytes[NO_CHILD.ilog2() as usize] = isa.splat(!0).without(played);
        transpose_bytes(isa, &mut count_bytes);

        let [mut own, mut other, mut move_counts] = [[0; MAX_WIDTH]; 3];
        for index in 0..64 {
            batch.child_own[index].store(&mut own);
            batch.child_other[index].store(&mut other);
            count_bytes[index % 8].down(index as u32 / 8 * 8).store(&mut move_counts);
            for lane in 0..I::Lanes::WIDTH {
                match usize::from(move_counts[lane] as u8) {
                    count @ 1..=MOST_MOVES => {
                        self.push(first_bin(depth) + count, own[lane], other[lane], depth, count);
                    }
                    NO_CHILD.. => {}
                    _ => self.visit(own[lane], other[lane], depth),
                }
            }
        }
    }
}

const fn first_bin(depth: u32) -> usize {
    (depth as usize - 2) * BINS
}

/// The moves of the children that were `played`. One with none passes or is finished: one leaf.
#[inline(always)]
fn leaves<V: Lanes>(played: V, counts: Counts<V>) -> u64 {
    let mut stuck = played;
    let mut total = 0;
    for digit in 1..counts.len() {
        stuck = stuck.without(counts[digit]);
        total += (counts[digit] & played).count_ones() << digit;
    }
    total + stuck.or_both(counts[0], played).count_ones()
}
