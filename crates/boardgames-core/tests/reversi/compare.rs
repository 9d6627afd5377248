//! A position beside the plain model's. The fuzzer shares this.

use super::model::{Model, PASS};
use boardgames_core::reversi::{Color, Move};
use boardgames_core::{Game, Notation, Reversi};

pub fn assert_same(game: &Reversi, model: &Model, moves: &[usize]) {
    assert_eq!(game.position_text(), model.text());
    assert_eq!(model.text().parse(), Ok(*game));
    assert_eq!(game.legal_moves().into_iter().map(Move::index).collect::<Vec<_>>(), moves);
    assert_eq!(game.must_pass(), moves == [PASS]);
    assert_eq!(game.margin(), model.margin());
    let result = game.outcome().map(|outcome| (outcome.margin(), outcome.winner()));
    let leader = if model.margin() > 0 { Color::Black } else { Color::White };
    let winner = (model.margin() != 0).then_some(leader.seat());
    assert_eq!(result, moves.is_empty().then_some((Some(model.margin()), winner)));
}
