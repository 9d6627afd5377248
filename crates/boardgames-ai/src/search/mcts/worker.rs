//! One thread's loop: send a batch of visits down the tree together, assess, and back up.

use super::headroom::Headroom;
use super::leaf_values::LeafValues;
use super::tree::Tree;
use super::walker::{Path, PathNode, Walker};
use crate::error::SearchError;
use crate::evaluator::{Batch, Evaluator};
use crate::search::plan::Plan;
use boardgames_core::{Game, internals::WritePrefetcher};
use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;
use std::sync::{Arc, atomic::Ordering::Relaxed};
use std::time::Duration;

/// How often visits that ran into each other are sent down again to fill a network's batch.
const REFILLS: usize = 3;
/// A thread adds to the tree's size in steps, since all threads read that. It holds back at most
/// this many bytes, and this fraction of the cap.
const COUNTED_BYTES: usize = 16 << 10;
const COUNTS_A_CAP: usize = 1024;
/// A thread that finds no leaf yields this often, and then sleeps: a network may take milliseconds.
const YIELDS: u32 = 100;
const NAP: Duration = Duration::from_micros(100);

pub(super) struct Worker<'a, G: Game, E> {
    plan: &'a Plan<G>,
    tree: &'a Tree<G>,
    headroom: &'a Headroom,
    evaluator: &'a mut E,
    rng: Xoshiro256PlusPlus,
    batch: Batch<G>,
    path: Path<'a, G::Move>,
    walker: Walker<G>,
    /// The bytes that it has added to the tree, and not yet to the tree's count.
    uncounted_bytes: usize,
    /// How often it has waited since its last visit.
    waits: u32,
}

impl<'a, G: Game, E: Evaluator<G>> Worker<'a, G, E> {
    pub(super) fn new(
        plan: &'a Plan<G>,
        tree: &'a Tree<G>,
        headroom: &'a Headroom,
        evaluator: &'a mut E,
        number: usize,
    ) -> Self {
        let mut walker = Walker::new(&plan.tuning, plan.game.seats(), plan.repeating_moves());
        walker.searcher = plan.root_seat;
        if plan.request.threads.count > 1 {
            walker.write_prefetcher = WritePrefetcher::detect();
        }
        Worker {
            plan,
            tree,
            headroom,
            evaluator,
            rng: plan.rng(number as u64),
            batch: Batch::new(&plan.tuning),
            path: Vec::new(),
            walker,
            uncounted_bytes: 0,
            waits: 0,
        }
    }

    pub(super) fn with_leaf_values(mut self, known: Option<Arc<LeafValues>>) -> Self {
        self.walker.leaf_values = known;
        self
    }

    /// The bytes that the last batch added to the tree.
    pub(super) fn added_bytes(&self) -> usize {
        self.walker.added_bytes
    }

    /// Gives the root its children, without a visit.
    pub(super) fn expand_root(&mut self) {
        let block = self.walker.block_by_priority(self.evaluator, &self.plan.game);
        self.walker.expand(&self.tree.root, block);
        self.tree.bytes.fetch_add(self.added_bytes(), Relaxed);
    }

    pub(super) fn evaluator(&self) -> &E {
        self.evaluator
    }

    /// Makes up to `count` visits, and returns how many it made.
    pub(super) fn visit(&mut self, count: u32) -> Result<u32, SearchError> {
        let tree = self.tree;
        let leaf_bytes = self.walker.leaf_values.as_deref().map_or(0, LeafValues::bytes);
        let cap = self.plan.request.settings.memory - leaf_bytes;
        self.walker.may_grow = tree.bytes.load(Relaxed) + self.uncounted_bytes < cap;
        self.walker.added_bytes = 0;
        self.batch.clear();
        self.path.clear();
        let mut placed = 0;
        for _ in 0..=REFILLS {
            placed += tree.game.accelerate(
                #[inline(always)]
                || self.descend(count - placed),
            );
            if placed == count {
                break;
            }
        }
        if !self.batch.games.is_empty() {
            self.batch.seed = self.rng.next_u64();
            self.evaluator.assess(&mut self.batch)?;
            self.batch.check()?;
        }
        self.walker.backpropagate(&mut self.path, self.evaluator, &self.batch);
        if placed > 0 {
            self.waits = 0;
        }
        self.uncounted_bytes += self.added_bytes();
        if self.uncounted_bytes > COUNTED_BYTES.min(cap / COUNTS_A_CAP) {
            self.count_added_bytes()?;
        }
        Ok(placed)
    }

    /// Lets time pass, while every leaf that this thread would take is pending in another.
    pub(super) fn wait(&mut self) {
        if self.waits < YIELDS {
            self.waits += 1;
            std::thread::yield_now();
        } else {
            std::thread::sleep(NAP);
        }
    }

    fn count_added_bytes(&mut self) -> Result<(), SearchError> {
        let added = std::mem::take(&mut self.uncounted_bytes);
        let before = self.tree.bytes.fetch_add(added, Relaxed);
        self.headroom.check_growth(before, added)
    }

    /// Sends `count` visits down from the root, and returns how many found a place to end.
    #[inline(always)]
    fn descend(&mut self, count: u32) -> u32 {
        let root = PathNode::new(&self.tree.root, None, self.plan.mover, count);
        self.walker.enter(&mut self.path, root, self.tree.game.clone());
        self.walker.descend(
            &mut self.path,
            self.evaluator,
            #[inline(always)]
            |game, times| {
                let first = self.batch.games.len() as u32;
                for _ in 0..times {
                    self.batch.push(game);
                }
                first
            },
        )
    }
}

impl<G: Game, E> Drop for Worker<'_, G, E> {
    fn drop(&mut self) {
        self.tree.bytes.fetch_add(self.uncounted_bytes, Relaxed);
    }
}
