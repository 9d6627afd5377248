//! How searches are limited, stopped, paused and spread over threads.

mod account;
mod clock;
mod helper_threads;
mod limits;
mod lock;
mod meter;
pub(crate) mod queue;
mod slice;
mod threads;
pub(crate) mod timer;

pub use account::Control;
pub(crate) use clock::Clock;
pub(crate) use helper_threads::{HelperThreads, poll_search};
pub use limits::{Cancel, Limits};
pub(crate) use lock::lock;
pub(crate) use meter::{Meter, is_helping, pause, run_to_end};
pub(crate) use threads::{Executor, Threads};
pub use threads::{cores, usable_threads};
