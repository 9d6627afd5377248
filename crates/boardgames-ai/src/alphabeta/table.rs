//! The transposition table, shared by a search's threads without locks.
//!
//! An entry is two atomic words: the data, and the key xor the data. A reader that sees
//! halves of two writes finds that they do not give the key, and takes it for a miss.

use crate::sync::ZeroedLines;
use crate::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};
use crate::{MAX_SCORE, SearchError};

/// The depth of an entry whose bound rests on finished games alone.
pub(super) const PROVEN: u8 = u8::MAX;

const AT_LEAST: u64 = 1;
const AT_MOST: u64 = 2;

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
        let bound = (u64::from(score > alpha) * AT_LEAST) | (u64::from(score < beta) * AT_MOST);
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

    /// The score as seen `ply` from the root, if it falls outside the window.
    #[inline(always)]
    pub(super) fn cutoff(self, (alpha, beta): (i32, i32), ply: usize) -> Option<i32> {
        let score = shift_win((self.0 >> 32) as i32, -(ply as i32));
        let is_high = self.0 & AT_LEAST != 0 && score >= beta;
        let is_low = self.0 & AT_MOST != 0 && score <= alpha;
        (is_high || is_low).then_some(score)
    }
}

/// A win counts its plies from the root in a search, and from the position itself in the table.
#[inline(always)]
fn shift_win(score: i32, plies: i32) -> i32 {
    if score.abs() > MAX_SCORE { score + plies * score.signum() } else { score }
}

pub(crate) struct Table {
    lines: ZeroedLines,
    bytes: usize,
    age: AtomicU8,
    /// About how many more nodes it takes for every page to have been written.
    nodes_until_warm: AtomicU64,
}

impl Table {
    pub(super) fn new(bytes: usize) -> Result<Table, SearchError> {
        let nodes_until_warm = AtomicU64::new(bytes as u64 / 64);
        Ok(Table {
            lines: ZeroedLines::new(bytes)?,
            bytes,
            age: AtomicU8::new(0),
            nodes_until_warm,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Marks all that is stored as left from an earlier search, and so first to be replaced.
    pub(super) fn grow_older(&self) {
        self.age.fetch_add(1, Relaxed);
    }

    /// Notes that a search of this many nodes has used the table.
    pub(super) fn warm(&self, nodes: u64) {
        let left = self.nodes_until_warm.load(Relaxed).saturating_sub(nodes);
        self.nodes_until_warm.store(left, Relaxed);
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        self.lines.prefetch(key);
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> Option<Entry> {
        let line = self.lines.line(key);
        if self.nodes_until_warm.load(Relaxed) > 0 {
            // A new page that is read first faults again when it is written, and that second
            // fault interrupts every other thread. This write changes nothing.
            let _ = line[0].compare_exchange(0, 0, Relaxed, Relaxed);
        }
        for [check, data] in line.as_chunks().0 {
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
        let slots = self.lines.line(key).as_chunks::<2>().0;
        let (mut victim, mut least_worth) = (&slots[0], u32::MAX);
        for slot in slots {
            let old = Entry(slot[1].load(Relaxed));
            if slot[0].load(Relaxed) ^ old.0 == key {
                // A shallow look, as for move order, must not undo this search's deep result.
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
            let depth = if old.depth() == PROVEN { 8 } else { u32::from(old.depth()) };
            let worth = depth + if old.age() == age && old.0 != 0 { 256 } else { 0 };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        victim[0].store(key ^ data, Relaxed);
        victim[1].store(data, Relaxed);
    }
}

#[cfg(all(test, loom))]
mod interleavings {
    use super::*;
    use crate::loom_models::{check, spawn};
    use std::sync::Arc;

    const KEYS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd6e8_feb8_6659_fd93];

    fn entry(number: usize) -> Entry {
        Entry::new(100 + number as i32, (0, 1), 3, Some(number), 0)
    }

    /// Both writers choose the same empty slot, so their words mix.
    #[test]
    fn a_probe_gives_its_own_entry_or_none() {
        check(3, || {
            let table = Arc::new(Table::new(0).unwrap());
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
