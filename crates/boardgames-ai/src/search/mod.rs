//! The searchers, which know no game.

pub(crate) mod alphabeta;
pub(crate) mod evaluators;
pub(crate) mod mcts;
pub(crate) mod memory;
pub(crate) mod plan;
pub(crate) mod report;
pub(crate) mod settings;
