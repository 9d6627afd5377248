//! The tree between searches: finding the new root in it, readying that, and freeing the rest.

use super::node::{Block, Node, Solved, block_bytes};
use crate::search::memory::trim_heap;
use boardgames_core::{Game, Seat, internals::after};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand_distr::{Distribution, Gamma};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// How many nodes are looked at for the new root before the tree is given up.
const MAX_REUSE_NODES: usize = 4096;
/// Fewer freed bytes are not worth giving back to the system.
const TRIM_BYTES: usize = 2 << 20;

pub(super) struct Tree<G: Game> {
    pub(super) game: G,
    pub(super) root: Node<G::Move>,
    /// The bytes of the blocks below the root, and of those cut off but not yet freed.
    pub(super) bytes: AtomicUsize,
}

impl<G: Game> Tree<G> {
    /// A tree with only a root. The root's move means nothing.
    pub(super) fn new(game: &G, any_move: G::Move) -> Tree<G> {
        Tree { game: game.clone(), root: Node::new(any_move, 0.0), bytes: AtomicUsize::new(0) }
    }

    /// Shuffles the root's children, marks those that end the game, and adds Dirichlet noise of
    /// this alpha and weight to their priors.
    pub(super) fn open_root(
        &mut self,
        mover: Seat,
        noise: Option<(f32, f32)>,
        rng: &mut Xoshiro256PlusPlus,
    ) {
        let children = self.root.children.get_mut().map_or(&mut [][..], |block| block);
        children.shuffle(rng);
        for child in children.iter() {
            if let Some(outcome) = after(&self.game, child.m).outcome() {
                child.set_solved(Solved::new(outcome));
            }
        }
        if let Some((alpha, weight)) = noise
            && let Ok(gamma) = Gamma::new(f64::from(alpha), 1.0)
        {
            let draws: Vec<f64> = children.iter().map(|_| gamma.sample(rng)).collect();
            let total = draws.iter().sum::<f64>().max(f64::MIN_POSITIVE);
            for (child, draw) in children.iter_mut().zip(draws) {
                child.prior += weight * ((draw / total) as f32 - child.prior);
            }
        }
        self.root.try_to_solve(mover, self.game.seats());
    }

    /// Leaves a root that has just been expanded with the one move `m`.
    pub(super) fn keep_only(&mut self, m: G::Move) {
        debug_assert!(self.root.children().iter().all(|child| child.visits() == 0));
        if let Some(block) = self.root.children.get_mut() {
            *block = Box::new([Node::new(m, 1.0)]);
            *self.bytes.get_mut() = block_bytes(block);
        }
    }

    /// Makes `game` the root if it is within a round of the old one, and says whether it was.
    pub(super) fn advance_to(&mut self, game: &G, garbage: &mut Garbage<G::Move>) -> bool {
        let mut path = Vec::new();
        let mut budget = MAX_REUSE_NODES;
        let Some(key) = game.key() else { return false };
        let mut depths = 0..=game.seats() + 1;
        if !depths.any(|plies| find(&self.root, &self.game, key, plies, &mut path, &mut budget)) {
            return false;
        }
        for index in path.into_iter().rev() {
            let Some(mut block) = self.root.children.take() else { return false };
            std::mem::swap(&mut self.root, &mut block[index]);
            garbage.blocks.push(block);
        }
        self.game = game.clone();
        true
    }
}

impl<G: Game> Drop for Tree<G> {
    fn drop(&mut self) {
        let mut garbage = Garbage::default();
        garbage.blocks.extend(self.root.children.take());
    }
}

/// Looks for `key` exactly `plies` below `node`, and pushes the way there from its end.
fn find<G: Game>(
    node: &Node<G::Move>,
    game: &G,
    key: u64,
    plies: usize,
    path: &mut Vec<usize>,
    budget: &mut usize,
) -> bool {
    if plies == 0 {
        return game.key() == Some(key);
    }
    for (index, child) in node.children().iter().enumerate() {
        if *budget > 0 && !child.children().is_empty() {
            *budget -= 1;
            if find(child, &after(game, child.m), key, plies - 1, path, budget) {
                path.push(index);
                return true;
            }
        }
    }
    false
}

/// Blocks that are no longer wanted. Freeing a large tree at once would miss a deadline, so
/// the next search frees them a few at a time, faster than it allocates.
pub(super) struct Garbage<M> {
    blocks: Vec<Block<M>>,
    /// How many of their bytes belonged to trees that are gone, and so count against no tree.
    orphaned: usize,
    /// The bytes that were freed since the heap was last trimmed.
    untrimmed: usize,
}

impl<M> Default for Garbage<M> {
    fn default() -> Garbage<M> {
        Garbage { blocks: Vec::new(), orphaned: 0, untrimmed: 0 }
    }
}

impl<M> Garbage<M> {
    pub(super) fn take_tree<G: Game<Move = M>>(&mut self, mut tree: Tree<G>) {
        self.blocks.extend(tree.root.children.take());
        self.orphaned += tree.bytes.load(Relaxed);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Frees about `bytes`, and takes what `counted` still held of them off it. It gives how many.
    pub(super) fn sweep(&mut self, bytes: usize, counted: &AtomicUsize) -> usize {
        let mut freed = 0;
        while freed < bytes {
            let Some(mut block) = self.blocks.pop() else { break };
            freed += block_bytes(&block);
            self.blocks.extend(block.iter_mut().filter_map(|node| node.children.take()));
        }
        self.untrimmed = self.untrimmed.saturating_add(freed);
        let orphans = freed.min(self.orphaned);
        self.orphaned -= orphans;
        if freed > orphans {
            counted.fetch_sub(freed - orphans, Relaxed);
        }
        freed
    }

    /// Once all is freed, gives it back to the system if there is time.
    pub(super) fn trim(&mut self, time_left: impl FnOnce() -> Option<Duration>) {
        if self.is_empty() && self.untrimmed >= TRIM_BYTES && trim_heap(time_left()) {
            self.untrimmed = 0;
        }
    }
}

/// Frees block by block, since a long forced line would overflow the stack of a recursive drop.
impl<M> Drop for Garbage<M> {
    fn drop(&mut self) {
        self.sweep(usize::MAX, &AtomicUsize::new(usize::MAX));
        self.trim(|| None);
    }
}
