//! The evaluation cache. A search meets a position again to order, to prune and at each depth.

/// `N` evaluations, each with the low bits of its position's hash. The high bits chose its place.
///
/// It takes no memory until it is [opened](EvalCache::open), and a clone starts empty.
#[derive(Default)]
pub(crate) struct EvalCache<T, const N: usize>(Vec<(u32, T)>);

impl<T: Copy + Default, const N: usize> EvalCache<T, N> {
    #[inline(always)]
    pub(crate) fn open(&mut self) {
        self.0.resize(N, Default::default());
    }

    #[inline(always)]
    pub(crate) fn get(&self, hash: u64) -> Option<T> {
        let (slot, check) = Self::place(hash);
        self.0.get(slot).filter(|entry| entry.0 == check).map(|entry| entry.1)
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, hash: u64, evaluation: T) {
        let (slot, check) = Self::place(hash);
        if let Some(entry) = self.0.get_mut(slot) {
            *entry = (check, evaluation);
        }
    }

    /// The check is odd, so it matches no empty entry.
    #[inline(always)]
    fn place(hash: u64) -> (usize, u32) {
        ((hash >> (64 - N.ilog2())) as usize, hash as u32 | 1)
    }
}

impl<T, const N: usize> Clone for EvalCache<T, N> {
    fn clone(&self) -> Self {
        EvalCache(Vec::new())
    }
}
