//! Nodes above the last two plies: ProbCut, sharing with other threads, and pausing.

use super::frame::Frame;
use super::near::NEAR_DEPTH;
use super::ordering::Kind;
use super::worker::{Node, Worker, facing};
use crate::control::{pause, run_to_end};
use crate::{Evaluator, Game, MAX_SCORE, ProbCut};
use smallvec::SmallVec;
use std::pin::Pin;

/// Threads divide the moves of a node from this depth on.
const SHARED_DEPTH: u32 = 3;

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
        if let Some(score) = self.probable_cutoff(node, &frame).await {
            self.leave(&frame);
            return score;
        }
        let claims = &self.shared.claims;
        let mut put_off = SmallVec::<[(G::Move, Kind); 8]>::new();
        loop {
            let fresh = self.next_move(&mut frame, node);
            let Some(pick) = fresh.or_else(|| put_off.pop()) else { break };
            let key = frame.key.filter(|_| depth >= SHARED_DEPTH && frame.tried > 0);
            let tag = claims.tag(key, self.code(pick.0), depth);
            if let Some(tag) = tag {
                if let Some(score) = self.adopt(&mut frame, node) {
                    return score;
                }
                if !claims.claim(tag) && fresh.is_some() {
                    put_off.insert(0, pick);
                    continue;
                }
            }
            let (child, mut attempt) = self.first_attempt(&frame, node, pick);
            let score = loop {
                let score = self.search(node, &child, attempt.depth, attempt.window).await;
                match frame.retry(attempt, score).filter(|_| !self.meter.is_halted()) {
                    Some(next) => attempt = next,
                    None => break score,
                }
            };
            if let Some(tag) = tag {
                claims.release(tag);
            }
            if self.record(&mut frame, node, pick, score) {
                break;
            }
        }
        self.close(&frame, node)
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
        cut.margin = cut.margin.clamp(0, MAX_SCORE);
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
