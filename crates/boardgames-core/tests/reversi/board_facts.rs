use crate::{after, position};
use boardgames_core::reversi::{Color, Square, SquareSet};
use boardgames_core::{Encode, EndReason, Game, Reversi, Symmetry};

/// The positions of a game whose moves follow from `seed`.
fn game_of(seed: usize) -> Vec<Reversi> {
    let mut turn = seed;
    let next = |game: &Reversi| {
        turn = (turn * 31 + 17) % 1009;
        let (mut next, moves) = (*game, game.legal_moves());
        next.play(*moves.get(turn % moves.len().max(1))?).ok().map(|()| next)
    };
    std::iter::successors(Some(Reversi::new()), next).collect()
}

/// The discs that some line of play turns.
fn ever_turned(game: &Reversi) -> SquareSet {
    game.legal_moves().into_iter().fold(SquareSet::EMPTY, |turned, m| {
        let mut next = *game;
        next.play_unchecked(m);
        turned | game.flips(m) | ever_turned(&next)
    })
}

#[test]
fn no_play_turns_a_stable_disc() {
    let mut found = 0;
    for positions in (0..40).map(game_of) {
        let last = positions[positions.len() - 1];
        for game in &positions {
            let stable = game.stable_discs();
            assert_eq!(stable & game.discs(Color::Black), stable & last.discs(Color::Black));
            if game.empty_squares().len() == 7 {
                assert!((stable & ever_turned(game)).is_empty(), "{game}");
                found += stable.len();
            }
        }
    }
    assert!(found > 400, "{found}");
}

#[test]
fn an_edge_holds_a_wedge_and_a_full_board_holds_all() {
    let top = |edge: &str| position(&format!("{edge}{} X", "-".repeat(56))).stable_discs().bits();
    assert_eq!([top("XXXOXXX-"), top("XOX-----"), top("-XXXXXX-")], [0b1111, 0b1, 0]);
    assert_eq!(position(&format!("{} X", "XO".repeat(32))).stable_discs(), SquareSet::ALL);
}

#[test]
fn frontier_discs_touch_an_empty_square() {
    for game in game_of(1) {
        let touches = |disc: &Square| {
            let near = |a: u8, b: u8| a.abs_diff(b) <= 1;
            let mut empty = game.empty_squares().iter();
            empty.any(|it| near(it.row(), disc.row()) && near(it.column(), disc.column()))
        };
        assert_eq!(game.frontier_discs(), (!game.empty_squares()).iter().filter(touches).collect());
    }
}

#[test]
fn all_images_share_one_canonical_form() {
    for game in game_of(2) {
        for image in Symmetry::ALL.map(|symmetry| game.transformed(symmetry)) {
            let (form, symmetry) = image.canonical();
            assert_eq!((form, image.transformed(symmetry)), (game.canonical().0, form));
            assert_eq!(image.canonical_key(), game.canonical_key());
        }
    }
    assert_ne!(after("f5d6").canonical_key(), after("f5f6").canonical_key());
    let white_first = Reversi::new().with_mover(Color::White);
    assert_eq!(white_first.canonical_key(), Reversi::new().canonical_key());
}

#[test]
fn a_finished_game_says_why() {
    assert_eq!(Reversi::new().end_reason(), None);
    for (squares, reason) in [
        ("X".repeat(64), EndReason::WipeOut),
        ("XO".repeat(32), EndReason::BoardFull),
        (format!("X{}O", "-".repeat(62)), EndReason::NoMoves),
    ] {
        assert_eq!(position(&format!("{squares} X")).end_reason(), Some(reason));
    }
}
