//! A move that is being found, and the wait for it.

use anyhow::Result;
use boardgames_ai::{AnyGame, AnyMove, Thinking};
use std::task::{Context, Poll, Wake};
use std::thread::{self, Thread};
use std::{pin::Pin, sync::Arc, time::Duration};

pub(super) enum Thought {
    Ready(AnyMove),
    Searching(Thinking<AnyGame>),
}

impl Thought {
    /// The move and the time that it took, if it is found within `patience`.
    pub(super) fn poll(&mut self, patience: Duration) -> Result<Option<(AnyMove, Duration)>> {
        let thinking = match self {
            Thought::Ready(m) => return Ok(Some((*m, Duration::ZERO))),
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
        *self = Thought::Ready(report.best_move());
        Ok(Some((report.best_move(), report.elapsed())))
    }
}

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}
