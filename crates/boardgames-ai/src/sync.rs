//! What the tables and the tree are made of: the real thing or, under `--cfg loom`, a model of it.

#[cfg(all(test, loom))]
pub(crate) use crate::loom_models::{Line, OnceLock, ZeroedLines, atomic};
#[cfg(not(all(test, loom)))]
pub(crate) use {
    crate::zeroed::{Line, ZeroedLines},
    std::sync::{OnceLock, atomic},
};
