//! Young brothers wait: once a node's first move has failed low, any thread may take its others.
//!
//! A thread that waits for its helpers works only below its own split, so it is free again
//! as soon as they are.

use super::children::{Best, Child, Children};
use super::split::{Progress, Split, Splits};
use super::worker::{Halt, Worker};
use crate::control::lock;
use crate::reversi::board::Board;
use boardgames_core::internals::Isa;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// Smaller nodes are over too soon to pay for a split.
const FEWEST_EMPTIES_TO_SHARE: u32 = 14;
/// Smaller nodes split only for a thread that is idle. Larger ones stay open to a thread that
/// becomes idle later, which would otherwise get only small moves.
const FEWEST_EMPTIES_TO_OFFER: u32 = 17;

impl<I: Isa> Worker<'_, I> {
    #[inline(always)]
    pub(super) fn is_worth_sharing(&self, board: Board, children: &Children) -> bool {
        let Some(splits) = self.shared.splits.as_ref().filter(|_| children.len() > 1) else {
            return false;
        };
        match board.empties() {
            ..FEWEST_EMPTIES_TO_SHARE => false,
            FEWEST_EMPTIES_TO_OFFER.. => true,
            _ => splits.idle_for(self.split.as_deref()).next().is_some(),
        }
    }

    /// Searches `children` together with any idle threads.
    pub(super) fn share(
        &mut self,
        board: Board,
        children: &mut Children,
        best: &mut Best,
        alpha: i32,
    ) -> Result<(), Halt> {
        let splits = self.shared.splits.as_ref().ok_or(Halt)?;
        let waiting = std::mem::take(children);
        let progress =
            Progress { waiting, running: 0, best: *best, guessed: false, incomplete: false };
        let split = Arc::new(Split {
            parent: self.split.clone(),
            owner: self.thread,
            board,
            alpha,
            confidence: self.confidence,
            cut_off: AtomicBool::new(false),
            progress: Mutex::new(progress),
        });
        let mut own = split.take();
        splits.open(&split);
        while let Some(child) = own {
            self.work_on(&split, &child);
            own = split.take();
        }
        splits.close(&split);

        let is_done = || lock(&split.progress).running == 0 || split.cut_off.load(Relaxed);
        let is_needless = || split.parent.as_deref().is_some_and(Split::is_cut_off);
        let control = &self.shared.control;
        if !is_done() {
            self.help_until(splits, Some(&split), || {
                is_done() || is_needless() || !control.spend(0)
            });
        }
        let progress = lock(&split.progress);
        if progress.best.score < alpha && (progress.incomplete || progress.running > 0) {
            return Err(Halt);
        }
        self.guesses += u64::from(progress.guessed);
        *best = progress.best;
        Ok(())
    }

    /// Takes moves from any split until the solve ends.
    pub(super) fn help(&mut self) {
        let shared = self.shared;
        if let Some(splits) = &shared.splits {
            self.help_until(splits, None, || shared.control.is_stopped());
        }
    }

    fn help_until(&mut self, splits: &Splits, within: Option<&Split>, is_over: impl Fn() -> bool) {
        loop {
            splits.declare_idle(self.thread, within);
            if is_over() {
                return splits.declare_busy(self.thread);
            }
            let Some((split, child)) = splits.take(within) else {
                splits.wait(self.thread);
                continue;
            };
            splits.declare_busy(self.thread);
            splits.wake_for(&split);
            if self.work_on(&split, &child) {
                splits.wake(split.owner);
            }
        }
    }

    /// Searches a move that was taken from `split`, and hands in the result. Says whether that was
    /// the last one that its owner needs.
    fn work_on(&mut self, split: &Arc<Split>, child: &Child) -> bool {
        let outer = (self.split.replace(Arc::clone(split)), self.confidence, self.guesses);
        self.confidence = split.confidence;
        let result = self.search_child(split.board, child, split.alpha);
        let mut progress = lock(&split.progress);
        progress.running -= 1;
        progress.guessed |= self.guesses != outer.2;
        match result {
            Ok(score) => progress.best.offer(score, child.square),
            Err(Halt) => progress.incomplete = true,
        }
        let cuts_off = progress.best.score > split.alpha;
        if cuts_off {
            split.cut_off.store(true, Relaxed);
        }
        if cuts_off || progress.incomplete {
            progress.waiting.clear();
        }
        (self.split, self.confidence, self.guesses) = outer;
        cuts_off || progress.running == 0
    }
}
