//! Time management: one move's share of a game clock.

use std::time::Duration;

/// Kept back for the move's way to whoever runs the clock.
const RESERVE: Duration = Duration::from_millis(30);
/// The budget bears a charge on each move of the starting clock divided by this: 0.5%.
const CHARGE_DIVISOR: u32 = 200;
/// How many such charges are never spent, where only the increment pays for them.
const CHARGES_KEPT: u32 = 8;
/// Turns beyond the estimate that must still pay the overhead, as passes add some.
const SPARE_TURNS: u32 = 4;

/// What a player has left on a game clock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub(crate) remaining: Duration,
    pub(crate) increment: Duration,
    /// The most that the clock is known to have held.
    pub(crate) start: Duration,
}

/// The time for one move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    /// No iteration starts after this, or after twice this if the best move is unstable.
    pub(super) soft: Duration,
    /// The search ends here.
    pub(super) hard: Duration,
}

impl Clock {
    /// This reading, with the `start` of an `earlier` one of the same game if that is higher.
    pub(crate) fn following(self, earlier: Option<Clock>) -> Clock {
        // No move takes over half of the clock, so a far lower reading is from another game.
        let earlier = earlier.filter(|earlier| {
            earlier.increment == self.increment && earlier.remaining / 3 <= self.remaining
        });
        Clock { start: earlier.map_or(self.start, |it| it.start.max(self.start)), ..self }
    }

    pub(super) fn budget(self, turns_left: u32, overhead: Duration) -> Budget {
        let Clock { remaining, increment, start } = self;
        // Any charge beyond the increment is paid from what `share` leaves unspent.
        let charge = (start / CHARGE_DIVISOR).min(increment).max(overhead);
        let later_overhead = overhead.saturating_sub(increment);
        let kept = RESERVE.min(remaining / 2)
            + charge
            + (start / CHARGE_DIVISOR).min(increment) * CHARGES_KEPT
            + later_overhead.saturating_mul(turns_left.saturating_add(SPARE_TURNS));
        let usable = remaining.saturating_sub(kept);
        let income = increment.saturating_sub(charge);
        let hard = (usable.mul_f64(share(turns_left)) + income * 3 / 2).min(usable / 2);
        Budget { soft: hard * 2 / 5, hard }
    }
}

