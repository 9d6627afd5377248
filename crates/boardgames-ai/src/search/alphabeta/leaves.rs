//! The leaves: quiescence search, and the frontier of a game that has none.

use super::node::{INFINITY, MAX_PLY, Node, child_window};
use super::worker::Worker;
use crate::evaluator::Evaluator;
use boardgames_core::Game;

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// The score of a node with no depth left.
    #[inline(always)]
    pub(super) fn leaf(&mut self, node: &Node<G, E::State>, window: (i32, i32)) -> i32 {
        match self.repetition_or_max_ply(node) {
            Some(score) => score,
            None => self.stand_pat_or_quiesce(node, self.tuning.quiescence, window),
        }
    }

    /// The static evaluation, unless one of the next `plies` of noisy moves does better.
    #[inline(always)]
    fn stand_pat_or_quiesce(
        &mut self,
        node: &Node<G, E::State>,
        plies: u8,
        window: (i32, i32),
    ) -> i32 {
        let stand_pat = self.evaluate(node);
        if plies == 0 || stand_pat >= window.1 || node.ply >= MAX_PLY {
            return stand_pat;
        }
        self.quiesce(node, plies, stand_pat, window)
    }

    #[inline(never)]
    fn quiesce(
        &mut self,
        node: &Node<G, E::State>,
        plies: u8,
        stand_pat: i32,
        (alpha, beta): (i32, i32),
    ) -> i32 {
        node.game.accelerate(
            #[inline(always)]
            || {
                let base = self.move_stack.len();
                self.push_noisy(node);
                let (end, mut best) = (self.move_stack.len(), stand_pat);
                for next in (base..end).take(self.tuning.quiescence_width.into()) {
                    let m = self.select_best(next, end);
                    let floor = alpha.max(best);
                    let child = self.step(node, m);
                    let sign = self.sign(node, child.seat);
                    let score = match child.over {
                        true => self.final_score(&child),
                        false => self.stand_pat_or_quiesce(
                            &child,
                            plies - 1,
                            child_window(sign, (floor, beta)),
                        ),
                    };
                    best = best.max(sign * score);
                    if best >= beta || self.meter.is_halted() {
                        break;
                    }
                }
                self.move_stack.truncate(base);
                best
            },
        )
    }

    /// The last ply of a game with no quiescence, where the table would cost more than it saves.
    #[inline(never)]
    pub(super) fn frontier(&mut self, node: &Node<G, E::State>, (alpha, beta): (i32, i32)) -> i32 {
        node.game.accelerate(
            #[inline(always)]
            || {
                if let Some(score) = self.repetition_or_max_ply(node) {
                    return score;
                }
                if let Some(cut) = self.probcut(node, 1, (alpha, beta))
                    && cut.is_confirmed_by(cut.static_score)
                {
                    return cut.score;
                }
                let killer = self.history.killers[node.ply][0].filter(|&m| node.game.is_legal(m));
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
                    Some(m) if best >= beta => self.history.remember_killer(node.ply, m),
                    Some(m) if best > alpha => {
                        self.pv[node.ply + 1].clear();
                        self.update_pv(node.ply, m);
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
            false => match self.repetition_or_max_ply(&child) {
                Some(score) => score,
                None => self.evaluate(&child),
            },
        };
        score * self.sign(node, child.seat)
    }
}
