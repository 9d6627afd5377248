//! Monte Carlo tree search for any game, with a value for each seat, on one shared tree.
//!
//! Selection is UCT with progressive bias and history, or PUCT. Threads and the visits of a batch
//! keep apart by virtual loss, and won and lost positions are backed up as in MCTS-Solver.
//! Self-play runs the same visits one at a time, and may share the root's by Gumbel's search.

mod choice;
mod gumbel;
mod headroom;
#[cfg(all(test, loom))]
mod interleavings;
mod leaf_values;
mod node;
mod policy;
mod root_moves;
mod select;
mod stepwise;
mod tree;
mod walker;
mod worker;

pub(crate) use root_moves::Decision;
pub(crate) use stepwise::{RootSearch, Stepper, Stepwise};

use crate::control::{Control, HelperThreads, Meter, pause};
use crate::error::SearchError;
use crate::evaluator::Evaluator;
use crate::search::evaluators::Evaluators;
use crate::search::memory::check_available;
use crate::search::plan::{Plan, ROOT_NOISE, ROOT_VISIT};
use crate::search::report::Report;
use boardgames_core::{Game, internals::after};
use headroom::Headroom;
use leaf_values::LeafValues;
use node::Solved;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, OnceLock};
use std::thread::{self, ThreadId};
use tree::{Garbage, Tree};
use worker::Worker;

/// A search ends here, short of what a node's count can hold.
const MAX_VISITS: u32 = 4_000_000_000;
/// A small tree learns too little from a large batch, so a batch grows by one for each this many
/// of the tree's visits. A network with priors gains more from large batches. A policy's tree is
/// narrow, so a batch's visits get in each other's way for longer.
const BATCHES_A_TREE: u32 = 8;
const BATCHES_A_TREE_WITH_PRIORS: u32 = 2;
const BATCHES_A_TREE_WITH_A_POLICY: u32 = 1024;
const FIRST_BATCH: u32 = 4;
/// What is freed of old trees with each batch, beyond a multiple of what the batch took.
const SWEEP_BYTES: usize = 2048;
const SWEEP_FACTOR: usize = 8;
/// What a level frees of its tree before it answers, so that an idle game holds nothing.
const LEVEL_SWEEP_BYTES: usize = 2 << 20;

/// The tree, kept from one search to the next.
pub(crate) struct Mcts<G: Game> {
    tree: Option<Tree<G>>,
    garbage: Garbage<G::Move>,
    /// The largest cap on memory that the system has shown that it can meet.
    checked_bytes: usize,
    /// The first thread that it ran on, and whether there have been others.
    first_thread: Option<ThreadId>,
    has_migrated: bool,
}

impl<G: Game> Default for Mcts<G> {
    fn default() -> Mcts<G> {
        Mcts {
            tree: None,
            garbage: Garbage::default(),
            checked_bytes: 0,
            first_thread: None,
            has_migrated: false,
        }
    }
}

/// What the threads of one search have in common.
struct Shared<G: Game> {
    plan: Arc<Plan<G>>,
    tree: Tree<G>,
    headroom: Headroom,
    leaf_values: Option<Arc<LeafValues>>,
    control: Control,
    failure: OnceLock<SearchError>,
}

impl<G: Game> Mcts<G> {
    pub(crate) async fn search<E: Evaluator<G>>(
        &mut self,
        plan: &Arc<Plan<G>>,
        evaluators: &mut Evaluators<E>,
    ) -> Result<Report<G::Move>, SearchError> {
        let budget = plan.effort.map_or(u64::MAX, |effort| effort.iterations.max(1));
        let control = plan.request.control.part(budget);
        self.check_memory(plan)?;
        let mut tree = self.tree_for(plan);
        prepare_root(plan, &mut tree, &mut evaluators.main, &control)?;

        let shared = Arc::new(Shared::new(plan, tree, control));
        let helper_threads = (plan.request.threads.count > 1).then(|| {
            let (own, helpers) = (Arc::clone(&shared), evaluators.helpers.clone());
            HelperThreads::start(&plan.request.threads, &shared.control, move |number| {
                helpers.lend(&own.plan.game, &own.control, |evaluator| own.help(evaluator, number));
            })
        });
        self.run_main(&shared, &mut evaluators.main).await;
        drop(helper_threads);

        plan.request.control.spend(shared.control.nodes());
        if let Some(error) = shared.failure.get() {
            return Err(error.clone());
        }
        find_quickest_losses(plan, &shared.tree);
        let report =
            choice::report(plan, &evaluators.main, &shared.tree.root, shared.control.nodes(), true);
        self.tree = Arc::into_inner(shared).map(|shared| shared.tree);
        if let Some(tree) = self.tree.take_if(|_| !keeps_tree(plan)) {
            self.garbage.take_tree(tree);
            self.garbage.sweep(LEVEL_SWEEP_BYTES, &AtomicUsize::new(0));
        }
        Ok(report)
    }

