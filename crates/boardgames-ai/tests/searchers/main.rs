//! The searchers, the opponent and the arena, through the public API.

mod alphabeta;
mod arena;
mod control;
mod evaluators;
mod focus;
mod focus_tactics;
mod kernels;
mod levels;
mod long_lines;
mod mcts;
mod measuring;
mod refusals;
mod selfplay;
mod solver;
mod support;
#[cfg(feature = "reversi-weights")]
mod threads;
mod true_scores;
mod weights;
