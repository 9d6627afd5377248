//! The values of leaves, which are visited several times before they are expanded.
//!
//! A cache in the evaluator would not do: each thread has its own, and would assess the leaf anew.
//! As in alpha-beta's table, a slot is its data and a check of key and data, so a torn one misses.

use crate::control::Control;
use crate::evaluator::Values;
use crate::hash::{index_of, mix};
use boardgames_core::internals::{WritePrefetcher, prefetch};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// These fit the CPU's cache. More gain only in searches of about a million visits, and little.
const MAX_SLOTS: usize = 1 << 14;
/// The slots take no more than one part in this many of a search's memory.
const PARTS_OF_MEMORY: usize = 16;

type Slot = [AtomicU64; 3];

/// Finds a position's values by its key.
pub(super) struct LeafValues(Box<[Slot]>);

impl LeafValues {
    /// With a slot for each visit or microsecond, so that a short search clears few.
    pub(super) fn new(control: &Control, memory: usize) -> LeafValues {
        let are_enough = |slots: u64| control.ends_within(Duration::from_micros(slots), slots);
        let mut slots = MAX_SLOTS.min(memory / PARTS_OF_MEMORY / size_of::<Slot>()).max(1);
        while slots > 1 && are_enough(slots as u64 / 2) {
            slots /= 2;
        }
        LeafValues((0..slots).map(|_| Slot::default()).collect())
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> &Slot {
        // A user's key may be a small number.
        &self.0[index_of(mix(0, key), self.0.len())]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(self.slot(key));
    }

    /// A slot may span two cache lines.
    #[inline(always)]
    pub(super) fn prefetch_for_insert(&self, prefetcher: WritePrefetcher, key: u64) {
        let [first, .., last] = self.slot(key);
        prefetcher.prefetch(first);
        prefetcher.prefetch(last);
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<Values> {
        let [check, low, high] = self.slot(key).each_ref().map(|word| word.load(Relaxed));
        let values = [low, low >> 32, high, high >> 32].map(|bits| f32::from_bits(bits as u32));
        (check == mix(mix(key, low), high)).then_some(values)
    }

    #[inline(always)]
    pub(super) fn insert(&self, key: u64, values: Values) {
        let bits = values.map(|value| u64::from(value.to_bits()));
        let (low, high) = (bits[0] | bits[1] << 32, bits[2] | bits[3] << 32);
        for (word, bits) in self.slot(key).iter().zip([mix(mix(key, low), high), low, high]) {
            word.store(bits, Relaxed);
        }
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;
    use crate::control::Limits;

    fn sized_for(nodes: u64, memory: usize) -> LeafValues {
        LeafValues::new(&Control::start(&Limits::new().nodes(nodes), 1).unwrap(), memory)
    }

    #[test]
    fn the_visits_and_the_memory_bound_the_size() {
        assert_eq!(sized_for(100, 1 << 30).0.len(), 128);
        assert_eq!(sized_for(1 << 40, 1 << 30).0.len(), MAX_SLOTS);
        assert!(sized_for(1 << 40, 64 << 10).bytes() <= 4 << 10);
    }

    #[test]
    fn a_leaf_gets_its_own_whole_values_or_none() {
        let (known, [leaf, other]) = (sized_for(1, 1 << 20), [0, 1]);
        assert_eq!((known.0.len(), known.get(leaf)), (1, None));
        let values = [0.1, 0.2, 0.3, 0.4];
        for word in &known.0[0] {
            known.insert(leaf, values);
            assert_eq!([known.get(leaf), known.get(other)], [Some(values), None]);
            word.fetch_xor(1, Relaxed);
            assert_eq!(known.get(leaf), None);
        }
    }
}