    /// Refuses at once a cap that the system would refuse when the tree had grown to it.
    fn check_memory(&mut self, plan: &Plan<G>) -> Result<(), SearchError> {
        let bytes = cap_to_check(plan);
        if bytes > self.checked_bytes {
            check_available(bytes)?;
            self.checked_bytes = bytes;
        }
        Ok(())
    }

    /// Frees the tree, as far as `control` leaves time for it.
    pub(crate) fn release(&mut self, control: &Control) {
        if let Some(tree) = self.tree.take() {
            self.garbage.take_tree(tree);
        }
        while !self.garbage.is_empty() && control.spend(0) {
            self.garbage.sweep(LEVEL_SWEEP_BYTES / 8, &AtomicUsize::new(0));
        }
        self.garbage.trim(|| control.time_left());
    }

    fn note_thread(&mut self) {
        let thread = thread::current().id();
        self.has_migrated |= *self.first_thread.get_or_insert(thread) != thread;
    }

    /// What is left of the last tree below this position, or a new one.
    fn tree_for(&mut self, plan: &Plan<G>) -> Tree<G> {
        if let Some(mut tree) = self.tree.take() {
            // Old visits know nothing of a move that would now repeat a position.
            if keeps_tree(plan)
                && plan.repeating_moves().is_empty()
                && tree.advance_to(&plan.game, &mut self.garbage)
                && tree.root.visits() < MAX_VISITS / 2
            {
                return tree;
            }
            self.garbage.take_tree(tree);
        }
        Tree::new(&plan.game, plan.moves[0])
    }

    /// The main thread's part: it also reports, pauses, frees old trees and watches the clock.
    async fn run_main<E: Evaluator<G>>(&mut self, shared: &Shared<G>, evaluator: &mut E) {
        let (plan, control) = (&*shared.plan, &shared.control);
        let mut worker = shared.worker(evaluator, 0);
        let mut meter = Meter::new(control);
        let mut next_report = 256;
        let is_forced = plan.moves.len() == 1 && plan.request.only_move.is_none();
        meter.set_grace(true);
        self.note_thread();
        while shared.run_batch(&mut worker, &mut meter) {
            self.garbage
                .sweep(SWEEP_FACTOR * worker.added_bytes() + SWEEP_BYTES, &shared.tree.bytes);
            // On one thread, the tree grows again into what was freed.
            if self.has_migrated {
                self.garbage.trim(|| control.time_left());
            }
            let nodes = control.nodes();
            if nodes >= plan.moves.len() as u64 {
                meter.set_grace(false);
            }
            if nodes >= next_report {
                next_report = nodes + nodes.min(1 << 18);
                plan.announce(|| {
                    choice::report(plan, worker.evaluator(), &shared.tree.root, nodes, false)
                });
            }
            if control.is_past_soft_limit(2) || (is_forced && control.is_on_clock()) {
                break;
            }
            if meter.take_pause() {
                pause().await;
                self.note_thread();
            }
        }
        meter.flush();
    }
}

impl<G: Game> Shared<G> {
    fn new(plan: &Arc<Plan<G>>, tree: Tree<G>, control: Control) -> Shared<G> {
        let leaf_values = || Arc::new(LeafValues::new(&control, plan.request.settings.memory));
        let leaf_values = (plan.tuning.fixed_values && plan.game.key().is_some()).then(leaf_values);
        let headroom = Headroom::new(cap_to_check(plan));
        Shared {
            plan: Arc::clone(plan),
            tree,
            headroom,
            leaf_values,
            control,
            failure: OnceLock::new(),
        }
    }

