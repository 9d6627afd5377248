//! What threads tell each other of the moves that they are searching, or have seen fail low.
//!
//! As in the table, a slot is its data and the tag xor the data, so a torn one reads as free.

use crate::hash::{hash_of, index_of, mix};
use boardgames_core::internals::WritePrefetcher;
use std::hash::Hash;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const SLOTS_A_THREAD: usize = 1024;
const MAX_SLOTS: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    Free,
    /// By this many threads, since one last left it.
    Taken(u32),
    /// The move scores this at the most. The table cannot always say so: it has no result of
    /// ProbCut, and threads reduce a move by different amounts.
    FailedLow {
        score: i32,
        inexact: bool,
    },
}

impl Claim {
    /// How many threads are searching the move.
    #[inline]
    pub(super) fn threads(self) -> u32 {
        if let Claim::Taken(threads) = self { threads } else { 0 }
    }

    /// The claim once another thread has started on the move.
    #[inline]
    pub(super) fn joined(self) -> Claim {
        Claim::Taken(self.threads() + 1)
    }
}

/// One move of one node.
#[derive(Clone, Copy)]
pub(super) struct Tag(u64);

impl Tag {
    #[inline]
    pub(super) fn new(key: u64, ply: usize, depth: u32, m: impl Hash) -> Tag {
        Tag(mix(mix(key, (ply as u64) << 32 | u64::from(depth)), hash_of(&m)))
    }
}

/// A node whose moves the threads divide.
#[derive(Clone, Copy)]
pub(super) struct SharedNode {
    pub(super) key: u64,
    pub(super) depth: u32,
    pub(super) window: (i32, i32),
    pub(super) ply: usize,
}

impl SharedNode {
    pub(super) fn is_pv(self) -> bool {
        self.window.1 - self.window.0 > 1
    }

    /// The tag of a move with this reduction, unless it leads straight to a leaf.
    #[inline]
    pub(super) fn tag(self, m: impl Hash, reduction: u32) -> Option<Tag> {
        (self.depth > 1 + reduction).then(|| Tag::new(self.key, self.ply, self.depth, m))
    }
}

/// A claim may be lost to another in its slot, or a thread go uncounted. That costs only time.
pub(super) struct Claims(Box<[[AtomicU64; 2]]>);

impl Claims {
    pub(super) fn new(threads: usize) -> Claims {
        let slots = if threads > 1 { MAX_SLOTS.min(SLOTS_A_THREAD * threads) } else { 0 };
        Claims((0..slots).map(|_| Default::default()).collect())
    }

    /// Whether there are other threads. If not, nothing can be claimed.
    #[inline(always)]
    pub(super) fn are_kept(&self) -> bool {
        !self.0.is_empty()
    }

    #[inline]
    fn slot(&self, Tag(tag): Tag) -> &[AtomicU64; 2] {
        &self.0[index_of(tag, self.0.len())]
    }

    #[inline]
    pub(super) fn prefetch_for_update(&self, prefetcher: WritePrefetcher, tag: Tag) {
        prefetcher.prefetch(self.slot(tag));
    }

    #[inline]
    pub(super) fn get(&self, tag: Tag) -> Claim {
        let [check, data] = self.slot(tag).each_ref().map(|word| word.load(Relaxed));
        match data as u32 {
            _ if check ^ data != tag.0 => Claim::Free,
            0 => Claim::Free,
            1 => Claim::Taken((data >> 32) as u32),
            kind => Claim::FailedLow { score: (data >> 32) as i32, inexact: kind == 3 },
        }
    }

    #[inline]
    pub(super) fn set(&self, tag: Tag, claim: Claim) {
        let bits = match claim {
            Claim::Free => 0,
            Claim::Taken(threads) => u64::from(threads) << 32 | 1,
            Claim::FailedLow { score, inexact } => {
                u64::from(score as u32) << 32 | 2 | u64::from(inexact)
            }
        };
        let [check, data] = self.slot(tag);
        check.store(tag.0 ^ bits, Relaxed);
        data.store(bits, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_is_seen_only_under_its_own_tag() {
        let (claims, own) = (Claims::new(2), Tag::new(1, 2, 3, "f5"));
        let failed = [true, false].map(|inexact| Claim::FailedLow { score: -7, inexact });
        for claim in [Claim::Taken(3), failed[0], failed[1], Claim::Free] {
            claims.set(own, claim);
            assert_eq!([claims.get(own), claims.get(Tag(own.0 ^ 1))], [claim, Claim::Free]);
        }
    }
}
