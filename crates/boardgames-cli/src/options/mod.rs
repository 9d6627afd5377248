//! The options that several commands share.

mod book;
mod game;
mod machine;
mod search;
pub(crate) mod values;

pub(crate) use book::{BookArgs, read_book};
pub(crate) use game::{BALANCED_PLIES, GameArgs, GameName, StartArgs, balanced, draw_lots};
pub(crate) use machine::{HashArg, KernelArg, SeedArg, ThreadsArg};
pub(crate) use search::{LimitArgs, SearchArgs};