/// The most of the usable time that one move may take.
///
/// It peaks with twelve turns left, since the last ones have little to search. Over 30 turns it
/// leaves a tenth of the clock even if every move takes it all, and that pays for the charges.
fn share(turns_left: u32) -> f64 {
    let turns = f64::from(turns_left);
    if turns_left <= 1 { 0.5 } else { 2.2 * turns / (turns * turns + 144.0) }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;
    use crate::evaluator::Evaluator;
    use crate::focus::{FocusEvaluator, Rules};
    use crate::reversi::ReversiEvaluator;
    use boardgames_core::{Focus, Game, Notation, Reversi};

    /// What a search takes that has no time at all.
    const LEAST: Duration = Duration::from_micros(100);
    const SECONDS: [u64; 5] = [1, 3, 10, 60, 3600];

    #[derive(Clone, Copy, Default)]
    struct Simulation {
        start: Duration,
        increment: Duration,
        charge: Duration,
        overhead: Duration,
    }

    impl Simulation {
        fn new(seconds: u64) -> Simulation {
            Simulation { start: Duration::from_secs(seconds), ..Simulation::default() }
        }

        /// The time spent on searching, or `None` for a loss on time.
        fn run(self, turns: &[u32], spend: impl Fn(Budget, u32) -> Duration) -> Option<Duration> {
            let Simulation { start, increment, charge, overhead } = self;
            let (mut remaining, mut spent, mut last) = (start, Duration::ZERO, None);
            for &turns_left in turns {
                let clock = Clock { remaining, increment, start: remaining }.following(last);
                let time = spend(clock.budget(turns_left, overhead), turns_left) + LEAST;
                remaining = remaining.checked_sub(time + charge)? + increment;
                (spent, last) = (spent + time, Some(clock));
            }
            Some(spent)
        }
    }

    fn all_of_it(budget: Budget, _: u32) -> Duration {
        budget.hard
    }

    /// Black's `turns_left` through a game, and then four more turns such as passes give.
    fn reversi_turns() -> Vec<u32> {
        let (mut game, mut turns) = (Reversi::new(), Vec::new());
        while let Some(&m) = game.legal_moves().last() {
            if game.forced_pass().is_none() {
                turns.push(ReversiEvaluator::new().tuning(&game).turns_left);
            }
            game.play_unchecked(m);
        }
        assert!(turns.len() >= 58, "the game must fill the board");
        turns.into_iter().step_by(2).chain([2; 4]).collect()
    }

    #[test]
    fn reversi_bears_half_a_percent_a_move_in_sudden_death() {
        for clock in SECONDS.map(Simulation::new) {
            for increment in [Duration::ZERO, clock.start / 1000, clock.start / 200, clock.start] {
                let clock = Simulation { charge: clock.start / 200, increment, ..clock };
                assert!(clock.run(&reversi_turns(), all_of_it).is_some(), "{:?}", clock.start);
            }
        }
    }

    #[test]
    fn reversi_uses_over_half_of_its_time() {
        // Iterations end at half as much again as the soft limit, and the last 20
        // squares are solved.
        let typical = |budget: Budget, turns_left| match turns_left {
            ..=10 => Duration::ZERO,
            _ => budget.soft * 3 / 2,
        };
        for clock in SECONDS.map(Simulation::new) {
            let spent = clock.run(&reversi_turns(), typical).unwrap();
            assert!(spent > clock.start.mul_f64(0.55), "{spent:?} of {:?}", clock.start);
        }
    }

    #[test]
    fn focus_bears_a_charge_that_the_increment_only_just_covers() {
        for rules in [Rules::TWO_PLAYERS, Rules::TWO_PLAYERS.short(true)] {
            let turns = [FocusEvaluator::new().tuning(&Focus::new(rules)).turns_left; 400];
            for clock in SECONDS.map(Simulation::new) {
                let charge = clock.start / 200;
                let spent =
                    Simulation { charge, increment: charge, ..clock }.run(&turns, all_of_it);
                assert!(spent.is_some_and(|spent| spent > clock.start / 2), "{:?}", clock.start);
            }
        }
    }

    #[test]
    fn an_overhead_pays_for_more_lag_than_that() {
        let clock = Simulation { charge: Duration::from_millis(200), ..Simulation::new(10) };
        assert!(clock.run(&reversi_turns(), all_of_it).is_none());
        let spent = Simulation { overhead: clock.charge, ..clock }.run(&reversi_turns(), all_of_it);
        assert!(spent.is_some_and(|spent| spent > Duration::from_secs(2)), "{spent:?}");
    }

    #[test]
    fn a_long_game_s_reserve_is_not_kept_in_a_short_game_after_it() {
        let increment = Duration::from_secs(1);
        let clock = |remaining| Clock { remaining, increment, start: remaining };
        let short = clock(increment * 3).following(Some(clock(increment * 3600)));
        assert!(short.budget(25, Duration::ZERO).hard > increment);
    }

    #[test]
    fn a_large_increment_is_spent() {
        let clock = Simulation { increment: Duration::from_secs(1), ..Simulation::new(1) };
        let spent = clock.run(&[25; 100], |budget, _| budget.soft * 3 / 2).unwrap();
        assert!(spent > Duration::from_secs(90), "{spent:?}");
    }

    #[test]
    fn extreme_values_give_a_budget_within_the_clock() {
        let times = [Duration::ZERO, Duration::from_nanos(1), crate::control::Limits::MAX_TIME];
        for (remaining, other) in times.into_iter().flat_map(|a| times.map(|b| (a, b))) {
            for (increment, overhead) in [(other, Duration::ZERO), (Duration::ZERO, other)] {
                for turns_left in [0, 1, 2, u32::MAX] {
                    let clock = Clock { remaining, increment, start: remaining };
                    assert!(clock.budget(turns_left, overhead).hard <= remaining / 2);
                }
            }
        }
    }
}
