//! The transposition table, shared by a search's threads without locks.
//!
//! An entry is two atomic words: the data, and the key xor the data. A reader that sees
//! halves of two writes finds that they do not give the key, and takes it for a miss.

use crate::control::Control;
use crate::error::SearchError;
use crate::evaluator::MAX_SCORE;
use crate::search::memory::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};
use crate::search::memory::{CacheLine, ZeroedLines, touch};
use boardgames_core::internals::WritePrefetcher;
use std::time::Duration;

/// The depth of an entry whose bound rests on finished games alone.
pub(super) const PROVEN_DEPTH: u8 = u8::MAX;

/// What the shortest searches use of a table.
const SMALL_BYTES: usize = 1 << 20;
const LINES_A_PAGE: usize = 4096 / size_of::<CacheLine>();
const BYTES_A_NODE: u64 = 16;
const NODES_IN_A_MILLISECOND: u64 = 10_000;

const LOWER_BOUND: u64 = 1;
const UPPER_BOUND: u64 = 2;

/// From the low bits: two of bound, 14 of move code plus one, 8 of depth, 8 of age, 32 of score.
#[derive(Clone, Copy)]
pub(super) struct Entry(u64);

impl Entry {
    /// The result `score` of a search `ply` from the root in the window `(alpha, beta)`.
    #[inline(always)]
    pub(super) fn new(
        score: i32,
        (alpha, beta): (i32, i32),
        depth: u8,
        code: Option<usize>,
        ply: usize,
    ) -> Entry {
        let bound =
            (u64::from(score > alpha) * LOWER_BOUND) | (u64::from(score < beta) * UPPER_BOUND);
        let code = code.map_or(0, |code| code as u64 + 1);
        let score = shift_win(score, ply as i32) as u32;
        Entry(bound | code << 2 | u64::from(depth) << 16 | u64::from(score) << 32)
    }

    #[inline(always)]
    pub(super) fn code(self) -> Option<usize> {
        (usize::from(self.0 as u16) >> 2).checked_sub(1)
    }

    #[inline(always)]
    pub(super) fn depth(self) -> u8 {
        (self.0 >> 16) as u8
    }

    #[inline(always)]
    fn age(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// The score as seen `ply` from the root, if it is no mere bound.
    pub(super) fn exact(self, ply: usize) -> Option<i32> {
        let is_exact = self.0 & LOWER_BOUND != 0 && self.0 & UPPER_BOUND != 0;
        is_exact.then(|| shift_win((self.0 >> 32) as i32, -(ply as i32)))
    }

    /// The score as seen `ply` from the root, if it falls outside the window.
    #[inline(always)]
    pub(super) fn cutoff(self, (alpha, beta): (i32, i32), ply: usize) -> Option<i32> {
        let score = shift_win((self.0 >> 32) as i32, -(ply as i32));
        let is_high = self.0 & LOWER_BOUND != 0 && score >= beta;
        let is_low = self.0 & UPPER_BOUND != 0 && score <= alpha;
        (is_high || is_low).then_some(score)
    }
}

/// A win counts its plies from the root in a search, and from the position itself in the table.
#[inline(always)]
fn shift_win(score: i32, plies: i32) -> i32 {
    if score.abs() > MAX_SCORE { score + plies * score.signum() } else { score }
}

pub(crate) struct TranspositionTable {
    lines: ZeroedLines,
    bytes: usize,
    age: AtomicU8,
    /// How many times the lines in use have been halved.
    shrink: AtomicU8,
    /// About how many more nodes it takes for every page to have been written.
    nodes_until_warm: AtomicU64,
}

impl TranspositionTable {
    /// A table with all its lines in use.
    pub(crate) fn new(bytes: usize) -> Result<TranspositionTable, SearchError> {
        Ok(TranspositionTable {
            lines: ZeroedLines::new(bytes)?,
            bytes,
            age: AtomicU8::new(0),
            shrink: AtomicU8::new(0),
            nodes_until_warm: AtomicU64::new(bytes as u64 / 64),
        })
    }

