//! Iterative deepening over the root's moves.

use super::claims::{Claim, Tag};
use super::worker::{INFINITY, Node, Worker};
use crate::evaluator::{Algorithm, Evaluator, MAX_SCORE};
use crate::search::plan::Plan;
use crate::search::report::{Line, Report, ScoredMove, WIN};
use boardgames_core::Game;
use smallvec::smallvec;
use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Clone)]
pub(super) struct RootMove<M> {
    /// Starts with the move itself.
    pub(super) line: Line<M>,
    pub(super) score: i32,
    /// Whether the score rests on finished games alone.
    pub(super) proven: bool,
    /// A level's error about this move.
    bias: i32,
}

/// The root's moves, best first, as the last iteration left them.
#[derive(Clone)]
pub(super) struct Ranking<M> {
    pub(super) moves: Vec<RootMove<M>>,
    /// How many of them have their own score. The others are only known to be no better.
    pub(super) scored: usize,
    pub(super) depth: u32,
    /// Whether every move's score or bound rests on finished games alone.
    pub(super) proven: bool,
}

impl<M: Copy> Ranking<M> {
    pub(super) fn new<G: Game<Move = M>>(plan: &Plan<G>) -> Ranking<M> {
        let moves = plan.moves.iter().zip(plan.misjudgements());
        let unscored = |(&m, bias)| RootMove { line: smallvec![m], score: 0, proven: false, bias };
        Ranking { moves: moves.map(unscored).collect(), scored: 0, depth: 0, proven: false }
    }

    /// Puts `m` first, with this score.
    pub(super) fn promote(&mut self, m: M, score: i32, proven: bool)
    where
        M: Eq,
    {
        if let Some(index) = self.moves.iter().position(|root| root.line[0] == m) {
            self.moves[..=index].rotate_right(1);
            self.moves[0] = RootMove { line: smallvec![m], score, proven, bias: 0 };
            (self.scored, self.proven) = (1, proven);
        }
    }

    /// Drops a level's errors, once proofs have ranked the moves.
    pub(super) fn forget_biases(&mut self) {
        self.moves.iter_mut().for_each(|root| root.bias = 0);
    }

    /// Whether deeper search can tell nothing more.
    fn is_settled(&self, decisive: i32) -> bool {
        let is_final = |root: &RootMove<M>| {
            root.score.abs() >= decisive
                && (root.score.abs() <= MAX_SCORE || WIN - root.score.abs() <= self.depth as i32)
        };
        self.proven || self.moves[..self.scored].iter().all(is_final)
    }

