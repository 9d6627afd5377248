//! What one thread of a solve works with.

use super::bounds::Bounds;
use super::split::{Split, Splits};
use super::table::{PROVEN, Selectivity, SolverTable};
use crate::control::Control;
use crate::reversi::midgame::Midgame;
use crate::reversi::network::{Network, Weights};
use crate::reversi::params::Params;
use crate::search::alphabeta::{LookAhead, LookAheads};
use boardgames_core::{Reversi, internals::Isa};
use std::sync::Arc;

/// What the threads of one solve share.
pub(super) struct Shared {
    pub(super) root: Reversi,
    pub(super) table: SolverTable,
    pub(super) look_aheads: LookAheads<Reversi>,
    pub(super) weights: Option<Weights>,
    pub(super) params: Params,
    pub(super) control: Control,
    /// `None` on one thread.
    pub(super) splits: Option<Splits>,
}

/// The search was stopped, or another thread made its result needless.
pub(super) struct Halt;

pub(super) struct Worker<'t, I> {
    pub(super) isa: I,
    /// The caller's is 0.
    pub(super) thread: usize,
    pub(super) shared: &'t Shared,
    pub(super) network: Option<&'t Network>,
    pub(super) bounds: &'t mut Bounds,
    pub(super) look_ahead: LookAhead<'t, Reversi, Midgame>,
    /// The nodes that the look-ahead's meter has yet to count.
    pub(super) nodes: u64,
    /// The selectivity that the current pass asks for.
    pub(super) selectivity: Selectivity,
    /// Counts uses of unproven results. A search that leaves it as it was is a proof.
    pub(super) guesses: u64,
    /// The nearest split above the node being searched.
    pub(super) split: Option<Arc<Split>>,
}

impl<'t, I: Isa> Worker<'t, I> {
    pub(super) fn new(
        isa: I,
        shared: &'t Shared,
        (bounds, midgame): (&'t mut Bounds, &'t mut Midgame),
        thread: usize,
    ) -> Worker<'t, I> {
        Worker {
            isa,
            thread,
            shared,
            network: shared.weights.as_ref().map(Weights::network),
            bounds,
            look_ahead: shared.look_aheads.with(midgame),
            nodes: 0,
            selectivity: PROVEN,
            guesses: 0,
            split: None,
        }
    }

    /// Reports the latest nodes, and says whether to go on.
    #[inline(always)]
    pub(super) fn poll(&mut self) -> Result<(), Halt> {
        let meter = self.look_ahead.meter();
        meter.count(std::mem::take(&mut self.nodes) as u32);
        let needless = self.split.as_deref().is_some_and(Split::is_cut_off);
        if meter.is_halted() || needless { Err(Halt) } else { Ok(()) }
    }
}

impl<I> Drop for Worker<'_, I> {
    fn drop(&mut self) {
        let meter = self.look_ahead.meter();
        meter.count(self.nodes as u32);
        meter.flush();
    }
}
