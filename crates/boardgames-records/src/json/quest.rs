//! A game as Othello Quest's server gives it.

use crate::text::{self, excerpt};
use crate::{Ending, ReadError, Record};
use boardgames_core::reversi::Move;
use boardgames_core::{Game, Reversi};
use serde_json::Value;

pub(super) fn is_game(game: &Value) -> bool {
    game["position"]["moves"].is_array()
}

pub(super) fn read(game: &Value) -> Result<Record, ReadError> {
    // The same server has Go, shogi and smaller boards.
    if let Some(kind) = game["gtype"].as_str().filter(|kind| !kind.starts_with("reversi")) {
        return Err(ReadError::unsupported(format_args!(
            "it is a Quest game of {}",
            excerpt(kind)
        )));
    }
    if let Some(size) = game["position"]["size"].as_u64().filter(|&size| size != 8) {
        return Err(ReadError::unsupported(format_args!(
            "it is on a {size}x{size} board, not 8x8"
        )));
    }
    let mut record = Record::new(start(&game["position"]["startPos"])?);
    for turn in game["position"]["moves"].as_array().into_iter().flatten() {
        match (turn["m"].as_str(), turn["s"].as_str()) {
            (Some("-"), _) => text::play(&mut record, Move::PASS)?,
            (Some(m), _) => text::play(&mut record, m.parse().map_err(ReadError::malformed)?)?,
            (None, Some(_)) => {}
            (None, None) => {
                return Err(ReadError::malformed("a move of this Quest game has no \"m\""));
            }
        }
        let mover = record.position().to_move();
        match turn["s"].as_str() {
            Some("LOSE:RESIGN") => record.ending = mover.map(Ending::Resigned),
            Some("LOSE:TIMEUP") => record.ending = mover.map(Ending::OutOfTime),
            _ => {}
        }
        if !turn["t"].is_null() {
            record.annotations.skip("Quest's move times");
        }
    }
    for (index, player) in record.players.iter_mut().enumerate() {
        let listed = &game["players"][index];
        player.name = listed["name"].as_str().or(listed["id"].as_str()).and_then(text::known);
        player.rating = listed["oldR"].as_f64();
    }
    record.date = game["created"].as_str().and_then(text::known);
    Ok(game["id"].as_str().into_iter().fold(record, |record, id| record.with_field("id", id)))
}

fn start(given: &Value) -> Result<Reversi, ReadError> {
    if given.is_null() || given == "" {
        return Ok(Reversi::new());
    }
    given.as_str().and_then(|board| board.parse().ok()).ok_or_else(|| {
        ReadError::unsupported(
            "this Quest game's \"startPos\" is not 64 squares and a side to move",
        )
    })
}
