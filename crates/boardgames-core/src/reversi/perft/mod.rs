//! Perft, with the last plies bit-sliced.
//!
//! Positions near the leaves wait in bins, by their depth and their number of moves. A full
//! bin becomes a [`Batch`], in which every position has a move to play in every round.

#![allow(clippy::needless_range_loop, reason = "indexed loops unroll, with no closure to inline")]

mod batch;

use super::Reversi;
use super::sliced::transpose::{transpose, transpose_bytes};
use crate::internals::dispatch;
use crate::kernel::{Isa, Lanes, MAX_WIDTH};
use alloc::{vec, vec::Vec};
use batch::{Batch, Counts};

/// Positions with more moves are too rare to fill a bin, and are played one at a time.
const MAX_BINNED_MOVES: usize = 20;
/// The bin that gathers what is left in the others at the end.
const MIXED: usize = 0;
/// The greatest depth that has bins. Nearer the root there are too few positions to matter.
const DEEPEST_BINS: u32 = 5;
/// How many plies it takes to reach enough positions for a batch.
const PLIES_TO_FILL: u32 = 4;
/// The bit that is set in a child's move count when its parent had no move left to play.
const NO_CHILD: usize = 0x80;

/// The mover's discs and the other's.
type Discs = [u64; 2];

pub(super) fn count(game: &Reversi, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    dispatch!(game.kernel, isa => count_on(isa, [game.own, game.other], depth))
}

fn count_on<I: Isa>(isa: I, root: Discs, depth: u32) -> u64 {
    let depths = 2..=depth.saturating_sub(PLIES_TO_FILL).min(DEEPEST_BINS);
    let tier_size = (MAX_BINNED_MOVES + 1) * Tier::<I>::SIZE;
    // One block, which an allocator hands to the next count without fresh page faults.
    let mut bins = vec![[0; 2]; depths.clone().count() * tier_size];
    let tier = |(depth, bins)| Tier::new(isa, depth, bins);
    let mut tiers: Vec<_> = depths.zip(bins.chunks_mut(tier_size)).map(tier).collect();
    let mut leaves = visit(isa, root, depth, &mut tiers);
    let mut undrained = &mut tiers[..];
    while let [below @ .., tier] = undrained {
        leaves += tier.drain(below);
        undrained = below;
    }
    leaves
}

/// Counts the leaves below a position, or puts it in a bin to be counted later. The result includes
/// the leaves of any bin that this fills.
fn visit<I: Isa>(isa: I, [own, other]: Discs, depth: u32, tiers: &mut [Tier<'_, I>]) -> u64 {
    isa.run(
        #[inline(always)]
        || {
            let mut moves = isa.moves(own, other);
            let move_count = moves.count_ones() as usize;
            if depth == 1 || moves == 0 && isa.moves(other, own) == 0 {
                return move_count.max(1) as u64;
            }
            if moves == 0 {
                return visit(isa, [other, own], depth - 1, tiers);
            }
            if let Some([below @ .., tier]) = tiers.get_mut(..depth as usize - 1)
                && move_count <= MAX_BINNED_MOVES
            {
                return tier.push(move_count, [own, other], move_count, below);
            }
            let mut leaves = 0;
            while moves != 0 {
                let square = moves.trailing_zeros();
                let flips = isa.flips(own, other, square);
                leaves += visit(isa, [other ^ flips, own | flips | 1 << square], depth - 1, tiers);
                moves &= moves - 1;
            }
            leaves
        },
    )
}

/// The positions that wait at one depth. Its methods take the tiers `below`, from depth 2 up.
struct Tier<'a, I: Isa> {
    isa: I,
    depth: u32,
    /// A bin for each number of moves, end to end.
    bins: &'a mut [Discs],
    /// For each bin, the place of its next position in `bins`.
    cursors: [usize; MAX_BINNED_MOVES + 1],
    batch: Batch<I::Lanes>,
}

impl<'a, I: Isa> Tier<'a, I> {
    /// How many positions a bin holds.
    const SIZE: usize = 64 * I::Lanes::WIDTH;

    fn new(isa: I, depth: u32, bins: &'a mut [Discs]) -> Self {
        Tier {
            isa,
            depth,
            bins,
            cursors: core::array::from_fn(|bin| bin * Self::SIZE),
            batch: Batch::new(isa.splat(0)),
        }
    }

