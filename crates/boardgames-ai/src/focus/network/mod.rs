//! The networks for a position's value and for its moves. They are all in integers, so that every
//! CPU gives the same score.

mod counts;
mod coverage;
pub(super) mod features;
mod goal;
pub(super) mod layers;
pub(super) mod move_features;
mod packing;
mod relations;
mod stacks;
mod v1;
mod v1_policy;
pub(super) mod weights;

use super::{Focus, Move, Rules};
use crate::evaluator::Replica;
use boardgames_core::internals::{Simd, dispatch};
use boardgames_core::{Game, MAX_SEATS, Seat};
use layers::{Layers, Row};
use move_features::MoveFeatures;

/// What stands for 1 in a row and in log-odds.
pub const ONE: i32 = 256;

/// For each seat, the logarithm of its winning odds, up to a constant that all share.
pub(super) type Outputs = [i32; MAX_SEATS];

pub(super) struct Network {
    version: Version,
    replica: Replica<Network>,
}

#[derive(Clone)]
enum Version {
    One(Box<v1::Layers>),
    Later(Box<Layers>),
}

impl Network {
    /// It is out of line to keep the searchers small.
    #[inline(never)]
    pub(super) fn outputs(&self, game: &Focus) -> Outputs {
        dispatch!(game.kernel(), |isa| match game.seats() {
            2 => self.forward::<_, 2>(isa, game),
            3 => self.forward::<_, 3>(isa, game),
            _ => self.forward::<_, 4>(isa, game),
        })
    }

    #[inline(always)]
    fn forward<S: Simd, const N: usize>(&self, isa: S, game: &Focus) -> Outputs {
        match &self.version {
            Version::One(layers) => layers.forward::<S, N>(isa, game),
            Version::Later(layers) => layers.forward::<S, N>(isa, game),
        }
    }

    #[inline(always)]
    pub(super) fn policy<'a>(&'a self, game: &'a Focus) -> Policy<'a> {
        let ready = match &self.version {
            Version::One(layers) => Ready::One(layers, v1_policy::MoveFeatures::of(game)),
            Version::Later(layers) => {
                let features = MoveFeatures::of(game);
                Ready::Later(layers, layers.move_context(game, &features), features)
            }
        };
        Policy { game, ready }
    }
}

/// The policy, with the work done that all of a position's moves share.
pub(super) struct Policy<'a> {
    game: &'a Focus,
    ready: Ready<'a>,
}

#[allow(clippy::large_enum_variant, reason = "a box would allocate at each node")]
enum Ready<'a> {
    One(&'a v1::Layers, v1_policy::MoveFeatures),
    Later(&'a Layers, Row<2>, MoveFeatures<'a>),
}

impl Policy<'_> {
    /// The logarithm of the odds of a legal move, up to a constant.
    #[inline(always)]
    pub(super) fn priority(&self, m: Move) -> i32 {
        match &self.ready {
            Ready::One(layers, features) => {
                let weights = features.weights_of(self.game, m);
                weights.iter().map(|&index| i32::from(layers.policy[index])).sum()
            }
            Ready::Later(layers, context, features) => {
                dispatch!(self.game.kernel(), |isa| layers.priority(isa, (features, context), m))
            }
        }
    }
}

/// The number of the player count and goal.
#[inline(always)]
pub(super) fn slot(rules: Rules) -> usize {
    (2 * (rules.players() - 2) + usize::from(rules.is_short())).min(5)
}

/// Each seat's chance of winning.
pub(super) fn chances(outputs: Outputs, seats: usize) -> [f32; MAX_SEATS] {
    let best = outputs[..seats].iter().fold(i32::MIN, |best, &own| best.max(own));
    let mut odds = [0.0; MAX_SEATS];
    for (odds, output) in odds.iter_mut().zip(outputs).take(seats) {
        *odds = libm::expf((output - best) as f32 / ONE as f32);
    }
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}

/// The log-odds that `seat` wins, less those of an even game.
#[inline(always)]
pub(super) fn log_odds(outputs: Outputs, seats: usize, seat: Seat) -> i32 {
    let rival = |step: usize| {
        let index = seat.index() + step;
        outputs[(if index < seats { index } else { index - seats }) % MAX_SEATS]
    };
    let field = match seats {
        2 => rival(1),
        3 => log_sum(rival(1), rival(2)) - const { log_sum(0, 0) },
        _ => log_sum(log_sum(rival(1), rival(2)), rival(3)) - const { log_sum(log_sum(0, 0), 0) },
    };
    outputs[seat.index()] - field
}

/// The logarithm of the sum of two exponentials, to within 0.07.
#[inline(always)]
const fn log_sum(a: i32, b: i32) -> i32 {
    const REACH: u32 = 3 * ONE as u32;
    let nearness = REACH.saturating_sub(a.abs_diff(b));
    (if a > b { a } else { b }) + (nearness * nearness / (13 * ONE as u32)) as i32
}
