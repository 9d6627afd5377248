//! The network of format 1, which stored weights may still have.
//!
//! A seat's accumulator is the sum of its features' rows. The first half is the seat as it sees
//! itself, and the second is the seat as a rival. A seat's hidden layer is its own first half
//! plus the other seats' second halves.

use super::counts::{BOARD_TABLES, PILE_TABLES, TABLE_ROWS};
use super::counts::{attacks_in_turn, board_counts, pair_within, pile_counts, turn_order};
use super::stacks::{KINDS, PATTERNS, pattern, square_kind};
use super::v1_policy::POLICY_WEIGHTS;
use super::{ONE, Outputs};
use crate::focus::{Focus, attacks::Attacks};
use boardgames_core::MAX_SEATS;
use boardgames_core::internals::{Quad, Simd, Vector};

/// The size of the hidden layer. Its first unit is linear and the rest are rectified.
const HIDDEN: usize = 16;
const STACK_ROWS: usize = KINDS * PATTERNS;
const THREAT_TABLES: usize = 5;
const TABLES: usize = THREAT_TABLES + BOARD_TABLES + PILE_TABLES;
/// The stacks' rows, then each table for the mover, then each table for the other seats.
const ROWS: usize = STACK_ROWS + 2 * TABLES * TABLE_ROWS;
pub(super) const NUMBERS: usize = (2 * ROWS + MAX_SEATS) * HIDDEN + POLICY_WEIGHTS;

type Half = [i16; HIDDEN];

#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Layers {
    rows: [[Half; 2]; ROWS],
    /// By offset.
    outputs: [Half; MAX_SEATS],
    pub(super) policy: [i16; POLICY_WEIGHTS],
}

impl Layers {
    pub(super) fn read(numbers: impl Iterator<Item = i16>) -> Layers {
        let mut layers = Layers {
            rows: [[[0; HIDDEN]; 2]; ROWS],
            outputs: [[0; HIDDEN]; MAX_SEATS],
            policy: [0; POLICY_WEIGHTS],
        };
        let halves = layers.rows.as_flattened_mut().iter_mut().chain(&mut layers.outputs);
        let weights = halves.flatten().chain(&mut layers.policy);
        weights.zip(numbers).for_each(|(weight, number)| *weight = number);
        layers
    }

    #[inline(always)]
    pub(super) fn forward<S: Simd, const N: usize>(&self, isa: S, game: &Focus) -> Outputs {
        let (order, attacks) = (turn_order(game), attacks_in_turn::<S, N>(isa, game));
        let counts = &[threat_counts(game, &attacks), board_counts(game, &attacks)];
        // Loading an index costs less than taking it out of a vector register.
        let counts = std::hint::black_box(counts).as_flattened();
        let mut sums = [[isa.vector(&[0; 8]); 2]; N];
        for (offset, (&seat, sums)) in order.iter().zip(&mut sums).enumerate() {
            for square in game.owned(seat) {
                self.add(isa, sums, square_kind(square) * PATTERNS + pattern(game.stack(square)));
            }
            let first_row = |table| STACK_ROWS + (offset.min(1) * TABLES + table) * TABLE_ROWS;
            for (table, counts) in counts.iter().enumerate() {
                self.add(isa, sums, first_row(table) + counts[offset] as usize % TABLE_ROWS);
            }
            for (table, count) in (counts.len()..TABLES).zip(pile_counts(game, seat, offset)) {
                self.add(isa, sums, first_row(table) + count % TABLE_ROWS);
            }
        }
        let (mut outputs, mut floors) = ([0; MAX_SEATS], [0; HIDDEN]);
        floors[0] = i16::MIN;
        for offset in 0..N {
            let mut units = sums[offset][0];
            for step in 1..N {
                units = units.add_i16(sums[(offset + step) % N][1]);
            }
            let products =
                units.max_i16(isa.vector(&floors)).dot_i16(isa.vector(&self.outputs[offset]));
            outputs[order[offset].index()] = products.sum_i32() >> ONE.ilog2();
        }
        outputs
    }

    #[inline(always)]
    fn add<S: Simd>(&self, isa: S, sums: &mut [S::Vector; 2], row: usize) {
        for (sum, half) in sums.iter_mut().zip(&self.rows[row]) {
            *sum = sum.add_i16(isa.vector(half));
        }
    }
}

/// For each height, the stacks that hang and those that are contested.
#[inline(always)]
fn threat_counts<S: Simd, const N: usize>(
    game: &Focus,
    attacks: &Attacks<S, N>,
) -> [[u64; MAX_SEATS]; THREAT_TABLES] {
    let (Attacks { owned, once, twice, .. }, [hit, hit_twice]) = (attacks, attacks.of_the_others());
    // A stack hangs when more can land on it than can land there again.
    let hanging = *owned & (hit & !*once | hit_twice & !*twice);
    let contested = *owned & hit & !hanging;
    let exactly = |height| game.at_least(height).bits() & !game.at_least(height + 1).bits();
    let singles = attacks.all(exactly(1));
    let many_contested = ((contested & singles).count(12) + attacks.all(3)).shr(2);
    [
        ((hanging & singles).count(3).shl(2) + many_contested).to_array(),
        pair_within(hanging, contested, attacks.all(exactly(2))),
        pair_within(hanging, contested, attacks.all(exactly(3))),
        pair_within(hanging, contested, attacks.all(exactly(4))),
        pair_within(hanging, contested, attacks.all(exactly(5))),
    ]
}
