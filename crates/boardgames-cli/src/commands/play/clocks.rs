//! The players' clocks. At most one runs at a time.

use boardgames_ai::{Limits, Seat};
use boardgames_records::{Clock, Record};
use std::time::{Duration, Instant};

pub(super) struct Clocks {
    /// By seat, each with the time that it had left when it last stopped.
    stopped: Vec<Option<Clock>>,
    /// Whose clock runs, and since when.
    running: Option<(Seat, Instant)>,
}

/// A clock that is ready to run.
pub(super) fn wound((time, increment): (Duration, Duration)) -> Clock {
    Clock::new(time).with_increment(increment).with_left(time)
}

/// Only a clock with a `left` runs. One without is just the time control of an old game.
pub(super) fn in_use(clock: Option<Clock>) -> Option<Clock> {
    clock.filter(|clock| clock.left().is_some())
}

impl Clocks {
    pub(super) fn new(record: &Record) -> Clocks {
        let stopped = record.players().iter().map(|player| in_use(player.clock()));
        Clocks { stopped: stopped.collect(), running: None }
    }

    /// The seat's clock as it stands at `now`.
    pub(super) fn read(&self, seat: Seat, now: Instant) -> Option<Clock> {
        let clock = self.stopped[seat.index()]?;
        let since = self.running.filter(|running| running.0 == seat).map_or(now, |it| it.1);
        Some(clock.with_left(clock.left()?.saturating_sub(now.duration_since(since))))
    }

    pub(super) fn has_run_out(&self, seat: Seat, now: Instant) -> bool {
        self.read(seat, now).and_then(Clock::left) == Some(Duration::ZERO)
    }

    /// `limits`, with what the seat has left if it has a clock.
    pub(super) fn limit(&self, limits: &Limits, seat: Seat, now: Instant) -> Limits {
        let capped = |time: Duration| time.min(Limits::MAX_TIME);
        self.read(seat, now).into_iter().fold(limits.clone(), |limits, clock| {
            limits.clock(capped(clock.left().unwrap_or_default()), capped(clock.increment()))
        })
    }

    /// Does nothing if a clock is running.
    pub(super) fn start(&mut self, seat: Seat, now: Instant) {
        self.running.get_or_insert((seat, now));
    }

    pub(super) fn stop(&mut self, now: Instant) {
        if let Some((seat, _)) = self.running {
            (self.stopped[seat.index()], self.running) = (self.read(seat, now), None);
        }
    }

    /// Stops the clock as it stood `time` after it was started.
    pub(super) fn stop_after(&mut self, time: Duration) {
        if let Some((_, since)) = self.running {
            self.stop(since + time);
        }
    }

    /// Ends the seat's turn, which earns it the increment.
    pub(super) fn press(&mut self, seat: Seat, now: Instant) {
        self.stop(now);
        if let Some(clock) = &mut self.stopped[seat.index()] {
            *clock =
                clock.with_left(clock.left().unwrap_or_default().saturating_add(clock.increment()));
        }
    }

    pub(super) fn reset(&mut self) {
        self.running = None;
        self.stopped.iter_mut().flatten().for_each(|clock| *clock = clock.with_left(clock.main()));
    }

    /// The seat's time as `4:05` or `1:30:00`, and in the last minute as `0:09.3`.
    pub(super) fn face(&self, seat: Seat, now: Instant) -> Option<String> {
        // Rounded up, so that only a clock that has run out shows zero.
        let tenths = self.read(seat, now)?.left()?.as_nanos().div_ceil(100_000_000);
        Some(match tenths.div_ceil(10) {
            _ if tenths < 600 => format!("0:{:02}.{}", tenths / 10, tenths % 10),
            all @ ..3600 => format!("{}:{:02}", all / 60, all % 60),
            all => format!("{}:{:02}:{:02}", all / 3600, all / 60 % 60, all % 60),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use boardgames_records::Participant;

    #[test]
    fn a_clock_runs_only_on_its_own_turn_and_gains_the_increment() {
        let (seconds, start) = (Duration::from_secs, Instant::now());
        let player = Participant::person().with_clock(wound((seconds(3700), seconds(2))));
        let record = Record::new(boardgames_ai::Reversi::new()).with_player(Seat::FIRST, player);
        let mut clocks = Clocks::new(&record);
        let face = |clocks: &Clocks, after| clocks.face(Seat::FIRST, start + after).unwrap();
        assert_eq!(face(&clocks, seconds(9)), "1:01:40");
        clocks.start(Seat::FIRST, start);
        assert_eq!(face(&clocks, Duration::from_millis(3_690_750)), "0:09.3");
        assert!(clocks.has_run_out(Seat::FIRST, start + seconds(3700)));

        clocks.press(Seat::FIRST, start + seconds(3457));
        clocks.start(Seat::SECOND, start + seconds(3457));
        assert_eq!(face(&clocks, seconds(9000)), "4:05");
        assert!(!clocks.has_run_out(Seat::SECOND, start + seconds(9000)));
        clocks.reset();
        assert_eq!(face(&clocks, seconds(9000)), "1:01:40");
    }
}
