use crate::{Game, History};
use alloc::vec::Vec;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

/// A history keeps a position for each ply, so a short input could otherwise take much memory.
const MAX_PLIES: usize = 1_000_000;
const TOO_LONG: &str = "the game is longer than the limit of 1,000,000 plies";

#[derive(Serialize, Deserialize)]
#[serde(rename = "History")]
struct Stored<Start, Moves> {
    start: Start,
    moves: Moves,
    redo: Moves,
}

/// Stores `start`, the `moves` played and those to `redo`: a million plies at most.
impl<G: Game<Move: Serialize> + Serialize> Serialize for History<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (start, moves, redo) = (self.start(), self.moves(), self.redoable());
        if moves.len() + redo.len() > MAX_PLIES {
            return Err(ser::Error::custom(TOO_LONG));
        }
        Stored { start, moves, redo }.serialize(serializer)
    }
}

/// Replays every move, those to redo included, and refuses an illegal one.
impl<'de, G: Game<Move: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de> for History<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::<G, Vec<G::Move>> { start, moves, redo } = Stored::deserialize(deserializer)?;
        if moves.len() + redo.len() > MAX_PLIES {
            return Err(de::Error::custom(TOO_LONG));
        }
        let mut history = History::new(start);
        for (ply, &m) in (1..).zip(moves.iter().chain(&redo)) {
            history
                .play(m)
                .map_err(|error| de::Error::custom(format_args!("ply {ply}: {error}")))?;
        }
        history.seek(moves.len());
        Ok(history)
    }
}
