//! A user's program that touches the whole public API. Add to it, and never change what is there:
//! a change that it would need is a change that breaks somebody.

// A later release may deprecate an item, but must keep it.
#![allow(deprecated)]

mod arena;
mod errors;
mod evaluation;
mod focus;
mod opponents;
mod own_game;
mod records;
mod reversi;
mod shared;
mod teaching;
mod training;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Black takes every disc.
const WIPE_OUT: &str = "f5d6c5f6e7f4g5e6e3";
/// White is to move, and g8 wins by 12.
const ENDING: &str = "OOOOOOOXXOXOOOX-XXOXOOXXXXXXXXXXXXOOOXXXXXOXXXXXXXOXOX--XXXXXX-- O";
