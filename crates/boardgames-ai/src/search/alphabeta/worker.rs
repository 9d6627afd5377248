//! One thread's state, and the steps from a node to its children.

use super::claims::SharedNode;
use super::history::MoveHistory;
use super::node::{MAX_PLY, Node, PLY_SLOTS};
use super::shared::Shared;
use super::table::{Entry, TranspositionTable};
use crate::control::Meter;
use crate::error::EvalError;
use crate::evaluator::{Algorithm, Evaluator, MOVE_CODES, Tuning};
use crate::search::report::{Line, ending_score};
use boardgames_core::{Game, Seat, Status, internals::WritePrefetcher};

/// Another thread's score for the shared node at `ply`.
#[derive(Clone, Copy)]
pub(super) struct Adopted {
    pub(super) ply: usize,
    pub(super) score: i32,
    pub(super) inexact: bool,
}

pub(super) struct Worker<'a, G: Game, E: Evaluator<G>> {
    pub(super) shared: &'a Shared<G>,
    pub(super) table: &'a TranspositionTable,
    pub(super) evaluator: &'a mut E,
    pub(super) meter: Meter,
    pub(super) tuning: Tuning,
    pub(super) history: MoveHistory<G::Move>,
    /// The moves of every open node, each with its weight in the order.
    pub(super) move_stack: Vec<(G::Move, i64)>,
    /// The principal variation from each ply on.
    pub(super) pv: Vec<Line<G::Move>>,
    /// The repetition key at each ply of the line being searched.
    path: [u64; PLY_SLOTS],
    /// Whether an estimate or a pruned move has entered the score being worked out.
    pub(super) inexact: bool,
    pub(super) selective: bool,
    pub(super) may_pause: bool,
    pub(super) best_reply: bool,
    root_seat: Seat,
    /// Only if other threads search too.
    pub(super) write_prefetcher: Option<WritePrefetcher>,
    /// The least depth of a shared node in this iteration.
    pub(super) shared_depth: u32,
    /// The shared nodes from the root to the one being searched.
    pub(super) shared_path: Vec<SharedNode>,
    /// How many moves it has tried to claim.
    pub(super) claims_tried: u32,
    /// Set while the search unwinds to a node that another thread has finished.
    pub(super) adopted: Option<Adopted>,
    /// The lowest score that only a won game can have.
    pub(super) decisive: i32,
}

