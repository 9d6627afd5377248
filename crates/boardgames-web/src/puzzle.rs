//! A puzzle is a game against the computer that has its solution in a field, so it saves as one.

use crate::{Answer, message, setup::Setup};
use boardgames_ai::{AnyGame, AnyMove, Game, History, Notation, Seat, coach::Puzzle};
use boardgames_records::{Participant, Record};

const FIELD: &str = "puzzle";
/// Once play leaves the solution, this level defends. It solves every Reversi puzzle.
const DEFENDER: u8 = 9;

pub(crate) fn set(setup: &Setup) -> Answer<Record> {
    let (seed, difficulty) = (setup.seed()?, setup.difficulty()?);
    let record = match setup.game.as_str() {
        "reversi" => Puzzle::reversi(seed, difficulty).map(|puzzle| record_of(&puzzle)),
        _ => Puzzle::focus(seed, difficulty).map(|puzzle| record_of(&puzzle)),
    };
    let record = record.map_err(message)?;
    let defender = record.start().to_move().unwrap_or(Seat::FIRST).next(2);
    Ok(record.with_player(defender, Participant::computer(DEFENDER).with_seed(seed)))
}

fn record_of<G: Game + Into<AnyGame>>(puzzle: &Puzzle<G>) -> Record
where
    G::Move: ToString,
{
    let line: Vec<String> = puzzle.line().iter().map(ToString::to_string).collect();
    Record::new(puzzle.position().clone()).with_field(FIELD, line.join(" "))
}

/// The whole solution, which is empty if the game is no puzzle.
pub(crate) fn solution(record: &Record) -> Vec<AnyMove> {
    let mut line = History::new(*record.start());
    let moves = record.field(FIELD).and_then(|text| record.start().parse_moves(text).ok());
    // A field that is no legal line leaves the history empty.
    let _ = line.play_all(moves.unwrap_or_default());
    line.moves().to_vec()
}
