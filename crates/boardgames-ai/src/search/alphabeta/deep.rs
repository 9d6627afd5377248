//! Nodes above the last two plies: ProbCut, sharing with other threads, and pausing.

use super::claims::{Claim, Tag};
use super::frame::Frame;
use super::near::NEAR_DEPTH;
use super::ordering::Kind;
use super::sharing::Question;
use super::worker::{Node, Worker, facing};
use crate::control::{pause, run_to_end};
use crate::evaluator::{Evaluator, MAX_SCORE, ProbCut};
use boardgames_core::Game;
use smallvec::SmallVec;
use std::pin::Pin;

/// A move that is searched less deep than this is done sooner than it is claimed.
const CLAIMED_DEPTH: u32 = 2;

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// The score of `child` for the side of `parent`, whose window this is.
    pub(super) async fn search(
        &mut self,
        parent: &Node<G, E::State>,
        child: &Node<G, E::State>,
        depth: u32,
        window: (i32, i32),
    ) -> i32 {
        let sign = self.sign(parent, child.seat);
        self.lines[child.ply].clear();
        sign * self.any_node(child, depth, facing(sign, window)).await
    }

    async fn any_node(&mut self, node: &Node<G, E::State>, depth: u32, window: (i32, i32)) -> i32 {
        if self.meter.take_pause() {
            pause().await;
        }
        match depth {
            _ if node.over => self.final_score(node),
            0 => self.lone_leaf(node, window),
            1..=NEAR_DEPTH => self.near_node(node, depth, window),
            // Only a search that may pause needs its open nodes on the heap.
            _ if self.sliced => self.deep_on_heap(node, depth, window).await,
            _ => self.deep_on_stack(node, depth, window),
        }
    }

    #[inline(never)]
    fn lone_leaf(&mut self, node: &Node<G, E::State>, window: (i32, i32)) -> i32 {
        node.game.accelerate(
            #[inline(always)]
            || self.leaf(node, window),
        )
    }

    fn deep_on_heap<'s>(
        &'s mut self,
        node: &'s Node<G, E::State>,
        depth: u32,
        window: (i32, i32),
    ) -> Pin<Box<dyn Future<Output = i32> + Send + 's>> {
        Box::pin(self.deep(node, depth, window))
    }

    #[inline(never)]
    fn deep_on_stack(&mut self, node: &Node<G, E::State>, depth: u32, window: (i32, i32)) -> i32 {
        run_to_end(self.deep(node, depth, window))
    }

    async fn deep(&mut self, node: &Node<G, E::State>, depth: u32, window: (i32, i32)) -> i32 {
        let mut frame = match self.open(node, depth, window) {
            Ok(frame) => frame,
            Err(score) => return score,
        };
        let question = self.ask(&frame, node.ply);
        let guess = self.probable_cutoff(node, &frame).await;
        if guess.is_none() {
            self.try_moves(node, &mut frame, question).await;
        }
        match question.and_then(|_| self.adopt(node)).or(guess) {
            Some(score) => {
                self.leave(&frame);
                score
            }
            None => self.close(&frame, node),
        }
    }

    async fn try_moves(
        &mut self,
        node: &Node<G, E::State>,
        frame: &mut Frame<G::Move>,
        question: Option<Question>,
    ) {
        let claims = &self.shared.claims;
        let mut put_off = SmallVec::<[((G::Move, Kind), Tag); 8]>::new();
        if question.is_some() && frame.is_principal() && self.is_overtaken() {
            return;
        }
        loop {
            // A move that another thread has finished may raise the bar for all the rest.
            let is_due = |&(_, tag): &_| frame.is_principal() && claims.get(tag) != Claim::Taken;
            let due = put_off.iter().position(is_due);
            let fresh = if due.is_none() { self.next_move(frame, node) } else { None };
            let earlier = || (!put_off.is_empty()).then(|| put_off.remove(due.unwrap_or(0)).0);
            let Some(pick) = fresh.or_else(earlier) else { break };
            let tag =
                question.filter(|_| self.is_worth_claiming(frame, pick.1)).map(|it| it.tag(pick.0));
            if let Some(tag) = tag {
                if self.is_overtaken() {
                    break;
                }
                match claims.get(tag) {
                    Claim::Taken if fresh.is_some() => {
                        put_off.push((pick, tag));
                        continue;
                    }
                    Claim::Failed { score, guessed } if score <= frame.alpha => {
                        self.guessed |= guessed;
                        self.record(frame, node, pick, score);
                        continue;
                    }
                    _ => claims.set(tag, Claim::Taken),
                }
            }
            let (child, mut attempt) = self.first_attempt(frame, node, pick);
            let score = loop {
                let score = self.search(node, &child, attempt.depth, attempt.window).await;
                match frame.retry(attempt, score).filter(|_| !self.meter.is_halted()) {
                    Some(next) => attempt = next,
                    None => break score,
                }
            };
            if let Some(tag) = tag {
                self.release(tag, (score <= frame.alpha).then_some(score));
            }
            if self.record(frame, node, pick, score) {
                break;
            }
        }
    }

    /// All threads search a node's first move together, since it so often settles the node.
    fn is_worth_claiming(&self, frame: &Frame<G::Move>, kind: Kind) -> bool {
        let depth = (frame.depth - 1).saturating_sub(self.reduction(frame, kind));
        frame.tried > 0 && kind != Kind::Waiver && depth >= CLAIMED_DEPTH
    }

    /// ProbCut: the window's edge, if a shallow search lands far past it.
    async fn probable_cutoff(
        &mut self,
        node: &Node<G, E::State>,
        frame: &Frame<G::Move>,
    ) -> Option<i32> {
        let (cut, standing) = self.weigh_probcut(node, frame)?;
        let (depth, margin) = (cut.depth.min(frame.depth - 1), cut.margin);
        let (alpha, beta) = (frame.alpha, frame.beta);
        if depth == 0 {
            return self.probcut_in_place(frame, cut, standing);
        }
        let mut verdict = None;
        if standing - beta >= cut.gate {
            let high = beta + margin;
            verdict = (self.any_node(node, depth, (high - 1, high)).await >= high).then_some(beta);
        }
        if verdict.is_none() && alpha - standing >= cut.gate {
            let low = alpha - margin;
            verdict = (self.any_node(node, depth, (low, low + 1)).await <= low).then_some(alpha);
        }
        self.guessed = verdict.is_some();
        verdict
    }

    /// The evaluator's ProbCut and the node's own score, if ProbCut may be tried here.
    #[inline(always)]
    pub(super) fn weigh_probcut(
        &mut self,
        node: &Node<G, E::State>,
        frame: &Frame<G::Move>,
    ) -> Option<(ProbCut, i32)> {
        if !self.selective || frame.is_principal() {
            return None;
        }
        let mut cut = self.evaluator.probcut(&node.game, frame.depth)?;
        let uncertainty = i64::from(self.evaluator.uncertainty(&node.state, &node.game));
        let scaled = |score: i32| {
            (i64::from(score) * uncertainty / 100).clamp(-i64::from(MAX_SCORE), MAX_SCORE.into())
                as i32
        };
        (cut.margin, cut.gate) = (scaled(cut.margin).max(0), scaled(cut.gate));
        let is_open =
            frame.alpha - cut.margin > -self.decisive && frame.beta + cut.margin < self.decisive;
        is_open.then(|| (cut, self.evaluate(node)))
    }

    /// ProbCut with no search: the window's edge, if the node's own score is far past it.
    #[inline(always)]
    pub(super) fn probcut_in_place(
        &mut self,
        frame: &Frame<G::Move>,
        cut: ProbCut,
        standing: i32,
    ) -> Option<i32> {
        let edge = standing.clamp(frame.alpha, frame.beta);
        self.guessed = (standing - edge).abs() >= cut.margin.max(cut.gate);
        self.guessed.then_some(edge)
    }
}
