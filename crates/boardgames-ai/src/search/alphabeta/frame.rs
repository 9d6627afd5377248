//! The bookkeeping of one node: the table, the window, reductions and the best move so far.

use super::ordering::{Kind, Picker};
use super::table::{Entry, PROVEN};
use super::worker::{INFINITY, Node, Worker};
use crate::evaluator::Evaluator;
use boardgames_core::Game;

pub(super) struct Frame<M> {
    pub(super) depth: u32,
    pub(super) alpha: i32,
    pub(super) beta: i32,
    first_alpha: i32,
    best: i32,
    best_move: Option<M>,
    pub(super) tried: u32,
    pub(super) key: Option<u64>,
    guessed_before: bool,
    picker: Picker<M>,
}

/// One search of a child. A move may need three: reduced, narrow and full.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub(super) depth: u32,
    pub(super) window: (i32, i32),
    full_depth: u32,
}

impl<M> Frame<M> {
    /// Whether the exact score is wanted here, not only its side of a bound.
    #[inline(always)]
    pub(super) fn is_principal(&self) -> bool {
        self.beta - self.first_alpha > 1
    }

    /// The search that must confirm `score`, if one must.
    #[inline(always)]
    pub(super) fn retry(&self, last: Attempt, score: i32) -> Option<Attempt> {
        if score <= self.alpha {
            None
        } else if last.depth < last.full_depth {
            Some(Attempt { depth: last.full_depth, ..last })
        } else if last.window.1 < self.beta && score < self.beta {
            Some(Attempt { window: (self.alpha, self.beta), ..last })
        } else {
            None
        }
    }
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// Starts on a node, or gives its score if that is known already.
    #[inline(always)]
    pub(super) fn open(
        &mut self,
        node: &Node<G, E::State>,
        depth: u32,
        (alpha, beta): (i32, i32),
    ) -> Result<Frame<G::Move>, i32> {
        if let Some(score) = self.dead_end(node) {
            return Err(score);
        }
        let key = self.table_key(node);
        let entry = key.and_then(|key| self.table.probe(key));
        if beta - alpha == 1
            && let Some(entry) = entry.filter(|&entry| self.is_deep_enough(entry, depth))
            && let Some(score) = entry.cutoff((alpha, beta), node.ply)
        {
            self.guessed |= entry.depth() != PROVEN;
            return Err(score);
        }
        if let Some(score) = self.standing_cutoff(node, depth, (alpha, beta)) {
            return Err(score);
        }
        let first = match entry.and_then(Entry::code) {
            Some(code) => self.evaluator.legal_move_with_code(&node.game, code),
            None => None,
        };
        Ok(Frame {
            depth,
            alpha,
            beta,
            first_alpha: alpha,
            best: -INFINITY,
            best_move: None,
            tried: 0,
            key,
            guessed_before: std::mem::take(&mut self.guessed),
            picker: Picker::new(first, self.order.buffer.len()),
        })
    }

    /// What the mover keeps at the least, if that is still too good for a narrow window.
    #[inline(always)]
    fn standing_cutoff(
        &mut self,
        node: &Node<G, E::State>,
        depth: u32,
        (alpha, beta): (i32, i32),
    ) -> Option<i32> {
        let margin = self.tuning.standing_margin?;
        if depth > 3 || beta - alpha > 1 || beta.abs() >= self.decisive {
            return None;
        }
        Some(self.evaluate(node) - margin * depth as i32).filter(|&least| least >= beta)
    }

    #[inline(always)]
    pub(super) fn is_deep_enough(&self, entry: Entry, depth: u32) -> bool {
        let stored = u32::from(entry.depth());
        stored == depth || (self.selective && stored > depth)
    }

