//! Intervals, sequential tests and clocks in the arena.

use crate::support::*;
use boardgames_ai::*;
use std::time::Duration;

/// Two numbers tell the openings apart, and then each seat bids one. The highest bid wins, and
/// the first seat has a head start of `handicap`.
#[derive(Clone)]
struct Bids {
    numbers: Vec<u32>,
    seats: usize,
    handicap: u32,
}

impl Game for Bids {
    type Move = u32;

    fn seats(&self) -> usize {
        self.seats
    }

    fn status(&self) -> Status {
        if self.numbers.len() < self.seats + 2 {
            return Status::Turn(Seat::new(self.numbers.len().saturating_sub(2)).unwrap());
        }
        let head_start = |seat: Seat| if seat == Seat::FIRST { self.handicap } else { 0 };
        let bid = |seat: &Seat| self.numbers[seat.index() + 2] + head_start(*seat);
        Status::Over(Outcome::win(Seat::all(self.seats).max_by_key(bid).unwrap()))
    }

    fn for_each_move(&self, f: impl FnMut(u32)) {
        (0..if self.numbers.len() < self.seats + 2 { 200 } else { 0 }).for_each(f);
    }

    fn play_unchecked(&mut self, number: u32) {
        self.numbers.push(number);
    }
}

fn bids(seats: usize, handicap: u32) -> Arena<Bids> {
    Arena::new(Bids { numbers: Vec::new(), seats, handicap }).random_plies(2)
}

fn equals() -> [RandomPlayer; 2] {
    [RandomPlayer::new(0), RandomPlayer::new(0)]
}

#[test]
fn the_interval_holds_the_true_score_nineteen_times_in_twenty() {
    for (seats, handicap) in [(2, 0), (2, 100), (3, 60), (4, 0)] {
        let covers = |&seed: &u64| {
            let standings = bids(seats, handicap).games(120).seed(seed).run(&mut equals()).unwrap();
            let (low, high) = standings[0].score_interval();
            (low..=high).contains(&(1.0 / seats as f64))
        };
        let covered = (0..300).filter(covers).count();
        assert!((276..=297).contains(&covered), "{covered} with {seats} seats and {handicap}");
    }
}

#[test]
fn pairs_that_the_opening_decides_narrow_the_interval() {
    let paired = &bids(2, 1000).games(200).run(&mut equals()).unwrap()[0];
    let mut unpaired = Standing::new(1, 2);
    (unpaired.wins, unpaired.losses) = (paired.wins, paired.losses);
    assert_eq!((paired.wins, paired.losses), (100, 100));
    assert!(paired.score().1 < unpaired.score().1 / 3.0 && paired.elo().1 < unpaired.elo().1 / 3.0);
}

#[test]
fn a_sweep_and_an_empty_match_have_honest_bounds() {
    let mut standing = Standing::new(1, 2);
    assert_eq!(standing.score_interval(), (0.0, 1.0));
    standing.losses = 100;
    let (low, high) = standing.score_interval();
    assert!(low == 0.0 && (high - 0.037).abs() < 0.001, "{high}");
}

struct FirstMove;

impl<G: Game> Player<G> for FirstMove {
    fn play(&mut self, history: &History<G>) -> Result<Choice<G::Move>, PlayerError> {
        Ok(Choice::new(history.current().legal_moves()[0]))
    }
}

#[test]
fn repeated_games_are_no_evidence() {
    let test = Sprt::new(0.0, 100.0).unwrap();
    let run = |games| {
        let arena = Arena::new(Reversi::new()).games(games).sprt(test);
        arena.run(&mut [FirstMove, FirstMove]).unwrap().remove(0)
    };
    let (once, often) = (run(2), run(200));
    assert_eq!((often.games(), often.distinct(), test.verdict(&often)), (200, 1, None));
    assert!((once.score().1 - often.score().1).abs() < 1e-9);
    assert!((once.elo().1 - often.elo().1).abs() < 1e-6);
    assert!((test.llr(&once) - test.llr(&often)).abs() < 1e-9);
}

