use crate::Game;
use crate::internals::after;
use alloc::{boxed::Box, vec, vec::Vec};
use core::fmt;

/// Counts the leaves of a game's move tree, to test or time move generation.
///
/// A pass is a ply and a finished game is one leaf. The last ply's moves are counted without
/// being made (bulk counting). There is no hashing and no use of symmetry.
///
/// ```
/// use boardgames_core::{Perft, Reversi};
///
/// let game = Reversi::new();
/// assert_eq!(Perft::new(6)?.count(&game)?, 8200);
/// for (first_move, leaves) in Perft::new(6)?.divide(&game)? {
///     assert_eq!(leaves, 2050, "after {first_move}");
/// }
/// # Ok::<(), boardgames_core::PerftError>(())
/// ```
pub struct Perft<'a> {
    depth: u32,
    /// Which part to count, from 1, and of how many.
    shard: (usize, usize),
    #[cfg(feature = "parallel")]
    parallel: bool,
    progress: Option<Box<dyn Fn(usize, usize) + Send + Sync + 'a>>,
}

/// Why [`Perft`] gives no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PerftError {
    /// The depth is 0 or above [`Perft::MAX_DEPTH`].
    #[error("the depth must be from 1 to {max}, not {0}", max = Perft::MAX_DEPTH)]
    Depth(u32),
    /// The number of shards is 0 or above [`Perft::MAX_SHARDS`].
    #[error("the number of shards must be from 1 to {max}, not {0}", max = Perft::MAX_SHARDS)]
    ShardCount(usize),
    /// There is no shard with this number.
    #[error("the shard must be from 1 to {parts}, not {part}")]
    #[non_exhaustive]
    Shard {
        /// The shard that was asked for.
        part: usize,
        /// How many there are.
        parts: usize,
    },
    /// There are more leaves than a `u64` holds.
    #[error("the count does not fit in 64 bits")]
    Overflow,
}

/// A position below the root, which one thread counts.
struct Subtree<G> {
    game: G,
    /// The place, among the root's moves, of the one that leads here.
    root_move: usize,
}

impl<'a> Perft<'a> {
    /// The greatest depth.
    pub const MAX_DEPTH: u32 = 64;
    /// The most parts that a count can be cut into.
    pub const MAX_SHARDS: usize = 4096;

