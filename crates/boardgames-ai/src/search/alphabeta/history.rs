//! What a search remembers of good moves: killers and the history heuristic.

use super::node::PLY_SLOTS;
use crate::evaluator::MOVE_CODES;
use boardgames_core::Seat;

/// The limit of a history score. It weighs as much as a priority of [`crate::Tuning::spread`].
pub(super) const FULL_HISTORY: i32 = 1 << 14;

/// A cut-off at this depth or more earns the most, which is an eighth of the limit.
const FULL_BONUS_DEPTH: u32 = 8;

/// What a cut-off at `depth` adds to its move's history.
#[inline(always)]
pub(super) fn history_bonus(depth: u32) -> i32 {
    depth.min(FULL_BONUS_DEPTH).pow(2) as i32 * (FULL_HISTORY / 8 / FULL_BONUS_DEPTH.pow(2) as i32)
}

/// Each thread has its own.
pub(super) struct MoveHistory<M> {
    pub(super) killers: [[Option<M>; 2]; PLY_SLOTS],
    /// By seat and move code.
    scores: Vec<i16>,
}

impl<M: Copy + Eq> MoveHistory<M> {
    pub(super) fn new(seats: usize) -> MoveHistory<M> {
        MoveHistory { killers: [[None; 2]; PLY_SLOTS], scores: vec![0; seats * MOVE_CODES] }
    }

    #[inline(always)]
    pub(super) fn remember_killer(&mut self, ply: usize, m: M) {
        let killers = &mut self.killers[ply];
        if killers[0] != Some(m) {
            *killers = [Some(m), killers[0]];
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, seat: Seat, code: usize) -> i16 {
        self.scores[seat.index() * MOVE_CODES + code]
    }

    /// History gravity: moves a score toward its limit, the more slowly the nearer it is.
    #[inline(always)]
    pub(super) fn update(&mut self, seat: Seat, code: usize, bonus: i32) {
        debug_assert!(bonus.abs() <= FULL_HISTORY);
        let cell = &mut self.scores[seat.index() * MOVE_CODES + code];
        let score = i32::from(*cell);
        *cell = (score + bonus - score * bonus.abs() / FULL_HISTORY) as i16;
    }
}