    /// Adds a position to a bin, and plays the bin if it is full. None in it has over `most_moves`.
    #[inline(always)]
    fn push(&mut self, bin: usize, discs: Discs, most_moves: usize, below: &mut [Self]) -> u64 {
        debug_assert!(bin == MIXED || bin == most_moves);
        let cursor = self.cursors[bin];
        self.bins[cursor] = discs;
        self.cursors[bin] = cursor + 1;
        if (cursor + 1).is_multiple_of(Self::SIZE) { self.play(bin, most_moves, below) } else { 0 }
    }

    /// Plays what is left in the bins, in order, so that a batch mixes few numbers of moves.
    fn drain(&mut self, below: &mut [Self]) -> u64 {
        let (mut leaves, mut most_moves) = (0, 0);
        for bin in 1..=MAX_BINNED_MOVES {
            for place in bin * Self::SIZE..self.cursors[bin] {
                most_moves = bin;
                leaves += self.push(MIXED, self.bins[place], most_moves, below);
            }
        }
        // An empty board has no move, so it fills a place and adds no leaf.
        while self.cursors[MIXED] != 0 {
            leaves += self.push(MIXED, [0; 2], most_moves, below);
        }
        leaves
    }

    /// Plays every move of the positions in a full bin, and empties it.
    #[cold]
    #[inline(never)]
    fn play(&mut self, bin: usize, rounds: usize, below: &mut [Self]) -> u64 {
        let isa = self.isa;
        self.cursors[bin] = bin * Self::SIZE;
        isa.run(
            #[inline(always)]
            || self.batch.load(isa, &self.bins[bin * Self::SIZE..]),
        );
        (0..rounds).map(|_| self.play_round(below)).sum()
    }

    fn play_round(&mut self, below: &mut [Self]) -> u64 {
        let isa = self.isa;
        let (played, counts) = isa.run(
            #[inline(always)]
            || self.batch.play_next(isa),
        );
        isa.run(
            #[inline(always)]
            move || match self.depth {
                2 => count_leaves(played, counts),
                _ => self.pass_children_down(played, counts, below),
            },
        )
    }

    #[inline(always)]
    fn pass_children_down(
        &mut self,
        played: I::Lanes,
        counts: Counts<I::Lanes>,
        below: &mut [Self],
    ) -> u64 {
        let (isa, width, batch) = (self.isa, I::Lanes::WIDTH, &mut self.batch);
        transpose(isa, &mut batch.child_own);
        transpose(isa, &mut batch.child_other);
        let mut count_bytes = [isa.splat(0); 8];
        count_bytes[..counts.len()].copy_from_slice(&counts);
        count_bytes[NO_CHILD.ilog2() as usize] = isa.splat(!0).and_not(played);
        transpose_bytes(isa, &mut count_bytes);

        let mut leaves = 0;
        let (mut children, mut move_counts) = ([[0; 2]; MAX_WIDTH], [0; MAX_WIDTH]);
        for index in 0..64 {
            let (even, odd) = batch.child_own[index].interleave(batch.child_other[index]);
            even.store(children.as_flattened_mut());
            odd.store(&mut children.as_flattened_mut()[width..]);
            count_bytes[index % 8].shr(index as u32 / 8 * 8).store(&mut move_counts);
            for lane in 0..width {
                let child = children[lane / 2 + lane % 2 * width / 2];
                leaves += match (usize::from(move_counts[lane] as u8), &mut *below) {
                    (bin @ 1..=MAX_BINNED_MOVES, [lower @ .., next]) => {
                        next.push(bin, child, bin, lower)
                    }
                    (NO_CHILD.., _) => 0,
                    (_, below) => visit(isa, child, self.depth - 1, below),
                };
            }
        }
        leaves
    }
}

/// The moves of the children that were `played`. One with none passes or is finished: one leaf.
#[inline(always)]
fn count_leaves<V: Lanes>(played: V, counts: Counts<V>) -> u64 {
    let mut stuck = played;
    let mut total = 0;
    for digit in 1..counts.len() {
        stuck = stuck.and_not(counts[digit]);
        total += (counts[digit] & played).count_ones() << digit;
    }
    total + stuck.or_both(counts[0], played).count_ones()
}
