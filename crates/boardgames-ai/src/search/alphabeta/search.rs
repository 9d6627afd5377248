//! Principal-variation search of one node, from the table probe to the table store.

use super::abdada::{Action, Deferred, Seniority};
use super::claims::SharedNode;
use super::history::FULL_HISTORY;
use super::move_picker::{Kind, MovePicker};
use super::node::{INFINITY, Node, child_window};
use super::smoothing::Smoothing;
use super::table::{Entry, PROVEN_DEPTH};
use super::worker::Worker;
use crate::control::{pause, run_to_end};
use crate::evaluator::Evaluator;
use boardgames_core::Game;
use std::convert::identity;
use std::pin::Pin;
use std::task::{Context, Poll};

/// Nodes of this depth or less are over too soon to pause in.
const UNPAUSED_DEPTH: u32 = 2;
/// The most depth at which reverse futility pruning and late move pruning apply.
const PRUNING_DEPTH: u32 = 5;
/// Late move pruning leaves this many moves besides its count for each ply, and twice as many in
/// all at a PV node.
const UNPRUNED_MOVES: u32 = 2;

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// The score of `node`, which has moves, for its own side.
    ///
    /// Inlined into `on_stack`, all of it is compiled with the game's vector kernel. That takes
    /// an attribute on the `async` block, which only an argument can have: hence `identity`.
    #[inline(always)]
    fn search_node(
        &mut self,
        node: &Node<G, E::State>,
        depth: u32,
        window: (i32, i32),
    ) -> impl Future<Output = i32> + Send {
        identity(
            #[inline(always)]
            async move {
                let (mut alpha, beta) = window;
                debug_assert!(alpha < beta && depth > 0 && !node.over);
                let is_pv = beta - alpha > 1;
                if let Some(score) = self.repetition_or_max_ply(node) {
                    return score;
                }

                // Transposition table.
                let key = self.table_key(node);
                let entry = key.and_then(|key| self.table.probe(key));
                if let Some(entry) =
                    entry.filter(|&entry| !is_pv && self.is_deep_enough(entry, depth))
                    && let Some(score) = entry.cutoff(window, node.ply)
                {
                    self.inexact |= entry.depth() != PROVEN_DEPTH;
                    return score;
                }

                // Reverse futility pruning.
                if let Some(margin) = self.tuning.reverse_futility_margin
                    && !is_pv
                    && depth <= PRUNING_DEPTH
                    && beta.abs() < self.decisive
                {
                    let least = self.evaluate(node) - margin * depth as i32;
                    if least >= beta {
                        return least;
                    }
                }

                // ProbCut: a shallow search that lands far past the window stands in for this one.
                let inexact_before = std::mem::take(&mut self.inexact);
                if let Some(cut) = self.probcut(node, depth, window) {
                    let score = match cut.depth {
                        0 => cut.static_score,
                        shallow => self.search(node, shallow, cut.window).await,
                    };
                    if cut.is_confirmed_by(score) {
                        self.inexact = true;
                        return cut.score;
                    }
                }
                self.inexact = false;

                // While another core has its line, the entry's store would hold up later stores.
                if let Some((prefetcher, key)) = self.write_prefetcher.zip(key) {
                    self.table.prefetch_for_store(prefetcher, key);
                }
                let table_move = entry.and_then(Entry::code);
                let table_move = table_move
                    .and_then(|code| self.evaluator.legal_move_with_code(&node.game, code));
                let mut picker = MovePicker::new(table_move, self.move_stack.len());
                let shared_node = self.enter_shared(key, depth, window, node.ply);
                let is_all_node = shared_node.is_some()
                    && !is_pv
                    && entry.and_then(|it| it.cutoff(window, node.ply)).is_some_and(|it| it < beta);
                let mut deferred = Deferred::new();
                let (mut best, mut best_move, mut searched) = (-INFINITY, None, 0);
                while !self.meter.is_halted() {
                    if self.may_pause && depth > UNPAUSED_DEPTH && self.meter.take_pause() {
                        pause().await;
                    }

                    // Late move pruning. While every move so far loses none is pruned, since a lost
                    // score must be a proof.
                    let is_late = self.tuning.late_move_pruning.is_some_and(|count| {
                        let enough =
                            (u32::from(count) * depth + UNPRUNED_MOVES) << u32::from(is_pv);
                        depth <= PRUNING_DEPTH && picker.picked >= enough && best > -self.decisive
                    });
                    let look_ahead = |worker: &mut Self, start| {
                        worker.order_by_look_ahead(node, shared_node, start);
                    };
                    let ((m, kind), was_deferred) = if let Some(due) =
                        deferred.take_finished(&self.shared.claims, is_pv)
                    {
                        (due, true)
                    } else if let Some(fresh) =
                        self.pick(&mut picker, node, depth, !is_late, look_ahead)
                    {
                        picker.picked += 1;
                        (fresh, false)
                    } else if let Some(joined) = deferred.take_least_crowded(&self.shared.claims) {
                        (joined, true)
                    } else {
                        break;
                    };

                    // Late move reductions.
                    let reduction = match kind {
                        Kind::Quiet(rank) => {
                            self.tuning.reduction(rank, depth).saturating_sub(is_pv.into())
                        }
                        Kind::Promising | Kind::Likely => 0,
                    };

                    // ABDADA.
                    let action = match shared_node {
                        Some(shared_node) if kind != Kind::Likely => {
                            let seniority = match was_deferred {
                                true => Seniority::Deferred,
                                false if searched > 0 || is_all_node => Seniority::Younger,
                                false => Seniority::Eldest,
                            };
                            self.claim(shared_node, m, reduction, seniority, alpha)
                        }
                        _ => Action::Search(None),
                    };
                    let score = match action {
                        Action::Halt => break,
                        Action::Defer(tag) => {
                            deferred.push((m, kind), tag);
                            continue;
                        }
                        Action::FailedLow(score) => score,
                        Action::Search(tag) => {
                            let depths = (depth, reduction);
                            let score = self
                                .search_move(node, (m, kind), depths, (alpha, beta), searched == 0)
                                .await;
                            if let Some(tag) = tag {
                                self.release(tag, (score <= alpha).then_some(score));
                            }
                            score
                        }
                    };

                    (best, searched) = (best.max(score), searched + 1);
                    if score > alpha && !self.meter.is_halted() {
                        best_move = Some(m);
                        if score >= beta {
                            if kind != Kind::Likely {
                                self.update_history(&picker, node, m, depth);
                            }
                            break;
                        }
                        alpha = score;
                        self.update_pv(node.ply, m);
                    }
                }
                self.move_stack.truncate(picker.base);

                // A game that claims a turn and gives no move must not put infinity in the table.
                let mut score = if best == -INFINITY { 0 } else { best };
                if let Some(adopted) = shared_node.and_then(|_| self.leave_shared(node)) {
                    score = adopted;
                } else if let Some(key) = key.filter(|_| !self.meter.is_halted()) {
                    let depth =
                        if !self.inexact && self.selective { PROVEN_DEPTH } else { depth as u8 };
                    let code = best_move.map(|m| self.code(m));
                    self.table.store(key, Entry::new(score, window, depth, code, node.ply));
                }
                self.inexact |= inexact_before;
                score
            },
        )
    }

    /// The score of one move. All but the first start with a null window, and a late one with
    /// less depth. One that beats alpha is searched again: in full depth, then in the full window.
    #[inline(always)]
    fn search_move(
        &mut self,
        node: &Node<G, E::State>,
        (m, kind): (G::Move, Kind),
        (depth, reduction): (u32, u32),
        (alpha, beta): (i32, i32),
        is_first: bool,
    ) -> impl Future<Output = i32> + Send {
        identity(
            #[inline(always)]
            async move {
                let (mut child, mut full_depth) = (self.step(node, m), depth - 1);
                if self.is_reply(node) {
                    if kind == Kind::Likely && self.round_goes_on(&child, node.skipped_replies + 1)
                    {
                        (child.skipped_replies, full_depth) = (node.skipped_replies + 1, depth);
                    } else {
                        self.finish_round(&mut child, node.skipped_replies + 1);
                    }
                }
                let mut depth = full_depth.saturating_sub(reduction);
                let mut window =
                    (alpha, if is_first || full_depth == 0 { beta } else { alpha + 1 });
                loop {
                    let score = self.search_child(node, &child, depth, window).await;
                    if score <= alpha || self.meter.is_halted() {
                        return score;
                    } else if depth < full_depth {
                        depth = full_depth;
                    } else if window.1 < beta && score < beta {
                        window.1 = beta;
                    } else {
                        return score;
                    }
                }
            },
        )
    }

    /// Weighs the moves from `start` on by their scores as leaves. A deeper look costs more than
    /// its better order saves. A shared node's claims are prefetched meanwhile.
    #[inline(never)]
    fn order_by_look_ahead(
        &mut self,
        node: &Node<G, E::State>,
        shared_node: Option<SharedNode>,
        start: usize,
    ) {
        if let Some(shared_node) = shared_node {
            self.prefetch_claims(shared_node, start);
        }
        let inexact = self.inexact;
        node.game.accelerate(
            #[inline(always)]
            || {
                for index in start..self.move_stack.len() {
                    let (m, weight) = self.move_stack[index];
                    let child = self.child(node, m);
                    if let Some(key) = self.table_key(&child) {
                        self.table.prefetch(key);
                    }
                    let score =
                        run_to_end(self.search_child(node, &child, 0, (-INFINITY, INFINITY)));
                    let score =
                        i64::from(score) + i64::from(self.evaluator.order_bonus(&child.game));
                    self.move_stack[index].1 = score * i64::from(FULL_HISTORY) + weight / 2;
                }
            },
        );
        self.inexact = inexact;
    }

    /// The score of `child` for the side of `parent`, whose window this is.
    #[inline(always)]
    pub(super) fn search_child<'s>(
        &'s mut self,
        parent: &Node<G, E::State>,
        child: &'s Node<G, E::State>,
        depth: u32,
        window: (i32, i32),
    ) -> Subsearch<'s> {
        let sign = self.sign(parent, child.seat);
        if window.1 - window.0 > 1 {
            self.pv[child.ply].clear();
        }
        match self.search(child, depth, child_window(sign, window)) {
            Subsearch::Done(score) => Subsearch::Done(sign * score),
            Subsearch::Pausable(search, _) => Subsearch::Pausable(search, sign),
        }
    }

    /// The score of any node for its own side.
    #[inline(always)]
    pub(super) fn search<'s>(
        &'s mut self,
        node: &'s Node<G, E::State>,
        depth: u32,
        window: (i32, i32),
    ) -> Subsearch<'s> {
        Subsearch::Done(match depth {
            _ if node.over => self.final_score(node),
            0 => self.leaf(node, window),
            1 if self.tuning.smoothing > 0 => {
                if let Some(score) = self.repetition_or_max_ply(node) {
                    return Subsearch::Done(score);
                }
                let smoothing = Smoothing {
                    static_score: self.evaluate(node),
                    weight: 100 - i32::from(self.tuning.smoothing),
                    decisive: self.decisive,
                };
                smoothing.score(self.last_ply(node, smoothing.window(window)))
            }
            1 => self.last_ply(node, window),
            _ if self.may_pause && depth > UNPAUSED_DEPTH => {
                return self.on_heap(node, depth, window);
            }
            _ => self.on_stack(node, depth, window),
        })
    }

    #[inline(always)]
    fn last_ply(&mut self, node: &Node<G, E::State>, window: (i32, i32)) -> i32 {
        match self.tuning.quiescence == 0 && !self.is_reply(node) {
            true => self.frontier(node, window),
            false => self.on_stack(node, 1, window),
        }
    }

    #[inline(never)]
    fn on_stack(&mut self, node: &Node<G, E::State>, depth: u32, window: (i32, i32)) -> i32 {
        node.game.accelerate(
            #[inline(always)]
            move || run_to_end(self.search_node(node, depth, window)),
        )
    }

    #[inline(never)]
    fn on_heap<'s>(
        &'s mut self,
        node: &'s Node<G, E::State>,
        depth: u32,
        window: (i32, i32),
    ) -> Subsearch<'s> {
        Subsearch::Pausable(Box::pin(self.search_node(node, depth, window)), 1)
    }
}

/// The search of a subtree. Only one that may pause needs to keep its open nodes on the heap.
pub(super) enum Subsearch<'s> {
    Done(i32),
    /// With the sign that its score is to get.
    Pausable(Pin<Box<dyn Future<Output = i32> + Send + 's>>, i32),
}

impl Future for Subsearch<'_> {
    type Output = i32;

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<i32> {
        match self.get_mut() {
            Subsearch::Done(score) => Poll::Ready(*score),
            Subsearch::Pausable(search, sign) => {
                search.as_mut().poll(context).map(|score| *sign * score)
            }
        }
    }
}