    #[inline(always)]
    pub(super) fn next_move(
        &mut self,
        frame: &mut Frame<G::Move>,
        node: &Node<G, E::State>,
    ) -> Option<(G::Move, Kind)> {
        // While every move so far loses, none is pruned: a lost score must be a proof.
        let has_enough = self.tuning.prune_after.is_some_and(|count| {
            let enough = (u32::from(count) * frame.depth + 2) << u32::from(frame.is_principal());
            frame.depth <= 3 && frame.picker.picked >= enough && frame.best > -self.decisive
        });
        let pick = self.pick(&mut frame.picker, node, frame.depth, !has_enough);
        frame.picker.picked += 1;
        pick
    }

    /// Plays `m`, and says how to search it first.
    #[inline(always)]
    pub(super) fn first_attempt(
        &mut self,
        frame: &Frame<G::Move>,
        node: &Node<G, E::State>,
        (m, kind): (G::Move, Kind),
    ) -> (Node<G, E::State>, Attempt) {
        let mut child = self.step(node, m);
        let mut full_depth = frame.depth - 1;
        if self.is_reply(node) {
            if kind == Kind::Waiver && self.round_goes_on(&child, node.waived + 1) {
                (child.waived, full_depth) = (node.waived + 1, frame.depth);
            } else {
                self.finish_round(&mut child, node.waived + 1);
            }
        }
        let beta = if frame.tried == 0 || full_depth == 0 { frame.beta } else { frame.alpha + 1 };
        let depth = full_depth.saturating_sub(self.reduction(frame, kind));
        (child, Attempt { depth, window: (frame.alpha, beta), full_depth })
    }

    #[inline(always)]
    pub(super) fn reduction(&self, frame: &Frame<G::Move>, kind: Kind) -> u32 {
        let Kind::Quiet(rank) = kind else { return 0 };
        self.tuning.reduction(rank, frame.depth).saturating_sub(frame.is_principal().into())
    }

    /// Takes in a move's score, and says whether the node is done.
    #[inline(always)]
    pub(super) fn record(
        &mut self,
        frame: &mut Frame<G::Move>,
        node: &Node<G, E::State>,
        (m, kind): (G::Move, Kind),
        score: i32,
    ) -> bool {
        frame.tried += 1;
        frame.best = frame.best.max(score);
        if score <= frame.alpha || self.meter.is_halted() {
            return self.meter.is_halted();
        }
        frame.best_move = Some(m);
        if score >= frame.beta {
            if kind != Kind::Waiver {
                self.reward(&frame.picker, node, m, frame.depth);
            }
            return true;
        }
        frame.alpha = score;
        self.extend_line(node.ply, m);
        false
    }

    /// Makes `m`, and the line after it, the best line from `ply`.
    #[inline(never)]
    pub(super) fn extend_line(&mut self, ply: usize, m: G::Move) {
        let (lines, later) = self.lines.split_at_mut(ply + 1);
        lines[ply].clear();
        lines[ply].push(m);
        lines[ply].extend(later[0].drain(..));
    }

    /// Ends a node whose moves were searched, and stores its score.
    #[inline(always)]
    pub(super) fn close(&mut self, frame: &Frame<G::Move>, node: &Node<G, E::State>) -> i32 {
        // A game that claims a turn and gives no move must not put infinity in the table.
        let score = if frame.best == -INFINITY { 0 } else { frame.best };
        if let Some(key) = frame.key.filter(|_| !self.meter.is_halted()) {
            let is_proof = !self.guessed && self.selective;
            let depth = if is_proof { PROVEN } else { frame.depth as u8 };
            let code = frame.best_move.map(|m| self.code(m));
            let window = (frame.first_alpha, frame.beta);
            self.table.store(key, Entry::new(score, window, depth, code, node.ply));
        }
        self.leave(frame);
        score
    }

    /// Ends a node without storing anything.
    #[inline(always)]
    pub(super) fn leave(&mut self, frame: &Frame<G::Move>) {
        self.guessed |= frame.guessed_before;
        self.order.buffer.truncate(frame.picker.base);
    }
}
