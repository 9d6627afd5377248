//! Parallel search by ABDADA: threads run the same search, and defer the moves that another has
//! claimed.
//!
//! A thread also adopts the score of a node that another finishes first. On the principal
//! variation that keeps the threads' windows alike, without which each would have to repeat the
//! other's null-window searches.

use super::claims::{Claim, Claims, SharedNode, Tag};
use super::node::Node;
use super::table::PROVEN_DEPTH;
use super::worker::{Adopted, Worker};
use crate::evaluator::Evaluator;
use boardgames_core::Game;

/// Once in this many claims, a thread checks whether another has finished a node above it. That
/// costs a probe for each ply.
const CLAIMS_A_LOOK: u32 = 2;

/// The depth from which threads share the nodes of an iteration. A search that gets deep has a
/// narrow tree, whose low nodes are over too soon to divide. But the more threads there are, the
/// more of them would repeat such a node.
pub(super) fn shared_depth(iteration: u32, threads: usize) -> u32 {
    (iteration / 3).clamp(4, 7).saturating_sub((threads / 2).max(1).ilog2()).max(3)
}

/// Where a move stands among its node's, in the words of Young Brothers Wait.
#[derive(Clone, Copy)]
pub(super) enum Seniority {
    /// The first, which sets alpha or is expected to cut off.
    Eldest,
    /// A later one, or any of a node where a shallower search failed low.
    Younger,
    /// One that this thread has come back to.
    Deferred,
}

impl Seniority {
    /// How many threads may search such a move at once. `None` if all do, without a claim.
    fn room(self, node: SharedNode, threads: usize) -> Option<u32> {
        match self {
            // A few threads find enough work below the move. More would only repeat it, so the
            // rest go on to the next in case it is needed.
            Seniority::Eldest => (threads > 4 && !node.is_pv()).then_some((node.depth / 3).max(1)),
            Seniority::Younger => Some(1),
            Seniority::Deferred => Some(u32::MAX),
        }
    }
}

/// What a thread is to do with a move.
pub(super) enum Action {
    /// With the claim to release afterwards.
    Search(Option<Tag>),
    Defer(Tag),
    /// Another thread has searched it, with this score.
    FailedLow(i32),
    Halt,
}

/// One node's moves that other threads had claimed.
pub(super) struct Deferred<M>(Vec<(M, Tag)>);

impl<M> Deferred<M> {
    #[inline(always)]
    pub(super) fn new() -> Deferred<M> {
        Deferred(Vec::new())
    }

    pub(super) fn push(&mut self, m: M, tag: Tag) {
        self.0.push((m, tag));
    }

    /// At a PV node, a move that its thread has finished, since it may raise alpha for the rest.
    #[inline(always)]
    pub(super) fn take_finished(&mut self, claims: &Claims, is_pv: bool) -> Option<M> {
        let index = self.0.iter().position(|&(_, tag)| is_pv && claims.get(tag).threads() == 0)?;
        Some(self.0.remove(index).0)
    }

    /// The move with the fewest threads, which has the most work left to divide.
    #[inline(always)]
    pub(super) fn take_least_crowded(&mut self, claims: &Claims) -> Option<M> {
        let index = (0..self.0.len()).min_by_key(|&index| claims.get(self.0[index].1).threads())?;
        Some(self.0.remove(index).0)
    }
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// Notes that this thread is starting on a node's moves, if it is one that threads share.
    #[inline(always)]
    pub(super) fn enter_shared(
        &mut self,
        key: Option<u64>,
        depth: u32,
        window: (i32, i32),
        ply: usize,
    ) -> Option<SharedNode> {
        if depth < self.shared_depth || !self.shared.claims.are_kept() {
            return None;
        }
        let node = SharedNode { key: key?, depth, window, ply };
        self.shared_path.push(node);
        if node.is_pv() {
            self.halt_if_overtaken();
        }
        Some(node)
    }

    /// Starts fetching the claims of the moves from `start` on. The thread that last wrote beside
    /// one has its cache line, and [`claim`](Worker::claim) would wait for that.
    #[inline(always)]
    pub(super) fn prefetch_claims(&self, node: SharedNode, start: usize) {
        let Some(prefetcher) = self.write_prefetcher else { return };
        for tag in self.move_stack[start..].iter().filter_map(|&(m, _)| node.tag(m, 0)) {
            self.shared.claims.prefetch_for_update(prefetcher, tag);
        }
    }

    /// Claims a move, unless enough threads have it, it has failed low, or the search has halted.
    pub(super) fn claim(
        &mut self,
        node: SharedNode,
        m: G::Move,
        reduction: u32,
        seniority: Seniority,
        alpha: i32,
    ) -> Action {
        let room = seniority.room(node, self.shared.threads);
        let Some((room, tag)) = room.zip(node.tag(m, reduction)) else {
            return Action::Search(None);
        };
        self.claims_tried = self.claims_tried.wrapping_add(1);
        if self.claims_tried.is_multiple_of(CLAIMS_A_LOOK) {
            self.halt_if_overtaken();
        }
        match self.shared.claims.get(tag) {
            _ if self.meter.is_halted() => Action::Halt,
            Claim::Taken(threads) if threads >= room => Action::Defer(tag),
            Claim::FailedLow { score, inexact } if score <= alpha => {
                self.inexact |= inexact;
                Action::FailedLow(score)
            }
            claim => {
                self.shared.claims.set(tag, claim.joined());
                Action::Search(Some(tag))
            }
        }
    }

