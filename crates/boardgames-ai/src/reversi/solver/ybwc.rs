//! Young brothers wait: once a node's first move has failed low, idle threads may take its others.
//! At an expected all-node they do not wait.
//!
//! A thread that waits for its helpers works only below its own split, so it is free again
//! as soon as they are.

use super::children::{Best, Child, Children};
use super::split::{Split, SplitState, Splits};
use super::worker::{Halt, Worker};
use crate::control::lock;
use crate::reversi::{board::Board, network::DISC};
use boardgames_core::internals::Isa;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// Smaller nodes are over too soon to pay for a split.
const FEWEST_EMPTIES_TO_SHARE: u32 = 12;
/// A node whose moves all trail by more than this is expected to fail low.
const ALL_NODE_LEAD: i32 = -2 * DISC;

/// The search of one move from a board, with this alpha.
type Search<W> = fn(&mut W, Board, &Child, i32) -> Result<i32, Halt>;

impl<I: Isa> Worker<'_, I> {
    #[inline(always)]
    pub(super) fn is_worth_splitting(
        &self,
        board: Board,
        children: &Children,
        is_first: bool,
    ) -> bool {
        let Some(splits) = &self.shared.splits else { return false };
        board.empties() >= FEWEST_EMPTIES_TO_SHARE
            && children.len() > 1
            && (!is_first || children.iter().all(|it| it.lead < ALL_NODE_LEAD))
            && splits.idle_for(self.split.as_deref()).next().is_some()
    }

    /// Searches `children` together with any idle threads.
    pub(super) fn split(
        &mut self,
        board: Board,
        children: &mut Children,
        best: Best,
        alpha: i32,
        search: Search<Self>,
    ) -> Result<Best, Halt> {
        let splits = self.shared.splits.as_ref().ok_or(Halt)?;
        let split = self.new_split(board, std::mem::take(children), best, alpha);
        let own = split.take();
        splits.open(&split);
        if let Some(child) = own {
            self.work_on(&split, &child, search);
        }
        self.finish(splits, &split, search)
    }

    pub(super) fn new_split(
        &self,
        board: Board,
        waiting: Children,
        best: Best,
        alpha: i32,
    ) -> Arc<Split> {
        let state = SplitState { waiting, running: 0, best, inexact: false, incomplete: false };
        Arc::new(Split {
            parent: self.split.clone(),
            owner: self.thread,
            board,
            alpha,
            selectivity: self.selectivity,
            cut_off: AtomicBool::new(false),
            state: Mutex::new(state),
        })
    }

    /// Searches the moves that are left at this thread's open `split`, and waits for its helpers.
    pub(super) fn finish(
        &mut self,
        splits: &Splits,
        split: &Arc<Split>,
        search: Search<Self>,
    ) -> Result<Best, Halt> {
        while let Some(child) = split.take() {
            self.work_on(split, &child, search);
        }
        splits.close(split);

        let is_done = || lock(&split.state).running == 0 || split.cut_off.load(Relaxed);
        let is_needless = || split.parent.as_deref().is_some_and(Split::is_cut_off);
        let control = &self.shared.control;
        if !is_done() {
            self.help_until(splits, Some(split), search, || {
                is_done() || is_needless() || !control.spend(0)
            });
        }
        let state = lock(&split.state);
        if state.best.score < split.alpha && (state.incomplete || state.running > 0) {
            return Err(Halt);
        }
        self.guesses += u64::from(state.inexact);
        Ok(state.best)
    }

    /// Takes moves from any split until the solve ends.
    pub(super) fn help(&mut self, search: Search<Self>) {
        let shared = self.shared;
        if let Some(splits) = &shared.splits {
            self.help_until(splits, None, search, || shared.control.is_stopped());
        }
    }

    fn help_until(
        &mut self,
        splits: &Splits,
        within: Option<&Split>,
        search: Search<Self>,
        is_over: impl Fn() -> bool,
    ) {
        let mut has_napped = false;
        loop {
            splits.declare_idle(self.thread, within);
            if is_over() {
                return splits.declare_busy(self.thread);
            }
            let Some((split, child)) = splits.take(within) else {
                has_napped = splits.wait(self.thread, has_napped);
                continue;
            };
            has_napped = false;
            splits.declare_busy(self.thread);
            splits.wake_for(&split);
            if self.work_on(&split, &child, search) {
                splits.wake(split.owner);
            }
        }
    }

    /// Searches a move that was taken from `split`, and hands in the result. Says whether its owner
    /// may now have nothing to wait for.
    fn work_on(&mut self, split: &Arc<Split>, child: &Child, search: Search<Self>) -> bool {
        let outer = (self.split.replace(Arc::clone(split)), self.selectivity, self.guesses);
        self.selectivity = split.selectivity;
        let result = search(self, split.board, child, split.alpha);
        let mut state = lock(&split.state);
        state.running -= 1;
        state.inexact |= self.guesses != outer.2;
        match result {
            Ok(score) => state.best.offer(score, child.square),
            Err(Halt) => state.incomplete = true,
        }
        let cuts_off = state.best.score > split.alpha;
        if cuts_off {
            split.cut_off.store(true, Relaxed);
        }
        if cuts_off || state.incomplete {
            state.waiting.clear();
        }
        (self.split, self.selectivity, self.guesses) = outer;
        cuts_off || state.running == 0
    }
}
