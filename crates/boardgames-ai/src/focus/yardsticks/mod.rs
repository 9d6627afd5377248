//! Two frozen players to measure against. They also take a seat in an [`AnyGame`].

mod baseline;
mod plain_uct;

pub use baseline::Baseline;
pub use plain_uct::PlainUct;

use super::{Focus, Move};
use crate::arena::{Choice, Player, PlayerError};
use boardgames_core::{AnyGame, AnyMove, History};

fn play_focus(
    history: &History<AnyGame>,
    choose: impl FnOnce(&Focus) -> Option<Move>,
) -> Result<Choice<AnyMove>, PlayerError> {
    match history.current() {
        AnyGame::Focus(game) => {
            Ok(Choice::new(choose(game).ok_or("there is no legal move")?.into()))
        }
        AnyGame::Reversi(_) => Err("this player knows only Focus".into()),
    }
}

impl Player<AnyGame> for Baseline {
    fn play(&mut self, history: &History<AnyGame>) -> Result<Choice<AnyMove>, PlayerError> {
        play_focus(history, |game| self.choose(game))
    }
}

impl Player<AnyGame> for PlainUct {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        Player::<Focus>::new_game(self, seed)
    }

    fn play(&mut self, history: &History<AnyGame>) -> Result<Choice<AnyMove>, PlayerError> {
        play_focus(history, |game| self.choose(game))
    }
}
