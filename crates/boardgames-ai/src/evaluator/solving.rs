use crate::control::{Control, Threads};
use std::any::{Any, TypeId};
use std::sync::Arc;

/// When an exact solver should take over from alpha-beta.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "endgame threshold")]
pub struct Handover {
    pub(crate) plies: u32,
    pub(crate) after_depth: u32,
}

impl Handover {
    /// The game has at most `plies` moves left, passes aside, and once alpha-beta has finished
    /// `after_depth` the solver is the better use of time.
    ///
    /// A depth limit below `plies` keeps the solver out.
    pub const fn new(plies: u32, after_depth: u32) -> Handover {
        Handover { plies, after_depth }
    }
}

/// What a search asks of [`Evaluator::solve`](crate::Evaluator::solve). Scores are in the
/// evaluator's units, for the seat to move.
#[derive(Debug)]
pub struct SolveTask<M> {
    pub(crate) window: (i32, i32),
    pub(crate) guess: i32,
    pub(crate) control: Control,
    pub(crate) threads: Threads,
    pub(crate) memory: usize,
    /// Alpha-beta's transposition table, as `Any` because this module may not name the searchers.
    pub(crate) table: Arc<dyn Any + Send + Sync>,
    /// The type of the evaluator whose scores are in that table.
    pub(crate) evaluator: TypeId,
    pub(crate) suggestion: Option<(M, i32)>,
}

impl<M> SolveTask<M> {
    /// The scores between which the exact one is wanted. At or outside them a bound will do.
    pub fn window(&self) -> (i32, i32) {
        self.window
    }

    /// Alpha-beta's estimate of the score.
    pub fn guess(&self) -> i32 {
        self.guess
    }

    /// Where to count nodes, and to learn that the search must stop.
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// How many threads the solver may use, the caller's among them.
    pub fn threads(&self) -> usize {
        self.threads.count
    }

    /// The bytes that the solver's table may take.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// Offers a move and an estimate that beat alpha-beta's, in case time runs out.
    pub fn suggest(&mut self, best: M, score: i32) {
        self.suggestion = Some((best, score));
    }
}

/// A solver's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof<M> {
    pub(crate) best: M,
    pub(crate) score: i32,
}

impl<M> Proof<M> {
    /// The score, or a bound outside the window, and a legal move that reaches it.
    pub const fn new(best: M, score: i32) -> Proof<M> {
        Proof { best, score }
    }
}
