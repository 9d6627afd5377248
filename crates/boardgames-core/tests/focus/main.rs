//! The rules of Focus, its text and its screen API.

mod against_model;
mod any;
mod board_facts;
mod compare;
mod model;
mod perft;
mod rules;
mod text;

use boardgames_core::{Focus, Game};

fn position(text: &str) -> Focus {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn after(mut game: Focus, moves: &str) -> Focus {
    for text in moves.split_whitespace() {
        game.play(text.parse().unwrap()).unwrap();
    }
    game
}

/// The positions of `perft.txt`, each with its counts from depth 1 on.
fn counted_positions() -> impl Iterator<Item = (&'static str, Vec<u64>)> {
    include_str!("perft.txt").lines().map(|line| {
        let (text, counts) = line.split_once(" ; ").unwrap();
        (text, counts.split(' ').map(|count| count.parse().unwrap()).collect())
    })
}
