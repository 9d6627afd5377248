//! The table that a solver's threads share.
//!
//! An entry holds its whole board, so no collision can mislead. A line holds three, under a
//! sequence lock: a reader that meets a writer sees a miss, and a second writer gives up.

use crate::control::Control;
use crate::error::SearchError;
use crate::reversi::board::{Board, NO_SQUARE};
use crate::search::memory::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::search::memory::atomic::fence;
use crate::search::memory::{CacheLine, ZeroedLines, touch};
use std::{sync::atomic::AtomicUsize, time::Duration};

/// How far a result can be trusted: 0 is the boldest selective pass.
pub(super) type Selectivity = u8;
/// The selectivity of a proof.
pub(super) const PROVEN: Selectivity = 5;

const SLOTS: usize = 3;
/// The word with the sequence number in its high half, and the last slot's entry.
const GUARD: usize = 7;
const WRITING: u64 = 1 << 32;
const AGES: u32 = 32;
/// What the shortest solves use.
pub(super) const SMALL_BYTES: usize = 1 << 19;
/// What the next longer ones use.
pub(super) const MEDIUM_BYTES: usize = 8 << 20;
const NODES_IN_A_MILLISECOND: u64 = 40_000;
/// With a node for every so many bytes, an endgame leaves few pages untouched.
const BYTES_A_NODE: u64 = 64;
/// So many nodes leave entries that are worth keeping in a table of any size.
const MOST_NODES_TO_WARM: u64 = 1 << 20;
const HUGE_PAGE_BYTES: usize = 2 << 20;
const LINES_A_HUGE_PAGE: usize = HUGE_PAGE_BYTES / size_of::<CacheLine>();
/// The most that is touched before it is needed.
pub(super) const EARLY_BYTES: usize = 64 << 20;

/// A limit on a position's score, and how far it can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bound {
    pub(super) score: i32,
    pub(super) selectivity: Selectivity,
}

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) lower: Bound,
    pub(super) upper: Bound,
    /// The move that reached the lower bound.
    pub(super) square: u32,
}

impl Entry {
    pub(super) const UNKNOWN: Entry = Entry {
        lower: Bound { score: -64, selectivity: PROVEN },
        upper: Bound { score: 64, selectivity: PROVEN },
        square: NO_SQUARE,
    };

    #[inline(always)]
    fn pack(self, age: u32) -> u32 {
        debug_assert!(
            [self.lower, self.upper].iter().all(|it| it.score % 2 == 0 && it.score.abs() <= 64)
        );
        let bound =
            |bound: Bound| (bound.score / 2 + 32) as u32 | u32::from(bound.selectivity) << 7;
        bound(self.lower) | bound(self.upper) << 10 | self.square << 20 | age << 27
    }

    #[inline(always)]
    fn unpack(bits: u32) -> Entry {
        let bound = |bits: u32| Bound {
            score: (bits & 127) as i32 * 2 - 64,
            selectivity: (bits >> 7 & 7) as Selectivity,
        };
        Entry { lower: bound(bits), upper: bound(bits >> 10), square: bits >> 20 & 127 }
    }
}

/// One solve's use of the lines.
#[derive(Clone)]
pub(super) struct SolverTable {
    lines: std::sync::Arc<ZeroedLines>,
    bytes: usize,
    /// How many times the lines in use are halved. Until a long solve comes, they stay in the
    /// cache and commit little memory.
    shrink: u32,
    /// The nodes that have been searched since `shrink` changed.
    nodes: u64,
    prefers_huge_pages: bool,
    age: u32,
    root: Board,
}

impl SolverTable {
    pub(super) fn new(bytes: usize) -> Result<SolverTable, SearchError> {
        Ok(SolverTable {
            lines: ZeroedLines::new(bytes)?.into(),
            bytes,
            shrink: 0,
            nodes: 0,
            prefers_huge_pages: false,
            age: 0,
            root: Board::default(),
        })
    }

