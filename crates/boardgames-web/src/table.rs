use crate::{Answer, message, setup::Setup, view::View};
use boardgames_ai::{AnyGame, Game, History, Level, Limits, Opponent};
use boardgames_records::{Format, Participant, Reader, Record};
use std::time::Duration;
#[cfg(target_family = "wasm")]
use wasm_bindgen::prelude::wasm_bindgen;

const HINT_TIME: Duration = Duration::from_millis(600);

/// A game in progress, and who plays it.
#[cfg_attr(target_family = "wasm", wasm_bindgen)]
#[derive(Debug)]
pub struct Table {
    /// As it was opened. Its players and fields go into each save.
    record: Record,
    history: History<AnyGame>,
}

#[cfg_attr(target_family = "wasm", wasm_bindgen)]
impl Table {
    /// A new game, from JSON such as `{"game": "focus", "seats": [null, 3], "seed": "7"}`.
    pub fn start(setup: &str) -> Answer<Table> {
        Table::of(serde_json::from_str::<Setup>(setup).map_err(message)?.record()?)
    }

    /// The first game of a file in any format.
    pub fn open(file: &[u8]) -> Answer<Table> {
        let first = Reader::new(file).map_err(message)?.next().ok_or("the file holds no game")?;
        Table::of(first.map_err(message)?)
    }

    /// The saved game, as JSON.
    pub fn save(&self) -> Answer<String> {
        self.record.clone().with_history(&self.history).to_text(Format::Json).map_err(message)
    }

    /// Everything that the page draws, as JSON.
    pub fn view(&self) -> Answer<String> {
        let view = View::new(&self.history, self.record.players(), self.undo_target().is_some());
        serde_json::to_string(&view).map_err(message)
    }

    /// Plays a move, given in its notation.
    pub fn play(&mut self, text: &str) -> Answer<()> {
        self.history.play(text.parse().map_err(message)?).map_err(message)
    }

    /// Goes back to the last turn of a person.
    pub fn undo(&mut self) {
        let target = self.undo_target().unwrap_or(self.history.ply());
        self.history.seek(target);
    }

    /// Plays again what was undone, up to the next turn of a person.
    pub fn redo(&mut self) {
        while self.history.redo().is_some() && !self.is_persons_turn(self.history.current()) {}
    }

    /// The move that the computer on turn chooses.
    pub fn reply(&self) -> Answer<String> {
        let player = self.mover(self.history.current()).ok_or("the game is over")?;
        let level = Level::new(player.level().ok_or("a person is to move")?).map_err(message)?;
        let mut opponent = Opponent::new(level);
        if let Some(seed) = player.seed() {
            opponent = opponent.seed(seed);
        }
        let report = opponent.think(&self.history, &Limits::new()).map_err(message)?;
        Ok(report.best_move().to_string())
    }

    /// A good move for whoever is on turn.
    pub fn hint(&self) -> Answer<String> {
        let mut adviser = Opponent::strongest().memory(16 << 20);
        let report = adviser.hint(&self.history, &Limits::new().time(HINT_TIME));
        Ok(report.map_err(message)?.best_move().to_string())
    }
}

impl Table {
    fn of(record: Record) -> Answer<Table> {
        for level in record.players().iter().filter_map(Participant::level) {
            Level::new(level).map_err(message)?;
        }
        Ok(Table { history: record.history(), record })
    }

    fn mover(&self, position: &AnyGame) -> Option<&Participant> {
        self.record.players().get(position.to_move()?.index())
    }

    fn is_persons_turn(&self, position: &AnyGame) -> bool {
        self.mover(position).is_some_and(|player| player.level().is_none())
    }

    fn undo_target(&self) -> Option<usize> {
        let earlier = &self.history.positions()[..self.history.ply()];
        earlier.iter().rposition(|position| self.is_persons_turn(position))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undo_and_redo_go_by_a_persons_turns_and_survive_a_save() -> Answer<()> {
        let mut table = Table::start(r#"{"game":"focus","seats":[1,null,1],"seed":"7"}"#)?;
        table.play(&table.reply()?)?;
        assert_eq!(table.undo_target(), None);
        table.play(&table.history.current().legal_moves()[0].to_string())?;
        for _ in 0..2 {
            table.play(&table.reply()?)?;
        }
        table.undo();
        let mut table = Table::open(table.save()?.as_bytes())?;
        assert_eq!(table.history.ply(), 1);
        table.redo();
        assert_eq!(table.history.ply(), 4);
        Ok(())
    }

    #[test]
    fn a_setup_that_cannot_be_played_is_refused() {
        for (setup, cause) in [
            (r#"{"game":"reversi","seats":[1,1,1],"seed":"1"}"#, "two seats"),
            (r#"{"game":"focus","seats":[1,11],"seed":"1"}"#, "11"),
            (r#"{"game":"focus","seats":[1,1],"seed":"1","first":2}"#, "first seat"),
        ] {
            assert!(Table::start(setup).unwrap_err().contains(cause), "{setup}");
        }
    }
}
