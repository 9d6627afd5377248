//! What one thread of a solve works with.

use super::lookahead::{ESTIMATES, Estimate};
use super::near::{BOUNDS, Bounds};
use super::split::{Split, Splits};
use super::table::{Confidence, PROVEN, Table};
use crate::control::{Control, Meter};
use crate::reversi::{Weights, network::Network};
use boardgames_core::internals::Isa;
use std::sync::Arc;

/// What the threads of one solve share.
pub(super) struct Team {
    pub(super) table: Table,
    pub(super) weights: Option<Weights>,
    pub(super) control: Control,
    /// `None` on one thread.
    pub(super) splits: Option<Splits>,
}

/// A thread's own small tables.
pub(super) struct Memory {
    pub(super) bounds: Box<[Bounds; BOUNDS]>,
    pub(super) estimates: Box<[Estimate; ESTIMATES]>,
}

impl Memory {
    pub(super) fn new() -> Memory {
        fn blank<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
            vec![T::default(); N].try_into().ok().expect("the vector has N items")
        }
        Memory { bounds: blank(), estimates: blank() }
    }
}

/// The search was stopped, or another thread made its result needless.
pub(super) struct Halt;

pub(super) struct Worker<'t, I> {
    pub(super) isa: I,
    pub(super) team: &'t Team,
    pub(super) network: Option<Network<'t>>,
    pub(super) memory: &'t mut Memory,
    /// The nodes that `meter` has not heard of yet.
    pub(super) nodes: u64,
    meter: Meter,
    /// The confidence that the current pass asks for.
    pub(super) confidence: Confidence,
    /// Counts uses of unproven results. A search that leaves it as it was is a proof.
    pub(super) guesses: u64,
    /// The nearest split above the node being searched.
    pub(super) split: Option<Arc<Split>>,
}

impl<'t, I: Isa> Worker<'t, I> {
    pub(super) fn new(isa: I, team: &'t Team, memory: &'t mut Memory) -> Worker<'t, I> {
        Worker {
            isa,
            team,
            network: team.weights.as_ref().map(Weights::network),
            memory,
            nodes: 0,
            meter: Meter::new(&team.control),
            confidence: PROVEN,
            guesses: 0,
            split: None,
        }
    }

    /// Reports the latest nodes, and says whether to go on.
    #[inline(always)]
    pub(super) fn poll(&mut self) -> Result<(), Halt> {
        self.meter.count(std::mem::take(&mut self.nodes) as u32);
        let needless = self.split.as_deref().is_some_and(Split::is_settled);
        if self.meter.is_halted() || needless { Err(Halt) } else { Ok(()) }
    }
}

impl<I> Drop for Worker<'_, I> {
    fn drop(&mut self) {
        self.meter.count(self.nodes as u32);
        self.meter.flush();
    }
}