    /// Readies the table for a solve of `root`. Older entries stay, and are the first to go.
    pub(super) fn begin(&mut self, root: Board, control: &Control) {
        // A short call about the last root is one slice of a solve that may be long.
        let is_short = |millis: u64| {
            root != self.root
                && control
                    .ends_within(Duration::from_millis(millis), millis * NODES_IN_A_MILLISECOND)
        };
        let wanted = match root.empties() {
            empties if empties <= 18 || is_short(50) => SMALL_BYTES,
            empties if empties <= 23 || is_short(500) => MEDIUM_BYTES,
            _ => usize::MAX,
        };
        self.prefers_huge_pages = wanted > SMALL_BYTES && control.can_bear_a_stall();
        if self.prefers_huge_pages {
            self.lines.prefer_huge_pages();
        }
        let shrink = (self.bytes / wanted).max(1).ilog2();
        // With fewer lines every hash has another place, so earlier entries would be lost. Lines
        // that are still cold hold few, and their new pages could make a short solve late.
        let in_use = (self.bytes >> self.shrink) as u64;
        let is_cold = self.nodes < MOST_NODES_TO_WARM.min(in_use / BYTES_A_NODE);
        if shrink < self.shrink || shrink > self.shrink && is_cold {
            (self.shrink, self.nodes) = (shrink, 0);
        }
        (self.root, self.age) = (root, (self.age + 1) % AGES);
    }

    /// Notes that a solve of this many nodes has used the table.
    pub(super) fn warm(&mut self, nodes: u64) {
        self.nodes = self.nodes.saturating_add(nodes);
    }

    /// Has the system clear the huge pages of the first `bytes` now, since threads that come to a
    /// new one together would each clear one. Callers take the pages in turn from `next`.
    pub(super) fn touch_huge_pages(&self, bytes: usize, control: &Control, next: &AtomicUsize) {
        if self.prefers_huge_pages {
            let lines = self.lines.up_to(u64::MAX >> self.shrink);
            let after = |page| (page < bytes / HUGE_PAGE_BYTES).then_some(page + 1);
            std::iter::from_fn(|| next.fetch_update(Relaxed, Relaxed, after).ok())
                .take_while(|_| !control.is_stopped())
                .map_while(|page| lines.get(page * LINES_A_HUGE_PAGE))
                .for_each(touch);
        }
    }

    /// Empties the table. No other thread may be using it.
    pub(super) fn clear(&mut self) {
        self.lines.up_to(u64::MAX).as_flattened().iter().for_each(|word| word.store(0, Relaxed));
        self.age = 0;
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, board: Board) {
        self.lines.prefetch(board.hash() >> self.shrink);
    }

    #[inline(always)]
    pub(super) fn get(&self, board: Board) -> Entry {
        let line = self.lines.line(board.hash() >> self.shrink);
        let guard = line[GUARD].load(Acquire);
        let Some(slot) = find(line, board) else { return Entry::UNKNOWN };
        let bits = entry_bits(line, slot);
        fence(Acquire);
        let untouched = guard & WRITING == 0 && line[GUARD].load(Relaxed) == guard;
        if untouched { Entry::unpack(bits) } else { Entry::UNKNOWN }
    }

