//! The stored forms. The samples here are a promise: add to them, and never change one.

use boardgames_core::focus::Rules;
use boardgames_core::{
    AnyGame, Focus, Game, History, Outcome, Reversi, Seat, Status, focus, reversi,
};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use serde::{Serialize, de::DeserializeOwned};
use std::fmt::Debug;

const REVERSI: &str = "---------------------------OX------XO--------------------------- X";
const FOCUS: &str = "4/GGRRGG/1RRGGRR1/1GGRRGG1/1RRGGRR1/1GGRRGG1/RRGGRR/4 G -/- short draw=200";

#[track_caller]
fn pinned<T: Serialize + DeserializeOwned + PartialEq + Debug>(
    value: T,
    json: &str,
    binary: &[u8],
) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
    assert_eq!(postcard::to_allocvec(&value).unwrap(), binary);
    assert_eq!(postcard::from_bytes::<T>(binary).unwrap(), value);
}

#[track_caller]
fn pinned_text<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, text: &str) {
    pinned(value, &format!("\"{text}\""), &[&[text.len() as u8], text.as_bytes()].concat());
}

#[track_caller]
fn refused<T: DeserializeOwned + Debug>(json: &str, cause: &str) {
    let message = serde_json::from_str::<T>(json).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

fn short_rules() -> Rules {
    Rules::TWO_PLAYERS.short(true).draw_after(200).unwrap()
}

#[test]
fn positions_and_moves_are_their_notation() {
    pinned_text(Reversi::new(), REVERSI);
    pinned_text(AnyGame::from(Reversi::new()), REVERSI);
    pinned_text(Focus::new(short_rules()), FOCUS);
    pinned_text(AnyGame::from(Focus::new(short_rules())), FOCUS);
    pinned_text(reversi::Move::PASS, "pass");
    pinned_text(reversi::Color::White, "white");
    pinned_text(reversi::Square::new(4, 5).unwrap(), "f5");
    pinned_text("d6".parse::<focus::Square>().unwrap(), "d6");
    for text in ["d6-e6", "3e6-e4", "@d4"] {
        pinned_text(text.parse::<focus::Move>().unwrap(), text);
    }
}

#[test]
fn small_values_keep_their_form() {
    let outcome = Outcome::win(Seat::SECOND).with_margin(-12);
    pinned(Seat::THIRD, "2", &[2]);
    pinned(outcome, r#"{"winners":[1],"margin":-12}"#, &[1, 1, 1, 23]);
    pinned(Status::Turn(Seat::SECOND), r#"{"turn":1}"#, &[0, 1]);
    pinned(Status::Over(Outcome::DRAW), r#"{"over":{"winners":[],"margin":null}}"#, &[1, 0, 0]);
    let rules = r#"{"players":2,"short":true,"up_to":false,"draw_after":200}"#;
    pinned(short_rules(), rules, &[2, 1, 0, 1, 200, 1]);
}

#[test]
fn a_history_keeps_what_can_be_redone() {
    let mut history = History::new(Reversi::new());
    history.play_text("f5d6c3").unwrap();
    history.undo();
    let json = format!(r#"{{"start":"{REVERSI}","moves":["f5","d6"],"redo":["c3"]}}"#);
    pinned(history, &json, &[b"\x42", REVERSI.as_bytes(), b"\x02\x02f5\x02d6\x01\x02c3"].concat());
}

#[test]
fn what_the_parsers_refuse_is_refused() {
    refused::<Reversi>("\"XO X\"", "bad Reversi position");
    refused::<Reversi>("7", "a Reversi position as a string");
    refused::<reversi::Move>("\"i9\"", "bad Reversi move");
    refused::<Focus>(&format!("\"{}\"", FOCUS.replace("draw=200", "draw=0")), "bad Focus position");
    refused::<Seat>("4", "seat 4 is not from 0 to 3");
    refused::<Rules>(r#"{"players":5,"short":false,"up_to":false}"#, "5");
    let game =
        |moves, redo| format!(r#"{{"start":"{REVERSI}","moves":[{moves}],"redo":[{redo}]}}"#);
    refused::<History<Reversi>>(&game(r#""f5","a1""#, ""), "ply 2: illegal move a1");
    refused::<History<Reversi>>(&game(r#""f5""#, r#""pass""#), "ply 2: illegal move pass");
    refused::<History<AnyGame>>(&game(r#""d6-e6""#, ""), "ply 1: illegal move d6-e6");
}

#[test]
fn a_list_that_lies_about_its_length_is_refused() {
    let bytes = [b"\x42", REVERSI.as_bytes(), &[0xff; 8], b"\x7f\x02f5"].concat();
    assert!(postcard::from_bytes::<History<Reversi>>(&bytes).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_game_comes_back(
        players in 1..=4usize,
        (short, up_to) in any::<(bool, bool)>(),
        choices in prop::collection::vec(any::<Index>(), 0..120),
        undone in 0..5,
    ) {
        let focus = Rules::new(players).map(|rules| Focus::new(rules.short(short).up_to(up_to)));
        let mut history = History::new(focus.map_or(AnyGame::from(Reversi::new()), AnyGame::from));
        for choice in choices {
            let moves = history.current().legal_moves();
            if !moves.is_empty() {
                history.play(*choice.get(&moves))?;
            }
        }
        for _ in 0..undone {
            history.undo();
        }
        let both = (*history.current(), history);
        prop_assert_eq!(&serde_json::from_str::<(_, _)>(&serde_json::to_string(&both)?)?, &both);
        prop_assert_eq!(&postcard::from_bytes::<(_, _)>(&postcard::to_allocvec(&both)?)?, &both);
    }
}
