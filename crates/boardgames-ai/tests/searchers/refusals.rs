use crate::support::*;
use boardgames_ai::*;
use std::time::Duration;

fn refusal(mut opponent: Opponent<Reversi>, limits: Limits) -> String {
    opponent.think(&History::default(), &limits).unwrap_err().to_string()
}

#[test]
fn a_zero_or_absurd_limit_is_named() {
    for (limits, message) in [
        (Limits::new().depth(0), "depth must be from 1 to 128, not 0"),
        (Limits::new().depth(u32::MAX), "depth must be from 1 to 128, not 4294967295"),
        (Limits::new().nodes(0), "nodes must be from 1 to"),
        (Limits::new().time(Duration::ZERO), "time must be from 1ns to"),
        (Limits::new().time(Duration::MAX), "time must be from 1ns to"),
        (Limits::new().clock(Duration::MAX, Duration::ZERO), "the clock's time must be"),
        (Limits::new().clock(Duration::ZERO, Duration::MAX), "the clock's increment must be"),
        (Limits::new().overhead(Duration::MAX), "the overhead must be"),
        (Limits::new().top(0), "top must be at least 1, not 0"),
    ] {
        let error = refusal(Opponent::strongest(), limits);
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_bad_setting_is_named() {
    let plain = Opponent::strongest;
    for (opponent, message) in [
        (plain().threads(0), "threads must be from 1 to 1024, not 0"),
        (plain().threads(10_000_000), "threads must be from 1 to 1024"),
        (plain().memory(0), "the memory in bytes must be"),
        (plain().memory(usize::MAX), "the memory in bytes must be"),
        (plain().temperature(f32::NAN), "the temperature must be"),
        (plain().root_noise(0.0, 0.5), "the root noise's alpha must be"),
        (plain().algorithm(Algorithm::Mcts), "MCTS has no depth"),
    ] {
        let error = refusal(opponent, Limits::new().depth(2));
        assert!(error.starts_with(message), "{error}");
    }
    assert_eq!(Level::new(0).unwrap_err().to_string(), "the level must be from 1 to 10, not 0");
}

#[test]
fn a_finished_game_has_no_move() {
    let error =
        Opponent::new(level(5)).choose(reversi_after("f5d6c5f6e7f4g5e6e3").current()).unwrap_err();
    assert!(matches!(error, SearchError::GameOver));
}

#[test]
fn a_game_with_too_many_seats_is_refused() {
    let error = Opponent::new(level(5)).choose(&Heaps::new([3, 3, 3], 5)).unwrap_err();
    assert!(error.to_string().contains("two to four seats"));
}