    /// Records a lower bound that `square` reaches or, with no square, an upper bound.
    #[inline(always)]
    pub(super) fn put(&self, board: Board, bound: Bound, square: Option<u32>) {
        let line = self.lines.line(board.hash() >> self.shrink);
        let guard = line[GUARD].load(Relaxed) & !WRITING;
        if line[GUARD].compare_exchange(guard, guard | WRITING, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let (slot, known) = match find(line, board) {
            Some(slot) => (slot, Entry::unpack(entry_bits(line, slot))),
            None => (self.least_worth(line), Entry::UNKNOWN),
        };
        let entry = match square {
            Some(square) => Entry { lower: bound, square, ..known },
            None => Entry { upper: bound, ..known },
        };
        line[2 * slot].store(board.own, Relaxed);
        line[2 * slot + 1].store(board.other, Relaxed);
        let (word, shift) = (&line[2 * SLOTS + slot / 2], slot % 2 * 32);
        let kept = word.load(Relaxed) & !(u64::from(u32::MAX) << shift);
        word.store(kept | u64::from(entry.pack(self.age)) << shift, Relaxed);
        line[GUARD].store(line[GUARD].load(Relaxed).wrapping_add(WRITING), Release);
    }

    /// An unused slot, or else an older solve's, or else the one nearest the end of the game.
    #[inline(always)]
    fn least_worth(&self, line: &CacheLine) -> usize {
        let mut least = u32::MAX;
        for slot in 0..SLOTS {
            let discs = line[2 * slot].load(Relaxed) | line[2 * slot + 1].load(Relaxed);
            let current = entry_bits(line, slot) >> 27 == self.age;
            let worth = if discs == 0 { 0 } else { discs.count_zeros() + 64 * u32::from(current) };
            least = least.min(worth << 2 | slot as u32);
        }
        (least & 3) as usize % SLOTS
    }
}

#[inline(always)]
fn find(line: &CacheLine, board: Board) -> Option<usize> {
    (0..SLOTS).find(|slot| {
        line[2 * slot].load(Relaxed) == board.own && line[2 * slot + 1].load(Relaxed) == board.other
    })
}

#[inline(always)]
fn entry_bits(line: &CacheLine, slot: usize) -> u32 {
    (line[2 * SLOTS + slot / 2].load(Relaxed) >> (slot % 2 * 32)) as u32
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;
    use crate::control::Limits;

    fn board(empties: u32) -> Board {
        Board { own: u64::MAX >> empties, other: 0 }
    }

    const WHOLE_BYTES: usize = 8 * MEDIUM_BYTES;

    /// The bytes in use for a solve that is allowed `limit` nodes, and takes `nodes`.
    fn solve(table: &mut SolverTable, empties: u32, limit: u64, nodes: u64) -> usize {
        table.begin(board(empties), &Control::start(&Limits::new().nodes(limit), 1).unwrap());
        table.warm(nodes);
        table.bytes >> table.shrink
    }

    #[test]
    fn lines_stay_in_use_once_they_are_warm() {
        let (small, medium, whole) = (SMALL_BYTES, MEDIUM_BYTES, WHOLE_BYTES);
        let used = |nodes| {
            let mut table = SolverTable::new(whole).unwrap();
            [18, 19, 10, 23, 24, 10].map(|it| solve(&mut table, it, Limits::MAX_NODES, nodes))
        };
        assert_eq!(used(2_000_000), [small, medium, medium, medium, whole, whole]);
        assert_eq!(used(500_000), [small, medium, medium, medium, whole, small]);
        assert_eq!(used(1000), [small, medium, small, medium, whole, small]);
    }

    #[test]
    fn a_large_table_is_as_soon_warm() {
        let mut table = SolverTable::new(4 * WHOLE_BYTES).unwrap();
        let used = [24, 23].map(|it| solve(&mut table, it, Limits::MAX_NODES, 2_000_000));
        assert_eq!(used, [4 * WHOLE_BYTES; 2]);
    }

    #[test]
    fn a_short_limit_needs_few_lines_unless_it_goes_on_with_the_last_root() {
        let mut table = SolverTable::new(WHOLE_BYTES).unwrap();
        let used = [(31, 1000), (30, 10_000_000), (30, 1000)]
            .map(|(empties, limit)| solve(&mut table, empties, limit, limit));
        assert_eq!(used, [SMALL_BYTES, MEDIUM_BYTES, WHOLE_BYTES]);
    }
}

#[cfg(all(test, loom))]
mod interleavings {
    use super::*;
    use crate::search::memory::loom_models::{check, spawn};

    /// The more discs, the sooner it is replaced.
    fn board(number: u32) -> Board {
        Board { own: (2 << number) - 1, other: 1 << (63 - number) }
    }

    fn entry(number: u32) -> Entry {
        let lower = Bound { score: 2 * number as i32, selectivity: PROVEN };
        Entry { lower, square: number, ..Entry::UNKNOWN }
    }

    fn put(table: &SolverTable, number: u32) {
        table.put(board(number), entry(number).lower, Some(number));
    }

    fn is_there(table: &SolverTable, number: u32) -> bool {
        let found = table.get(board(number));
        assert!(found == entry(number) || found == Entry::UNKNOWN, "{number}: {found:?}");
        found == entry(number)
    }

    #[test]
    fn a_reader_never_sees_half_of_a_replacement() {
        for test in [|| read_while_replacing(2), || read_while_replacing(3)] {
            check(3, test);
        }
    }

    fn read_while_replacing(wanted: u32) {
        let table = SolverTable::new(0).unwrap();
        (0..3).for_each(|number| put(&table, number));
        let shared = table.clone();
        let reader = spawn(move || is_there(&shared, wanted));
        put(&table, 3);
        reader.join().unwrap();
        assert!(is_there(&table, 3) && !is_there(&table, 2));
    }

    #[test]
    fn one_of_two_writers_gets_through_whole() {
        check(3, || {
            let table = SolverTable::new(0).unwrap();
            let shared = table.clone();
            let writer = spawn(move || put(&shared, 1));
            put(&table, 2);
            writer.join().unwrap();
            assert!(is_there(&table, 1) | is_there(&table, 2));
        });
    }
}
