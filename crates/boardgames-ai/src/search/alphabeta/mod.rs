//! Alpha-beta for any game: iterative deepening with principal-variation search.
//!
//! The search is negamax between two sides: the root seat, which is the seat that it plays for, and
//! everyone else. A score changes sign only when the turn passes between them. That covers skipped
//! seats, and makes it paranoid with three or four. Start at `search_node` in `search.rs`.

mod abdada;
mod claims;
mod handover;
mod history;
mod leaves;
mod look_ahead;
mod move_picker;
mod node;
mod probcut;
mod ranking;
mod root;
mod search;
mod shared;
mod smoothing;
mod table;
mod worker;

pub(crate) use look_ahead::{LookAhead, LookAheads};
pub(crate) use table::TranspositionTable;

use crate::control::{HelperThreads, Limits, Threads, run_to_end};
use crate::error::SearchError;
use crate::evaluator::{Evaluator, Handover};
use crate::search::evaluators::Evaluators;
use crate::search::plan::Plan;
use crate::search::report::Report;
use boardgames_core::Game;
use handover::Solving;
use ranking::Ranking;
use shared::Shared;
use std::sync::Arc;
use worker::Worker;

/// The most that a level's table takes, and its solver's.
const LEVEL_MEMORY: usize = 16 << 20;

/// The table, kept from one search to the next.
#[derive(Default)]
pub(crate) struct AlphaBeta {
    table: Option<Arc<TranspositionTable>>,
}

impl AlphaBeta {
    pub(crate) async fn search<G: Game, E: Evaluator<G>>(
        &mut self,
        plan: &Arc<Plan<G>>,
        evaluators: &mut Evaluators<E>,
    ) -> Result<Report<G::Move>, SearchError> {
        let request = &plan.request;
        let offered = evaluators.main.handover(&plan.game).filter(|_| plan.game.seats() == 2);
        let memory = request.settings.memory;
        let solver_memory = if offered.is_some() { memory / 3 * 2 } else { 0 };
        let handover = offered.filter(|&handover| is_allowed(handover, plan));
        let limits = [
            request.depth,
            plan.effort.map(|effort| effort.depth),
            handover.map(|handover| handover.after_depth),
        ];
        let last_depth = limits.into_iter().flatten().fold(Limits::MAX_DEPTH, u32::min).max(1);

        let threads = request.threads.one_a_core();
        let table = self.table_for(plan, memory - solver_memory, threads.count)?;
        let mut ranking = deepen(plan, evaluators, &threads, &table, last_depth).await?;

        let may_start = request.control.spend(0) && !request.control.is_past_soft_limit(2);
        let is_forced = plan.moves.len() == 1 && request.control.is_on_clock();
        if let Some(handover) = handover.filter(|_| may_start && !is_forced && !ranking.proven) {
            // A level makes its solver's table anew for each move, so it gets no
            // more than it needs.
            let needed = (2usize << handover.plies.clamp(15, 24)).min(LEVEL_MEMORY);
            let memory = solver_memory.min(plan.effort.map_or(usize::MAX, |_| needed));
            let evaluator = &mut evaluators.main;
            let mut solving = Solving { plan, evaluator, table, memory, suggestion: None };
            let result = solving.prove(&mut ranking, handover).await;
            if plan.effort.is_some() {
                evaluators.renew_main();
            }
            result?;
            plan.announce(|| ranking.report(plan, request.control.nodes()));
        }
        Ok(ranking.report(plan, request.control.nodes()))
    }

    /// Frees the table, and says whether there was one.
    pub(crate) fn release(&mut self) -> bool {
        self.table.take().is_some()
    }

    /// A level gets a fresh table sized to its budget, and keeps none between moves.
    fn table_for<G: Game>(
        &mut self,
        plan: &Plan<G>,
        bytes: usize,
        threads: usize,
    ) -> Result<Arc<TranspositionTable>, SearchError> {
        let bytes = if plan.game.key().is_some() { bytes } else { 0 };
        if let Some(effort) = plan.effort {
            self.table = None;
            let wanted = effort.nodes.saturating_mul(4).clamp(4096, LEVEL_MEMORY as u64);
            return Ok(Arc::new(TranspositionTable::new(bytes.min(wanted as usize))?));
        }
        let table = match self.table.take().filter(|table| table.bytes() == bytes) {
            Some(table) => table,
            None => Arc::new(TranspositionTable::growing(bytes)?),
        };
        table.begin(&plan.request.control, threads);
        Ok(Arc::clone(self.table.insert(table)))
    }
}

fn is_allowed<G: Game>(handover: Handover, plan: &Plan<G>) -> bool {
    plan.request.depth.is_none_or(|depth| depth >= handover.plies)
        && plan.effort.is_none_or(|effort| effort.solve_plies >= handover.plies)
}

/// Runs the iterations on every thread, and returns the main thread's ranking.
async fn deepen<G: Game, E: Evaluator<G>>(
    plan: &Arc<Plan<G>>,
    evaluators: &mut Evaluators<E>,
    threads: &Threads,
    table: &Arc<TranspositionTable>,
    last_depth: u32,
) -> Result<Ranking<G::Move>, SearchError> {
    let budget = plan.effort.map_or(u64::MAX, |effort| effort.nodes);
    let control = plan.request.control.part(budget);
    let shared = Arc::new(Shared::new(plan, control.clone(), Arc::clone(table), threads.count));
    // Threads help each other only through the table.
    let helper_threads = (threads.count > 1 && plan.game.key().is_some()).then(|| {
        let (own, helpers) = (Arc::clone(&shared), evaluators.helpers.clone());
        HelperThreads::start(threads, &control, move |_| {
            helpers.lend(&own.plan.game, &own.control, |evaluator| {
                run_to_end(Worker::new(&own, evaluator).deepen(last_depth, false))
            });
        })
    });
    let ranking = Worker::new(&shared, &mut evaluators.main).deepen(last_depth, true).await;
    drop(helper_threads);
    plan.request.control.spend(control.nodes());
    match shared.failure.get() {
        Some(error) => Err(error.clone().into()),
        None => Ok(ranking),
    }
}
