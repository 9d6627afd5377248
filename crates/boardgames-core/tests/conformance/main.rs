//! The promises of `Game`, `Notation` and `Encode`, which every game must keep.

mod perft;
mod suite;
#[path = "../../examples/three_seats/trio.rs"]
mod trio;
mod vec_env;

use boardgames_core::{
    AnyGame, Encode, Focus, Game, Notation, Reversi, focus::Rules, reversi::Color,
};
use std::fmt::Debug;
use trio::Trio;

fn keeps_every_promise<G: Notation + Encode + PartialEq + Debug>(start: G) {
    for history in suite::random_games(&start) {
        suite::game(&history);
        suite::notation(&history);
        suite::encode(&history);
    }
}

#[test]
fn reversi_conforms() {
    for first in Color::ALL {
        keeps_every_promise(Reversi::new().with_mover(first));
    }
}

#[test]
fn focus_conforms() {
    for rules in [Rules::TWO_PLAYERS, Rules::THREE_PLAYERS, Rules::FOUR_PLAYERS] {
        keeps_every_promise(Focus::new(rules));
        keeps_every_promise(Focus::new(rules.short(true).up_to(true).draw_after(20).unwrap()));
    }
}

#[test]
fn either_game_in_one_type_conforms() {
    for start in [AnyGame::from(Reversi::new()), Focus::new(Rules::THREE_PLAYERS).into()] {
        for history in suite::random_games(&start) {
            suite::game(&history);
            suite::notation(&history);
        }
    }
}

#[test]
fn the_example_game_conforms() {
    suite::random_games(&Trio::default()).for_each(|history| suite::game(&history));
}

#[test]
fn the_example_game_is_won_on_its_24_lines_alone() {
    let mut lines = 0;
    for own in (0..=u16::MAX).filter(|cells| cells.count_ones() == 3) {
        let (own, rest): (Vec<u8>, Vec<u8>) = (0..16).partition(|cell| own >> cell & 1 != 0);
        let mut game = Trio::default();
        for cell in [own[0], rest[0], rest[1], own[1], rest[2], rest[3], own[2]] {
            game.play(cell).unwrap();
        }
        lines += usize::from(game.outcome().is_some());
    }
    assert_eq!(lines, 24);
}
