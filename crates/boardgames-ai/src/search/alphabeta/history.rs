//! What a thread remembers of good moves: killers and the history heuristic.

use super::node::PLY_SLOTS;
use crate::evaluator::MOVE_CODES;
use boardgames_core::Seat;

/// The limit of a history score. It weighs as much as a priority of [`crate::Tuning::spread`].
pub(super) const FULL_HISTORY: i32 = 1 << 14;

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
        let score = &mut self.scores[seat.index() * MOVE_CODES + code];
        *score += (bonus - i32::from(*score) * bonus.abs() / FULL_HISTORY) as i16;
    }
}