    /// A count `depth` plies down, on the calling thread.
    ///
    /// # Errors
    ///
    /// [`PerftError::Depth`] unless `depth` is from 1 to [`MAX_DEPTH`](Perft::MAX_DEPTH).
    pub fn new(depth: u32) -> Result<Perft<'a>, PerftError> {
        if !(1..=Perft::MAX_DEPTH).contains(&depth) {
            return Err(PerftError::Depth(depth));
        }
        Ok(Perft {
            depth,
            shard: (1, 1),
            #[cfg(feature = "parallel")]
            parallel: false,
            progress: None,
        })
    }

    /// Whether to count on rayon: in the pool that the call is made from, or else the global one.
    #[cfg(feature = "parallel")]
    #[must_use]
    pub fn parallel(self, parallel: bool) -> Perft<'a> {
        Perft { parallel, ..self }
    }

    /// Counts only part `part`, from 1, of `parts`. Within a release the parts add up to the
    /// whole, on any machines and with any threads.
    ///
    /// # Errors
    ///
    /// [`PerftError::ShardCount`] unless `parts` is from 1 to [`MAX_SHARDS`](Perft::MAX_SHARDS),
    /// and [`PerftError::Shard`] unless `part` is from 1 to `parts`.
    ///
    /// # Examples
    ///
    /// ```
    /// use boardgames_core::{Perft, Reversi};
    ///
    /// let mut leaves = 0;
    /// for part in 1..=3 {
    ///     leaves += Perft::new(6)?.shard(part, 3)?.count(&Reversi::new())?;
    /// }
    /// assert_eq!(leaves, 8200);
    /// # Ok::<(), boardgames_core::PerftError>(())
    /// ```
    pub fn shard(self, part: usize, parts: usize) -> Result<Perft<'a>, PerftError> {
        if !(1..=Perft::MAX_SHARDS).contains(&parts) {
            return Err(PerftError::ShardCount(parts));
        }
        if !(1..=parts).contains(&part) {
            return Err(PerftError::Shard { part, parts });
        }
        Ok(Perft { shard: (part, parts), ..self })
    }

    /// Calls `report(done, total)` each time that one of `total` subtrees is counted.
    ///
    /// A parallel count calls it from the pool's threads, so calls may arrive out of order.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(usize, usize) + Send + Sync + 'a) -> Perft<'a> {
        Perft { progress: Some(Box::new(report)), ..self }
    }

    /// The number of leaves.
    ///
    /// # Errors
    ///
    /// [`PerftError::Overflow`] if it does not fit in a `u64`.
    pub fn count<G: Game>(&self, game: &G) -> Result<u64, PerftError> {
        if game.to_move().is_none() {
            return Ok(u64::from(self.shard.0 == 1));
        }
        Ok(self.divide(game)?.iter().map(|&(_, leaves)| leaves).sum())
    }

    /// The number of leaves after each legal move. A finished game gives an empty list.
    ///
    /// # Errors
    ///
    /// [`PerftError::Overflow`] if their sum does not fit in a `u64`.
    pub fn divide<G: Game>(&self, game: &G) -> Result<Vec<(G::Move, u64)>, PerftError> {
        let mut totals: Vec<_> = game.legal_moves().into_iter().map(|m| (m, 0)).collect();
        let (subtrees, depth) = self.split(game);
        // Only the sum is checked: one thread would need decades to overflow a subtree's count.
        let mut sum = 0u64;
        for (subtree, leaves) in subtrees.iter().zip(self.count_each(&subtrees, depth)) {
            sum = sum.checked_add(leaves).ok_or(PerftError::Overflow)?;
            totals[subtree.root_move].1 += leaves;
        }
        Ok(totals)
    }

    /// This shard's subtrees, and the depth that is left below them.
    fn split<G: Game>(&self, game: &G) -> (Vec<Subtree<G>>, u32) {
        let (part, parts) = self.shard;
        let wanted = self.subtrees_wanted();
        let mut level = Vec::new();
        game.for_each_move(|m| {
            level.push(Subtree { game: after(game, m), root_move: level.len() })
        });
        let mut depth = self.depth - 1;
        while depth > 2 && level.len() < wanted {
            depth -= 1;
            if level.iter().map(|subtree| subtree.game.count_moves()).sum::<usize>() >= wanted {
                // The last level can be large, so only this shard's part of it is ever held.
                let mine = level.iter().flat_map(Subtree::children).skip(part - 1).step_by(parts);
                return (mine.collect(), depth);
            }
            level = level.iter().flat_map(Subtree::children).collect();
        }
        (level.into_iter().skip(part - 1).step_by(parts).collect(), depth)
    }

    /// Just enough to share the work out evenly, since large subtrees count faster per leaf.
    fn subtrees_wanted(&self) -> usize {
        let (_, parts) = self.shard;
        if parts > 1 {
            // Every shard must make the same cut, whatever its machine and settings.
            return (16 * parts).max(1000);
        }
        let for_progress = if self.progress.is_some() { 200 } else { 1 };
        #[cfg(feature = "parallel")]
        if self.parallel {
            return for_progress.max(25 * rayon::current_num_threads());
        }
        for_progress
    }

    fn count_each<G: Game>(&self, subtrees: &[Subtree<G>], depth: u32) -> Vec<u64> {
        let report = |done| self.progress.iter().for_each(|report| report(done, subtrees.len()));
        #[cfg(feature = "parallel")]
        if self.parallel {
            use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
            use rayon::prelude::*;

            let done = AtomicUsize::new(0);
            let count = |subtree: &Subtree<G>| {
                let leaves = subtree.game.perft(depth);
                report(done.fetch_add(1, Relaxed) + 1);
                leaves
            };
            return subtrees.par_iter().with_max_len(1).map(count).collect();
        }
        let count = |(index, subtree): (usize, &Subtree<G>)| {
            let leaves = subtree.game.perft(depth);
            report(index + 1);
            leaves
        };
        subtrees.iter().enumerate().map(count).collect()
    }
}

impl<G: Game> Subtree<G> {
    /// The subtrees one ply down. A finished game is its own child, so it stays one leaf.
    fn children(&self) -> Vec<Subtree<G>> {
        let root_move = self.root_move;
        if self.game.to_move().is_none() {
            return vec![Subtree { game: self.game.clone(), root_move }];
        }
        let child = |m| Subtree { game: after(&self.game, m), root_move };
        self.game.legal_moves().into_iter().map(child).collect()
    }
}

impl fmt::Debug for Perft<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Perft");
        fields.field("depth", &self.depth).field("shard", &self.shard).finish_non_exhaustive()
    }
}
