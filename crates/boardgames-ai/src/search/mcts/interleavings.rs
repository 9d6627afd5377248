//! Two workers on one tree, under loom.

use super::node::{Node, block_bytes};
use super::{headroom::Headroom, tree::Tree, worker::Worker};
use crate::control::{Control, Limits};
use crate::error::EvalError;
use crate::evaluator::{Algorithm, Evaluator, Tuning};
use crate::search::memory::loom_models::{check, spawn};
use crate::search::plan::Plan;
use boardgames_core::{Game, Outcome, Seat, Status};
use std::sync::{Arc, atomic::Ordering::Relaxed};

/// Take one or two stones. Whoever takes the last one wins.
#[derive(Clone)]
struct Stones(u8, Seat);

impl Game for Stones {
    type Move = u8;

    fn seats(&self) -> usize {
        2
    }

    fn status(&self) -> Status {
        if self.0 == 0 { Status::Over(Outcome::win(self.1.next(2))) } else { Status::Turn(self.1) }
    }

    fn for_each_move(&self, f: impl FnMut(u8)) {
        (1..=self.0.min(2)).for_each(f);
    }

    fn play_unchecked(&mut self, take: u8) {
        *self = Stones(self.0 - take, self.1.next(2));
    }
}

#[derive(Clone)]
struct Even;

impl Evaluator<Stones> for Even {
    type State = ();

    fn score(&mut self, _: &(), _: &Stones, _: Seat) -> Result<i32, EvalError> {
        Ok(0)
    }
}

fn plan(stones: u8, priors: bool) -> Plan<Stones> {
    let (tuning, control) =
        (Tuning { priors, ..Tuning::default() }, Control::start(&Limits::new(), 1));
    Plan::plain(Stones(stones, Seat::FIRST), Algorithm::Mcts, tuning, control.unwrap())
}

/// The tree after `alone` visits on one thread and then one on each of two, and the visits made.
fn race(plan: Plan<Stones>, alone: u32) -> (Tree<Stones>, u32) {
    let tree = Tree::new(&plan.game, 1);
    let shared = Arc::new((plan, tree));
    let visit = |(plan, tree): &(_, _)| {
        Worker::new(plan, tree, &Headroom::new(0), &mut Even, 0).visit(1).unwrap()
    };
    let before: u32 = (0..alone).map(|_| visit(&shared)).sum();
    let theirs = Arc::clone(&shared);
    let helper = spawn(move || visit(&theirs));
    let made = before + visit(&shared) + helper.join().unwrap();
    (Arc::into_inner(shared).unwrap().1, made)
}

/// Checks that no visit or value is lost or left under way, and gives the bytes below `node`.
fn audit(node: &Node<u8>) -> usize {
    assert!(!node.is_pending.load(Relaxed));
    assert_eq!(node.sum(), node.visits() as f32 / 2.0);
    assert!(node.children().iter().map(Node::visits).sum::<u32>() <= node.visits());
    let own = node.children.get().map_or(0, |block| block_bytes(block));
    own + node.children().iter().map(audit).sum::<usize>()
}

fn assert_accounts_add_up(priors: bool) {
    let (tree, made) = race(plan(9, priors), 1);
    assert_eq!(tree.root.visits(), made);
    assert!(made >= 2 && !tree.root.children().is_empty());
    assert_eq!(audit(&tree.root), tree.bytes.load(Relaxed));
}

#[test]
fn threads_that_expand_one_node_lose_nothing() {
    check(2, || assert_accounts_add_up(false));
}

#[test]
fn threads_that_await_one_leaf_lose_nothing() {
    check(2, || assert_accounts_add_up(true));
}

/// Of two stones, taking both wins and taking one loses.
#[test]
fn a_race_never_proves_the_wrong_winner() {
    check(2, || {
        let (tree, _) = race(plan(2, false), 2);
        let winner = |node: &Node<u8>| node.solved().and_then(|end| end.outcome().winner());
        let [one, both] = tree.root.children() else { panic!("the root has two moves") };
        assert_ne!(winner(one), Some(Seat::FIRST));
        assert_eq!([winner(&tree.root), winner(both)], [Some(Seat::FIRST); 2]);
    });
}
