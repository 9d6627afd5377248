//! Staged move generation. Each stage is made only if the ones before it gave no cut-off.

use super::history::{FULL_HISTORY, history_bonus};
use super::node::Node;
use super::worker::Worker;
use crate::evaluator::Evaluator;
use boardgames_core::Game;

/// Up to this depth, a node is near the leaves.
const NEAR_LEAVES: u32 = 2;
/// Sorting more of its quiet moves than this costs more than it saves.
const SORTED_NEAR_LEAVES: usize = 12;
/// With late move pruning, only this many noisy moves come first. The rest wait among the quiet.
const EARLY_NOISY: usize = 4;

/// Why a move came when it did.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// The table's move, a noisy move or a killer.
    Promising,
    /// With how many moves came before it. Threads agree on that even when they defer moves.
    Quiet(u32),
    /// In best-reply search, the likely move, which leaves the reply to a later seat.
    Likely,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Table,
    GenerateNoisy,
    Noisy,
    Killer(u8),
    GenerateQuiet,
    Quiet,
    Likely,
    Done,
}

/// One node's place in its moves.
pub(super) struct MovePicker<M> {
    stage: Stage,
    /// The table's move and the killers, once they are tried.
    early: [Option<M>; 3],
    /// Where this node's part of the move stack starts.
    pub(super) base: usize,
    /// How many moves it has given.
    pub(super) picked: u32,
    /// Where its quiet moves start, once they are made.
    first_quiet: usize,
    next: usize,
    end: usize,
}

