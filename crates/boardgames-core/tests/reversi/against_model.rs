//! Every kernel against the plain model, from the start and from any 64 squares.

use crate::{
    compare::assert_same,
    model::{Model, PASS},
    position,
};
use boardgames_core::{
    Game, Kernel,
    reversi::{Move, Square},
};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

fn any_position() -> impl Strategy<Value = Model> {
    // Lopsided boards hold the long runs, the passes and the early ends.
    let cells = (1..12u32, 1..12u32, 1..12u32).prop_flat_map(|(black, white, empty)| {
        let cell = prop_oneof![black => Just('X'), white => Just('O'), empty => Just('-')];
        // An array of these strategies would overflow the stack.
        prop::collection::vec(cell, 64).prop_map(|cells| cells.try_into().unwrap())
    });
    (cells, prop_oneof![Just('X'), Just('O')]).prop_map(|(cells, mover)| Model { cells, mover })
}

fn start() -> Model {
    let mut cells = ['-'; 64];
    (cells[27], cells[28], cells[35], cells[36]) = ('O', 'X', 'X', 'O');
    Model { cells, mover: 'X' }
}

fn play_both(mut model: Model, picks: &[Index]) {
    let start = position(&model.text());
    let mut games: Vec<_> = Kernel::available().map(|kernel| start.with_kernel(kernel)).collect();
    for pick in picks {
        let moves = model.moves();
        games.iter().for_each(|game| assert_same(game, &model, &moves));
        if moves.is_empty() {
            return;
        }
        let m = Move::from_index(*pick.get(&moves)).unwrap();
        for game in &mut games {
            let empty = game.empty_squares();
            game.play(m).unwrap();
            assert_eq!(empty ^ game.empty_squares(), m.square().into_iter().collect());
        }
        model = model.after(m.index());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn games_from_the_start(picks in prop::collection::vec(any::<Index>(), 80)) {
        play_both(start(), &picks);
    }

    #[test]
    fn games_from_anywhere(model in any_position(), picks in prop::collection::vec(any::<Index>(), 80)) {
        play_both(model, &picks);
    }

    #[test]
    fn flips_of_every_move_legal_or_not(model in any_position()) {
        for kernel in Kernel::available() {
            let game = position(&model.text()).with_kernel(kernel);
            for index in 0..=PASS {
                let flips = game.flips(Move::from_index(index).unwrap());
                prop_assert_eq!(flips.iter().map(Square::index).collect::<Vec<_>>(), model.flips(index));
            }
        }
    }
}
