use super::moves::MoveLine;
use crate::{Record, text::Line};
use boardgames_core::{AnyGame, AnyMove, Game, Notation, Reversi, reversi::Move};

/// The moves without passes, after the start unless that is Reversi's usual one.
pub(crate) fn write(record: &Record) -> String {
    let moves = record.moves().iter().filter(|&&m| m != Move::PASS.into()).map(AnyMove::to_string);
    let moves: Vec<String> = moves.collect();
    let start = record.start();
    match start {
        // A game with no moves would otherwise be a blank line, and be lost.
        _ if moves.is_empty() => start.position_text(),
        AnyGame::Reversi(start) if *start == Reversi::new() => moves.concat(),
        AnyGame::Reversi(_) => format!("{} {}", start.position_text(), moves.concat()),
        _ => format!("{}; {}", start.position_text(), moves.join(" ")),
    }
}

/// Whether the line for `record` could be read as more moves of a game that stands at `previous`.
pub(crate) fn could_continue(previous: &AnyGame, record: &Record) -> bool {
    previous.outcome().is_none()
        && MoveLine::new(Line { number: 1, text: write(record) }, 0).fits(previous)
}
