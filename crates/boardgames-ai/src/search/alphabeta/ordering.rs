//! The order of a node's moves. Each stage is generated only if the ones before it did not cut.

use super::worker::{INFINITY, Node, PLY_SLOTS, Worker};
use crate::evaluator::{Evaluator, MOVE_CODES};
use boardgames_core::{Game, Seat};

/// A history of this size weighs as much as a priority of [`Tuning::spread`](crate::Tuning::spread).
const FULL_HISTORY: i32 = 1 << 14;
/// Near the leaves, sorting more quiet moves than this costs more than it saves.
const SORTED_NEAR_LEAVES: usize = 12;

/// A thread's memory of good moves, and its one buffer for the moves of every open node.
pub(super) struct MoveOrder<M> {
    pub(super) buffer: Vec<(M, i64)>,
    pub(super) killers: [[Option<M>; 2]; PLY_SLOTS],
    history: Vec<i16>,
}

impl<M: Copy + Eq> MoveOrder<M> {
    pub(super) fn new(seats: usize) -> MoveOrder<M> {
        MoveOrder {
            buffer: Vec::with_capacity(1024),
            killers: [[None; 2]; PLY_SLOTS],
            history: vec![0; seats * MOVE_CODES],
        }
    }

    /// Brings the best of `buffer[next..end]` to `next`, and returns it.
    #[inline(always)]
    pub(super) fn select(&mut self, next: usize, end: usize) -> (M, i64) {
        let moves = &mut self.buffer[next..end];
        let (mut best, mut highest) = (0, i64::MIN);
        for (index, &(_, priority)) in moves.iter().enumerate() {
            (best, highest) = std::hint::select_unpredictable(
                priority > highest,
                (index, priority),
                (best, highest),
            );
        }
        moves.swap(0, best);
        moves[0]
    }

    #[inline(always)]
    pub(super) fn remember_killer(&mut self, ply: usize, m: M) {
        let killers = &mut self.killers[ply];
        if killers[0] != Some(m) {
            *killers = [Some(m), killers[0]];
        }
    }

    #[inline(always)]
    fn history(&mut self, seat: Seat, code: usize) -> &mut i16 {
        &mut self.history[seat.index() * MOVE_CODES + code]
    }

    /// Moves a history toward its limit, the more slowly the nearer it is.
    #[inline(always)]
    fn nudge(&mut self, seat: Seat, code: usize, bonus: i32) {
        let history = self.history(seat, code);
        *history += (bonus - i32::from(*history) * bonus.abs() / FULL_HISTORY) as i16;
    }
}

/// Why a move came when it did.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// The table's move, a noisy move or a killer.
    Promising,
    /// With how many moves came before it. Threads agree on that even when they put moves off.
    Quiet(u32),
    /// In best-reply search, the likely move, which leaves the reply to a later seat.
    Waiver,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Table,
    FindNoisy,
    Noisy,
    Killer(u8),
    FindQuiet,
    Quiet,
    Waiver,
    Done,
}

/// One node's place in its moves.
pub(super) struct Picker<M> {
    stage: Stage,
    /// The table's move and the killers, once they are tried.
    early: [Option<M>; 3],
    /// Where this node's part of the buffer starts, and then its quiet moves.
    pub(super) base: usize,
    /// How many moves it has given.
    pub(super) picked: u32,
    first_quiet: usize,
    next: usize,
    end: usize,
}

impl<M> Picker<M> {
    #[inline(always)]
    pub(super) fn new(first: Option<M>, base: usize) -> Picker<M> {
        let early = [first, None, None];
        Picker {
            stage: Stage::Table,
            early,
            base,
            picked: 0,
            first_quiet: usize::MAX,
            next: base,
            end: base,
        }
    }
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// The next move to search. Quiet ones are left out unless `wants_quiet`.
    #[inline(always)]
    pub(super) fn pick(
        &mut self,
        picker: &mut Picker<G::Move>,
        node: &Node<G, E::State>,
        depth: u32,
        wants_quiet: bool,
    ) -> Option<(G::Move, Kind)> {
        loop {
            match picker.stage {
                Stage::Table => {
                    picker.stage = Stage::FindNoisy;
                    if let Some(m) = picker.early[0] {
                        return Some((m, Kind::Promising));
                    }
                }
                Stage::FindNoisy => {
                    self.push_noisy(node);
                    (picker.stage, picker.end) = (Stage::Noisy, self.order.buffer.len());
                }
                Stage::Noisy if picker.next < picker.end => {
                    let (m, _) = self.order.select(picker.next, picker.end);
                    picker.next += 1;
                    if picker.early[0] != Some(m) {
                        return Some((m, Kind::Promising));
                    }
                }
                Stage::Noisy if self.looks_ahead(depth) => picker.stage = Stage::FindQuiet,
                Stage::Noisy => picker.stage = Stage::Killer(0),
                Stage::Killer(_) | Stage::FindQuiet | Stage::Quiet if !wants_quiet => {
                    self.guessed = true;
                    picker.stage = Stage::Waiver;
                }
                Stage::Killer(rank) => {
                    picker.stage = if rank == 0 { Stage::Killer(1) } else { Stage::FindQuiet };
                    let rank = usize::from(rank & 1);
                    if let Some(m) = self.order.killers[node.ply][rank]
                        && !picker.early.contains(&Some(m))
                        && node.game.is_legal(m)
                        && !self.evaluator.is_noisy(&node.game, m)
                    {
                        picker.early[rank + 1] = Some(m);
                        return Some((m, Kind::Promising));
                    }
                }
                Stage::FindQuiet => {
                    self.push_quiet(node, picker.early);
                    if self.looks_ahead(depth) && self.order.buffer.len() > picker.next + 1 {
                        self.order_by_look_ahead(node, picker.next, depth);
                    }
                    picker.first_quiet = picker.next;
                    (picker.stage, picker.end) = (Stage::Quiet, self.order.buffer.len());
                }
                Stage::Quiet if picker.next < picker.end => {
                    if depth > 2 || picker.next - picker.first_quiet < SORTED_NEAR_LEAVES {
                        self.order.select(picker.next, picker.end);
                    }
                    picker.next += 1;
                    return Some((
                        self.order.buffer[picker.next - 1].0,
                        Kind::Quiet(picker.picked),
                    ));
                }
                Stage::Quiet | Stage::Waiver => {
                    picker.stage = Stage::Done;
                    if self.is_reply(node) && usize::from(node.waived) + 2 < node.game.seats() {
                        return Some((self.evaluator.likely_move(&node.game)?, Kind::Waiver));
                    }
                }
                Stage::Done => return None,
            }
        }
    }

