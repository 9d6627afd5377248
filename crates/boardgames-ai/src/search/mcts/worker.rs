//! One thread's loop: send a batch of visits down the tree together, assess, and back up.
//!
//! Visits that share the top of their path share its moves and its atomic updates, so the
//! nodes that all threads pass through are written once a batch.

use super::node::{Block, Node, Solved, block_bytes};
use super::policy::{ranked_block, reachable};
use super::select::Selector;
use super::tree::Tree;
use crate::error::SearchError;
use crate::evaluator::{Batch, Evaluator, MOVE_CODES, Values};
use crate::search::memory::{HEADROOM, check_available};
use crate::search::plan::Plan;
use boardgames_core::internals::prefetch;
use boardgames_core::{Game, MAX_SEATS, Seat, Status};
use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

/// How often visits that ran into each other are sent down again to fill a network's batch.
const REFILLS: usize = 3;
/// The CPU follows a longer block by itself.
const PREFETCHED_CHILDREN: usize = 16;
/// From this size on a tree asks for more headroom, so that it can ask less often.
const LARGE_TREE: usize = 16 << 20;
const LARGE_HEADROOM: usize = 64 << 20;
/// The headroom is checked each time that the tree has grown by this fraction of it.
const CHECKS_A_HEADROOM: usize = 16;

/// A node on the path of some of a batch's visits.
struct PathNode<'a, M> {
    node: &'a Node<M>,
    /// The parent's index in the path, which is lower than this one's.
    parent: Option<u32>,
    /// The seat that played the node's move.
    seat: Seat,
    sent: u32,
    /// How many came back, and their values added up.
    returned: u32,
    values: Values,
    /// The places in the batch of the visits that ended here.
    leaves: Range<u32>,
    /// Who moves here, once a child is solved, which may solve this node too.
    may_be_solved_for: Option<Seat>,
}

pub(super) struct Worker<'a, G: Game, E> {
    plan: &'a Plan<G>,
    tree: &'a Tree<G>,
    evaluator: &'a mut E,
    rng: Xoshiro256PlusPlus,
    selector: Selector,
    batch: Batch<G>,
    path: Vec<PathNode<'a, G::Move>>,
    /// The nodes of the path still to be followed down, with their positions.
    open: VecDeque<(u32, G)>,
    moves: Vec<G::Move>,
    ranks: Vec<i64>,
    /// The root's moves that repeat a position.
    repeating: Vec<G::Move>,
    may_grow: bool,
    /// The bytes that the last batch added to the tree.
    pub(super) grown: usize,
}

impl<'a, G: Game, E: Evaluator<G>> Worker<'a, G, E> {
    pub(super) fn new(
        plan: &'a Plan<G>,
        tree: &'a Tree<G>,
        evaluator: &'a mut E,
        number: usize,
    ) -> Self {
        Worker {
            plan,
            tree,
            evaluator,
            rng: plan.rng(number as u64),
            selector: Selector::new(&plan.tuning, plan.game.seats()),
            batch: Batch::new(&plan.tuning),
            path: Vec::new(),
            open: VecDeque::new(),
            moves: Vec::new(),
            ranks: Vec::new(),
            repeating: plan.repeating_moves(),
            may_grow: true,
            grown: 0,
        }
    }

    pub(super) fn evaluator(&self) -> &E {
        self.evaluator
    }

    /// Makes up to `count` visits, and returns how many it made.
    pub(super) fn visit(&mut self, count: u32) -> Result<u32, SearchError> {
        let tree = self.tree;
        self.may_grow = tree.bytes.load(Relaxed) < self.plan.request.settings.memory;
        self.grown = 0;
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
        self.backpropagate();
        let before = tree.bytes.fetch_add(self.grown, Relaxed);
        // Others may have taken memory since the search began. Blocks are too small to fail cleanly:
        // by then there would be none left for reporting it.
        let after = before + self.grown;
        let headroom = if after < LARGE_TREE { HEADROOM } else { LARGE_HEADROOM };
        let step = headroom / CHECKS_A_HEADROOM;
        if before / step != after / step {
            check_available(headroom + 4 * self.grown)?;
        }
        Ok(placed)
    }

    /// Sends `count` visits down from the root, and returns how many found a place to end.
    #[inline(always)]
    fn descend(&mut self, count: u32) -> u32 {
        let mut placed = 0;
        self.enter(&self.tree.root, None, self.plan.mover, count, self.tree.game.clone());
        while let Some((index, game)) = self.open.pop_front() {
            let PathNode { node, sent, parent, .. } = self.path[index as usize];
            let total = node.visits.fetch_add(sent, Relaxed) + sent;
            let mover = match (game.status(), node.solved()) {
                (Status::Turn(mover), None) => mover,
                (status, solved) => {
                    self.end_at_solved(index, status, solved);
                    placed += sent;
                    continue;
                }
            };
            let has_policy = self.plan.tuning.policy_temperature.is_some();
            let is_expandable = || {
                // Visits that all take one path count as one, or they would expand without end.
                let is_whole = parent.is_some_and(|above| self.path[above as usize].sent == sent);
                let seen = if has_policy || is_whole { total - sent + 1 } else { total };
                !self.plan.tuning.priors && seen > self.plan.tuning.expansion_threshold.into()
            };
            if node.children.get().is_none() && self.may_grow && is_expandable() {
                let block = self.block_by_priority(&game);
                self.expand(node, block);
            }
            let children = node.children();
            if children.is_empty() {
                placed += self.end_at_leaf(index, &game);
                continue;
            }
            // The root's children are shuffled, and may have noise.
            let is_ranked = has_policy && parent.is_some();
            let children = if is_ranked { reachable(children, sent) } else { children };
            let code = |m| self.evaluator.move_code(m) % MOVE_CODES;
            self.selector.select(children, mover, (total, sent), code);
            let (mut place, mut left) = (0, sent);
            while left > 0 {
                let visits = self.selector.allotted[place];
                if visits > 0 {
                    let mut next = game.clone();
                    next.play_unchecked(children[place].m);
                    self.enter(&children[place], Some(index), mover, visits, next);
                }
                (place, left) = (place + 1, left - visits);
            }
        }
        placed
    }

