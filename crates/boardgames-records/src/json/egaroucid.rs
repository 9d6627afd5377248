//! A game as Egaroucid saves it: each position in turn, named by its number of discs.

use crate::{ReadError, Record, text};
use boardgames_core::reversi::{Color, Move, SquareSet};
use boardgames_core::{AnyGame, Reversi};
use serde_json::Value;

pub(super) fn is_game(game: &Value) -> bool {
    game["black_player"].is_string() && nodes(game).next().is_some()
}

fn nodes(game: &Value) -> impl Iterator<Item = (u32, &Value)> {
    (0..=64_u32).filter_map(|discs| Some((discs, game.get(discs.to_string())?)))
}

pub(super) fn read(game: &Value) -> Result<Record, ReadError> {
    let positions = nodes(game).map(|(discs, node)| {
        let fault = || format!("Egaroucid's position with {discs} discs is not a board");
        position(node).ok_or_else(|| ReadError::malformed(fault()))
    });
    let positions: Vec<Reversi> = positions.collect::<Result<_, _>>()?;
    let mut record = Record::new(positions.first().copied().unwrap_or_default());
    for (before, after) in positions.iter().zip(positions.iter().skip(1)) {
        let filled = before.empty_squares() & !after.empty_squares();
        filled
            .iter()
            .take(1)
            .try_for_each(|square| text::play(&mut record, Move::place(square)))?;
        let is_after = |reached: &Reversi| reached.with_mover(after.mover()) == *after;
        if !matches!(record.position(), AnyGame::Reversi(reached) if is_after(reached)) {
            return Err(ReadError::unsupported("its board was changed by hand after the start"));
        }
    }
    if nodes(game).any(|(_, node)| node["level"].as_i64().is_some_and(|level| level >= 0)) {
        record.annotations.skip("Egaroucid's evaluations");
    }
    let words = |name: &str| game[name].as_str().and_then(text::known);
    (record.players[0].name, record.players[1].name) =
        (words("black_player"), words("white_player"));
    record.date = words("game_date").or(words("date"));
    record.annotations.add_comment(0, game["memo"].as_str().unwrap_or_default());
    Ok(record)
}

/// The masks are the mover's and the other side's, with a1 as the top bit.
fn position(node: &Value) -> Option<Reversi> {
    let mask = |name: &str| Some(SquareSet::from_bits(node[name].as_u64()?.reverse_bits()));
    let (own, other) = (mask("board_player")?, mask("board_opponent")?);
    match node["player"].as_u64()? {
        0 => Reversi::from_discs(own, other, Color::Black).ok(),
        1 => Reversi::from_discs(other, own, Color::White).ok(),
        _ => None,
    }
}
