//! The handle of a search that runs in slices.

use super::search::Search;
use super::task::{SliceEnd, Task};
use crate::error::SearchError;
use crate::search::report::Report;
use boardgames_core::Game;
use std::{fmt, panic::resume_unwind, sync::Arc, time::Duration};

/// A search that runs a slice at a time on the caller's thread, and keeps its place between them.
///
/// A level plays the same move as it would in one go. Time between slices counts toward a deadline.
///
/// ```
/// use boardgames_ai::{History, Level, Limits, Opponent, Reversi};
/// use std::time::Duration;
///
/// let game = History::new(Reversi::new());
/// let mut search = Opponent::new(Level::new(6)?).sliced(&game, &Limits::new())?;
/// let report = loop {
///     if let Some(result) = search.run(Duration::from_millis(4)) {
///         break result?;
///     }
///     // Draw a frame.
/// };
/// println!("{}", report.best_move());
/// # Ok::<(), boardgames_ai::SearchError>(())
/// ```
#[must_use = "it searches only when it is run"]
#[doc(alias = "incremental", alias = "cooperative")]
pub struct Slices<G: Game>(Arc<Task<G>>);

impl<G: Game> Slices<G> {
    pub(super) fn new(search: Search<G>) -> Slices<G> {
        Slices(Task::new(search, None))
    }

    /// Searches for about `length`, and gives the result if the search has ended.
    ///
    /// # Errors
    ///
    /// The search's own, as from [`Opponent::think`](crate::Opponent::think). Once the result has
    /// been given, [`SearchError::Aborted`].
    ///
    /// # Panics
    ///
    /// If the game, the evaluator or the progress callback does.
    pub fn run(&mut self, length: Duration) -> Option<Result<Report<G::Move>, SearchError>> {
        match self.0.run_slice(|control| control.open_slice(length), || None) {
            SliceEnd::Panicked(panic) => resume_unwind(panic),
            SliceEnd::Paused | SliceEnd::Gone => self.0.result(),
        }
    }

    /// Ends the search, and gives the best move so far.
    ///
    /// # Errors
    ///
    /// As [`run`](Slices::run).
    ///
    /// # Panics
    ///
    /// As [`run`](Slices::run).
    pub fn finish(mut self) -> Result<Report<G::Move>, SearchError> {
        self.0.cancel.cancel();
        loop {
            if let Some(result) = self.run(Duration::MAX) {
                return result;
            }
        }
    }
}

impl<G: Game> fmt::Debug for Slices<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Slices").finish_non_exhaustive()
    }
}
