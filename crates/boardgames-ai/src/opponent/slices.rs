use super::engine::Searching;
use super::search::Search;
use super::thinking::already_taken;
use crate::control::{Cancel, Control};
use crate::error::SearchError;
use crate::search::report::Report;
use boardgames_core::Game;
use std::sync::{Mutex, PoisonError};
use std::task::{Context, Poll, Waker};
use std::{fmt, time::Duration};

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
pub struct Slices<G: Game> {
    /// The mutex is never locked: it only makes the handle `Sync`.
    searching: Mutex<Option<Searching<'static, G>>>,
    cancel: Cancel,
    control: Control,
}

impl<G: Game> Slices<G> {
    pub(super) fn new(search: Search<G>) -> Slices<G> {
        let (cancel, control) = (search.cancel.clone(), search.request.control.clone());
        Slices { searching: Mutex::new(Some(Box::pin(search.run()))), cancel, control }
    }

    /// Searches for about `length`, and gives the result if the search has ended.
    pub fn run(&mut self, length: Duration) -> Option<Result<Report<G::Move>, SearchError>> {
        let slot = self.searching.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Some(mut searching) = slot.take() else { return Some(already_taken::<G>()) };
        self.control.open_slice(length);
        match searching.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => {
                *slot = Some(searching);
                None
            }
        }
    }

    /// Ends the search, and gives the best move so far.
    pub fn finish(mut self) -> Result<Report<G::Move>, SearchError> {
        self.cancel.cancel();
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
