//! A node of the tree. Threads share it through atomics, and its children are written once.

use crate::evaluator::{Values, values_of};
use crate::search::memory::atomic::{
    AtomicBool, AtomicU16, AtomicU32, AtomicU64, Ordering::Relaxed,
};
use crate::search::memory::{ALLOCATION_OVERHEAD, OnceLock};
use boardgames_core::{Outcome, Seat, SeatSet};
use smallvec::SmallVec;

/// A value of 1 in a node's sum.
const ONE: f32 = 65536.0;

/// A move, and the position after it.
///
/// What visits write is kept in the first 16 bytes, so that a visit seldom takes more than one
/// cache line from the other threads. On 64-bit targets our games' nodes are 48 bytes, in blocks
/// aligned to 16, so there it never does.
#[repr(C)]
pub(super) struct Node<M> {
    /// The sum of the values for the seat that played the move.
    sum: AtomicU64,
    /// A visit counts from its way down, with no value until it is back: a virtual loss.
    pub(super) visits: AtomicU32,
    solved: AtomicU16,
    /// Whether a batch is fetching this node's priors.
    pub(super) is_pending: AtomicBool,
    pub(super) m: M,
    /// With priors or a policy, the move's share of them.
    /// Without, its priority as a bias round zero.
    pub(super) prior: f32,
    pub(super) children: OnceLock<Block<M>>,
}

pub(super) type Block<M> = Box<[Node<M>]>;

pub(super) fn block_bytes<M>(block: &[Node<M>]) -> usize {
    size_of_val(block) + ALLOCATION_OVERHEAD
}

impl<M> Node<M> {
    #[inline(always)]
    pub(super) fn new(m: M, prior: f32) -> Node<M> {
        Node {
            m,
            prior,
            visits: AtomicU32::new(0),
            sum: AtomicU64::new(0),
            solved: AtomicU16::new(0),
            is_pending: AtomicBool::new(false),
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
        debug_assert!(sum >= 0.0, "values are from 0 to 1");
        self.sum.fetch_add((sum * ONE) as i64 as u64, Relaxed);
    }

    #[inline(always)]
    pub(super) fn solved(&self) -> Option<Solved> {
        let bits = self.solved.load(Relaxed);
        (bits != 0).then_some(Solved(bits))
    }

    pub(super) fn set_solved(&self, solved: Solved) {
        self.solved.store(solved.0, Relaxed);
    }

    /// Solves this node from its children if they allow it, where `mover` chooses among them.
    pub(super) fn try_to_solve(&self, mover: Seat, seats: usize) -> bool {
        // Read once, or a win that another thread proves meanwhile would count as
        // seen and be missed.
        let seen: SmallVec<[Solved; 64]> =
            self.children().iter().filter_map(Node::solved).collect();
        let solutions = || seen.iter().copied();
        let Some(best) = solutions().max_by_key(|solved| solved.rank(mover, seats)) else {
            return false;
        };
        // A mover who cannot win may choose who does, and that choice proves nothing.
        let is_the_only_end = || {
            let rivals =
                solutions().filter(|other| other.share(mover, seats) == best.share(mover, seats));
            seen.len() == self.children().len()
                && rivals.into_iter().all(|other| other.winners() == best.winners())
        };
        let is_proven = best.share(mover, seats) == 1.0 || is_the_only_end();
        if is_proven {
            self.set_solved(best.one_ply_earlier());
        }
        is_proven
    }
}

/// How the game ends from a node with best play: a marker bit, the winners, and the plies left.
#[derive(Clone, Copy)]
pub(super) struct Solved(u16);

impl Solved {
    const PLIES_SHIFT: u32 = 5;

    pub(super) fn new(outcome: Outcome) -> Solved {
        Solved(outcome.winners().iter().fold(1, |bits, seat| bits | 2 << seat.index()))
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
        usize::from(self.0 >> Solved::PLIES_SHIFT)
    }

    pub(super) fn one_ply_earlier(self) -> Solved {
        Solved(self.0.checked_add(1 << Solved::PLIES_SHIFT).unwrap_or(self.0))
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
