//! The root: iterative deepening, aspiration windows, and the best N moves.

use super::abdada::shared_depth;
use super::claims::{Claim, Tag};
use super::node::{INFINITY, Node};
use super::ranking::{Ranking, RootMove};
use super::worker::Worker;
use crate::control::pause;
use crate::evaluator::{Evaluator, MAX_SCORE};
use crate::search::report::WIN;
use boardgames_core::Game;
use smallvec::smallvec;
use std::collections::VecDeque;

/// Shallower scores swing too much for an aspiration window.
const ASPIRATION_DEPTH: u32 = 4;
/// A best move whose score falls by more than one part in this many of a spread gets more time.
const STEADY_PARTS: i32 = 4;

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// Searches deeper and deeper, to `last_depth` at the most. The main thread reports.
    pub(super) async fn deepen(&mut self, last_depth: u32, is_main: bool) -> Ranking<G::Move> {
        let (shared, plan) = (self.shared, &*self.shared.plan);
        let root = self.root();
        let mut ranking = Ranking::new(plan);
        if self.tuning.reduce_after.is_some() {
            let priority_of = self.evaluator.move_priorities(&root.game);
            ranking.moves.sort_by_cached_key(|root| std::cmp::Reverse(priority_of(root.line[0])));
        }
        self.meter.set_grace(is_main);
        if !is_main {
            shared.agree_on(&mut ranking);
        }
        while ranking.depth < last_depth && !self.meter.is_halted() {
            if is_main {
                self.table.keep_up_with(&shared.control);
            }
            let depth = self.tuning.depth_after(ranking.depth).min(last_depth);
            let before = (ranking.moves[0].line[0], ranking.moves[0].score);
            let nodes_before = shared.control.nodes();
            self.iterate(&root, &mut ranking, depth).await;
            self.meter.set_grace(false);
            self.meter.flush();
            if is_main {
                self.table.warm(shared.control.nodes() - nodes_before);
            }
            if ranking.depth < depth {
                break;
            }
            if shared.claims.are_kept() {
                shared.agree_on(&mut ranking);
            }
            if is_main {
                plan.announce(|| ranking.report(plan, shared.control.nodes()));
            }
            let best = &ranking.moves[0];
            let is_steady = best.line[0] == before.0
                && best.score >= before.1 - self.tuning.spread / STEADY_PARTS;
            let is_forced = ranking.moves.len() == 1 && shared.control.is_on_clock();
            let is_late = shared.control.is_past_soft_limit(if is_steady { 1 } else { 2 });
            if ranking.is_settled(self.decisive) || is_forced || is_late {
                break;
            }
        }
        if ranking.scored == 0 && shared.failure.get().is_none() {
            ranking.moves[0].score = self.evaluate(&root);
        }
        self.forced_win(&root, &ranking, last_depth).await.unwrap_or(ranking)
    }

    /// A win that best-reply search sees may fail if two seats defend together, so this looks
    /// for one that holds against them all, two rounds deeper at the most.
    async fn forced_win(
        &mut self,
        root: &Node<G, E::State>,
        hoped: &Ranking<G::Move>,
        last_depth: u32,
    ) -> Option<Ranking<G::Move>> {
        let (seats, plies) = (root.game.seats() as u32, WIN - hoped.moves[0].score);
        if !self.best_reply || seats == 2 || hoped.moves[0].score <= MAX_SCORE || plies <= 1 {
            return None;
        }
        self.best_reply = false;
        let mut ranking = Ranking { scored: 0, depth: 0, proven: false, ..hoped.clone() };
        ranking.moves.iter_mut().for_each(|root| root.score = 0);
        for depth in 1..=last_depth.min(plies as u32 + 2 * seats) {
            self.iterate(root, &mut ranking, depth).await;
            if ranking.moves[0].score > MAX_SCORE {
                return Some(ranking);
            }
            if self.meter.is_halted() {
                break;
            }
        }
        None
    }

    /// Ranks the moves at `depth`. Cut short, it keeps only what beats the last ranking.
    async fn iterate(
        &mut self,
        root: &Node<G, E::State>,
        ranking: &mut Ranking<G::Move>,
        depth: u32,
    ) {
        self.shared_depth = shared_depth(depth, self.shared.threads);
        let claims = &self.shared.claims;
        let key = self.table_key(root).filter(|_| claims.are_kept());
        let tag_of = |root: &RootMove<G::Move>| Some(Tag::new(key?, 0, depth, root.line[0]));
        let wanted = self.shared.plan.request.top.unwrap_or(1).min(ranking.moves.len());
        let mut waiting: VecDeque<_> =
            ranking.moves.iter().zip(0..).map(|(root, rank)| (root.clone(), rank, true)).collect();
        let (mut leaders, mut rest) = (Vec::<RootMove<G::Move>>::new(), Vec::new());
        let mut proven = true;
        loop {
            if self.meter.take_pause() {
                pause().await;
            }
            // A deferred move that is finished comes first, then a new one, then the least crowded.
            let order = |&index: &usize| match &waiting[index] {
                (_, _, true) => (0, true),
                (root, ..) => (tag_of(root).map_or(0, |tag| claims.get(tag).threads()), false),
            };
            let next = (0..waiting.len()).min_by_key(order).unwrap_or(0);
            let Some((mut candidate, rank, may_defer)) = waiting.remove(next) else { break };
            let alpha = leaders.get(wanted - 1).map(|last| self.biased(last.score, last.bias));
            let floor = alpha.map(|alpha| self.biased(alpha, -candidate.bias));
            let tag = alpha.and(tag_of(&candidate));
            match tag.map(|tag| (tag, claims.get(tag))) {
                Some((_, Claim::Taken(_))) if may_defer => {
                    waiting.push_back((candidate, rank, false));
                    continue;
                }
                Some((_, Claim::FailedLow { score, inexact })) if Some(score) <= floor => {
                    proven &= !inexact;
                    rest.push((rank, candidate));
                    continue;
                }
                Some((tag, claim)) => claims.set(tag, claim.joined()),
                None => {}
            }
            let leads = self.deserves_full_depth(root, candidate.line[0], rank, depth, floor).await
                && self.search_root_move(root, &mut candidate, depth, floor).await;
            tag.inspect(|&tag| self.release(tag, floor.filter(|_| !leads)));
            proven &= !self.inexact;
            if leads {
                let own = self.biased(candidate.score, candidate.bias);
                let place =
                    leaders.partition_point(|lead| self.biased(lead.score, lead.bias) >= own);
                leaders.insert(place, candidate);
            } else {
                rest.push((rank, candidate));
            }
            if self.meter.is_halted() {
                break;
            }
        }
        let is_whole = !self.meter.is_halted();
        // A first move that has turned out lost says nothing about the ones not yet searched.
        let is_news = leaders.first().is_some_and(|best| best.score > -self.decisive);
        if is_whole || (is_news && (wanted == 1 || ranking.scored == 0)) {
            ranking.scored = leaders.len().min(wanted);
            ranking.proven = is_whole && proven;
            ranking.depth = if is_whole { depth } else { ranking.depth };
            let unsearched = waiting.into_iter().map(|(root, ..)| root);
            // A move that was deferred keeps its rank, on which its reduction depends.
            rest.sort_by_key(|&(rank, _)| rank);
            let rest = rest.into_iter().map(|(_, root)| root);
            ranking.moves = leaders.into_iter().chain(rest).chain(unsearched).collect();
        }
    }

    /// A score with its move's bias added, unless the game is decided.
    fn biased(&self, score: i32, bias: i32) -> i32 {
        let most = self.decisive - 1;
        if score.abs() > most { score } else { (score + bias).clamp(-most, most) }
    }

    /// Whether a move beats `floor` in the reduced search that a late one gets first.
    async fn deserves_full_depth(
        &mut self,
        root: &Node<G, E::State>,
        m: G::Move,
        tried: u32,
        depth: u32,
        floor: Option<i32>,
    ) -> bool {
        let reduction = self.tuning.reduction(tried, depth).min(depth - 1);
        let Some(floor) = floor.filter(|floor| reduction > 0 && floor.abs() < self.decisive) else {
            return true;
        };
        let child = self.child(root, m);
        self.inexact = false;
        let score =
            self.search_child(root, &child, depth - 1 - reduction, (floor, floor + 1)).await;
        score > floor && !self.meter.is_halted()
    }

    /// Scores one move if it beats `floor`, and says whether it does.
    async fn search_root_move(
        &mut self,
        root: &Node<G, E::State>,
        candidate: &mut RootMove<G::Move>,
        depth: u32,
        floor: Option<i32>,
    ) -> bool {
        let m = candidate.line[0];
        let child = self.child(root, m);
        let mut leads = false;
        let mut width =
            self.tuning.aspiration.filter(|_| depth >= ASPIRATION_DEPTH).unwrap_or(2 * INFINITY);
        let mut window = match floor {
            Some(floor) if depth > 1 => (floor, floor + 1),
            Some(floor) => (floor, INFINITY),
            None => {
                ((candidate.score - width).max(-INFINITY), (candidate.score + width).min(INFINITY))
            }
        };
        let bottom = floor.unwrap_or(-INFINITY);
        loop {
            self.inexact = false;
            let score = self.search_child(root, &child, depth - 1, window).await;
            if self.meter.is_halted() {
                return leads;
            }
            if score <= bottom {
                return false;
            }
            if score > window.0 {
                // A bound already shows that this is the better move, should time run out.
                let is_inside = score < window.1;
                leads = true;
                (candidate.score, candidate.proven) = (score, is_inside && !self.inexact);
                candidate.line = smallvec![m];
                if is_inside {
                    // Best-reply lines leave out the other seats' likely moves.
                    let plies = if self.is_reply(&child) { 0 } else { usize::MAX };
                    candidate.line.extend(self.pv[child.ply].drain(..).take(plies));
                    return true;
                }
                window = (window.0, (score + width).min(INFINITY));
            } else {
                window = ((score - width).max(bottom), window.1);
            }
            width = (width * 2).min(2 * INFINITY);
        }
    }
}
