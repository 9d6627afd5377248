//! One thread's state, and the steps from a node to its children.

use super::ordering::MoveOrder;
use super::shared::Shared;
use super::sharing::Questions;
use super::table::Table;
use crate::control::Meter;
use crate::error::EvalError;
use crate::evaluator::{Algorithm, Evaluator, MAX_SCORE, MOVE_CODES, Tuning};
use crate::search::report::{Line, WIN, ending_score};
use boardgames_core::{Game, Seat, Status};

/// Past every score.
pub(super) const INFINITY: i32 = WIN + MAX_SCORE;
/// Lines end here, however much depth is left.
pub(super) const MAX_PLY: usize = 160;
/// Room for the plies that a round of best-reply search adds in one step.
pub(super) const PLY_SLOTS: usize = MAX_PLY + 8;

/// A position in the search. Its score is for the side of `seat`.
pub(super) struct Node<G, S> {
    pub(super) game: G,
    pub(super) state: S,
    /// The mover or, in a finished game, whoever moved last.
    pub(super) seat: Seat,
    pub(super) over: bool,
    /// In best-reply search, how many other seats have let this round's reply go by.
    pub(super) waived: u8,
    pub(super) ply: usize,
}

pub(super) struct Worker<'a, G: Game, E: Evaluator<G>> {
    pub(super) shared: &'a Shared<G>,
    pub(super) table: &'a Table,
    pub(super) evaluator: &'a mut E,
    pub(super) meter: Meter,
    pub(super) tuning: Tuning,
    pub(super) order: MoveOrder<G::Move>,
    /// The best line from each ply of the principal variation.
    pub(super) lines: Vec<Line<G::Move>>,
    /// The repetition key at each ply of the line being searched.
    path: [u64; PLY_SLOTS],
    /// Whether an estimate or a pruned move has entered the score being worked out.
    pub(super) guessed: bool,
    pub(super) selective: bool,
    pub(super) sliced: bool,
    pub(super) best_reply: bool,
    hero: Seat,
    pub(super) questions: Questions,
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
            order: MoveOrder::new(plan.game.seats()),
            lines: vec![Line::new(); PLY_SLOTS],
            path: [0; PLY_SLOTS],
            guessed: false,
            selective: plan.request.settings.selective,
            sliced: shared.control.slice_end().is_some(),
            best_reply: plan.algorithm == Algorithm::BestReply,
            hero: plan.hero,
            questions: Questions::default(),
            decisive: plan.tuning.decisive(),
        }
    }

    pub(super) fn root(&mut self) -> Node<G, E::State> {
        let (game, seat) = (self.shared.plan.game.clone(), self.shared.plan.mover);
        self.path[0] = game.repetition_key().unwrap_or_default();
        Node { state: self.evaluator.start(&game), game, seat, over: false, waived: 0, ply: 0 }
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
        Node { game, state, seat, over: mover.is_none(), waived: 0, ply: parent.ply + 1 }
    }

    /// The node after `m` and, if `m` is a round's best reply, the rest of that round.
    #[inline(always)]
    pub(super) fn child(&mut self, parent: &Node<G, E::State>, m: G::Move) -> Node<G, E::State> {
        let mut child = self.step(parent, m);
        if self.is_reply(parent) {
            self.finish_round(&mut child, parent.waived + 1);
        }
        child
    }

    /// Whether best-reply search is choosing which other seat answers, and with what.
    #[inline(always)]
    pub(super) fn is_reply(&self, node: &Node<G, E::State>) -> bool {
        node.game.seats() > 2 && self.best_reply && node.seat != self.hero
    }

    /// Whether another seat moves at `node` in a round in which `moved` have moved already.
    #[inline(always)]
    pub(super) fn round_goes_on(&self, node: &Node<G, E::State>, moved: u8) -> bool {
        // The count ends a round even while the hero is being skipped.
        !node.over && node.seat != self.hero && usize::from(moved) + 1 < node.game.seats()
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

    /// 1 if `seat` is on the side of `node`, else -1. All but the hero are one side.
    #[inline(always)]
    pub(super) fn sign(&self, node: &Node<G, E::State>, seat: Seat) -> i32 {
        if (node.seat == self.hero) == (seat == self.hero) { 1 } else { -1 }
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, node: &Node<G, E::State>) -> i32 {
        self.guessed = true;
        let is_duel = node.game.seats() == 2;
        let seat = if is_duel { node.seat } else { self.hero };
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
        let for_hero = ending_score(self.evaluator, &node.game, outcome, self.hero, node.ply);
        for_hero * self.sign(node, self.hero)
    }

    /// The score of a line that ends here because it is too long or has gone in a circle.
    #[inline(always)]
    pub(super) fn dead_end(&mut self, node: &Node<G, E::State>) -> Option<i32> {
        if node.ply >= MAX_PLY {
            return Some(self.stalled(node));
        }
        let key = node.game.repetition_key()?;
        self.path[node.ply] = key;
        let repeats = self.path[..node.ply].contains(&key) || self.shared.earlier.contains(key);
        (repeats && self.selective).then(|| self.stalled(node))
    }

    /// Going nowhere never profits the hero: ahead it loses the lead, and behind it stays behind.
    #[inline(never)]
    fn stalled(&mut self, node: &Node<G, E::State>) -> i32 {
        let sign = self.sign(node, self.hero);
        let for_hero = (self.evaluate(node) * sign).min(0) - self.tuning.repetition_penalty;
        for_hero.max(1 - self.decisive) * sign
    }

    #[inline(always)]
    pub(super) fn table_key(&self, node: &Node<G, E::State>) -> Option<u64> {
        self.key_of(&node.game, node.waived)
    }

    #[inline(always)]
    pub(super) fn key_of(&self, game: &G, waived: u8) -> Option<u64> {
        // A user's key may be a small number, and the table is indexed by the high bits.
        let salt = self.shared.salt.rotate_left(u32::from(waived) * 8 + u32::from(self.best_reply));
        Some((game.key()? ^ salt).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    #[inline(always)]
    pub(super) fn code(&self, m: G::Move) -> usize {
        self.evaluator.move_code(m) % MOVE_CODES
    }
}

/// The window `(alpha, beta)` as a child sees it, whose side has this `sign`.
#[inline(always)]
pub(super) fn facing(sign: i32, (alpha, beta): (i32, i32)) -> (i32, i32) {
    if sign > 0 { (alpha, beta) } else { (-beta, -alpha) }
}
