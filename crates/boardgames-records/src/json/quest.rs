//! A game as Othello Quest's server gives it.

use crate::text::{self, excerpt};
use crate::{Ending, ReadError, Record, StatedResult};
use boardgames_core::reversi::Move;
use boardgames_core::{Game, Notation, Reversi, Seat};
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
    let mut record = Record::new(Reversi::new());
    for m in opening(&game["position"]["startPos"])? {
        text::play(&mut record, m)?;
    }
    for turn in game["position"]["moves"].as_array().into_iter().flatten() {
        if let Some((status, mover)) = turn["s"].as_str().zip(record.position().to_move()) {
            state_result(&mut record, status, mover);
        }
        match turn["m"].as_str() {
            Some("-") => text::play(&mut record, Move::PASS)?,
            Some(m) => text::play(&mut record, m.parse().map_err(ReadError::malformed)?)?,
            None if turn["s"].is_string() => {}
            None => return Err(ReadError::malformed("a move of this Quest game has no \"m\"")),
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

/// The moves that the server made for the players, as in an XOT game.
fn opening(given: &Value) -> Result<Vec<Move>, ReadError> {
    let text = if given.is_null() { Some("") } else { given.as_str() };
    text.and_then(|text| Reversi::new().parse_moves(text).ok()).ok_or_else(|| {
        ReadError::unsupported("this Quest game's \"startPos\" is not a list of moves")
    })
}

/// `status` is `LOSE:` or `WIN:` and a cause, for the side to move. `SCORE:` repeats the board.
fn state_result(record: &mut Record, status: &str, mover: Seat) {
    let other = if mover == Seat::FIRST { Seat::SECOND } else { Seat::FIRST };
    let (winner, loser, cause) = match status.split_once(':') {
        Some(("LOSE", cause)) => (other, mover, cause),
        Some(("WIN", cause)) => (mover, other, cause),
        _ => return,
    };
    match cause {
        "RESIGN" => record.ending = Some(Ending::Resigned(loser)),
        "TIMEUP" => record.ending = Some(Ending::OutOfTime(loser)),
        _ => record.stated = Some(StatedResult::Winner(winner)),
    }
}
