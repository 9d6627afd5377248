use crate::support::*;
use boardgames_ai::coach::Adaptive;
use boardgames_ai::*;

fn strength(number: f64) -> Strength {
    Strength::new(number).unwrap()
}

#[test]
fn a_strength_plays_as_the_two_levels_round_it_in_proportion() {
    let (mut differing, mut upper) = (0, 0);
    for seed in 0..400 {
        let history = wander(Reversi::new(), 20, seed);
        let report = |opponent: Opponent<Reversi>| {
            let report = opponent.seed(seed).think(&history, &Limits::new()).unwrap();
            (report.best_move(), report.depth())
        };
        let [low, high] = [3, 4].map(|number| report(Opponent::new(level(number))));
        let [whole, between] =
            [3.0, 3.25].map(|it| report(Opponent::strongest().strength(strength(it))));
        assert!(whole == low && (between == low || between == high));
        differing += u32::from(low != high);
        upper += u32::from(between != low);
    }
    assert!(
        differing > 300 && (18..32).contains(&(100 * upper / differing)),
        "{upper} of {differing}"
    );
}

#[test]
fn a_strength_out_of_range_is_named() {
    for text in ["0.99", "10.001", "-4", "NaN", "inf", "four", ""] {
        let error = text.parse::<Strength>().unwrap_err().to_string();
        assert!(error.contains("from 1 to 10") && error.contains(text), "{error}");
    }
    assert_eq!([1.0, 4.567, 10.0].map(|it| strength(it).to_string()), ["1", "4.57", "10"]);
}

#[test]
fn a_new_level_replaces_a_strength() {
    let between = || Opponent::<Reversi>::strongest().strength(strength(4.5));
    assert_eq!(between().level(level(4)).settings().strength(), Some(strength(4.0)));
    let mut opponent = between();
    opponent.settings_mut().level = Some(level(6));
    assert_eq!(opponent.settings().strength(), Some(strength(6.0)));
}

#[cfg(feature = "serde")]
#[test]
fn only_a_strength_between_levels_is_stored_in_the_new_form() {
    let settings =
        |number| Opponent::<Reversi>::strongest().strength(strength(number)).settings().clone();
    assert!(serde_json::to_string(&settings(4.0)).unwrap().starts_with(r#"{"v1":{"level":4,"#));
    let stored = r#"{"v2":{"level":4.5,"seed":null,"algorithm":null,"threads":1,"memory":100663296,"selective":true,"root_noise":null,"temperature":0.0}}"#;
    assert_eq!(serde_json::to_string(&settings(4.5)).unwrap(), stored);
    assert_eq!(serde_json::from_str::<Settings>(stored).unwrap(), settings(4.5));
    let binary = postcard::to_allocvec(&settings(4.5)).unwrap();
    assert_eq!(postcard::from_bytes::<Settings>(&binary).unwrap(), settings(4.5));
    assert!(serde_json::from_str::<Settings>(&stored.replace("4.5", "10.5")).is_err());
}

#[test]
fn the_adaptive_strength_closes_in_on_a_learner_and_follows_them() {
    let mut adaptive = Adaptive::new(strength(3.0));
    for own in [1.2, 8.4, 9.3, 10.5] {
        for _ in 0..20 {
            let winner = if adaptive.strength().get() < own { Seat::FIRST } else { Seat::SECOND };
            adaptive.record(Outcome::win(winner), Seat::FIRST);
        }
        assert!((adaptive.strength().get() - own.min(10.0)).abs() < 0.25, "{own}: {adaptive:?}");
    }
    let before = adaptive;
    adaptive.record(Outcome::DRAW, Seat::FIRST);
    assert_eq!(adaptive, before);
}
