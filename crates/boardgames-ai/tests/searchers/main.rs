//! The searchers, the opponent and the arena, through the public API.

mod alphabeta;
mod arena;
mod book;
mod coach;
mod control;
mod evaluators;
mod focus;
mod focus_tactics;
mod kernels;
mod levels;
mod long_lines;
mod mcts;
mod measuring;
mod puzzles;
mod refusals;
mod selfplay;
mod solver;
mod strengths;
mod support;
#[cfg(feature = "reversi-weights")]
mod threads;
mod true_scores;
mod weights;
