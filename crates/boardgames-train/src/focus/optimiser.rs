//! Adam, along each row and along directions that related rows share.
//!
//! A shared direction lets a rare feature, such as a ninth reserve piece, learn from its
//! common neighbours.

use super::model::{ALL_ROWS, Model, Row, VALUE_ROWS};
use boardgames_ai::focus::training::{PATTERNS, ROW, STACK_ROWS, TABLE_ROWS, TABLES, TableKind};

/// Rows that move together, each with its share of the step.
struct Direction {
    members: Vec<(usize, f32)>,
    mean: Row,
    square: Row,
}

pub struct Optimiser {
    directions: Vec<Direction>,
    steps: i32,
}

impl Optimiser {
    pub fn new() -> Optimiser {
        let alone = (0..ALL_ROWS).map(|row| vec![(row, if row < VALUE_ROWS { 0.5 } else { 8.0 })]);
        let direction = |members| Direction { members, mean: [0.0; ROW], square: [0.0; ROW] };
        let directions = alone.chain(stack_groups()).chain(table_groups()).map(direction).collect();
        Optimiser { directions, steps: 0 }
    }

    /// Takes one step against a gradient that is summed over `count` positions.
    #[inline(always)]
    pub fn step(&mut self, model: &mut Model, gradient: &Model, count: usize, rate: f32) {
        const MEAN_DECAY: f32 = 0.9;
        const SQUARE_DECAY: f32 = 0.995;
        // Large enough that a row which is hardly ever used hardly moves.
        const FLOOR: f32 = 3e-5;
        self.steps += 1;
        let rate = rate * (1.0 - SQUARE_DECAY.powi(self.steps)).sqrt();
        for Direction { members, mean, square } in &mut self.directions {
            let mut slope = [0.0; ROW];
            for &(row, share) in members.iter() {
                add_scaled(&mut slope, &gradient.rows[row], share / count.max(1) as f32);
            }
            let mut step = [0.0; ROW];
            for lane in 0..ROW {
                // The tiny term keeps an unused row's averages from decaying into slow subnormals.
                mean[lane] += (1.0 - MEAN_DECAY) * (slope[lane] + 1e-15 - mean[lane]);
                square[lane] += (1.0 - SQUARE_DECAY) * (slope[lane].powi(2) + 1e-20 - square[lane]);
                step[lane] = mean[lane] / (square[lane].sqrt() + FLOOR);
            }
            for &(row, share) in members.iter() {
                add_scaled(&mut model.rows[row], &step, -rate * share);
            }
        }
    }
}

#[inline(always)]
fn add_scaled(sum: &mut Row, term: &Row, scale: f32) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += term * scale);
}

/// One pattern on every kind of square, and one height on each kind.
fn stack_groups() -> impl Iterator<Item = Vec<(usize, f32)>> {
    let kinds = || (0..STACK_ROWS).step_by(PATTERNS);
    let by_pattern =
        (1..PATTERNS).map(move |pattern| kinds().map(|kind| (kind + pattern, 1.0)).collect());
    let by_height = kinds().flat_map(|kind| {
        let patterns = |buried: u32| 1 << buried..2 << buried;
        (0..PATTERNS.ilog2()).map(move |buried| patterns(buried).map(|p| (kind + p, 0.5)).collect())
    });
    by_pattern.chain(by_height)
}

/// For each table, one index for the mover and the rest alike, and a slope for each count.
fn table_groups() -> Vec<Vec<(usize, f32)>> {
    let mut groups = Vec::new();
    for (table, kind) in TABLES.into_iter().enumerate() {
        let starts = [table, TABLES.len() + table].map(|half| STACK_ROWS + half * TABLE_ROWS);
        groups
            .extend((0..TABLE_ROWS).map(|index| starts.map(|start| (start + index, 0.5)).to_vec()));
        let slopes: &[fn(usize) -> usize] = match kind {
            TableKind::Count => &[|index| index],
            TableKind::Pair => &[|index| index / 4, |index| index % 4],
            TableKind::Label => &[],
        };
        for (start, slope) in
            starts.into_iter().flat_map(|start| slopes.iter().map(move |s| (start, s)))
        {
            groups.push(
                (0..TABLE_ROWS).map(|index| (start + index, 0.4 * slope(index) as f32)).collect(),
            );
        }
    }
    groups
}
