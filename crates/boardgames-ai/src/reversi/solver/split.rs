//! Young brothers wait: once a node's first move has failed, any thread may take its others.
//!
//! A thread that waits for its helpers works only below its own split, so it is free again
//! as soon as they are.

use super::far::Best;
use super::lookahead::{Child, Children, take_best};
use super::table::Confidence;
use super::worker::{Halt, Worker};
use crate::reversi::board::Board;
use boardgames_core::internals::Isa;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Smaller nodes are over too soon to pay for a split.
const FEWEST_EMPTIES_TO_SHARE: u32 = 14;

/// A node whose remaining moves are open to every thread.
pub(super) struct Split {
    parent: Option<Arc<Split>>,
    board: Board,
    bar: i32,
    confidence: Confidence,
    /// Some move has cleared the bar.
    cleared: AtomicBool,
    progress: Mutex<Progress>,
}

struct Progress {
    waiting: Children,
    running: usize,
    best: Best,
    guessed: bool,
    /// A move was given up, so failing to clear the bar shows nothing.
    incomplete: bool,
}

/// The splits that may have moves left.
#[derive(Default)]
pub(super) struct Splits {
    open: Mutex<Vec<Arc<Split>>>,
    /// Changes when there is news, so that idle threads need not take locks to look for it.
    news: AtomicUsize,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Split {
    fn lineage(&self) -> impl Iterator<Item = &Split> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    /// Whether this node or one above it needs no more work.
    #[inline]
    pub(super) fn is_settled(&self) -> bool {
        self.lineage().any(|split| split.cleared.load(Relaxed))
    }

    fn take(&self) -> Option<Child> {
        let mut progress = lock(&self.progress);
        let child = take_best(&mut progress.waiting)?;
        progress.running += 1;
        Some(child)
    }
}

impl Splits {
    /// A move of the largest open split, at or below `within` if that is given.
    fn take(&self, within: Option<&Split>) -> Option<(Arc<Split>, Child)> {
        let is_within = |split: &Split| {
            within.is_none_or(|top| split.lineage().any(|above| std::ptr::eq(above, top)))
        };
        let open = lock(&self.open);
        let mut allowed = open.iter().filter(|split| is_within(split) && !split.is_settled());
        allowed.find_map(|split| Some((Arc::clone(split), split.take()?)))
    }

    /// Waits a moment for the news to differ from `seen`.
    fn wait(&self, seen: usize) {
        for _ in 0..256 {
            if self.news.load(Relaxed) != seen {
                return;
            }
            std::hint::spin_loop();
        }
        std::thread::yield_now();
    }
}

impl<I: Isa> Worker<'_, I> {
    #[inline(always)]
    pub(super) fn is_worth_sharing(&self, board: Board, children: &Children) -> bool {
        self.team.splits.is_some()
            && children.len() > 1
            && board.empties() >= FEWEST_EMPTIES_TO_SHARE
    }

    /// Tests `children` together with any idle threads.
    pub(super) fn share(
        &mut self,
        board: Board,
        children: &mut Children,
        best: &mut Best,
        bar: i32,
    ) -> Result<(), Halt> {
        let splits = self.team.splits.as_ref().ok_or(Halt)?;
        let waiting = std::mem::take(children);
        let progress =
            Progress { waiting, running: 0, best: *best, guessed: false, incomplete: false };
        let split = Arc::new(Split {
            parent: self.split.clone(),
            board,
            bar,
            confidence: self.confidence,
            cleared: AtomicBool::new(false),
            progress: Mutex::new(progress),
        });
        let mut own = split.take();
        {
            let mut open = lock(&splits.open);
            let place = open.partition_point(|other| other.board.empties() >= board.empties());
            open.insert(place, Arc::clone(&split));
        }
        splits.news.fetch_add(1, Relaxed);
        while let Some(child) = own {
            self.work_on(&split, &child);
            own = split.take();
        }
        lock(&splits.open).retain(|other| !Arc::ptr_eq(other, &split));
        self.wait_for_helpers(splits, &split)?;
        let progress = lock(&split.progress);
        if progress.incomplete && progress.best.score < bar {
            return Err(Halt);
        }
        self.guesses += u64::from(progress.guessed);
        *best = progress.best;
        Ok(())
    }

    fn wait_for_helpers(&mut self, splits: &Splits, split: &Split) -> Result<(), Halt> {
        loop {
            let seen = splits.news.load(Relaxed);
            if lock(&split.progress).running == 0 || split.cleared.load(Relaxed) {
                return Ok(());
            }
            // This split's own flag is left out: if a helper has just set it, that is a result.
            let needless = split.parent.as_deref().is_some_and(Split::is_settled);
            if needless || !self.team.control.spend(0) {
                return Err(Halt);
            }
            match splits.take(Some(split)) {
                Some((below, child)) => self.help_with(splits, &below, &child),
                None => splits.wait(seen),
            }
        }
    }

    /// A helper's whole life: takes moves from any split until the solve ends.
    pub(super) fn help(&mut self) {
        let Some(splits) = &self.team.splits else { return };
        while !self.team.control.is_stopped() {
            let seen = splits.news.load(Relaxed);
            match splits.take(None) {
                Some((split, child)) => self.help_with(splits, &split, &child),
                None => splits.wait(seen),
            }
        }
    }

    fn help_with(&mut self, splits: &Splits, split: &Arc<Split>, child: &Child) {
        self.work_on(split, child);
        splits.news.fetch_add(1, Relaxed);
    }

    /// Tests a move that was taken from `split`, and hands in the result.
    fn work_on(&mut self, split: &Arc<Split>, child: &Child) {
        let outer = (self.split.replace(Arc::clone(split)), self.confidence, self.guesses);
        self.confidence = split.confidence;
        let result = self.test_child(split.board, child, split.bar);
        let mut progress = lock(&split.progress);
        progress.running -= 1;
        progress.guessed |= self.guesses != outer.2;
        match result {
            Ok(score) => progress.best.offer(score, child.square),
            Err(Halt) => progress.incomplete = true,
        }
        if progress.best.score > split.bar {
            split.cleared.store(true, Relaxed);
        }
        if progress.best.score > split.bar || progress.incomplete {
            progress.waiting.clear();
        }
        (self.split, self.confidence, self.guesses) = outer;
    }
}
