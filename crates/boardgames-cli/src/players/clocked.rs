//! Puts any kind of player on a game clock.

use boardgames_ai::{AnyGame, AnyMove, Choice, History, Player, PlayerError};
use std::time::Duration;

pub(super) struct Clocked<P> {
    pub player: P,
    pub clock: Option<(Duration, Duration)>,
}

impl<P: Player<AnyGame>> Player<AnyGame> for Clocked<P> {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.player.new_game(seed)
    }

    fn play(&mut self, history: &History<AnyGame>) -> Result<Choice<AnyMove>, PlayerError> {
        self.player.play(history)
    }

    fn clock(&self) -> Option<(Duration, Duration)> {
        self.clock
    }

    fn play_on_clock(
        &mut self,
        history: &History<AnyGame>,
        remaining: Duration,
    ) -> Result<Choice<AnyMove>, PlayerError> {
        self.player.play_on_clock(history, remaining)
    }
}
