//! What a finished search of self-play makes of the root's moves: one to play, and
//! a policy to learn.

use super::node::Node;
use crate::evaluator::Values;
use boardgames_core::Seat;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

/// The result of one search.
pub(crate) struct Decision<M> {
    pub(crate) played: M,
    /// Every legal move with its share.
    pub(crate) policy: Box<[(M, f32)]>,
    /// Each seat's chance after the best move.
    pub(crate) values: Values,
}

/// The root's children, as the mover sees them.
pub(super) struct RootMoves<'a, M> {
    pub(super) children: &'a [Node<M>],
    mover: Seat,
    seats: usize,
    /// The least share of a proven move that is still worth playing.
    least_share: f32,
    /// Whether the root is proven. Then only proven moves are playable.
    is_solved: bool,
}

impl<'a, M> RootMoves<'a, M> {
    pub(super) fn new(root: &'a Node<M>, mover: Seat, seats: usize) -> RootMoves<'a, M> {
        let children = root.children();
        let share = |child: &Node<M>| child.solved().map(|solved| solved.share(mover, seats));
        let is_solved = root.solved().is_some();
        // With three seats or more, every move can be proven and the root not.
        let least_share = if is_solved || children.iter().all(|child| share(child).is_some()) {
            children.iter().filter_map(share).fold(0.0, f32::max)
        } else {
            f32::MIN_POSITIVE
        };
        RootMoves { children, mover, seats, least_share, is_solved }
    }

    /// Whether no proof rules the move out.
    pub(super) fn is_playable(&self, place: usize) -> bool {
        match self.children[place].solved() {
            Some(solved) => solved.share(self.mover, self.seats) >= self.least_share,
            None => !self.is_solved,
        }
    }

    /// The places of the moves that are playable. There is at least one.
    pub(super) fn playable(&self) -> impl Iterator<Item = usize> {
        (0..self.children.len()).filter(|&place| self.is_playable(place))
    }

    /// The mover's chance after a move, if it is proven or has been visited.
    pub(super) fn value(&self, place: usize) -> Option<f32> {
        let child = &self.children[place];
        child.solved().map(|solved| solved.share(self.mover, self.seats)).or_else(|| child.mean())
    }

    /// In a proven position, the nearest win or the latest loss. Any other win might never arrive.
    pub(super) fn proven_best(&self) -> Option<usize> {
        let rank = |&place: &usize| {
            self.children[place].solved().map(|solved| solved.rank(self.mover, self.seats))
        };
        self.is_solved.then(|| self.playable().max_by_key(rank))?
    }

    pub(super) fn most_visited(&self) -> usize {
        let key = |&place: &usize| {
            let value = self.value(place).unwrap_or(self.children[place].prior);
            (self.children[place].visits(), value.to_bits())
        };
        self.playable().max_by_key(key).unwrap_or(0)
    }

    /// Each playable move's share of their visits, or an even share if they have had none.
    pub(super) fn visit_shares(&self) -> Vec<f32> {
        let total: u32 = self.playable().map(|place| self.children[place].visits()).sum();
        let even = 1.0 / self.playable().count() as f32;
        let mut shares = vec![0.0; self.children.len()];
        for place in self.playable() {
            let visits = self.children[place].visits();
            shares[place] = if total == 0 { even } else { visits as f32 / total as f32 };
        }
        shares
    }
}

/// A place drawn in proportion to a power of its share.
pub(super) fn sample(
    shares: &[f32],
    temperature: f32,
    rng: &mut Xoshiro256PlusPlus,
) -> Option<usize> {
    let most = shares.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    let weight = |share: &f32| libm::powf(share / most, 1.0 / temperature);
    let mut ticket = shares.iter().map(weight).sum::<f32>() * rng.random::<f32>();
    shares.iter().position(|share| {
        ticket -= weight(share);
        ticket < 0.0
    })
}
