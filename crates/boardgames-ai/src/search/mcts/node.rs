//! A node of the tree. Threads share it through atomics, and its children are written once.

use crate::evaluator::{Values, values_of};
use crate::search::memory::OnceLock;
use crate::search::memory::atomic::{
    AtomicBool, AtomicU16, AtomicU32, AtomicU64, Ordering::Relaxed,
};
use boardgames_core::{Outcome, Seat, SeatSet};
use smallvec::SmallVec;

/// A value of 1 in a node's sum.
const ONE: f32 = 65536.0;
/// What the allocator adds to a block.
const BLOCK_OVERHEAD: usize = 16;

/// A move, and the position after it.
pub(super) struct Node<M> {
    pub(super) m: M,
    /// With priors or a policy, the move's share of them. Without, its priority as a bias round zero.
    pub(super) prior: f32,
    /// Visits still on their way down count here already, which steers other threads elsewhere.
    pub(super) visits: AtomicU32,
    /// The sum of the values for the seat that played the move.
    sum: AtomicU64,
    verdict: AtomicU16,
    /// Whether a batch is fetching this node's priors.
    pub(super) awaited: AtomicBool,
    pub(super) children: OnceLock<Block<M>>,
}

pub(super) type Block<M> = Box<[Node<M>]>;

pub(super) fn block_bytes<M>(block: &[Node<M>]) -> usize {
    size_of_val(block) + BLOCK_OVERHEAD
}

impl<M> Node<M> {
    #[inline(always)]
    pub(super) fn new(m: M, prior: f32) -> Node<M> {
        Node {
            m,
            prior,
            visits: AtomicU32::new(0),
            sum: AtomicU64::new(0),
            verdict: AtomicU16::new(0),
            awaited: AtomicBool::new(false),
            children: OnceLock::new(),
        }
    }

    #[inline(always)]
    pub(super) fn children(&self) -> &[Node<M>] {
        self.children.get().map_or(&[], |block| block)
    }

    #[inline(always)]
    pub(super) fn visits(&self) -> u32 {
        self.visits.load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn sum(&self) -> f32 {
        self.sum.load(Relaxed) as i64 as f32 * (1.0 / ONE)
    }

    /// The mean value for the seat that played the move, if it has been visited.
    pub(super) fn mean(&self) -> Option<f32> {
        (self.visits() > 0).then(|| (self.sum() / self.visits() as f32).min(1.0))
    }

    #[inline(always)]
    pub(super) fn add_value(&self, sum: f32) {
        self.sum.fetch_add((sum * ONE) as i64 as u64, Relaxed);
    }

    #[inline(always)]
    pub(super) fn verdict(&self) -> Option<Verdict> {
        let bits = self.verdict.load(Relaxed);
        (bits != 0).then_some(Verdict(bits))
    }

    pub(super) fn set_verdict(&self, verdict: Verdict) {
        self.verdict.store(verdict.0, Relaxed);
    }

    /// Proves this node from its children if they allow it, where `mover` chooses among them.
    pub(super) fn try_to_prove(&self, mover: Seat, seats: usize) -> bool {
        // Read once, or a win that another thread proves meanwhile would count as seen and be missed.
        let seen: SmallVec<[Verdict; 64]> =
            self.children().iter().filter_map(Node::verdict).collect();
        let verdicts = || seen.iter().copied();
        let Some(best) = verdicts().max_by_key(|verdict| verdict.rank(mover, seats)) else {
            return false;
        };
        // A mover who cannot win may choose who does, and that choice proves nothing.
        let is_the_only_end = || {
            let rivals =
                verdicts().filter(|other| other.share(mover, seats) == best.share(mover, seats));
            seen.len() == self.children().len()
                && rivals.into_iter().all(|other| other.winners() == best.winners())
        };
        let is_proven = best.share(mover, seats) == 1.0 || is_the_only_end();
        if is_proven {
            self.set_verdict(best.one_ply_earlier());
        }
        is_proven
    }
}

/// How the game ends from a node with best play: a marker bit, the winners, and the plies left.
#[derive(Clone, Copy)]
pub(super) struct Verdict(u16);

impl Verdict {
    const PLIES_SHIFT: u32 = 5;

    pub(super) fn new(outcome: Outcome) -> Verdict {
        Verdict(outcome.winners().iter().fold(1, |bits, seat| bits | 2 << seat.index()))
    }

    fn winners(self) -> SeatSet {
        Seat::all(boardgames_core::MAX_SEATS)
            .filter(|seat| self.0 & 2 << seat.index() != 0)
            .collect()
    }

    pub(super) fn outcome(self) -> Outcome {
        Outcome::shared(self.winners())
    }

    pub(super) fn plies(self) -> usize {
        usize::from(self.0 >> Verdict::PLIES_SHIFT)
    }

    pub(super) fn one_ply_earlier(self) -> Verdict {
        Verdict(self.0.checked_add(1 << Verdict::PLIES_SHIFT).unwrap_or(self.0))
    }

    pub(super) fn values(self, seats: usize) -> Values {
        values_of(self.outcome(), seats)
    }

    pub(super) fn share(self, seat: Seat, seats: usize) -> f32 {
        self.values(seats)[seat.index()]
    }

    /// Orders endings as `seat` likes them: the larger share, a near win, a late loss.
    pub(super) fn rank(self, seat: Seat, seats: usize) -> (u32, i32) {
        let (share, plies) = (self.share(seat, seats), self.plies() as i32);
        (share.to_bits(), if share > 0.0 { -plies } else { plies })
    }
}
