//! The rules of Reversi, its text and its kernels.

mod against_model;
mod agreement;
mod board_facts;
mod compare;
mod kernels;
mod model;
mod playouts;
mod rules;
mod text;

use boardgames_core::{History, Reversi};

fn position(text: &str) -> Reversi {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn played(transcript: &str) -> History<Reversi> {
    let mut history = History::default();
    history.play_text(transcript).unwrap_or_else(|error| panic!("{transcript}: {error}"));
    history
}

fn after(transcript: &str) -> Reversi {
    *played(transcript).current()
}
