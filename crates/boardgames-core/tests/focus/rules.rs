//! One rule at a time.

use crate::{after, position};
use boardgames_core::focus::{BLUE, GREEN, Move, RED, Rules, SetupError, Square, YELLOW};
use boardgames_core::{Encode, Focus, Game, Illegal, Notation, Outcome};
use std::collections::HashSet;

fn text_after(start: &str, moves: &str) -> String {
    after(position(start), moves).position_text()
}

fn outcome_after(start: &str, moves: &str) -> Option<Outcome> {
    after(position(start), moves).outcome()
}

#[test]
fn a_reserve_piece_goes_on_any_square_and_can_capture() {
    let start = "4/6/8/2(RGGGR)5/8/8/2R3/4 G G/-";
    let game = position(start);
    assert!(Square::all().all(|square| game.is_legal(Move::drop(square))));
    assert_eq!(game.count_moves(), 52);
    assert_eq!(text_after(start, "@c5"), "4/6/8/2(GGGRG)5/8/8/2R3/4 R R/-");
}

#[test]
fn the_sixteen_edge_squares_are_playable_from_the_first_move() {
    let mut reached = HashSet::new();
    for first in [GREEN, RED] {
        let game = Focus::starting_with(Rules::TWO_PLAYERS, first).unwrap();
        game.for_each_move(|m| reached.extend(game.stack(m.to()).is_empty().then_some(m.to())));
    }
    assert_eq!(reached.len(), 16);
}

#[test]
fn stacks_on_the_way_do_not_block_and_pieces_keep_their_order() {
    let start = "4/6/8/(BRG)RRB4/8/8/6/4 G -/-/-";
    assert_eq!(text_after(start, "a5-d5"), "4/6/8/1RR(BBRG)4/8/8/6/4 R -/-/-");
}

#[test]
fn a_skipped_player_who_is_uncovered_plays_again() {
    let game = position("4/6/8/2(RG)5/2G5/8/2B3/4 G -/-/-");
    let skipping = game.effect("c4-c3".parse().unwrap()).unwrap();
    assert_eq!(skipping.skipped(), [RED].into_iter().collect());
    let game = after(game, "c4-c3 d2-e2");
    let split = game.effect("c5-d5".parse().unwrap()).unwrap();
    assert_eq!((split.uncovered(), split.skipped().len()), (Some(RED), 0));
    assert_eq!(after(game, "c5-d5").to_move(), Some(RED));
}

#[test]
fn the_mover_wins_when_nobody_else_can_move() {
    assert_eq!(outcome_after("4/6/8/2GR4/8/8/6/4 G -/-", "c5-d5"), Some(Outcome::win(GREEN)));
    assert_eq!(outcome_after("4/6/8/2GR4/8/8/6/4 G -/R", "c5-d5"), None);
    assert_eq!(outcome_after("4/6/8/2(RG)R4/8/8/6/4 G -/-", "c5-d5"), None);
}

#[test]
fn the_thirteenth_piece_keeps_a_seat_in_and_counts_for_no_goal() {
    assert_eq!(after(position("4/6/8/2GR4/8/8/6/4 G -/r/-"), "c5-d5").to_move(), Some(RED));
    let game = position("4/6/8/2GR4/8/8/6/4 G GRRRRRRRRg/-/- short");
    assert_eq!((game.outcome(), game.count_moves()), (None, 50));
    assert_eq!(after(game, "@a5").pile(GREEN).to_string(), "GRRRRRRRR");
}

#[test]
fn each_short_game_has_its_goal() {
    let wins = |bottom: char, piles: &str, m: &str| {
        let start = format!("4/6/8/2G({bottom}GGGR)4/8/8/2R3/4 G {piles}");
        assert_eq!(outcome_after(&start, m), None);
        outcome_after(&format!("{start} short"), m) == Some(Outcome::win(GREEN))
    };
    assert!(wins('R', "RRRRR/-", "c5-d5"));
    assert!(!wins('G', "GGGGRRRRR/-", "c5-d5"));
    assert!(wins('G', "GGRRRBBBB/-/-", "c5-d5"));
    assert!(!wins('R', "GGRRRBBBB/-/-", "@d5"));
    assert!(!wins('R', "RBB/-/-", "c5-d5"));
    assert!(wins('R', "GGRRRBBBB/-/-/-", "c5-d5"));
    assert!(wins('Y', "RRBBY/-/-/-", "c5-d5"));
    assert!(!wins('G', "GRRBBY/-/-/-", "c5-d5"));
}

