//! The game that the client has set, with its clocks.

use boardgames_ai::reversi::Move;
use boardgames_ai::{AnyGame, Game, History, Kernel, Limits, MovesError};
use boardgames_records::{Clock, Record};
use std::time::Duration;

pub(super) struct TimedGame {
    pub history: History<AnyGame>,
    /// For each seat, its time control and the time that it has left.
    clocks: Vec<Option<(Clock, Duration)>>,
}

impl TimedGame {
    pub(super) fn new(record: &Record, kernel: Kernel) -> Result<TimedGame, MovesError> {
        let clocks = record.players().iter().map(|player| player.clock().map(|it| (it, it.main())));
        let history = History::new(record.start().with_kernel(kernel));
        let mut game = TimedGame { history, clocks: clocks.collect() };
        for (index, &m) in record.moves().iter().enumerate() {
            game.history.play_all([m])?;
            game.charge_last_move(record.note(index).time().unwrap_or_default());
        }
        Ok(game)
    }

    /// Plays `m`, after a forced pass that the client has left out.
    pub(super) fn play(&mut self, m: Move, took: Duration) -> Result<(), MovesError> {
        // A client may pass on the answer to a `go` in a finished game.
        if !m.is_pass() || self.history.current().to_move().is_some() {
            self.history.play_all([m.into()])?;
            self.charge_last_move(took);
        }
        Ok(())
    }

    fn charge_last_move(&mut self, took: Duration) {
        let mover = self.history.positions().iter().nth_back(1).and_then(Game::to_move);
        if let Some((clock, left)) = mover.and_then(|seat| self.clocks[seat.index()].as_mut()) {
            if took > *left && !clock.grace().is_zero() {
                (*clock, *left) = (Clock::new(clock.grace()), left.saturating_add(clock.grace()));
            }
            *left = left.saturating_sub(took).saturating_add(clock.increment());
        }
    }

    /// `limits` with the mover's clock, if it has one.
    pub(super) fn on_the_clock(&self, limits: Limits) -> Limits {
        match self.history.current().to_move().and_then(|seat| self.clocks[seat.index()]) {
            Some((clock, left)) => {
                limits.clock(left.min(Limits::MAX_TIME), clock.increment().min(Limits::MAX_TIME))
            }
            None => limits,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn left(game: &TimedGame) -> Vec<u64> {
        game.clocks.iter().flatten().map(|(_, left)| left.as_secs()).collect()
    }

    #[test]
    fn clocks_follow_the_times_in_the_game_and_in_later_moves() {
        let record = "(;GM[Othello]TI[1:00/2/30]B[F5//10]W[D6//1];)".parse().unwrap();
        let mut game = TimedGame::new(&record, Kernel::best()).unwrap();
        assert_eq!(left(&game), [52, 61]);
        game.play("c3".parse().unwrap(), Duration::from_secs(60)).unwrap();
        assert_eq!(left(&game), [22, 61], "Black is 8 seconds into its grace");
    }
}