    /// Releases a claim. `most` is the move's upper bound, if it failed low.
    pub(super) fn release(&self, tag: Tag, most: Option<i32>) {
        let most = most.filter(|_| !self.meter.is_halted());
        let claim =
            most.map_or(Claim::Free, |score| Claim::FailedLow { score, inexact: self.inexact });
        self.shared.claims.set(tag, claim);
    }

    /// Ends the last shared node, which is `node`, with another thread's score if there is one.
    pub(super) fn leave_shared(&mut self, node: &Node<G, E::State>) -> Option<i32> {
        let shared_node = self.shared_path.pop()?;
        debug_assert_eq!(shared_node.ply, node.ply);
        let adopted = match self.adopted.take_if(|adopted| adopted.ply == node.ply) {
            Some(adopted) => {
                self.meter.resume();
                adopted
            }
            None if shared_node.is_pv() => self.finished_elsewhere(shared_node)?,
            None => return None,
        };
        if shared_node.is_pv() {
            self.read_pv_from_table(node, shared_node.depth);
        }
        self.inexact = adopted.inexact;
        Some(adopted.score)
    }

    /// If another thread has finished a node above this one, unwinds the search as far as there.
    fn halt_if_overtaken(&mut self) {
        if !self.meter.is_halted()
            && let Some(adopted) =
                self.shared_path.iter().find_map(|&node| self.finished_elsewhere(node))
        {
            self.adopted = Some(adopted);
            self.meter.halt();
        }
    }

    fn finished_elsewhere(&self, node: SharedNode) -> Option<Adopted> {
        let SharedNode { key, depth, window, ply } = node;
        let entry =
            self.table.probe_again(key).filter(|&entry| self.is_deep_enough(entry, depth))?;
        // An earlier search's score may rest on other repetitions.
        if node.is_pv() && !self.table.is_fresh(entry) {
            return None;
        }
        let score = entry.cutoff(window, ply).or_else(|| entry.exact(ply))?;
        Some(Adopted { ply, score, inexact: entry.depth() != PROVEN_DEPTH })
    }

    fn read_pv_from_table(&mut self, node: &Node<G, E::State>, depth: u32) {
        let mut game = node.game.clone();
        self.pv[node.ply].clear();
        for _ in 0..if self.best_reply { 0 } else { depth } {
            let Some(m) = self.table_move(&game) else { break };
            self.pv[node.ply].push(m);
            game.play_unchecked(m);
        }
    }

    fn table_move(&self, game: &G) -> Option<G::Move> {
        game.to_move()?;
        let code = self.table.probe(self.key_of(game, 0)?)?.code()?;
        self.evaluator.legal_move_with_code(game, code)
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::super::{shared::Shared, table::TranspositionTable};
    use super::*;
    use crate::control::{Control, Limits, run_to_end};
    use crate::evaluator::{Algorithm, Heuristic, Tuning};
    use crate::search::plan::Plan;
    use boardgames_core::{Focus, Reversi, Seat, focus::Rules};
    use std::sync::Arc;

    /// Each thread's score in a full search, as on a machine with a core for each.
    fn scores<G: Game>(game: &G, algorithm: Algorithm, depth: u32, threads: usize) -> Vec<i32> {
        let control = Control::start(&Limits::new(), 1).unwrap();
        let mut plan = Plan::plain(game.clone(), algorithm, Tuning::default(), control.clone());
        plan.request.settings.selective = false;
        let table = Arc::new(TranspositionTable::new(1 << 20).unwrap());
        let shared = Shared::new(&Arc::new(plan), control, table, threads);
        let search = || {
            let mut scrambled = Heuristic::new(move |game: &G, seat: Seat| {
                let hash = crate::hash::mix(game.key().unwrap(), seat.index() as u64);
                // With few cores, one thread would otherwise finish before the next began.
                if threads > 1 && hash.is_multiple_of(16) {
                    std::thread::yield_now();
                }
                (hash >> 56) as i32 - 128
            });
            run_to_end(Worker::new(&shared, &mut scrambled).deepen(depth, false)).moves[0].score
        };
        std::thread::scope(|scope| {
            let threads: Vec<_> = (0..threads).map(|_| scope.spawn(search)).collect();
            threads.into_iter().map(|thread| thread.join().unwrap()).collect()
        })
    }

    #[test]
    fn sixteen_threads_change_no_score() {
        fn check<G: Game>(mut game: G, algorithm: Algorithm, depth: u32) {
            for ply in 0..6 {
                let alone = scores(&game, algorithm, depth, 1)[0];
                assert_eq!(scores(&game, algorithm, depth, 16), [alone; 16], "{algorithm:?} {ply}");
                game.play_unchecked(game.legal_moves()[ply % game.count_moves()]);
            }
        }
        check(Reversi::new(), Algorithm::AlphaBeta, 7);
        check(Focus::new(Rules::FOUR_PLAYERS), Algorithm::BestReply, 4);
    }

    #[test]
    fn deferred_moves_are_joined_from_the_least_crowded_on() {
        let (claims, mut deferred) = (Claims::new(8), Deferred::new());
        for (m, threads) in [('a', 3), ('b', 1), ('c', 0), ('d', 1)] {
            let tag = Tag::new(1, 2, 3, m);
            (0..threads).for_each(|_| claims.set(tag, claims.get(tag).joined()));
            deferred.push(m, tag);
        }
        let order: String = std::iter::from_fn(|| deferred.take_least_crowded(&claims)).collect();
        assert_eq!(order, "cbda");
    }
}