#[test]
fn only_a_capture_resets_the_quiet_count_and_a_win_beats_the_draw() {
    let start = |bottom| format!("4/6/8/2G({bottom}GGGR)4/8/8/2R3/4 G G/- draw=5 quiet=4");
    assert_eq!(outcome_after(&start('G'), "c5-d5"), Some(Outcome::DRAW));
    assert_eq!(outcome_after(&start('R'), "@a5"), Some(Outcome::DRAW));
    assert_eq!(after(position(&start('R')), "c5-d5").quiet_plies(), 0);
    let last_ply = "4/6/8/2GR4/8/8/6/4 G -/- draw=5 quiet=4";
    assert_eq!(outcome_after(last_ply, "c5-d5"), Some(Outcome::win(GREEN)));
    let skip = after(position("4/6/8/2G5/8/8/2B3/4 G -/-/- draw=5"), "c5-d5");
    assert_eq!((skip.to_move(), skip.quiet_plies()), (Some(BLUE), 1));
}

#[test]
fn an_illegal_move_says_why_and_changes_nothing() {
    let two = "4/6/8/2(RG)R4/8/8/6/4 G -/-";
    let three = "4/6/8/2(RG)R4/8/8/6/4 G g/-/-";
    for (start, m, reason) in [
        (two, "a5-b5", Illegal::NoStack),
        (two, "d5-e5", Illegal::NotOwner),
        (two, "c5-f5", Illegal::StackTooLow),
        (two, "2c5-d5", Illegal::TooNear),
        (two, "@a5", Illegal::NoReserve),
        (three, "c5-d5", Illegal::ThirteenthFirst),
        (three, "@d5", Illegal::Occupied),
        ("4/6/8/2G5/8/8/6/4 G -/-", "c5-d5", Illegal::GameOver),
    ] {
        let mut game = position(start);
        let error = game.play(m.parse().unwrap()).unwrap_err();
        assert_eq!((error.move_text(), error.reason(), game), (m, reason, position(start)));
    }
    assert!(position(&format!("{two} up-to")).is_legal("2c5-d5".parse().unwrap()));
}

#[test]
fn any_seat_that_plays_can_start() {
    assert_eq!(Focus::starting_with(Rules::FOUR_PLAYERS, YELLOW).unwrap().to_move(), Some(YELLOW));
    assert_eq!(Focus::starting_with(Rules::TWO_PLAYERS, BLUE), Err(SetupError::Absent(BLUE)));
}

#[test]
fn keys_cover_the_options_and_repetition_leaves_out_the_quiet_count() {
    let tails = ["G -/-", "R -/-", "G G/-", "G -/G", "G -/-/-", "G g/-/-", "G -/- short"];
    let more = ["G -/- up-to", "G -/- draw=9", "G -/- draw=8", "G -/- draw=9 quiet=1"];
    let with = |tail: &str| position(&format!("4/6/8/2GR4/8/8/6/4 {tail}"));
    let keys: HashSet<_> = tails.iter().chain(&more).map(|tail| with(tail).key()).collect();
    assert_eq!(keys.len(), tails.len() + more.len());
    let start = with("G -/- draw=9");
    let again = after(start, "c5-c4 d5-d4 c4-c5 d4-d5");
    assert_eq!(again.repetition_key(), start.repetition_key());
    assert_ne!(again.key(), start.key());
}

#[test]
fn planes_are_seen_from_the_mover() {
    let planes = |text| {
        let (game, mut planes) = (position(text), Vec::new());
        game.append_planes(&mut planes);
        assert_eq!(planes.len(), game.plane_shape().planes * 64);
        planes
    };
    let greens = planes("4/6/8/2(RG)R4/8/8/6/4 G GR/-");
    assert_eq!(greens, planes("4/6/8/2(GR)G4/8/8/6/4 R -/GR"));
    let ones: Vec<usize> = (0..10 * 64).filter(|&index| greens[index] == 1.0).collect();
    assert_eq!(ones, [26, 64 + 27, 3 * 64 + 26]);
}

#[test]
fn move_indices_are_dense() {
    for (up_to, space) in [(false, 620), (true, 2060)] {
        let game = Focus::new(Rules::TWO_PLAYERS.up_to(up_to));
        assert_eq!((game.move_space(), game.move_at(space)), (space, None));
        assert!((0..space).all(|index| game.move_index(game.move_at(index).unwrap()) == index));
    }
}
