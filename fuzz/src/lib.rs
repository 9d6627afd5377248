//! What must hold of any text, in either game.

pub mod records;

use boardgames_core::{History, Notation};
use std::fmt::Debug;

/// Reads the first line as a position, or else takes `start`, and plays the rest as moves.
pub fn check_text<G: Notation + PartialEq + Debug>(start: G, text: &str) {
    let (position, moves) = text.split_once('\n').unwrap_or((text, ""));
    let start = position.parse().unwrap_or_else(|error: boardgames_core::ParseError| {
        assert!(error.column().is_none_or(|column| column <= position.chars().count() + 1));
        start
    });
    let mut history = History::new(start.clone());
    if history.play_text(moves).is_err() {
        assert_eq!(history, History::new(start));
    }
    // Random text is seldom a legal move, so its bytes choose some more.
    for byte in moves.bytes().take(16) {
        let legal = history.current().legal_moves();
        if let Some(index) = usize::from(byte).checked_rem(legal.len()) {
            history.play(legal[index].to_string().parse().unwrap()).unwrap();
        }
    }
    history.positions().iter().for_each(check_position);
}

fn check_position<G: Notation + PartialEq + Debug>(game: &G) {
    let read: G = game.position_text().parse().unwrap();
    assert_eq!((&read, read.key(), read.status()), (game, game.key(), game.status()));
    let moves = game.legal_moves();
    assert_eq!(moves, read.legal_moves());
    assert_eq!(moves.len(), game.count_moves());
    assert_eq!(moves.is_empty(), game.outcome().is_some());
    assert!(moves.into_iter().all(|m| game.is_legal(m)));
}
