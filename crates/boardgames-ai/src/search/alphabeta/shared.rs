//! What the threads of one alpha-beta search have in common.

use super::claims::Claims;
use super::ranking::Ranking;
use super::table::TranspositionTable;
use crate::control::{Control, lock};
use crate::error::EvalError;
use crate::evaluator::Algorithm;
use crate::hash::mix;
use crate::search::plan::Plan;
use boardgames_core::Game;
use std::sync::{Arc, Mutex, OnceLock};

const FILTER_WORDS: usize = 512;

pub(super) struct Shared<G: Game> {
    pub(super) plan: Arc<Plan<G>>,
    pub(super) control: Control,
    pub(super) table: Arc<TranspositionTable>,
    /// Keeps apart the entries of searches that would score one position differently.
    pub(super) salt: u64,
    pub(super) earlier: Repetitions,
    pub(super) threads: usize,
    pub(super) claims: Claims,
    /// From the first thread to finish the deepest iteration.
    deepest: Mutex<Option<Ranking<G::Move>>>,
    pub(super) failure: OnceLock<EvalError>,
}

impl<G: Game> Shared<G> {
    pub(super) fn new(
        plan: &Arc<Plan<G>>,
        control: Control,
        table: Arc<TranspositionTable>,
        threads: usize,
    ) -> Shared<G> {
        let takes_sides = plan.game.seats() > 2 || plan.game.repetition_key().is_some();
        let root_seat = if takes_sides { plan.root_seat.index() } else { 0 };
        let best_reply = plan.algorithm == Algorithm::BestReply;
        Shared {
            plan: Arc::clone(plan),
            control,
            table,
            salt: mix(
                root_seat as u64,
                u64::from(best_reply) + 2 * u64::from(plan.request.settings.selective),
            ),
            earlier: Repetitions::new(&plan.request.earlier),
            threads,
            claims: Claims::new(threads),
            deepest: Mutex::new(None),
            failure: OnceLock::new(),
        }
    }

    /// Replaces `ranking` by another thread's, if that one came first or is deeper. So all start
    /// the next iteration on the same move, with the same window.
    pub(super) fn agree_on(&self, ranking: &mut Ranking<G::Move>) {
        match &mut *lock(&self.deepest) {
            Some(deepest) if deepest.depth >= ranking.depth => ranking.clone_from(deepest),
            deepest => *deepest = Some(ranking.clone()),
        }
    }
}

/// The positions that the game has been through, by repetition key.
pub(super) struct Repetitions {
    /// One bit for each key's top bits, which rules most keys out.
    filter: Box<[u64; FILTER_WORDS]>,
    keys: Arc<[u64]>,
}

impl Repetitions {
    fn new(keys: &Arc<[u64]>) -> Repetitions {
        let mut filter = Box::new([0; FILTER_WORDS]);
        for &key in keys.iter() {
            let (word, bit) = Repetitions::place(key);
            filter[word] |= bit;
        }
        Repetitions { filter, keys: Arc::clone(keys) }
    }

    #[inline(always)]
    fn place(key: u64) -> (usize, u64) {
        let hashed = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 49;
        ((hashed >> 6) as usize % FILTER_WORDS, 1 << (hashed & 63))
    }

    #[inline(always)]
    pub(super) fn contains(&self, key: u64) -> bool {
        let (word, bit) = Repetitions::place(key);
        self.filter[word] & bit != 0 && self.keys.contains(&key)
    }
}