    /// A table that uses only as many lines as its longest search needs. Short searches then
    /// stay in the CPU's cache, and do not meet a new page at every node.
    pub(super) fn growing(bytes: usize) -> Result<TranspositionTable, SearchError> {
        let table = TranspositionTable::new(bytes)?;
        table.use_lines((bytes / SMALL_BYTES).max(1).ilog2() as u8);
        Ok(table)
    }

    fn use_lines(&self, shrink: u8) {
        self.shrink.store(shrink, Relaxed);
        self.nodes_until_warm.store((self.bytes as u64 >> shrink) / 64, Relaxed);
    }

    pub(super) fn clear(&self) {
        self.lines.up_to(u64::MAX).as_flattened().iter().for_each(|word| word.store(0, Relaxed));
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// All that is stored is now first to be replaced.
    pub(crate) fn grow_older(&self) {
        self.age.fetch_add(1, Relaxed);
    }

    /// Readies the table for a search.
    pub(super) fn begin(&self, control: &Control, threads: usize) {
        self.grow_older();
        if control.is_open_ended() {
            return;
        }
        let are_enough = |nodes| {
            let millis = nodes / (NODES_IN_A_MILLISECOND * threads as u64);
            control.ends_within(Duration::from_millis(millis), nodes)
        };
        // Moving the entries could make this search late, so those of shorter ones are lost.
        if let Some(shrink) = self.prepare_growth(control, are_enough) {
            self.use_lines(shrink);
        }
    }

    /// Makes room for another iteration of a search whose length was not known at its start.
    pub(super) fn keep_up_with(&self, control: &Control) {
        if !control.is_open_ended() {
            return;
        }
        // Few nodes are stored, which leaves room for the next iteration.
        let are_enough = |nodes| nodes >= control.nodes();
        let Some(shrink) = self.prepare_growth(control, are_enough) else { return };
        // New pages are slow to come. Until they have, other threads must find the old entries, or
        // they start the iteration with no order of moves.
        self.lines.up_to(u64::MAX >> shrink).iter().step_by(LINES_A_PAGE).for_each(touch);
        let before = self.shrink.swap(shrink, Relaxed);
        self.nodes_until_warm.store(0, Relaxed);
        // Entries only move up. What other threads write meanwhile is at worst lost.
        for line in self.lines.up_to(u64::MAX >> before).iter().rev() {
            for [check, data] in line.as_chunks().0 {
                let words = [check, data].map(|word| word.load(Relaxed));
                if words[1] == 0 {
                    continue;
                }
                data.store(0, Relaxed);
                check.store(0, Relaxed);
                let slots = self.lines.line(self.place(words[0] ^ words[1])).as_chunks::<2>().0;
                if let Some(slot) = slots.iter().find(|slot| slot[1].load(Relaxed) == 0) {
                    slot.iter().zip(words).for_each(|(word, bits)| word.store(bits, Relaxed));
                }
            }
        }
    }

    /// The shrink at which the nodes that the lines serve are enough, if that takes more lines.
    fn prepare_growth(&self, control: &Control, are_enough: impl Fn(u64) -> bool) -> Option<u8> {
        let before = self.shrink.load(Relaxed);
        let nodes = |shrink: u8| (self.bytes as u64 >> shrink) / BYTES_A_NODE;
        let shrink = (1..=before).rev().find(|&shrink| are_enough(nodes(shrink))).unwrap_or(0);
        if shrink < before && control.can_bear_a_stall() {
            self.lines.prefer_huge_pages();
        }
        (shrink < before).then_some(shrink)
    }

    /// Whether this search stored `entry`.
    pub(super) fn is_fresh(&self, entry: Entry) -> bool {
        entry.age() == self.age.load(Relaxed)
    }

    /// Notes that an iteration of this many nodes has used the table.
    pub(super) fn warm(&self, nodes: u64) {
        let left = self.nodes_until_warm.load(Relaxed).saturating_sub(nodes);
        self.nodes_until_warm.store(left, Relaxed);
    }

    #[inline(always)]
    fn place(&self, key: u64) -> u64 {
        key >> self.shrink.load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        self.lines.prefetch(self.place(key));
    }

    #[inline(always)]
    pub(super) fn prefetch_for_store(&self, prefetcher: WritePrefetcher, key: u64) {
        prefetcher.prefetch(self.lines.line(self.place(key)));
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> Option<Entry> {
        if self.nodes_until_warm.load(Relaxed) > 0 {
            touch(self.lines.line(self.place(key)));
        }
        self.probe_again(key)
    }

    /// For a key that was probed before. It writes nothing, so other threads keep the line too.
    #[inline(always)]
    pub(super) fn probe_again(&self, key: u64) -> Option<Entry> {
        for [check, data] in self.lines.line(self.place(key)).as_chunks().0 {
            let data = data.load(Relaxed);
            if check.load(Relaxed) ^ data == key && data != 0 {
                return Some(Entry(data));
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, entry: Entry) {
        let age = self.age.load(Relaxed);
        let mut data = entry.0 | u64::from(age) << 24;
        let slots = self.lines.line(self.place(key)).as_chunks::<2>().0;
        let (mut victim, mut least_worth) = (&slots[0], u32::MAX);
        for slot in slots {
            let old = Entry(slot[1].load(Relaxed));
            if slot[0].load(Relaxed) ^ old.0 == key {
                // ProbCut's shallow search must not undo this search's deep result.
                if old.age() == age && old.depth() > entry.depth().saturating_add(1) {
                    return;
                }
                if entry.code().is_none() {
                    data |= old.0 & 0xfffc;
                }
                victim = slot;
                break;
            }
            // Proofs are many and mostly cheap, so they rank with middling depths.
            let depth = if old.depth() == PROVEN_DEPTH { 8 } else { u32::from(old.depth()) };
            let worth = depth + if old.age() == age && old.0 != 0 { 256 } else { 0 };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        victim[0].store(key ^ data, Relaxed);
        victim[1].store(data, Relaxed);
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;
    use crate::control::Limits;
    use crate::hash::mix;

    fn lines_in_use(table: &TranspositionTable) -> usize {
        table.lines.up_to(table.place(u64::MAX)).len()
    }

    #[test]
    fn the_longest_search_so_far_sets_the_lines_in_use() {
        let table = TranspositionTable::growing(64 << 20).unwrap();
        for (nodes, megabytes) in [(1000, 1), (200_000, 4), (1000, 4), (1 << 40, 64)] {
            table.begin(&Control::start(&Limits::new().nodes(nodes), 1).unwrap(), 1);
            assert_eq!(lines_in_use(&table).div_ceil(1 << 14), megabytes, "{nodes}");
        }
    }

    #[test]
    fn entries_outlast_growth_within_a_search() {
        let table = TranspositionTable::growing(48 << 20).unwrap();
        let control = Control::start(&Limits::new().depth(20), 1).unwrap();
        table.begin(&control, 1);
        let (keys, before) = ((0..2000).map(|number| mix(1, number)), lines_in_use(&table));
        keys.clone().for_each(|key| table.store(key, Entry::new(0, (0, 1), key as u8, None, 0)));
        control.spend(200_000);
        table.keep_up_with(&control);
        assert_eq!(lines_in_use(&table) / (before - 1), 4);
        keys.for_each(|key| assert_eq!(table.probe(key).map(Entry::depth), Some(key as u8)));
    }
}

#[cfg(all(test, loom))]
mod interleavings {
    use super::*;
    use crate::search::memory::loom_models::{check, spawn};
    use std::sync::Arc;

    const KEYS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd6e8_feb8_6659_fd93];

    fn entry(number: usize) -> Entry {
        Entry::new(100 + number as i32, (0, 1), 3, Some(number), 0)
    }

    /// Both writers choose the same empty slot, so their words mix.
    #[test]
    fn a_probe_gives_its_own_entry_or_none() {
        check(3, || {
            let table = Arc::new(TranspositionTable::new(0).unwrap());
            let writers = [0, 1].map(|number| {
                let table = Arc::clone(&table);
                spawn(move || table.store(KEYS[number], entry(number)))
            });
            let assert_sound = |number: usize| {
                let found = table.probe(KEYS[number]);
                assert!(found.is_none_or(|found| found.0 == entry(number).0));
            };
            assert_sound(0);
            writers.into_iter().for_each(|writer| writer.join().unwrap());
            (0..2).for_each(assert_sound);
        });
    }
}
