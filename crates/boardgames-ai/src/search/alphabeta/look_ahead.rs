//! Searches of a fixed depth from any position, which a solver orders and prunes by.

use super::node::Node;
use super::shared::Shared;
use super::table::TranspositionTable;
use super::worker::Worker;
use crate::control::{Control, Meter, run_to_end};
use crate::evaluator::{Algorithm, Evaluator, Tuning};
use crate::search::plan::Plan;
use boardgames_core::{Game, Seat};
use std::sync::Arc;

/// What the look-aheads of one solve share, whichever thread makes them.
pub(crate) struct LookAheads<G: Game>(Shared<G>);

/// One thread's look-aheads.
pub(crate) struct LookAhead<'a, G: Game, E: Evaluator<G>>(Worker<'a, G, E>);

impl<G: Game> LookAheads<G> {
    /// For the positions that follow `game`, which has two seats and no repetitions.
    pub(crate) fn new(
        game: &G,
        tuning: Tuning,
        control: &Control,
        table: Arc<TranspositionTable>,
    ) -> LookAheads<G> {
        // They write too little for a probe's touch of a new page to pay.
        table.warm(u64::MAX);
        let plan = Plan::plain(game.clone(), Algorithm::AlphaBeta, tuning, control.clone());
        LookAheads(Shared::new(&Arc::new(plan), control.clone(), table, 1))
    }

    /// Empties the table. No other thread may be using it.
    pub(crate) fn forget(&mut self) {
        self.0.table.clear();
    }

    pub(crate) fn with<'a, E: Evaluator<G>>(&'a self, evaluator: &'a mut E) -> LookAhead<'a, G, E> {
        // A solver cannot pause.
        let mut worker = Worker::new(&self.0, evaluator);
        worker.may_pause = false;
        LookAhead(worker)
    }
}

impl<G: Game, E: Evaluator<G>> LookAhead<'_, G, E> {
    /// The score of `game` for `mover`, whose turn it is unless the game is over, or a bound outside
    /// `window`. `None` if the search was stopped.
    pub(crate) fn score(
        &mut self,
        (game, mover): (G, Seat),
        depth: u32,
        window: (i32, i32),
    ) -> Option<i32> {
        debug_assert!(game.to_move().is_none_or(|seat| seat == mover));
        let (state, over) = (self.0.evaluator.start(&game), game.to_move().is_none());
        let node = Node { game, state, seat: mover, over, skipped_replies: 0, ply: 0 };
        self.0.meter.count(1);
        let score = run_to_end(self.0.search(&node, depth, window));
        (!self.0.meter.is_halted()).then_some(score)
    }

    /// The caller counts its own nodes here too, and flushes it. With two meters on one thread, a
    /// node limit would end the search at another node in each run.
    #[inline(always)]
    pub(crate) fn meter(&mut self) -> &mut Meter {
        &mut self.0.meter
    }
}
