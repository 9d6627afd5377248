//! The options that several commands share.

mod game;
mod machine;
mod search;
pub(crate) mod values;

pub(crate) use game::{GameArgs, StartArgs, draw_lots};
pub(crate) use machine::{HashArg, KernelArg, SeedArg, ThreadsArg};
pub(crate) use search::{LimitArgs, SearchArgs};
