//! Sending visits down a tree together, and backing their values up.
//!
//! Visits that share the top of their path share its moves and its atomic updates, so the
//! nodes that all threads pass through are written once a batch.

use super::leaf_values::LeafValues;
use super::node::{Block, Node, Solved, block_bytes};
use super::policy::{ranked_block, reachable};
use super::select::{Chooser, Selector};
use super::tree::Tree;
use crate::evaluator::{Batch, Evaluator, MOVE_CODES, Tuning, Values};
use boardgames_core::internals::{WritePrefetcher, after, prefetch};
use boardgames_core::{Game, MAX_SEATS, Seat, Status};
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, atomic::Ordering::Relaxed};

/// The CPU follows a longer block by itself.
const PREFETCHED_CHILDREN: usize = 16;

/// A node on the path of some of a batch's visits.
pub(super) struct PathNode<'a, M> {
    pub(super) node: &'a Node<M>,
    /// The parent's index in the path, which is lower than this one's.
    parent: Option<u32>,
    /// The seat that played the node's move.
    pub(super) seat: Seat,
    sent: u32,
    /// How many came back, and their values added up.
    returned: u32,
    values: Values,
    /// The places in the batch of the visits that ended here.
    pub(super) leaves: Range<u32>,
    /// The position's key, at a leaf whose values may be kept.
    key: Option<u64>,
    /// Who moves here, once a child is solved, which may solve this node too.
    may_be_solved_for: Option<Seat>,
}

impl<'a, M> PathNode<'a, M> {
    #[inline(always)]
    pub(super) fn new(node: &'a Node<M>, parent: Option<u32>, seat: Seat, sent: u32) -> Self {
        let values = [0.0; MAX_SEATS];
        PathNode {
            node,
            parent,
            seat,
            sent,
            returned: 0,
            values,
            leaves: 0..0,
            key: None,
            may_be_solved_for: None,
        }
    }
}

/// The visits that are under way.
pub(super) type Path<'a, M> = Vec<PathNode<'a, M>>;

/// One thread's scratch space. It borrows no tree, so it can serve many in turn.
pub(super) struct Walker<G: Game> {
    tuning: Tuning,
    seats: usize,
    selector: Selector,
    /// The nodes of the path still to be followed down, with their positions.
    open: VecDeque<(u32, G)>,
    moves: Vec<G::Move>,
    ranks: Vec<i64>,
    /// The root's moves that repeat a position, and how often the game has been there.
    repeating: Vec<(G::Move, u32)>,
    /// The seat that the search is for. It is not the root's mover while pondering.
    pub(super) searcher: Seat,
    /// Kept only if the values are fixed.
    pub(super) leaf_values: Option<Arc<LeafValues>>,
    /// Only if other threads walk the tree too.
    pub(super) write_prefetcher: Option<WritePrefetcher>,
    pub(super) may_grow: bool,
    /// The bytes that were added to the tree since this was last cleared.
    pub(super) added_bytes: usize,
}

impl<G: Game> Walker<G> {
    pub(super) fn new(tuning: &Tuning, seats: usize, repeating: Vec<(G::Move, u32)>) -> Walker<G> {
        Walker {
            tuning: tuning.clone(),
            seats,
            selector: Selector::new(tuning, seats),
            open: VecDeque::new(),
            moves: Vec::new(),
            ranks: Vec::new(),
            repeating,
            searcher: Seat::FIRST,
            leaf_values: None,
            write_prefetcher: None,
            may_grow: true,
            added_bytes: 0,
        }
    }