    fn worker<'a, E: Evaluator<G>>(
        &'a self,
        evaluator: &'a mut E,
        number: usize,
    ) -> Worker<'a, G, E> {
        Worker::new(&self.plan, &self.tree, &self.headroom, evaluator, number)
            .with_leaf_values(self.leaf_values.clone())
    }

    fn help<E: Evaluator<G>>(&self, evaluator: &mut E, number: usize) {
        let mut worker = self.worker(evaluator, number);
        let mut meter = Meter::new(&self.control);
        while self.run_batch(&mut worker, &mut meter) {}
        meter.flush();
    }

    /// Runs one batch, unless the search is over.
    fn run_batch<E: Evaluator<G>>(&self, worker: &mut Worker<'_, G, E>, meter: &mut Meter) -> bool {
        let root = &self.tree.root;
        let left = meter.nodes_left();
        if meter.is_halted() || left == 0 || root.solved().is_some() || root.visits() >= MAX_VISITS
        {
            return false;
        }
        let tuning = &self.plan.tuning;
        let parts = match tuning.policy_temperature {
            _ if tuning.priors => BATCHES_A_TREE_WITH_PRIORS,
            Some(_) => BATCHES_A_TREE_WITH_A_POLICY,
            None => BATCHES_A_TREE,
        };
        let count = u32::from(tuning.batch).min(root.visits() / parts + FIRST_BATCH);
        match worker.visit(left.min(count.into()) as u32) {
            Ok(0) => {
                worker.wait();
                meter.flush();
            }
            Ok(visits) => meter.count(visits),
            Err(error) => {
                self.failure.get_or_init(|| error);
                self.control.stop();
                meter.halt();
            }
        }
        true
    }
}

/// The memory that a search asks for at its start. A level asks for none, since most need little.
fn cap_to_check<G: Game>(plan: &Plan<G>) -> usize {
    if plan.effort.is_none() { plan.request.settings.memory } else { 0 }
}

/// Whether a search shares its tree with those before and after it.
fn keeps_tree<G: Game>(plan: &Plan<G>) -> bool {
    plan.effort.is_none() && plan.request.only_move.is_none()
}

/// Marks the root's moves that lose at once. A proof need not be the shortest, so without this
/// they could look like the longest defence.
fn find_quickest_losses<G: Game>(plan: &Plan<G>, tree: &Tree<G>) {
    for child in tree.root.children() {
        let Some(solved) = child.solved().filter(|solved| solved.plies() > 1) else { continue };
        let game = after(&plan.game, child.m);
        let is_the_winners_turn =
            game.to_move().is_some_and(|seat| solved.outcome().winner() == Some(seat));
        game.for_each_move(|m| {
            let ending = after(&game, m).outcome().filter(|_| is_the_winners_turn);
            if let Some(outcome) = ending.filter(|end| end.winner() == game.to_move()) {
                child.set_solved(Solved::new(outcome).one_ply_earlier());
            }
        });
    }
}

/// Gives the root its children, with the moves that end the game marked, and its noise.
fn prepare_root<G: Game, E: Evaluator<G>>(
    plan: &Plan<G>,
    tree: &mut Tree<G>,
    evaluator: &mut E,
    control: &Control,
) -> Result<(), SearchError> {
    if tree.root.children().is_empty() {
        let headroom = Headroom::new(0);
        let mut worker = Worker::new(plan, tree, &headroom, evaluator, ROOT_VISIT);
        if plan.tuning.priors {
            control.spend(worker.visit(1)?.into());
        } else {
            worker.expand_root();
        }
    }
    if plan.request.only_move.is_some() {
        tree.keep_only(plan.moves[0]);
    }
    tree.open_root(plan.mover, plan.request.settings.root_noise, &mut plan.rng(ROOT_NOISE));
    Ok(())
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;
    use crate::control::Limits;
    use crate::error::EvalError;
    use crate::evaluator::{Algorithm, Tuning};
    use boardgames_core::{Reversi, Seat};

    /// Gives its score, or fails if it has none.
    #[derive(Clone)]
    struct Constant(Option<i32>);

    impl Evaluator<Reversi> for Constant {
        type State = ();

        fn score(&mut self, _: &(), _: &Reversi, _: Seat) -> Result<i32, EvalError> {
            self.0.ok_or_else(|| EvalError::new("asked again"))
        }
    }

    /// The visits that count of 64 by one worker, and then by a second that cannot assess.
    fn take_turns(fixed_values: bool) -> [Option<u32>; 2] {
        let (policy_temperature, expansion_threshold) = (Some(100), u16::MAX);
        let tuning =
            Tuning { fixed_values, policy_temperature, expansion_threshold, ..Tuning::default() };
        let control = Control::start(&Limits::new(), 1).unwrap();
        let plan = Arc::new(Plan::plain(Reversi::new(), Algorithm::Mcts, tuning, control.clone()));
        let shared = Shared::new(&plan, Tree::new(&plan.game, plan.moves[0]), control);
        shared.worker(&mut Constant(None), 0).expand_root();
        [Some(0), None].map(|score| shared.worker(&mut Constant(score), 0).visit(64).ok())
    }

    #[test]
    fn only_fixed_values_pass_from_one_worker_to_another() {
        assert_eq!(take_turns(false), [Some(64), None]);
        // Each of four leaves counts once in each of four descents.
        assert_eq!(take_turns(true), [Some(16); 2]);
    }
}
