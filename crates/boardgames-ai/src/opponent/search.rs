//! A search that is ready to run, and the hand-over of the engine from one to the next.

use super::engine::{AnyEvaluator, Engine, Found};
use crate::control::Cancel;
use crate::search::plan::{Progress, Request};
use boardgames_core::Game;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How long a search waits for the one before it to stop, before it builds an engine of its own.
const PATIENCE: Duration = Duration::from_millis(20);

/// Where an opponent's engine rests between searches.
pub(super) struct Shelf<G: Game> {
    stock: Mutex<Stock<G>>,
    returned: Condvar,
}

struct Stock<G: Game> {
    engine: Option<Box<dyn Engine<G>>>,
    /// Whether a search on some thread has it, and will bring it back.
    is_out: bool,
}

impl<G: Game> Shelf<G> {
    pub(super) fn empty() -> Arc<Shelf<G>> {
        Arc::new(Shelf {
            stock: Mutex::new(Stock { engine: None, is_out: false }),
            returned: Condvar::new(),
        })
    }

    fn stock(&self) -> MutexGuard<'_, Stock<G>> {
        self.stock.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Search<G: Game> {
    pub(super) evaluator: AnyEvaluator<G>,
    pub(super) shelf: Arc<Shelf<G>>,
    pub(super) game: G,
    pub(super) request: Request,
    pub(super) progress: Option<Progress<G::Move>>,
    /// Thrown by the search's handle, or by the opponent's next search.
    pub(super) cancel: Cancel,
}

impl<G: Game> Search<G> {
    pub(super) async fn run(self) -> Found<G> {
        // A search that was cancelled in the queue must not take the engine from a later one.
        let shelf = if self.cancel.is_cancelled() { Shelf::empty() } else { self.shelf };
        let mut loan = Loan::new(&shelf, self.request.control.slice_end().is_none());
        let engine = loan.engine.get_or_insert_with(|| self.evaluator.0.build());
        engine.search(self.game, self.request, self.progress).await
    }
}

struct Loan<'a, G: Game> {
    shelf: &'a Shelf<G>,
    engine: Option<Box<dyn Engine<G>>>,
    marked_out: bool,
}

impl<'a, G: Game> Loan<'a, G> {
    /// Takes the engine. A sliced search does not mark it out: nobody can wait for that to end.
    fn new(shelf: &'a Shelf<G>, mark_out: bool) -> Loan<'a, G> {
        let mut stock = shelf.stock();
        if stock.is_out {
            let waited = shelf.returned.wait_timeout_while(stock, PATIENCE, |stock| stock.is_out);
            stock = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        let marked_out = mark_out && !stock.is_out;
        stock.is_out |= mark_out;
        Loan { shelf, engine: stock.engine.take(), marked_out }
    }
}

impl<G: Game> Drop for Loan<'_, G> {
    fn drop(&mut self) {
        let mut stock = self.shelf.stock();
        // After a panic the evaluator's state cannot be trusted.
        if stock.engine.is_none() && !std::thread::panicking() {
            stock.engine = self.engine.take();
        }
        stock.is_out &= !self.marked_out;
        self.shelf.returned.notify_all();
    }
}
