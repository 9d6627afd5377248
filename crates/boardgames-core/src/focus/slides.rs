//! Every slide from every square, laid out so that a stack's moves are one slice.

use super::{Move, Rules, Square, SquareSet, Stack};

/// How many slides there are under `up-to`. Without it there are 568.
const CAPACITY: usize = 2008;

pub(super) struct Slides {
    /// By square, then by count.
    moves: [Move; CAPACITY],
    len: usize,
    /// The index in `moves` of each square's first slide.
    starts: [u16; 64],
    /// How many slides a stack has, by square and height.
    counts: [[u8; 8]; 64],
    /// Where pieces can land, by count and square.
    targets: [[u64; 64]; Stack::MAX_HEIGHT],
}

/// Without `up-to`, then with it.
static TABLES: [Slides; 2] = [Slides::build(false), Slides::build(true)];

impl Slides {
    #[inline(always)]
    pub(super) fn for_rules(rules: Rules) -> &'static Slides {
        &TABLES[usize::from(rules.is_up_to())]
    }

    #[inline(always)]
    pub(super) fn count(&self, from: Square, height: usize) -> usize {
        self.counts[from.index()][height & 7] as usize
    }

    #[inline(always)]
    pub(super) fn of_stack(&self, from: Square, height: usize) -> &[Move] {
        let start = self.starts[from.index()] as usize;
        &self.moves[start..start + self.count(from, height)]
    }

    #[inline(always)]
    pub(super) fn targets(&self, from: Square, count: usize) -> SquareSet {
        SquareSet(self.targets[count - 1][from.index()])
    }

    pub(super) fn all(&self) -> &[Move] {
        &self.moves[..self.len]
    }

    /// The index of a slide in [`all`](Slides::all).
    pub(super) fn index_of(&self, m: Move) -> Option<usize> {
        let from = m.from()?;
        let offset = self.of_stack(from, m.count()).iter().rposition(|&slide| slide == m)?;
        Some(self.starts[from.index()] as usize + offset)
    }

    const fn build(up_to: bool) -> Slides {
        let moves = [Move::drop(Square::from_low_bits(2)); CAPACITY];
        let mut table =
            Slides { moves, len: 0, starts: [0; 64], counts: [[0; 8]; 64], targets: [[0; 64]; 5] };
        let mut index = 0;
        while index < 64 {
            let start = table.len;
            table.starts[index] = start as u16;
            let mut count = 1;
            while count <= Stack::MAX_HEIGHT {
                if let Some(from) = Square::from_index(index) {
                    table.append(from, count, if up_to { 1 } else { count });
                }
                table.counts[index][count] = (table.len - start) as u8;
                count += 1;
            }
            index += 1;
        }
        table
    }

    const fn append(&mut self, from: Square, count: usize, least_distance: usize) {
        let mut index = 0;
        while index < 64 {
            if let Some(to) = Square::from_index(index)
                && let Some(distance) = from.distance(to)
                && least_distance <= distance
                && distance <= count
            {
                self.moves[self.len] = Move::pack(from, to, count);
                self.targets[count - 1][from.index()] |= to.bit();
                self.len += 1;
            }
            index += 1;
        }
    }
}
