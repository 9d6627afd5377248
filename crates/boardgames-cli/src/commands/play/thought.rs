//! A move that is being found, and the wait for it.

use anyhow::Result;
use boardgames_ai::{AnyGame, AnyMove, Report, Thinking, coach::Hint};
use std::task::{Context, Poll, Wake};
use std::thread::{self, Thread};
use std::{pin::Pin, sync::Arc, time::Duration};

pub(super) enum Thought {
    Ready(AnyMove),
    Found(Box<Report<AnyMove>>),
    Searching(Thinking<AnyGame>),
}

impl Thought {
    /// The move and the time that it took, if it is found within `patience`.
    pub(super) fn poll(&mut self, patience: Duration) -> Result<Option<(AnyMove, Duration)>> {
        let thinking = match self {
            Thought::Ready(m) => return Ok(Some((*m, Duration::ZERO))),
            Thought::Found(report) => return Ok(Some((report.best_move(), Duration::ZERO))),
            Thought::Searching(thinking) => thinking,
        };
        let waker = Arc::new(Unpark(thread::current())).into();
        let found = match Pin::new(&mut *thinking).poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(found) => Some(found),
            Poll::Pending => {
                thread::park_timeout(patience);
                thinking.try_take()
            }
        };
        let Some(report) = found.transpose()? else { return Ok(None) };
        let found = (report.best_move(), report.elapsed());
        *self = Thought::Found(Box::new(report));
        Ok(Some(found))
    }

    /// The move that a search of `game` has found, with its reasons. It is empty until then.
    pub(super) fn advice(&self, game: &AnyGame) -> String {
        let Thought::Found(report) = self else { return String::new() };
        let Hint { report, reasons, .. } = Hint::new(game, Report::clone(report));
        boardgames_wording::hint(game, report.best_move(), &reasons)
    }
}

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}