    #[inline(always)]
    fn looks_ahead(&self, depth: u32) -> bool {
        self.tuning.look_ahead_from.is_some_and(|from| depth >= u32::from(from))
    }

    /// Adds the noisy moves to the buffer, with their priorities.
    #[inline(always)]
    pub(super) fn push_noisy(&mut self, node: &Node<G, E::State>) {
        let start = self.order.buffer.len();
        self.evaluator.for_each_noisy(&node.game, |m| self.order.buffer.push((m, 0)));
        if self.order.buffer.len() > start {
            let priority_of = self.evaluator.move_priorities(&node.game);
            for (m, priority) in &mut self.order.buffer[start..] {
                *priority = priority_of(*m).into();
            }
        }
    }

    #[inline(always)]
    fn push_quiet(&mut self, node: &Node<G, E::State>, tried: [Option<G::Move>; 3]) {
        let start = self.order.buffer.len();
        node.game.for_each_move(|m| self.order.buffer.push((m, 0)));
        let (priority_of, mut kept) = (self.evaluator.move_priorities(&node.game), start);
        for index in start..self.order.buffer.len() {
            let m = self.order.buffer[index].0;
            let history = i64::from(*self.order.history(node.seat, self.code(m)));
            let priority = i64::from(priority_of(m));
            let weight =
                priority * i64::from(FULL_HISTORY) + history * i64::from(self.tuning.spread);
            self.order.buffer[kept] = (m, weight);
            let is_done = (tried[0] == Some(m)) | (tried[1] == Some(m)) | (tried[2] == Some(m));
            kept += usize::from(!(is_done | self.evaluator.is_noisy(&node.game, m)));
        }
        self.order.buffer.truncate(kept);
    }

    /// Weighs the moves from `start` on by a shallow search, deeper the more is at stake.
    #[inline(never)]
    fn order_by_look_ahead(&mut self, node: &Node<G, E::State>, start: usize, depth: u32) {
        let guessed = self.guessed;
        let ahead = u32::from(depth >= 9) + u32::from(depth >= 13);
        node.game.accelerate(
            #[inline(always)]
            || {
                for index in start..self.order.buffer.len() {
                    let (m, weight) = self.order.buffer[index];
                    let child = self.child(node, m);
                    if let Some(key) = self.table_key(&child) {
                        self.table.prefetch(key);
                    }
                    let score = self.search_near(node, &child, ahead, (-INFINITY, INFINITY));
                    let score =
                        i64::from(score) + i64::from(self.evaluator.order_bonus(&child.game));
                    self.order.buffer[index].1 = score * i64::from(FULL_HISTORY) + weight / 2;
                }
            },
        );
        self.guessed = guessed;
    }

    /// Credits a move that cut the search off, and debits the quiet ones tried before it.
    #[inline(always)]
    pub(super) fn reward(
        &mut self,
        picker: &Picker<G::Move>,
        node: &Node<G, E::State>,
        m: G::Move,
        depth: u32,
    ) {
        if self.evaluator.is_noisy(&node.game, m) {
            return;
        }
        self.order.remember_killer(node.ply, m);
        let bonus = (depth * depth * 32).min(2048) as i32;
        self.order.nudge(node.seat, self.code(m), bonus);
        for index in picker.first_quiet..picker.next.saturating_sub(1) {
            let code = self.code(self.order.buffer[index].0);
            self.order.nudge(node.seat, code, -bonus / 2);
        }
    }
}
