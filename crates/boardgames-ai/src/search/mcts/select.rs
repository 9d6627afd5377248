//! Sharing a node's visits among its children, by UCT or PUCT.

use super::node::Node;
use crate::evaluator::{MOVE_CODES, Tuning};
use boardgames_core::Seat;

/// Above any visited child's UCT priority.
const UNVISITED: f32 = 1e4;
/// How far below its siblings' mean PUCT takes an unvisited child to be.
const FIRST_PLAY_DOUBT: f32 = 0.1;

/// One child while visits are being handed out.
#[derive(Clone, Copy)]
struct Claim {
    mean: f32,
    visits: f32,
    bias: f32,
}

/// A thread's scratch space for selection, and its record of each move across the tree.
pub(super) struct Selector {
    claims: Vec<Claim>,
    priorities: Vec<f32>,
    /// The visits that each child gets.
    pub(super) shares: Vec<u32>,
    /// The sum of values and the visits of each seat's moves, by code.
    history: Vec<(f32, f32)>,
    exploration: f32,
    history_weight: f32,
    puct: bool,
    seats: usize,
}

impl Selector {
    pub(super) fn new(tuning: &Tuning, seats: usize) -> Selector {
        let puct = tuning.priors || tuning.policy_scale.is_some();
        let codes = if tuning.history_weight > 0.0 && !puct { MOVE_CODES } else { 0 };
        Selector {
            claims: Vec::new(),
            priorities: Vec::new(),
            shares: Vec::new(),
            history: vec![(1.0 / seats as f32, 1.0); seats * codes],
            exploration: tuning.exploration,
            history_weight: tuning.history_weight,
            puct,
            seats,
        }
    }

    #[inline(always)]
    pub(super) fn remember(
        &mut self,
        seat: Seat,
        code: impl FnOnce() -> usize,
        sum: f32,
        visits: u32,
    ) {
        if !self.history.is_empty() {
            let record = &mut self.history[seat.index() * MOVE_CODES + code()];
            *record = (record.0 + sum, record.1 + visits as f32);
        }
    }

    /// Fills [`shares`](Selector::shares) with `count` visits in all. The node has had `total`.
    #[inline(always)]
    pub(super) fn share_out<M: Copy>(
        &mut self,
        children: &[Node<M>],
        mover: Seat,
        (total, count): (u32, u32),
        code: impl Fn(M) -> usize,
    ) {
        self.read(children, mover, code);
        if self.puct {
            let weight = self.exploration * (total as f32).sqrt();
            self.hand_out(count, |claim| claim.mean + weight * claim.bias / (1.0 + claim.visits));
        } else {
            let weight = self.exploration * rough_ln(total as f32).sqrt();
            self.hand_out(count, |claim| {
                let rarity = 1.0 / claim.visits.max(1.0).sqrt();
                let unvisited = if claim.visits == 0.0 { UNVISITED } else { 0.0 };
                claim.mean + (weight + claim.bias * rarity) * rarity + unvisited
            });
        }
    }

    #[inline(always)]
    fn read<M: Copy>(&mut self, children: &[Node<M>], mover: Seat, code: impl Fn(M) -> usize) {
        let even = 1.0 / self.seats as f32;
        let first_play =
            if self.puct { siblings_mean(children, even) - FIRST_PLAY_DOUBT } else { even };
        let seats = self.seats;
        self.claims.clear();
        self.claims.extend(children.iter().map(|child| {
            let visits = child.visits() as f32;
            let mean = match child.verdict() {
                Some(verdict) => proven_mean(verdict.share(mover, seats)),
                None if visits == 0.0 => first_play,
                None => child.sum() / visits,
            };
            Claim { mean, visits, bias: child.prior }
        }));
        if !self.history.is_empty() {
            // Progressive history fades with the move's losses here, not with its visits.
            for (claim, child) in self.claims.iter_mut().zip(children) {
                let (sum, visits) = self.history[mover.index() * MOVE_CODES + code(child.m)];
                let losses = claim.visits * (1.0 - claim.mean.clamp(0.0, 1.0));
                claim.bias +=
                    self.history_weight * sum * claim.visits.max(1.0) / (visits * (losses + 1.0));
            }
        }
    }

    #[inline(always)]
    fn hand_out(&mut self, count: u32, priority: impl Fn(Claim) -> f32) {
        self.priorities.clear();
        self.priorities.extend(self.claims.iter().map(|&claim| priority(claim)));
        self.shares.clear();
        self.shares.resize(self.claims.len(), 0);
        let mut left = count;
        while left > 0 {
            let (mut best, mut highest) = (0, f32::NEG_INFINITY);
            for (index, &priority) in self.priorities.iter().enumerate() {
                best = std::hint::select_unpredictable(priority > highest, index, best);
                highest = if priority > highest { priority } else { highest };
            }
            // A well-known child's priority hardly moves with one visit, so it takes several.
            let share = (left / 4).min(self.claims[best].visits as u32 / 32).max(1);
            self.shares[best] += share;
            left -= share;
            if left > 0 {
                self.claims[best].visits += share as f32;
                self.priorities[best] = priority(self.claims[best]);
            }
        }
    }
}

/// A proven win is always taken, and a proven loss only when nothing else is left.
#[cold]
fn proven_mean(share: f32) -> f32 {
    match share {
        1.0 => 4.0 * UNVISITED,
        0.0 => -4.0 * UNVISITED,
        _ => share,
    }
}

#[inline(always)]
fn siblings_mean<M>(children: &[Node<M>], even: f32) -> f32 {
    let add = |(sum, visits), child: &Node<M>| (sum + child.sum(), visits + child.visits() as f32);
    let (sum, visits) = children.iter().fold((even, 1.0), add);
    sum / visits
}

/// The natural logarithm to within 0.06, from the float's bits: the same on every machine.
#[inline(always)]
fn rough_ln(value: f32) -> f32 {
    let octaves = value.max(1.0).to_bits() - 1f32.to_bits();
    octaves as i32 as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}
