//! One side's GTP clock, kept running between the client's reports.

use boardgames_ai::Limits;
use std::time::{Duration, Instant};

/// A longer time counts as this, so that sums stay within what a search takes.
pub(super) const LONGEST: Duration = Duration::from_secs(Limits::MAX_TIME.as_secs() / 4);
/// Kept back from each move for the way to the client.
const LAG: Duration = Duration::from_millis(50);

/// The arguments of `time_settings`.
#[derive(Clone, Copy, Default)]
pub(super) struct TimeControl {
    pub main: Duration,
    pub period: Duration,
    pub stones: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Left {
    #[default]
    Unlimited,
    Main(Duration),
    /// This long for this many moves, which is at least one.
    Period(Duration, u32),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Clock {
    control: TimeControl,
    left: Left,
}

impl Clock {
    pub(super) fn new(control: TimeControl) -> Clock {
        let TimeControl { main, period, stones } = control;
        let left = match (main.is_zero(), period.is_zero()) {
            (true, true) => Left::Unlimited,
            (_, false) if stones == 0 => Left::Unlimited,
            (true, false) => Left::Period(period, stones),
            (false, _) => Left::Main(main),
        };
        Clock { control, left }
    }

    pub(super) fn restarted(self) -> Clock {
        Clock::new(self.control)
    }

    /// Obeys `time_left`.
    pub(super) fn set(&mut self, time: Duration, stones: u32) {
        let TimeControl { main, period, stones: period_stones } = self.control;
        // With no main time and no stones, the period is a time for each move.
        let is_per_move = main.is_zero() && period_stones == 0 && !period.is_zero();
        self.left = match stones {
            0 if is_per_move => Left::Period(time.min(period), 1),
            0 => Left::Main(time),
            _ => Left::Period(time, stones),
        };
    }

    pub(super) fn limit(&self, limits: Limits, overhead: Duration) -> Limits {
        let limits = limits.overhead(overhead);
        let TimeControl { period, stones, .. } = self.control;
        match self.left {
            Left::Unlimited => limits,
            // A period with no stones is an increment.
            Left::Main(time) if stones == 0 => limits.clock(time, period),
            Left::Main(time) => limits.clock(time + period / stones, period / stones),
            Left::Period(time, moves) => limits
                .deadline(Instant::now() + (time / moves * 9 / 10).saturating_sub(LAG + overhead)),
        }
    }

    pub(super) fn spend(&mut self, spent: Duration) {
        let TimeControl { period, stones, .. } = self.control;
        match self.left {
            Left::Unlimited => {}
            Left::Main(time) if stones == 0 || period.is_zero() => {
                self.left = Left::Main((time.saturating_sub(spent) + period).min(LONGEST));
            }
            Left::Main(time) if spent < time => self.left = Left::Main(time - spent),
            Left::Main(time) => {
                self.left = Left::Period(period, stones);
                self.spend(spent - time);
            }
            Left::Period(_, 1) if period.is_zero() => {}
            Left::Period(_, 1) => self.left = Left::Period(period, stones.max(1)),
            Left::Period(time, moves) => {
                self.left = Left::Period(time.saturating_sub(spent), moves - 1);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    fn clock(main: u64, period: u64, stones: u32) -> Clock {
        Clock::new(TimeControl { main: seconds(main), period: seconds(period), stones })
    }

    fn after(clock: &mut Clock, spent: u64) -> Left {
        clock.spend(seconds(spent));
        clock.left
    }

    #[test]
    fn sudden_death_runs_down_to_nothing() {
        let mut clock = clock(10, 0, 0);
        assert_eq!(after(&mut clock, 4), Left::Main(seconds(6)));
        assert_eq!(after(&mut clock, 9), Left::Main(seconds(0)));
        assert_eq!(clock.restarted().left, Left::Main(seconds(10)));
    }

    #[test]
    fn main_time_runs_into_periods_that_renew() {
        let mut clock = clock(10, 30, 3);
        assert_eq!(after(&mut clock, 12), Left::Period(seconds(28), 2));
        assert_eq!(after(&mut clock, 8), Left::Period(seconds(20), 1));
        assert_eq!(after(&mut clock, 8), Left::Period(seconds(30), 3));
    }

    #[test]
    fn a_period_without_stones_is_no_limit_until_time_left_makes_it_one() {
        let (mut per_move, mut increment) = (clock(0, 5, 0), clock(60, 2, 0));
        assert_eq!((per_move.left, increment.left), (Left::Unlimited, Left::Unlimited));
        per_move.set(seconds(5), 0);
        increment.set(seconds(60), 0);
        assert_eq!(after(&mut per_move, 4), Left::Period(seconds(5), 1));
        assert_eq!(after(&mut increment, 4), Left::Main(seconds(58)));
    }

    #[test]
    fn the_longest_clock_is_one_that_a_search_takes() {
        let mut clock = Clock::new(TimeControl { main: LONGEST, period: LONGEST, stones: 1 });
        for stones in [0, 1, u32::MAX] {
            clock.set(LONGEST, stones);
            assert!(clock.limit(Limits::new(), Limits::MAX_TIME).check().is_ok());
        }
    }
}