    #[inline(always)]
    fn enter(
        &mut self,
        node: &'a Node<G::Move>,
        parent: Option<u32>,
        seat: Seat,
        sent: u32,
        game: G,
    ) {
        // The descent is breadth first, so these lines arrive while other nodes are handled.
        node.children().iter().take(PREFETCHED_CHILDREN).for_each(prefetch);
        self.open.push_back((self.path.len() as u32, game));
        self.path.push(PathNode {
            node,
            parent,
            seat,
            sent,
            returned: 0,
            values: [0.0; MAX_SEATS],
            leaves: 0..0,
            may_be_solved_for: None,
        });
    }

    #[inline(never)]
    fn end_at_solved(&mut self, index: u32, status: Status, known: Option<Solved>) {
        let step = &mut self.path[index as usize];
        let solved = match status {
            Status::Over(outcome) => Some(Solved::new(outcome)),
            Status::Turn(_) => known,
        };
        if let Some(solved) = solved {
            step.node.set_solved(solved);
            step.returned = step.sent;
            step.values =
                solved.values(self.plan.game.seats()).map(|value| value * step.sent as f32);
        }
    }

    /// Puts a position in the batch: once for each visit, or only once for PUCT.
    #[inline(always)]
    fn end_at_leaf(&mut self, index: u32, game: &G) -> u32 {
        let step = &mut self.path[index as usize];
        let count = match self.plan.tuning.priors {
            true => {
                step.node.is_pending.compare_exchange(false, true, Relaxed, Relaxed).is_ok().into()
            }
            false if self.plan.tuning.policy_temperature.is_some() => 1,
            false => step.sent,
        };
        let first = self.batch.games.len() as u32;
        step.leaves = first..first + count;
        for _ in 0..count {
            self.batch.push(game);
        }
        count
    }

    #[inline(always)]
    pub(super) fn block_by_priority(&mut self, game: &G) -> Block<G::Move> {
        self.moves.clear();
        game.for_each_move(|m| self.moves.push(m));
        let priority_of = self.evaluator.move_priorities(game);
        if let Some(scale) = self.plan.tuning.policy_temperature {
            return ranked_block(&self.moves, priority_of, scale, &mut self.ranks);
        }
        let bias = |m| match priority_of(m) {
            0 => 0.0,
            priority => self.plan.tuning.chance(priority) - 0.5,
        };
        self.moves.iter().map(|&m| Node::new(m, bias(m))).collect()
    }

    /// Gives `node` its children, unless another thread was quicker.
    #[inline(always)]
    pub(super) fn expand(&mut self, node: &Node<G::Move>, block: Block<G::Move>) {
        let bytes = block_bytes(&block);
        if node.children.set(block).is_ok() {
            self.grown += bytes;
        }
    }

    fn block_by_priors(&self, leaf: usize) -> Block<G::Move> {
        let (moves, priors) = self.batch.moves_and_priors(leaf);
        let total: f32 = priors.iter().sum();
        let share = |prior: f32| if total > 0.0 { prior / total } else { 1.0 / moves.len() as f32 };
        moves.iter().zip(priors).map(|(&m, &prior)| Node::new(m, share(prior))).collect()
    }

    fn is_root(&self, step: Option<u32>) -> bool {
        step.is_some_and(|index| self.path[index as usize].parent.is_none())
    }

    /// Carries values and solved results up. Children come after their parents, so it runs backwards.
    fn backpropagate(&mut self) {
        let seats = self.plan.game.seats();
        while let Some(mut step) = self.path.pop() {
            let (node, seat) = (step.node, step.seat);
            for leaf in step.leaves.clone() {
                add(&mut step.values, self.batch.values[leaf as usize]);
                step.returned += 1;
                if self.plan.tuning.priors {
                    if self.may_grow || step.parent.is_none() {
                        self.expand(node, self.block_by_priors(leaf as usize));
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
            if self.repeating.contains(&node.m) && self.is_root(step.parent) {
                // A repetition is worth an even share at the most.
                value = value.min(step.returned as f32 / seats as f32);
            }
            node.add_value(value);
            if let Some(mover) = step.may_be_solved_for {
                node.try_to_solve(mover, seats);
            }
            let Some(parent) = step.parent else { continue };
            let code = || self.evaluator.move_code(node.m) % MOVE_CODES;
            self.selector.update_history(seat, code, value, step.returned);
            let parent = &mut self.path[parent as usize];
            add(&mut parent.values, step.values);
            parent.returned += step.returned;
            if node.solved().is_some() {
                parent.may_be_solved_for = Some(seat);
            }
        }
    }
}

#[inline(always)]
fn add(sums: &mut Values, values: Values) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += value;
    }
}