    /// Makes one visit that is bound for the root's child at `place` the next to descend.
    #[inline(always)]
    pub(super) fn enter_child<'a>(
        &mut self,
        path: &mut Path<'a, G::Move>,
        tree: &'a Tree<G>,
        mover: Seat,
        place: usize,
    ) {
        let (child, parent) = (&tree.root.children()[place], Some(path.len() as u32));
        tree.root.visits.fetch_add(1, Relaxed);
        path.push(PathNode::new(&tree.root, None, mover, 1));
        self.enter(path, PathNode::new(child, parent, mover, 1), after(&tree.game, child.m));
    }

    /// Makes the visits of `step`, whose position is `game`, the next to descend.
    #[inline(always)]
    pub(super) fn enter<'a>(
        &mut self,
        path: &mut Path<'a, G::Move>,
        mut step: PathNode<'a, G::Move>,
        game: G,
    ) {
        // The descent is breadth first, so these lines arrive while other nodes are handled.
        if let Some(prefetcher) = self.write_prefetcher {
            prefetcher.prefetch(step.node);
        }
        match (step.node.children(), &self.leaf_values) {
            ([], Some(known)) => step.key = game.key().inspect(|&key| known.prefetch(key)),
            (children, _) => children.iter().take(PREFETCHED_CHILDREN).for_each(prefetch),
        }
        self.open.push_back((path.len() as u32, game));
        path.push(step);
    }

    /// Sends the visits that have entered down, and returns how many found a place to end.
    ///
    /// `add_leaf` takes a position a number of times, and gives the place of the
    /// first in the batch.
    #[inline(always)]
    pub(super) fn descend(
        &mut self,
        path: &mut Path<'_, G::Move>,
        evaluator: &impl Evaluator<G>,
        mut add_leaf: impl FnMut(&G, u32) -> u32,
    ) -> u32 {
        let mut placed = 0;
        while let Some((index, game)) = self.open.pop_front() {
            let PathNode { node, sent, parent, .. } = path[index as usize];
            let total = node.visits.fetch_add(sent, Relaxed) + sent;
            let mover = match (game.status(), node.solved()) {
                (Status::Turn(mover), None) => mover,
                (status, solved) => {
                    self.end_at_solved(&mut path[index as usize], status, solved);
                    placed += sent;
                    continue;
                }
            };
            let is_expandable = || {
                // Visits that all take one path count as one, or they would expand without end.
                let is_whole = parent.is_some_and(|above| path[above as usize].sent == sent);
                let are_one = self.tuning.fixed_values || is_whole;
                let seen = if are_one { total - sent + 1 } else { total };
                !self.tuning.priors && seen > self.tuning.expansion_threshold.into()
            };
            if node.children.get().is_none() && self.may_grow && is_expandable() {
                let block = self.block_by_priority(evaluator, &game);
                self.expand(node, block);
            }
            let children = node.children();
            if children.is_empty() {
                let (step, count) = (&mut path[index as usize], self.leaf_count(node, sent));
                if let Some(values) = step.key.and_then(|key| self.leaf_values.as_ref()?.get(key)) {
                    (step.returned, step.values) = (count, values);
                } else {
                    if let (Some(prefetcher), Some(key), Some(known)) =
                        (self.write_prefetcher, step.key, &self.leaf_values)
                    {
                        known.prefetch_for_insert(prefetcher, key);
                    }
                    let first = add_leaf(&game, count);
                    step.leaves = first..first + count;
                }
                placed += count;
                continue;
            }
            // The root's children are shuffled, and may have noise.
            let is_ranked = self.tuning.policy_temperature.is_some() && parent.is_some();
            let children = if is_ranked { reachable(children, sent) } else { children };
            let code = |m| evaluator.move_code(m) % MOVE_CODES;
            let chooser = match parent {
                None => Chooser::Root,
                Some(_) if mover == self.searcher => Chooser::Searcher,
                Some(_) => Chooser::Rival,
            };
            self.selector.select(children, (mover, chooser), (total, sent), code);
            let (mut place, mut left) = (0, sent);
            while left > 0 {
                let visits = self.selector.allotted[place];
                if visits > 0 {
                    let step = PathNode::new(&children[place], Some(index), mover, visits);
                    self.enter(path, step, after(&game, children[place].m));
                }
                (place, left) = (place + 1, left - visits);
            }
        }
        placed
    }

    #[inline(never)]
    fn end_at_solved(
        &self,
        step: &mut PathNode<'_, G::Move>,
        status: Status,
        known: Option<Solved>,
    ) {
        let solved = match status {
            Status::Over(outcome) => Some(Solved::new(outcome)),
            Status::Turn(_) => known,
        };
        if let Some(solved) = solved {
            step.node.set_solved(solved);
            step.returned = step.sent;
            step.values = solved.values(self.seats).map(|value| value * step.sent as f32);
        }
    }

    /// How many of the visits to a leaf count: each, or only one if the rest would learn nothing.
    #[inline(always)]
    fn leaf_count(&self, node: &Node<G::Move>, sent: u32) -> u32 {
        match self.tuning.priors {
            true => node.is_pending.compare_exchange(false, true, Relaxed, Relaxed).is_ok().into(),
            false if self.tuning.fixed_values => 1,
            false => sent,
        }
    }

    #[inline(always)]
    pub(super) fn block_by_priority(
        &mut self,
        evaluator: &impl Evaluator<G>,
        game: &G,
    ) -> Block<G::Move> {
        self.moves.clear();
        game.for_each_move(|m| self.moves.push(m));
        let priority_of = evaluator.move_priorities(game);
        if let Some(scale) = self.tuning.policy_temperature {
            return ranked_block(&self.moves, priority_of, scale, &mut self.ranks);
        }
        let bias = |m| match priority_of(m) {
            0 => 0.0,
            priority => self.tuning.chance(priority) - 0.5,
        };
        self.moves.iter().map(|&m| Node::new(m, bias(m))).collect()
    }

    /// Gives `node` its children, unless another thread was quicker.
    #[inline(always)]
    pub(super) fn expand(&mut self, node: &Node<G::Move>, block: Block<G::Move>) {
        let bytes = block_bytes(&block);
        if node.children.set(block).is_ok() {
            self.added_bytes += bytes;
        }
    }

    /// Carries values and solved results up.
    /// Children come after their parents, so it runs backwards.
    ///
    /// It gives the sum of the values that came back to the root last.
    pub(super) fn backpropagate(
        &mut self,
        path: &mut Path<'_, G::Move>,
        evaluator: &impl Evaluator<G>,
        batch: &Batch<G>,
    ) -> Values {
        let (seats, mut at_root) = (self.seats, [0.0; MAX_SEATS]);
        while let Some(mut step) = path.pop() {
            let (node, seat) = (step.node, step.seat);
            for leaf in step.leaves.clone() {
                add(&mut step.values, batch.values[leaf as usize]);
                step.returned += 1;
                if let (Some(key), Some(known)) = (step.key, &self.leaf_values) {
                    known.insert(key, batch.values[leaf as usize]);
                }
                if self.tuning.priors {
                    if self.may_grow || step.parent.is_none() {
                        self.expand(node, block_by_priors(batch, leaf as usize));
                    }
                    node.is_pending.store(false, Relaxed);
                }
            }
            debug_assert!(step.returned <= step.sent);
            // Visits that met a pending leaf take back their virtual loss.
            if step.returned < step.sent {
                node.visits.fetch_sub(step.sent - step.returned, Relaxed);
            }
            let mut value = step.values[seat.index()];
            let is_root = |index: u32| path[index as usize].parent.is_none();
            if let Some(&(_, times)) = self.repeating.iter().find(|(m, _)| *m == node.m)
                && step.parent.is_some_and(is_root)
            {
                let even_share = step.returned as f32 / seats as f32;
                value = value.min(even_share) * self.tuning.repetition_discount(times);
            }
            node.add_value(value);
            if let Some(mover) = step.may_be_solved_for {
                node.try_to_solve(mover, seats);
            }
            let Some(parent) = step.parent else {
                at_root = step.values;
                continue;
            };
            let code = || evaluator.move_code(node.m) % MOVE_CODES;
            self.selector.update_history(seat, code, value, step.returned);
            let parent = &mut path[parent as usize];
            add(&mut parent.values, step.values);
            parent.returned += step.returned;
            if node.solved().is_some() {
                parent.may_be_solved_for = Some(seat);
            }
        }
        at_root
    }
}

fn block_by_priors<G: Game>(batch: &Batch<G>, leaf: usize) -> Block<G::Move> {
    let (moves, priors) = batch.moves_and_priors(leaf);
    let total: f32 = priors.iter().sum();
    let share = |prior: f32| if total > 0.0 { prior / total } else { 1.0 / moves.len() as f32 };
    moves.iter().zip(priors).map(|(&m, &prior)| Node::new(m, share(prior))).collect()
}

#[inline(always)]
pub(super) fn add(sums: &mut Values, values: Values) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += value;
    }
}
