//! Sharing a node's visits among its children, by UCT or PUCT.

use super::node::Node;
use crate::evaluator::{MOVE_CODES, Tuning};
use boardgames_core::Seat;

/// Above any visited child's UCT priority.
const UNVISITED: f32 = 1e4;
/// First-play urgency: PUCT values an unvisited child below its siblings' mean, by this share of
/// the weight of exploring.
const FPU_SHARE: f32 = 0.15;
const MAX_FPU_REDUCTION: f32 = 0.1;
/// A child takes one more of a batch's visits at a time for each this many that it has had.
const VISITS_A_STEP: u32 = 32;

/// Whose choice a node is. With a policy, each explores by its own share of the weight.
#[derive(Clone, Copy)]
pub(super) enum Chooser {
    /// Only the best move counts here, so trying a bad one costs no more than its time.
    Root,
    /// The seat that the search is for, below the root.
    Searcher,
    /// A rival's bad tries would flatter the move that led here.
    Rival,
}

impl Chooser {
    #[inline(always)]
    fn exploration_share(self) -> f32 {
        match self {
            Chooser::Root => 1.8,
            Chooser::Searcher => 1.0,
            Chooser::Rival => 0.65,
        }
    }
}

/// A copy of one child's statistics, which gains virtual visits as they are distributed.
#[derive(Clone, Copy)]
struct ChildStats {
    mean: f32,
    visits: f32,
    bias: f32,
}

/// A thread's scratch space for selection, and its record of each move across the tree.
pub(super) struct Selector {
    stats: Vec<ChildStats>,
    priorities: Vec<f32>,
    /// The visits that each child gets.
    pub(super) allotted: Vec<u32>,
    /// The sum of values and the visits of each seat's moves, by code.
    history: Vec<(f32, f32)>,
    exploration: f32,
    history_weight: f32,
    puct: bool,
    /// Whether exploring follows [`relative_deviation`], the [`Chooser`] and [`growth`]. A user's
    /// priors get plain PUCT.
    scales_exploration: bool,
    seats: usize,
}

impl Selector {
    pub(super) fn new(tuning: &Tuning, seats: usize) -> Selector {
        let puct = tuning.priors || tuning.policy_temperature.is_some();
        let codes = if tuning.history_weight > 0.0 && !puct { MOVE_CODES } else { 0 };
        Selector {
            stats: Vec::new(),
            priorities: Vec::new(),
            allotted: Vec::new(),
            history: vec![(1.0 / seats as f32, 1.0); seats * codes],
            exploration: tuning.exploration,
            history_weight: tuning.history_weight,
            puct,
            scales_exploration: tuning.policy_temperature.is_some(),
            seats,
        }
    }

    #[inline(always)]
    pub(super) fn update_history(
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

    /// Fills [`allotted`](Selector::allotted) with `count` visits in all. The node has had `total`.
    #[inline(always)]
    pub(super) fn select<M: Copy>(
        &mut self,
        children: &[Node<M>],
        (mover, chooser): (Seat, Chooser),
        (total, count): (u32, u32),
        code: impl Fn(M) -> usize,
    ) {
        debug_assert!(!children.is_empty() && count > 0);
        let even = 1.0 / self.seats as f32;
        if self.puct {
            let mean = siblings_mean(children, even);
            let scale = match self.scales_exploration {
                true => {
                    relative_deviation(mean, even) * chooser.exploration_share() * growth(total)
                }
                false => 1.0,
            };
            let exploration = self.exploration * scale;
            let reduction = (FPU_SHARE * exploration).min(MAX_FPU_REDUCTION);
            self.read(children, mover, mean - reduction, code);
            let weight = exploration * (total as f32).sqrt();
            self.distribute(count, |stats| stats.mean + weight * stats.bias / (1.0 + stats.visits));
        } else {
            self.read(children, mover, even, code);
            let weight = self.exploration * fast_ln(total as f32).sqrt();
            self.distribute(count, |stats| {
                let rarity = 1.0 / stats.visits.max(1.0).sqrt();
                let unvisited = if stats.visits == 0.0 { UNVISITED } else { 0.0 };
                stats.mean + (weight + stats.bias * rarity) * rarity + unvisited
            });
        }
    }

    #[inline(always)]
    fn read<M: Copy>(
        &mut self,
        children: &[Node<M>],
        mover: Seat,
        first_play_urgency: f32,
        code: impl Fn(M) -> usize,
    ) {
        let seats = self.seats;
        self.stats.clear();
        self.stats.extend(children.iter().map(|child| {
            let visits = child.visits() as f32;
            let mean = match child.solved() {
                Some(solved) => proven_mean(solved.share(mover, seats)),
                None if visits == 0.0 => first_play_urgency,
                None => child.sum() / visits,
            };
            ChildStats { mean, visits, bias: child.prior }
        }));
        if !self.history.is_empty() {
            // Progressive history fades with the move's losses here, not with its visits.
            for (stats, child) in self.stats.iter_mut().zip(children) {
                let (sum, visits) = self.history[mover.index() * MOVE_CODES + code(child.m)];
                let losses = stats.visits * (1.0 - stats.mean.clamp(0.0, 1.0));
                stats.bias +=
                    self.history_weight * sum * stats.visits.max(1.0) / (visits * (losses + 1.0));
            }
        }
    }

    #[inline(always)]
    fn distribute(&mut self, count: u32, priority: impl Fn(ChildStats) -> f32) {
        self.priorities.clear();
        self.priorities.extend(self.stats.iter().map(|&stats| priority(stats)));
        self.allotted.clear();
        self.allotted.resize(self.stats.len(), 0);
        let mut left = count;
        while left > 0 {
            let (mut best, mut highest) = (0, f32::NEG_INFINITY);
            for (index, &priority) in self.priorities.iter().enumerate() {
                best = std::hint::select_unpredictable(priority > highest, index, best);
                highest = if priority > highest { priority } else { highest };
            }
            // A well-known child's priority hardly moves with one visit, so it takes several.
            let visits = (left / 4).min(self.stats[best].visits as u32 / VISITS_A_STEP).max(1);
            self.allotted[best] += visits;
            left -= visits;
            if left > 0 {
                self.stats[best].visits += visits as f32;
                self.priorities[best] = priority(self.stats[best]);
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

/// The standard deviation of a game that is won with the chance `mean`, against an even game's.
/// Near 0 the chances of good and bad moves lie closer, and exploring would drown the gap. Near 1
/// they do too, but there a forced win takes exploring to find.
#[inline(always)]
fn relative_deviation(mean: f32, even: f32) -> f32 {
    let mean = mean.clamp(0.01, 0.5);
    (mean * (1.0 - mean) / (even * (1.0 - even))).sqrt()
}

/// Exploring grows slowly with a node's visits, so that a long search finds what the policy and
/// the value both overlook.
#[inline(always)]
fn growth(visits: u32) -> f32 {
    1.0 + 0.25 * fast_ln(1.0 + visits as f32 / 200.0)
}

/// The natural logarithm to within 0.06, from the float's bits: the same on every machine.
#[inline(always)]
fn fast_ln(value: f32) -> f32 {
    let octaves = value.max(1.0).to_bits() - 1f32.to_bits();
    octaves as i32 as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}
