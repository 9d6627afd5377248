//! Hashes that are the same on every machine, which seeded play depends on.

use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use web_time::SystemTime;

/// Scrambles two numbers into one.
#[inline(always)]
pub(crate) const fn mix(seed: u64, value: u64) -> u64 {
    let mixed = (seed.rotate_left(23) ^ value).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    (mixed ^ mixed >> 29).wrapping_mul(0xa076_1d64_78bd_642f)
}

/// The hash of `value`, whatever the word size. The high bits are the best mixed.
#[inline(always)]
pub(crate) fn hash_of(value: &impl Hash) -> u64 {
    let mut hasher = Mixer(0);
    value.hash(&mut hasher);
    hasher.0
}

/// Which of `len` slots a hash belongs in, by its high bits. It is below `len`, unless that is 0.
#[inline(always)]
pub(crate) const fn index_of(hash: u64, len: usize) -> usize {
    ((hash as u128 * len as u128) >> 64) as usize
}

/// A seed that differs from call to call and from run to run.
pub(crate) fn fresh_seed() -> u64 {
    // `RandomState` draws on the system's entropy, but has none in WebAssembly: hence the time.
    RandomState::new().hash_one(SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).ok())
}

struct Mixer(u64);

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = mix(self.0, u64::from_ne_bytes(word));
        }
    }

    #[inline(always)]
    fn write_usize(&mut self, value: usize) {
        self.0 = mix(self.0, value as u64);
    }

    #[inline(always)]
    fn write_isize(&mut self, value: isize) {
        self.0 = mix(self.0, value as i64 as u64);
    }
}