impl<'a, G: Game, E: Evaluator<G>> Worker<'a, G, E> {
    pub(super) fn new(shared: &'a Shared<G>, evaluator: &'a mut E) -> Worker<'a, G, E> {
        let plan = &*shared.plan;
        Worker {
            shared,
            table: &shared.table,
            evaluator,
            meter: Meter::new(&shared.control),
            tuning: plan.tuning.clone(),
            history: MoveHistory::new(plan.game.seats()),
            move_stack: Vec::with_capacity(1024),
            pv: vec![Line::new(); PLY_SLOTS],
            path: [0; PLY_SLOTS],
            inexact: false,
            selective: plan.request.settings.selective,
            may_pause: shared.control.slice_end().is_some(),
            best_reply: plan.algorithm == Algorithm::BestReply,
            root_seat: plan.root_seat,
            write_prefetcher: WritePrefetcher::detect().filter(|_| shared.threads > 1),
            shared_depth: u32::MAX,
            shared_path: Vec::new(),
            claims_tried: 0,
            adopted: None,
            decisive: plan.tuning.decisive(),
        }
    }

    pub(super) fn root(&mut self) -> Node<G, E::State> {
        let (game, seat) = (self.shared.plan.game.clone(), self.shared.plan.mover);
        self.path[0] = game.repetition_key().unwrap_or_default();
        Node {
            state: self.evaluator.start(&game),
            game,
            seat,
            over: false,
            skipped_replies: 0,
            ply: 0,
        }
    }

    /// The node after `m` alone.
    #[inline(always)]
    pub(super) fn step(&mut self, parent: &Node<G, E::State>, m: G::Move) -> Node<G, E::State> {
        let mut game = parent.game.clone();
        game.play_unchecked(m);
        self.meter.count(1);
        let mover = game.to_move();
        let state = match mover {
            Some(_) => self.evaluator.advance(&parent.state, &parent.game, m, &game),
            None => E::State::default(),
        };
        let seat = mover.unwrap_or(parent.seat);
        Node { game, state, seat, over: mover.is_none(), skipped_replies: 0, ply: parent.ply + 1 }
    }

    /// The node after `m` and, if `m` is a round's best reply, the rest of that round.
    #[inline(always)]
    pub(super) fn child(&mut self, parent: &Node<G, E::State>, m: G::Move) -> Node<G, E::State> {
        let mut child = self.step(parent, m);
        if self.is_reply(parent) {
            self.finish_round(&mut child, parent.skipped_replies + 1);
        }
        child
    }

    /// Whether best-reply search is choosing which other seat answers, and with what.
    #[inline(always)]
    pub(super) fn is_reply(&self, node: &Node<G, E::State>) -> bool {
        node.game.seats() > 2 && self.best_reply && node.seat != self.root_seat
    }

    /// Whether another seat moves at `node` in a round in which `moved` have moved already.
    #[inline(always)]
    pub(super) fn round_goes_on(&self, node: &Node<G, E::State>, moved: u8) -> bool {
        // The count ends a round even while the root seat is being skipped.
        !node.over && node.seat != self.root_seat && usize::from(moved) + 1 < node.game.seats()
    }

    #[inline(never)]
    pub(super) fn finish_round(&mut self, node: &mut Node<G, E::State>, mut moved: u8) {
        self.shared.plan.game.accelerate(
            #[inline(always)]
            || {
                while self.round_goes_on(node, moved) {
                    let Some(m) = self.evaluator.likely_move(&node.game) else { break };
                    self.path[node.ply] = 0;
                    *node = self.step(node, m);
                    moved += 1;
                }
            },
        );
    }

    /// 1 if `seat` is on the side of `node`, else -1. All but the root seat are one side.
    #[inline(always)]
    pub(super) fn sign(&self, node: &Node<G, E::State>, seat: Seat) -> i32 {
        if (node.seat == self.root_seat) == (seat == self.root_seat) { 1 } else { -1 }
    }

    /// The static evaluation, for the side of `node`.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, node: &Node<G, E::State>) -> i32 {
        self.inexact = true;
        let is_duel = node.game.seats() == 2;
        let seat = if is_duel { node.seat } else { self.root_seat };
        let score = match self.evaluator.score(&node.state, &node.game, seat) {
            Ok(score) => score.max(1 - self.decisive).min(self.decisive - 1),
            Err(error) => self.fail(error),
        };
        if is_duel { score } else { score * self.sign(node, seat) }
    }

    #[cold]
    fn fail(&mut self, error: EvalError) -> i32 {
        self.shared.failure.get_or_init(|| error);
        self.shared.control.stop();
        self.meter.halt();
        0
    }

    #[inline(never)]
    pub(super) fn final_score(&self, node: &Node<G, E::State>) -> i32 {
        let Status::Over(outcome) = node.game.status() else { return 0 };
        let for_root = ending_score(self.evaluator, &node.game, outcome, self.root_seat, node.ply);
        for_root * self.sign(node, self.root_seat)
    }

    /// The score of a line that ends here because it is too long or has gone in a circle.
    #[inline(always)]
    pub(super) fn repetition_or_max_ply(&mut self, node: &Node<G, E::State>) -> Option<i32> {
        if node.ply >= MAX_PLY {
            return Some(self.repetition_score(node));
        }
        let key = node.game.repetition_key()?;
        self.path[node.ply] = key;
        let repeats = self.path[..node.ply].contains(&key) || self.shared.earlier.contains(key);
        (repeats && self.selective).then(|| self.repetition_score(node))
    }

    /// For the root seat, a repetition scores min(0, static evaluation) less the penalty.
    #[inline(never)]
    fn repetition_score(&mut self, node: &Node<G, E::State>) -> i32 {
        let sign = self.sign(node, self.root_seat);
        let for_root = (self.evaluate(node) * sign).min(0) - self.tuning.repetition_penalty;
        for_root.max(1 - self.decisive) * sign
    }

    #[inline(always)]
    pub(super) fn table_key(&self, node: &Node<G, E::State>) -> Option<u64> {
        self.key_of(&node.game, node.skipped_replies)
    }

    #[inline(always)]
    pub(super) fn key_of(&self, game: &G, skipped_replies: u8) -> Option<u64> {
        // A user's key may be a small number, and the table is indexed by the high bits.
        let salt = self
            .shared
            .salt
            .rotate_left(u32::from(skipped_replies) * 8 + u32::from(self.best_reply));
        Some((game.key()? ^ salt).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    #[inline(always)]
    pub(super) fn is_deep_enough(&self, entry: Entry, depth: u32) -> bool {
        let stored = u32::from(entry.depth());
        stored == depth || (self.selective && stored > depth)
    }

    /// Makes `m`, and the line after it, the principal variation from `ply`.
    #[inline(never)]
    pub(super) fn update_pv(&mut self, ply: usize, m: G::Move) {
        let (pv, later) = self.pv.split_at_mut(ply + 1);
        pv[ply].clear();
        pv[ply].push(m);
        pv[ply].extend(later[0].drain(..));
    }

    #[inline(always)]
    pub(super) fn code(&self, m: G::Move) -> usize {
        self.evaluator.move_code(m) % MOVE_CODES
    }
}
