//! Play against the plain models of the tests: a position on the first line, then a byte a move.

#![no_main]

use boardgames_core::{AnyGame, Focus, Game, Notation, Reversi};

#[path = "../../crates/boardgames-core/tests/focus"]
mod focus {
    pub mod compare;
    pub mod model;
}

#[path = "../../crates/boardgames-core/tests/reversi"]
mod reversi {
    pub mod compare;
    pub mod model;
}

fn play_focus(mut game: Focus, choices: &[u8]) {
    let mut model = focus::model::Model::parse(&game.position_text());
    for &choice in choices {
        let moves = game.legal_moves();
        let Some(index) = usize::from(choice).checked_rem(moves.len()) else { break };
        game.play(moves[index]).unwrap();
        model.play(focus::compare::action(moves[index]));
        focus::compare::assert_same(&game, &model);
    }
    assert_eq!(game.perft(2), model.perft(2), "{game:?}");
}

fn play_reversi(mut game: Reversi, choices: &[u8]) {
    let letters: Vec<char> = game.position_text().chars().collect();
    let cells = *letters.first_chunk().unwrap();
    let mut model = reversi::model::Model { cells, mover: letters[65] };
    for &choice in choices {
        let moves = model.moves();
        reversi::compare::assert_same(&game, &model, &moves);
        let Some(index) = usize::from(choice).checked_rem(moves.len()) else { break };
        game.play(game.legal_moves()[index]).unwrap();
        model = model.after(moves[index]);
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let line = input.iter().position(|&byte| byte == b'\n').unwrap_or(input.len());
    let (position, choices) = input.split_at(line);
    match String::from_utf8_lossy(position).parse() {
        Ok(AnyGame::Focus(game)) if game.outcome().is_none() => play_focus(game, choices),
        Ok(AnyGame::Reversi(game)) => play_reversi(game, choices),
        _ => {}
    }
});