    pub(super) fn report<G: Game<Move = M>>(&self, plan: &Plan<G>, nodes: u64) -> Report<M> {
        let decisive = plan.tuning.decisive();
        // Paranoid search proves only wins, and best-reply search only those on the spot.
        let is_exact = |score: i32, proven: bool| match plan.algorithm {
            _ if plan.game.seats() == 2 => proven || score.abs() >= decisive,
            Algorithm::BestReply => score == WIN - 1,
            _ => score >= decisive && plan.mover == plan.hero,
        };
        let scored = self.moves[..self.scored.max(1)].iter().map(|root| {
            let exact = is_exact(root.score, root.proven);
            ScoredMove::new(root.line.clone(), root.score, exact, &plan.tuning)
        });
        let best = &self.moves[0];
        let is_unbiased = best.bias == 0 || self.moves.len() == 1;
        Report {
            moves: scored.collect(),
            exact: is_exact(best.score, self.proven && is_unbiased),
            depth: self.depth,
            nodes,
            elapsed: plan.request.control.elapsed(),
            algorithm: plan.algorithm,
        }
    }
}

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
        while ranking.depth < last_depth && !self.meter.is_halted() {
            if is_main {
                self.table.keep_up_with(&shared.control);
            }
            let next = ranking.depth + 1;
            let depth = next.max(shared.depth.fetch_max(next, Relaxed) * u32::from(!is_main));
            let before = (ranking.moves[0].line[0], ranking.moves[0].score);
            self.iterate(&root, &mut ranking, depth).await;
            self.meter.set_grace(false);
            self.meter.flush();
            if ranking.depth < depth {
                break;
            }
            if is_main {
                plan.announce(|| ranking.report(plan, shared.control.nodes()));
            }
            let best = &ranking.moves[0];
            let is_steady =
                best.line[0] == before.0 && best.score >= before.1 - self.tuning.spread / 4;
            let is_forced = ranking.moves.len() == 1 && shared.control.is_on_clock();
            let is_late = shared.control.has_had_enough(if is_steady { 1 } else { 2 });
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
        let claims = &self.shared.claims;
        let key = self.table_key(root).filter(|_| claims.are_kept());
        let tag_of = |root: &RootMove<G::Move>| Some(Tag::new(key?, 0, depth, root.line[0]));
        let wanted = self.shared.plan.request.top.unwrap_or(1).min(ranking.moves.len());
        let mut waiting: VecDeque<_> =
            ranking.moves.iter().zip(0..).map(|(root, rank)| (root.clone(), rank, true)).collect();
        let (mut leaders, mut rest) = (Vec::<RootMove<G::Move>>::new(), Vec::new());
        let mut proven = true;
        loop {
            let is_due = |(root, _, may_wait): &(_, u32, bool)| {
                !may_wait && tag_of(root).is_some_and(|tag| claims.get(tag) != Claim::Taken)
            };
            let next = waiting.iter().position(is_due).unwrap_or(0);
            let Some((mut candidate, rank, may_wait)) = waiting.remove(next) else { break };
            let bar = leaders.get(wanted - 1).map(|last| self.perceived(last.score, last.bias));
            let floor = bar.map(|bar| self.perceived(bar, -candidate.bias));
            let tag = bar.and(tag_of(&candidate));
            match tag.map(|tag| (tag, claims.get(tag))) {
                Some((_, Claim::Taken)) if may_wait => {
                    waiting.push_back((candidate, rank, false));
                    continue;
                }
                Some((_, Claim::Failed { score, guessed })) if Some(score) <= floor => {
                    proven &= !guessed;
                    rest.push((rank, candidate));
                    continue;
                }
                Some((tag, _)) => claims.set(tag, Claim::Taken),
                None => {}
            }
            let leads = self.deserves_full_depth(root, candidate.line[0], rank, depth, floor).await
                && self.search_root_move(root, &mut candidate, depth, floor).await;
            tag.inspect(|&tag| self.release(tag, floor.filter(|_| !leads)));
            proven &= !self.guessed;
            if leads {
                let own = self.perceived(candidate.score, candidate.bias);
                let place =
                    leaders.partition_point(|lead| self.perceived(lead.score, lead.bias) >= own);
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
            // A move that was put off keeps its rank, on which its reduction depends.
            rest.sort_by_key(|&(rank, _)| rank);
            let rest = rest.into_iter().map(|(_, root)| root);
            ranking.moves = leaders.into_iter().chain(rest).chain(unsearched).collect();
        }
    }

    /// A score with a level's error added, unless the game is decided.
    fn perceived(&self, score: i32, bias: i32) -> i32 {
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
        self.guessed = false;
        let score = self.search(root, &child, depth - 1 - reduction, (floor, floor + 1)).await;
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
        let mut width = self.tuning.aspiration.filter(|_| depth > 3).unwrap_or(2 * INFINITY);
        let mut window = match floor {
            Some(floor) if depth > 1 => (floor, floor + 1),
            Some(floor) => (floor, INFINITY),
            None => {
                ((candidate.score - width).max(-INFINITY), (candidate.score + width).min(INFINITY))
            }
        };
        let bottom = floor.unwrap_or(-INFINITY);
        loop {
            self.guessed = false;
            let score = self.search(root, &child, depth - 1, window).await;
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
                (candidate.score, candidate.proven) = (score, is_inside && !self.guessed);
                candidate.line = smallvec![m];
                if is_inside {
                    // Best-reply lines leave out the other seats' likely moves.
                    let plies = if self.is_reply(&child) { 0 } else { usize::MAX };
                    candidate.line.extend(self.lines[child.ply].drain(..).take(plies));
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
