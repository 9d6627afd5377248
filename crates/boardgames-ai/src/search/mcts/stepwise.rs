//! A search that stops at each leaf until it is given the answer, so that one
//! thread can run thousands.
//!
//! It has one visit under way at a time. So it needs no virtual loss, and its result does not
//! depend on how the leaves of many searches are batched.

use super::gumbel::Halving;
use super::node::Node;
use super::root_moves::{Decision, RootMoves, sample};
use super::tree::{Garbage, Tree};
use super::walker::{Path, PathNode, Walker, add};
use crate::evaluator::{Batch, Playouts, Tuning, Values};
use crate::search::memory::ALLOCATION_OVERHEAD;
use boardgames_core::{Game, MAX_SEATS, Seat};
use rand::rngs::Xoshiro256PlusPlus;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// What a search keeps for each of the root's moves, beside its node: a sum and a candidate.
const ROOT_MOVE_BYTES: usize = size_of::<Values>() + size_of::<(usize, f32)>();

/// How the root's visits are shared among its moves.
#[derive(Clone, Copy, Debug)]
pub(crate) enum RootSearch {
    /// As at any node, with Dirichlet noise of this alpha and weight.
    Puct(Option<(f32, f32)>),
    /// Among this many moves, with this scale for their values.
    Gumbel(usize, f32),
}

/// One search, which waits for the answer to its leaf.
pub(crate) struct Stepwise<G: Game> {
    tree: Tree<G>,
    mover: Seat,
    leaf: G,
    /// The way to the leaf: each node's place among its siblings, and the seat that moved there.
    trail: Vec<(u32, Seat)>,
    /// The model's values for the root.
    root_values: Values,
    /// For each of the root's children, the sum of its visits' values. A node has only one seat's.
    sums: Vec<Values>,
    halving: Halving,
}

impl<G: Game> Stepwise<G> {
    /// A search whose first leaf is `game` itself. `None` if there is no move.
    pub(crate) fn new(game: &G) -> Option<Stepwise<G>> {
        let mut any_move = None;
        game.for_each_move(|m| any_move = Some(m));
        let tree = Tree::new(game, any_move?);
        tree.root.visits.store(1, Relaxed);
        Some(Stepwise {
            tree,
            mover: game.to_move()?,
            leaf: game.clone(),
            trail: Vec::new(),
            root_values: [0.0; MAX_SEATS],
            sums: Vec::new(),
            halving: Halving::default(),
        })
    }

    pub(crate) fn root(&self) -> &G {
        &self.tree.game
    }

    pub(crate) fn leaf(&self) -> &G {
        &self.leaf
    }

    /// What it holds on the heap.
    fn bytes(&self) -> usize {
        self.tree.bytes.load(Relaxed) + self.sums.len() * ROOT_MOVE_BYTES
    }

    /// What a search of `game` holds on the heap, however little room it has.
    pub(crate) fn root_bytes(game: &G) -> usize {
        game.count_moves() * (size_of::<Node<G::Move>>() + ROOT_MOVE_BYTES)
    }

    /// The result, once [`Stepper::answer`] says that there is one. Only PUCT has a `temperature`.
    pub(crate) fn decide(
        &mut self,
        search: RootSearch,
        temperature: f32,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Decision<G::Move> {
        let seats = self.tree.game.seats();
        let moves = RootMoves::new(&self.tree.root, self.mover, seats);
        let (shares, best, drawn) = match search {
            RootSearch::Puct(_) => {
                let shares = moves.visit_shares();
                let drawn = (temperature > 0.0).then(|| sample(&shares, temperature, rng));
                (shares, moves.most_visited(), drawn.flatten())
            }
            RootSearch::Gumbel(..) => {
                let shares = self.halving.policy(&moves);
                let likeliest = || moves.playable().max_by_key(|&place| shares[place].to_bits());
                let best = self.halving.best(&moves).or_else(likeliest).unwrap_or(0);
                (shares, best, None)
            }
        };
        let (best, played) = match moves.proven_best() {
            Some(proven) => (proven, proven),
            None => (best, drawn.unwrap_or(best)),
        };
        let values = match (moves.children[best].solved(), moves.children[best].visits()) {
            (Some(solved), _) => solved.values(seats),
            (None, 0) => self.root_values,
            (None, visits) => self.sums[best].map(|sum| (sum / visits as f32).min(1.0)),
        };
        let policy = moves.children.iter().map(|child| child.m).zip(shares).collect();
        Decision { played: moves.children[played].m, policy, values }
    }
}

/// The settings and scratch space that any number of [`Stepwise`] searches share.
pub(crate) struct Stepper<G: Game> {
    search: RootSearch,
    iterations: u32,
    walker: Walker<G>,
    /// Always empty, and kept for its allocation.
    spare_path: Path<'static, G::Move>,
    garbage: Garbage<G::Move>,
    /// What has been freed of it beyond what was needed.
    freed_ahead: usize,
}

impl<G: Game> Stepper<G> {
    pub(crate) fn new(tuning: &Tuning, seats: usize, search: RootSearch, iterations: u32) -> Self {
        debug_assert!(tuning.priors);
        let walker = Walker::new(tuning, seats, Vec::new());
        let (spare_path, garbage) = (Vec::new(), Garbage::default());
        Stepper { search, iterations, walker, spare_path, garbage, freed_ahead: 0 }
    }