#[test]
fn a_sequential_test_is_wrong_one_time_in_twenty_and_stops_after_whole_rounds() {
    for (seats, elo0, elo1, wrong) in [
        (2, 0.0, 80.0, Hypothesis::H1),
        (2, -80.0, 0.0, Hypothesis::H0),
        (3, 0.0, 80.0, Hypothesis::H1),
    ] {
        let test = Sprt::new(elo0, elo1).unwrap();
        let is_wrong = |&seed: &u64| {
            let arena = bids(seats, 60).games(100_000).seed(seed).sprt(test);
            let standing = &arena.run(&mut equals()).unwrap()[0];
            assert_eq!(standing.games() % seats as u64, 0);
            test.verdict(standing).unwrap() == wrong
        };
        let errors = (0..300).filter(is_wrong).count();
        assert!((3..=22).contains(&errors), "{errors} of 300 with {seats} seats, {test:?}");
    }
}

#[test]
fn a_shard_of_a_sequential_test_plays_all_its_games() {
    let arena = bids(2, 0).games(400).sprt(Sprt::new(500.0, 1000.0).unwrap());
    assert!(arena.run(&mut equals()).unwrap()[0].games() < 200);
    assert_eq!(arena.shard(1, 2).run(&mut equals()).unwrap()[0].games(), 200);
}

#[test]
fn a_test_needs_two_leads_in_order() {
    for (elo0, elo1, message) in [
        (5.0, 5.0, "elo1 must be above elo0"),
        (f64::NAN, 5.0, "elo0 must"),
        (0.0, 1e9, "elo1 must"),
    ] {
        assert!(Sprt::new(elo0, elo1).unwrap_err().to_string().starts_with(message));
    }
}

/// Takes a millisecond or more for each move, and notes what its clock read.
struct Slow {
    clock: (Duration, Duration),
    readings: Vec<Duration>,
}

impl<G: Game> Player<G> for Slow {
    fn play(&mut self, history: &History<G>) -> Result<Choice<G::Move>, PlayerError> {
        std::thread::sleep(Duration::from_millis(1));
        FirstMove.play(history)
    }

    fn clock(&self) -> Option<(Duration, Duration)> {
        Some(self.clock)
    }

    fn play_on_clock(
        &mut self,
        history: &History<G>,
        remaining: Duration,
    ) -> Result<Choice<G::Move>, PlayerError> {
        self.readings.push(remaining);
        self.play(history)
    }
}

#[test]
fn each_seat_s_clock_runs_down_and_starts_afresh_with_each_game() {
    let (time, increment) = (Duration::from_secs(3600), Duration::from_secs(2));
    let mut player = [Slow { clock: (time, increment), readings: Vec::new() }];
    let arena = Arena::new(Reversi::new()).games(2).max_plies(4);
    let games: Vec<_> = arena.stream(&mut player).unwrap().collect();
    for (game, readings) in games.iter().zip(player[0].readings.chunks(4)) {
        let after = |ply: usize| time - game.turns[ply].time + increment;
        assert_eq!(readings, [time, time, after(0), after(1)]);
    }
}

#[test]
fn running_out_of_time_loses() {
    let slow = Slow { clock: (Duration::from_millis(3), Duration::ZERO), readings: Vec::new() };
    let patient = Limits::new().clock(Duration::from_secs(3600), Duration::ZERO);
    let mut players: [Box<dyn Player<Reversi>>; 2] =
        [Box::new(Opponent::new(level(1)).limits(patient)), Box::new(slow)];
    let arena = Arena::new(Reversi::new()).games(2);
    for game in arena.stream(&mut players).unwrap() {
        assert!(matches!(
            game.termination,
            Termination::Forfeit { player: 1, out_of_time: true, .. }
        ));
    }
}
