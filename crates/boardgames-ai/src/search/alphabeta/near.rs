//! The last two plies and quiescence, where nearly all nodes are.
//!
//! Each function here is compiled with the game's vector kernel, and never pauses.

use super::worker::{INFINITY, MAX_PLY, Node, Worker, facing};
use crate::evaluator::Evaluator;
use boardgames_core::Game;

/// The most depth that [`Worker::search_near`] takes.
pub(super) const NEAR_DEPTH: u32 = 2;

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// The score of `child` for the side of `parent`, whose window this is.
    #[inline(always)]
    pub(super) fn search_near(
        &mut self,
        parent: &Node<G, E::State>,
        child: &Node<G, E::State>,
        depth: u32,
        window: (i32, i32),
    ) -> i32 {
        let sign = self.sign(parent, child.seat);
        if window.1 - window.0 > 1 {
            self.lines[child.ply].clear();
        }
        sign * match depth {
            _ if child.over => self.final_score(child),
            0 => self.leaf(child, facing(sign, window)),
            _ => self.near_node(child, depth, facing(sign, window)),
        }
    }

    #[inline(always)]
    pub(super) fn near_node(
        &mut self,
        node: &Node<G, E::State>,
        depth: u32,
        window: (i32, i32),
    ) -> i32 {
        if depth == 1 && self.tuning.quiescence == 0 && !self.is_reply(node) {
            self.frontier(node, window)
        } else {
            self.shallow(node, depth, window)
        }
    }

    #[inline(always)]
    pub(super) fn leaf(&mut self, node: &Node<G, E::State>, window: (i32, i32)) -> i32 {
        match self.dead_end(node) {
            Some(score) => score,
            None => self.settle(node, self.tuning.quiescence, window),
        }
    }

    /// A node's own score, unless one of the next `plies` of noisy moves does better.
    #[inline(always)]
    fn settle(&mut self, node: &Node<G, E::State>, plies: u8, window: (i32, i32)) -> i32 {
        let standing = self.evaluate(node);
        if plies == 0 || standing >= window.1 || node.ply >= MAX_PLY {
            return standing;
        }
        self.quiesce(node, plies, standing, window)
    }

    #[inline(never)]
    fn quiesce(
        &mut self,
        node: &Node<G, E::State>,
        plies: u8,
        standing: i32,
        (alpha, beta): (i32, i32),
    ) -> i32 {
        node.game.accelerate(
            #[inline(always)]
            || {
                let base = self.order.buffer.len();
                self.push_noisy(node);
                let (end, mut best) = (self.order.buffer.len(), standing);
                for next in (base..end).take(self.tuning.quiescence_width.into()) {
                    let (m, _) = self.order.select(next, end);
                    let floor = alpha.max(best);
                    let child = self.step(node, m);
                    let sign = self.sign(node, child.seat);
                    let score = match child.over {
                        true => self.final_score(&child),
                        false => self.settle(&child, plies - 1, facing(sign, (floor, beta))),
                    };
                    best = best.max(sign * score);
                    if best >= beta || self.meter.is_halted() {
                        break;
                    }
                }
                self.order.buffer.truncate(base);
                best
            },
        )
    }

    /// The last ply of a game with no quiescence: ordering or a table would cost more than the moves.
    #[inline(never)]
    fn frontier(&mut self, node: &Node<G, E::State>, (alpha, beta): (i32, i32)) -> i32 {
        node.game.accelerate(
            #[inline(always)]
            || {
                if let Some(score) = self.dead_end(node) {
                    return score;
                }
                let killer = self.order.killers[node.ply][0].filter(|&m| node.game.is_legal(m));
                let (mut best, mut best_move) = (-INFINITY, killer);
                if let Some(m) = killer {
                    best = self.score_after(node, m);
                }
                if best < beta {
                    node.game.for_each_move(
                        #[inline(always)]
                        |m| {
                            if best < beta && Some(m) != killer && !self.meter.is_halted() {
                                let score = self.score_after(node, m);
                                best_move = if score > best { Some(m) } else { best_move };
                                best = best.max(score);
                            }
                        },
                    );
                }
                match best_move {
                    Some(m) if best >= beta => self.order.remember_killer(node.ply, m),
                    Some(m) if best > alpha => {
                        self.lines[node.ply + 1].clear();
                        self.extend_line(node.ply, m);
                    }
                    Some(_) => {}
                    None => return 0,
                }
                best
            },
        )
    }

    #[inline(always)]
    fn score_after(&mut self, node: &Node<G, E::State>, m: G::Move) -> i32 {
        let child = self.step(node, m);
        let score = match child.over {
            true => self.final_score(&child),
            false => match self.dead_end(&child) {
                Some(score) => score,
                None => self.evaluate(&child),
            },
        };
        score * self.sign(node, child.seat)
    }

    #[inline(never)]
    fn shallow(&mut self, node: &Node<G, E::State>, depth: u32, window: (i32, i32)) -> i32 {
        node.game.accelerate(
            #[inline(always)]
            || {
                let mut frame = match self.open(node, depth, window) {
                    Ok(frame) => frame,
                    Err(score) => return score,
                };
                if let Some((cut, standing)) = self.weigh_probcut(node, &frame)
                    && cut.depth == 0
                    && let Some(score) = self.probcut_in_place(&frame, cut, standing)
                {
                    self.leave(&frame);
                    return score;
                }
                while let Some(pick) = self.next_move(&mut frame, node) {
                    let (child, mut attempt) = self.first_attempt(&frame, node, pick);
                    let score = loop {
                        let score = self.search_near(node, &child, attempt.depth, attempt.window);
                        match frame.retry(attempt, score) {
                            Some(next) => attempt = next,
                            None => break score,
                        }
                    };
                    if self.record(&mut frame, node, pick, score) {
                        break;
                    }
                }
                self.close(&frame, node)
            },
        )
    }
}