    /// Backs up the answer at `index` of `batch`, and searches on with at most `room` bytes.
    ///
    /// It returns true at the next leaf, and false when the search is over.
    #[inline(always)]
    pub(crate) fn answer(
        &mut self,
        search: &mut Stepwise<G>,
        (batch, index): (&Batch<G>, usize),
        room: usize,
        rng: &mut Xoshiro256PlusPlus,
    ) -> bool {
        let growth = batch.moves_and_priors(index).0.len() * size_of::<Node<G::Move>>();
        (self.walker.may_grow, self.walker.added_bytes) = (search.bytes() + growth < room, 0);
        self.make_room(growth + ALLOCATION_OVERHEAD);
        let mut path = recycled(std::mem::take(&mut self.spare_path));
        retrace(&mut path, &search.tree.root, search.mover, &search.trail, index as u32);
        let values = self.walker.backpropagate(&mut path, &Playouts, batch);
        self.spare_path = recycled(path);
        *search.tree.bytes.get_mut() += self.walker.added_bytes;
        match search.trail.first() {
            Some(&(place, _)) => add(&mut search.sums[place as usize], values),
            None => self.open_root(search, values, rng),
        }
        self.find_leaf(search, batch)
    }

    /// Takes a search's tree, to be freed as the other trees grow.
    ///
    /// The games move in step. If all freed their trees at once, the heap would be left with
    /// thousands of holes, and glibc walks a sorted list of those for each one more.
    pub(crate) fn discard(&mut self, search: Stepwise<G>) {
        self.garbage.take_tree(search.tree);
    }

    /// Frees as much of old trees as is newly allocated, so that they add nothing to the peak.
    #[inline]
    pub(crate) fn make_room(&mut self, bytes: usize) {
        let owed = bytes.saturating_sub(self.freed_ahead);
        let freed = self.garbage.sweep(owed, &AtomicUsize::new(0));
        self.freed_ahead = (self.freed_ahead + freed).saturating_sub(bytes);
    }

    #[inline(never)]
    fn open_root(&self, search: &mut Stepwise<G>, values: Values, rng: &mut Xoshiro256PlusPlus) {
        let Stepwise { tree, mover, .. } = search;
        let noise = if let RootSearch::Puct(noise) = self.search { noise } else { None };
        tree.open_root(*mover, noise, rng);
        search.root_values = values;
        search.sums = vec![[0.0; MAX_SEATS]; tree.root.children().len()];
        if let RootSearch::Gumbel(considered, scale) = self.search {
            let moves = RootMoves::new(&tree.root, *mover, tree.game.seats());
            let value = values[mover.index()];
            search.halving = Halving::new(&moves, (considered, scale), self.iterations, value, rng);
        }
    }

    /// Makes visits until one needs the model. Those that end at a proven node do not.
    #[inline(always)]
    fn find_leaf(&mut self, search: &mut Stepwise<G>, any_batch: &Batch<G>) -> bool {
        let Stepwise { tree, mover, leaf, trail, sums, halving, .. } = search;
        let (root, mut is_found) = (&tree.root, false);
        let mut path = recycled(std::mem::take(&mut self.spare_path));
        // The root's own visit is not an iteration, and a forced move needs none.
        while !is_found
            && root.visits() <= self.iterations
            && root.solved().is_none()
            && root.children().len() > 1
        {
            if let RootSearch::Gumbel(..) = self.search {
                let moves = RootMoves::new(root, *mover, tree.game.seats());
                let Some(place) = halving.next(&moves) else { break };
                self.walker.enter_child(&mut path, tree, *mover, place);
            } else {
                let step = PathNode::new(root, None, *mover, 1);
                self.walker.enter(&mut path, step, tree.game.clone());
            }
            self.walker.descend(
                &mut path,
                &Playouts,
                #[inline(always)]
                |game, _| {
                    leaf.clone_from(game);
                    is_found = true;
                    0
                },
            );
            trail.clear();
            trail.extend(path.array_windows().map(|[parent, step]| {
                let place = parent.node.children().element_offset(step.node);
                (place.unwrap_or(0) as u32, step.seat)
            }));
            if !is_found {
                let values = self.walker.backpropagate(&mut path, &Playouts, any_batch);
                add(&mut sums[trail[0].0 as usize], values);
            }
        }
        self.spare_path = recycled(path);
        is_found
    }
}

/// Lays out again the path of the visit that is under way, whose leaf is at `index` in the batch.
#[inline(always)]
fn retrace<'a, M>(
    path: &mut Path<'a, M>,
    root: &'a Node<M>,
    mover: Seat,
    trail: &[(u32, Seat)],
    index: u32,
) {
    let mut step = PathNode::new(root, None, mover, 1);
    for (parent, &(place, seat)) in (0..).zip(trail) {
        let next = PathNode::new(&step.node.children()[place as usize], Some(parent), seat, 1);
        path.push(std::mem::replace(&mut step, next));
    }
    step.leaves = index..index + 1;
    path.push(step);
}

/// An empty path that borrows from another tree. Collecting in place keeps the allocation.
#[inline(always)]
fn recycled<'b, M>(mut path: Path<'_, M>) -> Path<'b, M> {
    path.clear();
    path.into_iter().map(|_| unreachable!()).collect()
}