impl<M> MovePicker<M> {
    #[inline(always)]
    pub(super) fn new(first: Option<M>, base: usize) -> MovePicker<M> {
        let early = [first, None, None];
        MovePicker {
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
    ///
    /// `look_ahead` reweighs the move stack from a given place on, where the tuning asks for that.
    #[inline(always)]
    pub(super) fn pick(
        &mut self,
        picker: &mut MovePicker<G::Move>,
        node: &Node<G, E::State>,
        depth: u32,
        wants_quiet: bool,
        look_ahead: impl Fn(&mut Self, usize),
    ) -> Option<(G::Move, Kind)> {
        loop {
            match picker.stage {
                Stage::Table => {
                    picker.stage = Stage::GenerateNoisy;
                    if let Some(m) = picker.early[0] {
                        return Some((m, Kind::Promising));
                    }
                }
                Stage::GenerateNoisy => {
                    self.push_noisy(node);
                    (picker.stage, picker.end) = (Stage::Noisy, self.move_stack.len());
                }
                Stage::Noisy if picker.next < picker.end && self.is_noisy_early(picker) => {
                    let m = self.select_best(picker.next, picker.end);
                    picker.next += 1;
                    if picker.early[0] != Some(m) {
                        return Some((m, Kind::Promising));
                    }
                }
                Stage::Noisy if self.looks_ahead(depth) => picker.stage = Stage::GenerateQuiet,
                Stage::Noisy => picker.stage = Stage::Killer(0),
                Stage::Killer(_) | Stage::GenerateQuiet | Stage::Quiet if !wants_quiet => {
                    self.inexact = true;
                    picker.stage = Stage::Likely;
                }
                Stage::Killer(rank) => {
                    picker.stage = if rank == 0 { Stage::Killer(1) } else { Stage::GenerateQuiet };
                    let rank = usize::from(rank & 1);
                    if let Some(m) = self.history.killers[node.ply][rank]
                        && !picker.early.contains(&Some(m))
                        && node.game.is_legal(m)
                        && !self.evaluator.is_noisy(&node.game, m)
                    {
                        picker.early[rank + 1] = Some(m);
                        return Some((m, Kind::Promising));
                    }
                }
                Stage::GenerateQuiet => {
                    self.weigh_late_noisy(picker);
                    self.push_quiet(node, picker.early);
                    if self.looks_ahead(depth) && self.move_stack.len() > picker.next + 1 {
                        look_ahead(self, picker.next);
                    }
                    picker.first_quiet = picker.next;
                    (picker.stage, picker.end) = (Stage::Quiet, self.move_stack.len());
                }
                Stage::Quiet if picker.next < picker.end => {
                    if depth > NEAR_LEAVES || picker.next - picker.first_quiet < SORTED_NEAR_LEAVES
                    {
                        self.select_best(picker.next, picker.end);
                    }
                    picker.next += 1;
                    return Some((self.move_stack[picker.next - 1].0, Kind::Quiet(picker.picked)));
                }
                Stage::Quiet | Stage::Likely => {
                    picker.stage = Stage::Done;
                    if self.is_reply(node)
                        && usize::from(node.skipped_replies) + 2 < node.game.seats()
                    {
                        return Some((self.evaluator.likely_move(&node.game)?, Kind::Likely));
                    }
                }
                Stage::Done => return None,
            }
        }
    }

    #[inline(always)]
    fn is_noisy_early(&self, picker: &MovePicker<G::Move>) -> bool {
        self.tuning.late_move_pruning.is_none() || picker.next - picker.base < EARLY_NOISY
    }

    /// Puts the noisy moves that still wait on the scale of the quiet ones, without the table's.
    #[inline(always)]
    fn weigh_late_noisy(&mut self, picker: &MovePicker<G::Move>) {
        let mut kept = picker.next;
        for index in picker.next..picker.end {
            let (m, priority) = self.move_stack[index];
            self.move_stack[kept] = (m, priority * i64::from(FULL_HISTORY));
            kept += usize::from(picker.early[0] != Some(m));
        }
        self.move_stack.truncate(kept);
    }

    #[inline(always)]
    fn looks_ahead(&self, depth: u32) -> bool {
        self.tuning.look_ahead_from.is_some_and(|from| depth >= u32::from(from))
    }

    /// Brings the best of `move_stack[next..end]` to `next`, and returns it.
    #[inline(always)]
    pub(super) fn select_best(&mut self, next: usize, end: usize) -> G::Move {
        let moves = &mut self.move_stack[next..end];
        let (mut best, mut highest) = (0, i64::MIN);
        for (index, &(_, priority)) in moves.iter().enumerate() {
            (best, highest) = std::hint::select_unpredictable(
                priority > highest,
                (index, priority),
                (best, highest),
            );
        }
        moves.swap(0, best);
        moves[0].0
    }

    /// Adds the noisy moves to the move stack, with their priorities.
    #[inline(always)]
    pub(super) fn push_noisy(&mut self, node: &Node<G, E::State>) {
        let start = self.move_stack.len();
        self.evaluator.for_each_noisy(&node.game, |m| self.move_stack.push((m, 0)));
        if self.move_stack.len() > start {
            let priority_of = self.evaluator.move_priorities(&node.game);
            for (m, priority) in &mut self.move_stack[start..] {
                *priority = priority_of(*m).into();
            }
        }
    }

    #[inline(always)]
    fn push_quiet(&mut self, node: &Node<G, E::State>, tried: [Option<G::Move>; 3]) {
        let start = self.move_stack.len();
        node.game.for_each_move(|m| self.move_stack.push((m, 0)));
        let (priority_of, mut kept) = (self.evaluator.move_priorities(&node.game), start);
        for index in start..self.move_stack.len() {
            let m = self.move_stack[index].0;
            let history = i64::from(self.history.get(node.seat, self.code(m)));
            let priority = i64::from(priority_of(m));
            let weight =
                priority * i64::from(FULL_HISTORY) + history * i64::from(self.tuning.spread);
            self.move_stack[kept] = (m, weight);
            let is_done = (tried[0] == Some(m)) | (tried[1] == Some(m)) | (tried[2] == Some(m));
            kept += usize::from(!(is_done | self.evaluator.is_noisy(&node.game, m)));
        }
        self.move_stack.truncate(kept);
    }

    /// Credits a move that cut the search off, and debits the quiet ones picked before it.
    #[inline(always)]
    pub(super) fn update_history(
        &mut self,
        picker: &MovePicker<G::Move>,
        node: &Node<G, E::State>,
        m: G::Move,
        depth: u32,
    ) {
        if self.evaluator.is_noisy(&node.game, m) {
            return;
        }
        self.history.remember_killer(node.ply, m);
        let bonus = history_bonus(depth);
        self.history.update(node.seat, self.code(m), bonus);
        // A move that was deferred is not the last one picked.
        let quiet = self.move_stack.get(picker.first_quiet..picker.next).unwrap_or_default();
        let earlier = quiet.iter().rposition(|&(other, _)| other == m).unwrap_or(0);
        for &(tried, _) in &quiet[..earlier] {
            let code = self.code(tried);
            self.history.update(node.seat, code, -bonus / 2);
        }
    }
}
