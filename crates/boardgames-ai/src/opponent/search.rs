//! A search that is ready to run, and how the engine passes from one search to the next.

use super::engine::{AnyEvaluator, Engine, SearchResult};
use crate::book::Book;
use crate::control::{Cancel, lock, queue::Priority};
use crate::error::SearchError;
use crate::hash::mix;
use crate::search::plan::{Progress, Request};
use crate::search::report::Report;
use crate::search::settings::Settings;
use boardgames_core::Game;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

/// The longest that a search waits for the one before it to stop. It then builds a second engine,
/// since the first may be stuck in a callback that waits for the caller.
const MAX_WAIT: Duration = Duration::from_secs(1);
/// Keeps the choice of a book move apart from the other random numbers.
const BOOK_DRAW: u64 = u64::MAX / 5;

/// A cancelled search that may still have the engine.
pub(super) trait EngineHolder: Send + Sync {
    /// Runs it to its end on this thread, or waits up to `timeout` for the thread that has it.
    fn finish_within(&self, timeout: Duration);
}

/// An opponent's engine between searches.
pub(super) struct EngineSlot<G: Game> {
    engine: Option<Box<dyn Engine<G>>>,
    /// The search that took it last, unless that was a blocking one.
    holder: Option<Weak<dyn EngineHolder>>,
}

impl<G: Game> EngineSlot<G> {
    pub(super) fn empty() -> Arc<Mutex<EngineSlot<G>>> {
        Arc::new(Mutex::new(EngineSlot { engine: None, holder: None }))
    }
}

pub(super) struct Search<G: Game> {
    pub(super) evaluator: AnyEvaluator<G>,
    pub(super) slot: Arc<Mutex<EngineSlot<G>>>,
    pub(super) book: Option<Book<G>>,
    pub(super) game: G,
    pub(super) request: Request,
    pub(super) progress: Option<Progress<G::Move>>,
    /// Set by the search's handle, or by the opponent's next search.
    pub(super) cancel: Cancel,
}

impl<G: Game> Search<G> {
    /// For a search that outlives its call, so that its handle or the next search may cancel it.
    pub(super) fn for_handle(mut self, priority: Priority) -> Search<G> {
        self.request.control = self.request.control.for_opponent(priority, Some(&self.cancel));
        self
    }

    /// `holder` lets the next search end this one.
    pub(super) async fn run(mut self, holder: Option<Weak<dyn EngineHolder>>) -> SearchResult<G> {
        if let Some(report) = self.book_move()? {
            return Ok(report);
        }
        let mut guard = self.take_engine(holder).unwrap_or_else(|| {
            // It ends at once, and must not add a table of full size to the later search's.
            self.request.settings.memory = Settings::MIN_MEMORY as usize;
            EngineGuard { slot: EngineSlot::empty(), engine: None }
        });
        let engine = guard.engine.get_or_insert_with(|| self.evaluator.0.build());
        engine.search(self.game, self.request, self.progress).await
    }

    fn book_move(&self) -> Result<Option<Report<G::Move>>, SearchError> {
        let Request { earlier, seed, top, control, .. } = &self.request;
        let is_new = || self.game.repetition_key().is_none_or(|key| !earlier.contains(&key));
        let Some(book) = self.book.as_ref().filter(|_| is_new()) else { return Ok(None) };
        let report = book.report(&self.game, mix(*seed, BOOK_DRAW), top.unwrap_or(1))?;
        Ok(report.map(|report| Report { elapsed: control.elapsed(), ..report }))
    }

    /// A search that is cancelled before it begins leaves the engine to the later one. That is
    /// checked under the lock, so any holder that it meets is an earlier search.
    fn take_engine(&self, holder: Option<Weak<dyn EngineHolder>>) -> Option<EngineGuard<G>> {
        let slot = || Some(lock(&self.slot)).filter(|_| !self.cancel.is_cancelled());
        let earlier = slot().and_then(|slot| slot.holder.as_ref()?.upgrade());
        if let Some(earlier) = earlier {
            let time_left = self.request.control.time_left();
            earlier.finish_within(time_left.map_or(MAX_WAIT, |left| MAX_WAIT.min(left / 2)));
        }
        let mut slot = slot()?;
        slot.holder = holder;
        Some(EngineGuard { slot: Arc::clone(&self.slot), engine: slot.engine.take() })
    }
}

/// Puts the engine back when it is dropped.
struct EngineGuard<G: Game> {
    slot: Arc<Mutex<EngineSlot<G>>>,
    engine: Option<Box<dyn Engine<G>>>,
}

impl<G: Game> Drop for EngineGuard<G> {
    fn drop(&mut self) {
        let mut slot = lock(&self.slot);
        // After a panic the evaluator's state cannot be trusted.
        if slot.engine.is_none() && !std::thread::panicking() {
            slot.engine = self.engine.take();
        }
    }
}
