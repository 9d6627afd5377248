//! Random games under random rules, with every position compared with the plain model's.

use crate::compare::{action, assert_same};
use crate::model::Model;
use crate::{counted_positions, position};
use boardgames_core::focus::{Move, Square, Stack};
use boardgames_core::{Encode, Focus, Game, Notation, Seat, Symmetry};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

fn starts() -> impl Strategy<Value = Focus> {
    let games: Vec<Focus> = counted_positions().map(|(text, _)| position(text)).collect();
    let options = (any::<bool>(), any::<bool>(), proptest::option::of(1..60u32));
    (proptest::sample::select(games), options).prop_filter_map(
        "a finished game",
        |(game, (short, up_to, draw))| {
            let rules = game.rules().short(short).up_to(up_to);
            let rules = draw.map_or(rules, |plies| rules.draw_after(plies).unwrap());
            game.to_setup().rules(rules).build().ok().filter(|game| game.outcome().is_none())
        },
    )
}

/// Each position of a game with the move played in it. Most moves pile pieces up, so games end.
fn play_out(start: Focus, choices: &[u16]) -> Vec<(Focus, Move, Focus)> {
    let mut game = start;
    let step = |&choice: &u16| {
        let (before, mut moves) = (game, game.legal_moves());
        let height = |m: &Move| game.stack(m.to()).height() + m.count();
        let tallest = moves.iter().map(height).max()?;
        moves.retain(|m| choice % 4 == 0 || height(m) == tallest);
        let m = moves[choice as usize / 4 % moves.len()];
        game.play(m).unwrap();
        Some((before, m, game))
    };
    choices.iter().map_while(step).collect()
}

fn pieces_of(game: &Focus, colour: Seat) -> usize {
    let on_board: usize = Square::all().map(|square| game.stack(square).count(colour)).sum();
    let in_piles: usize = Seat::all(4).map(|holder| game.pile(holder).count(colour)).sum();
    on_board + in_piles + usize::from(game.pile(colour).has_thirteenth())
}

fn every_move() -> impl Iterator<Item = Move> {
    let pairs = Square::all().flat_map(|from| Square::all().map(move |to| (from, to)));
    let slides = pairs.flat_map(|(from, to)| (0..7).flat_map(move |n| Move::slide(from, to, n)));
    slides.chain(Square::all().map(Move::drop))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn play_matches_the_model(start in starts(), choices in vec(any::<u16>(), 0..200)) {
        let mut model = Model::parse(&start.position_text());
        assert_same(&start, &model);
        for (_, m, game) in play_out(start, &choices) {
            model.play(action(m));
            assert_same(&game, &model);
            prop_assert_eq!(game.perft(2), model.perft(2));
            for colour in Seat::all(4) {
                prop_assert_eq!(pieces_of(&game, colour), pieces_of(&start, colour));
            }
        }
    }

    #[test]
    fn text_and_keys_round_trip(start in starts(), choices in vec(any::<u16>(), 0..200)) {
        for (before, m, game) in play_out(start, &choices) {
            let read = position(&game.position_text());
            prop_assert_eq!((read, read.key(), read.status()), (game, game.key(), game.status()));
            prop_assert_ne!(before.repetition_key(), game.repetition_key());
            prop_assert_eq!(m.to_string().parse(), Ok(m));
        }
    }

    #[test]
    fn masks_and_effects_match_the_stacks(start in starts(), choices in vec(any::<u16>(), 0..200)) {
        for (before, m, game) in play_out(start, &choices) {
            for height in 0..=Stack::MAX_HEIGHT + 1 {
                let tall = Square::all().filter(|&square| game.stack(square).height() >= height);
                prop_assert_eq!(game.at_least(height), tall.collect());
            }
            for seat in Seat::all(4) {
                let owned = Square::all().filter(|&square| game.stack(square).owner() == Some(seat));
                prop_assert_eq!(game.owned(seat), owned.collect());
            }
            let effect = before.effect(m).unwrap();
            let (old, new) = (before.pile(effect.mover()), game.pile(effect.mover()));
            let spent = usize::from(m.is_drop() && !old.has_thirteenth());
            prop_assert_eq!(new.captured(), old.captured() + effect.captured().height());
            prop_assert_eq!(new.reserve() + spent, old.reserve() + effect.reserved());
            prop_assert_eq!(effect.moved().height(), m.count());
        }
    }

    #[test]
    fn exactly_the_listed_moves_are_legal(start in starts(), choices in vec(any::<u16>(), 0..60)) {
        let game = play_out(start, &choices).last().map_or(start, |step| step.2);
        let listed = game.legal_moves();
        for m in every_move() {
            prop_assert_eq!(game.check(m).is_ok(), listed.contains(&m), "{}", m);
            prop_assert!(game.move_index(m) < game.move_space());
        }
        let by_square = Square::all().flat_map(|square| game.moves_from(square));
        let grouped: Vec<Move> = by_square.chain(game.drop_targets().iter().map(Move::drop)).collect();
        prop_assert_eq!(grouped, listed);
    }

    #[test]
    fn symmetries_commute_with_play(start in starts(), choices in vec(any::<u16>(), 0..30)) {
        for (before, m, game) in play_out(start, &choices) {
            prop_assert_eq!(before.move_at(before.move_index(m)), Some(m));
            for symmetry in Symmetry::ALL {
                let mut image = before.transformed(symmetry);
                image.play(m.transformed(symmetry)).unwrap();
                prop_assert_eq!(image, game.transformed(symmetry));
            }
        }
    }
}
