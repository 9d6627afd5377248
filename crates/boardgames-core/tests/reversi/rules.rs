//! The points on which Reversi programs go wrong.

use crate::{after, agreement::scattered_positions, played, position};
use boardgames_core::{
    Encode, Game, Illegal, Notation, Outcome, Reversi, Seat, Symmetry,
    reversi::{Color, Move, SetupError, Square, SquareSet},
};
use std::collections::HashSet;

const BLACK_MUST_PASS: &str = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8";
const WIPE_OUT: &str = "f5d6c5f6e7f4g5e6e3";

fn refusal(mut game: Reversi, text: &str) -> Illegal {
    let before = game;
    let error = game.play(text.parse().unwrap()).unwrap_err();
    assert_eq!((game, error.move_text()), (before, text));
    error.reason()
}

#[test]
fn each_refusal_has_its_reason() {
    assert_eq!(refusal(Reversi::new(), "d4"), Illegal::Occupied);
    assert_eq!(refusal(Reversi::new(), "a1"), Illegal::TurnsNothing);
    assert_eq!(refusal(Reversi::new(), "pass"), Illegal::UnforcedPass);
    assert_eq!(refusal(after(BLACK_MUST_PASS), "a1"), Illegal::TurnsNothing);
    assert_eq!(refusal(after(WIPE_OUT), "pass"), Illegal::GameOver);
}

#[test]
fn a_forced_pass_is_listed_played_and_undone() {
    let mut history = played(BLACK_MUST_PASS);
    let before = *history.current();
    assert_eq!((before.mover(), before.legal_moves()), (Color::Black, vec![Move::PASS]));
    history.play(Move::PASS).unwrap();
    assert_eq!(*history.current(), before.with_mover(Color::White));
    assert_eq!((history.undo(), *history.current()), (Some(Move::PASS), before));

    let late = position("OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X");
    assert_eq!(late.forced_pass(), Some(Move::PASS));
}

#[test]
fn transcripts_reach_their_positions() {
    let many_passes =
        "e6f4e3d2c3d6f5d3c4b4b2b3c2a1f3e2a2b1f2c1c6a3a4a5d1b5a6a7b6c5c7b7f6b8a8g6c8d7d8e8e7";
    assert_eq!(
        after(many_passes).position_text(),
        "OOOO----OOOOXX--OOOXXX--OOOXXX--OOOXXX--OOOOXXX-OOOOO---OOOOO--- X"
    );
    assert_eq!(
        after("d3c5b6e3f2c2f6b5a5e2f3e6d2c4f4g1b4g7h8g2").position_text(),
        "------O---OXXOO----XOO---XXXOX--XXXOX----X--OX--------X--------X X"
    );
}

#[test]
fn the_winner_takes_the_empty_squares() {
    assert_eq!(after(WIPE_OUT).outcome(), Some(Outcome::win(Seat::FIRST).with_margin(64)));
    let lone_white = position(&format!("O{} X", "-".repeat(63)));
    assert_eq!(lone_white.outcome(), Some(Outcome::win(Seat::SECOND).with_margin(-64)));
}

#[test]
fn equal_discs_draw_with_squares_left_empty() {
    let even =
        position("--XXXXXX XXOXXXXX XXXOOOOO XXOXOOOO XXOOXOOO XXOOOXOO XXOOOOXO XXOOOOOX X");
    assert_eq!(Color::ALL.map(|color| even.discs(color).len()), [31, 31]);
    assert_eq!(even.outcome(), Some(Outcome::DRAW.with_margin(0)));
    assert_eq!(position(&format!("{} O", "-".repeat(64))).outcome(), even.outcome());
}

#[test]
fn changing_the_mover_changes_no_disc() {
    let board = "OOOOOOOXXOXOOOX-XXOXOOXXXXXXXXXXXXOOOXXXXXOXXXXXXXOXOX--XXXXXX--";
    let white = position(&format!("{board} O"));
    assert_eq!(white.with_mover(Color::Black).position_text(), format!("{board} X"));
    assert_ne!(white.key(), white.with_mover(Color::Black).key());

    let white_starts = Reversi::new().with_mover(Color::White);
    assert_eq!(format!("{:?}", white_starts.legal_moves()), "[e3, f4, c5, d6]");
    assert_eq!(white_starts.perft(7), 55092);
    assert_eq!(Reversi::default().mover(), Color::Black);
}

#[test]
fn a_square_holds_one_disc() {
    let c1: Square = "c1".parse().unwrap();
    let refused = Reversi::from_discs(SquareSet::ALL, c1.into(), Color::Black);
    assert_eq!(refused, Err(SetupError::Overlap(c1)));
}

#[test]
fn sets_turn_as_their_squares_do() {
    for symmetry in Symmetry::ALL {
        for square in Square::all() {
            let image = SquareSet::from(square).transformed(symmetry);
            assert_eq!(image, square.transformed(symmetry).into());
        }
    }
    let images = Symmetry::ALL.map(|symmetry| after("f5").transformed(symmetry));
    assert_eq!(HashSet::from(images).len(), 8);
}

#[test]
fn planes_are_the_movers_view() {
    let mut planes = Vec::new();
    after("f5").append_planes(&mut planes);
    let set: Vec<_> =
        (0..planes.len()).filter(|&at| planes[at] == 1.0).map(|at| (at / 64, at % 64)).collect();
    assert_eq!(set, [(0, 27), (1, 28), (1, 35), (1, 36), (1, 37), (2, 29), (2, 43), (2, 45)]);
}

#[test]
fn both_ends_of_the_key_tell_close_positions_apart() {
    let mut positions = HashSet::new();
    for game in scattered_positions().take(15) {
        let [black, white] = Color::ALL.map(|color| game.discs(color));
        for square in Square::all() {
            let (black, white) = (black.without(square), white.without(square));
            for (black, white) in [(black.with(square), white), (black, white.with(square))] {
                positions.extend(
                    Color::ALL.map(|mover| Reversi::from_discs(black, white, mover).unwrap()),
                );
            }
        }
    }
    for shift in [0, 32] {
        let halves: HashSet<_> =
            positions.iter().map(|game| (game.key().unwrap() >> shift) as u32).collect();
        assert_eq!(halves.len(), positions.len());
    }
}
