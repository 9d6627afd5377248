use crate::{after, counted_positions, position};
use boardgames_core::focus::{GREEN, RED, SquareSet};
use boardgames_core::{Encode, EndReason, Game, Seat, Symmetry};

#[test]
fn threatened_stacks_are_those_that_a_slide_takes() {
    for game in counted_positions().map(|(text, _)| position(text)) {
        for seat in Seat::all(game.seats()) {
            let rivals = Seat::all(game.seats()).filter(|&rival| rival != seat);
            let moves = rivals.filter_map(|it| game.with_mover(it)).flat_map(|it| it.legal_moves());
            let targets: SquareSet = moves.filter(|m| !m.is_drop()).map(|m| m.to()).collect();
            assert_eq!(game.threatened(seat), targets & game.owned(seat));
        }
    }
}

#[test]
fn all_images_share_one_canonical_form() {
    for game in counted_positions().map(|(text, _)| position(text)) {
        for image in Symmetry::ALL.map(|symmetry| game.transformed(symmetry)) {
            let (form, symmetry) = image.canonical();
            assert_eq!((form, image.transformed(symmetry)), (game.canonical().0, form));
            assert_eq!(image.canonical_key(), game.canonical_key());
        }
    }
}

#[test]
fn progress_counts_what_each_goal_counts() {
    for (rest, progress) in [
        ("GGR/R", (3, 5)),
        ("GGR/R short", (1, 6)),
        ("GGR/-/- short", (3, 10)),
        ("GRRRBY/-/-/- short", (4, 6)),
        ("GGGGGGRB/-/-/- short", (8, 10)),
    ] {
        let game = position(&format!("4/6/8/2GR4/8/8/6/4 G {rest}"));
        assert_eq!(game.goal_progress(GREEN), progress, "{rest}");
    }
}

#[test]
fn a_finished_game_says_why() {
    for (text, m, reason) in [
        ("4/6/8/2GR4/8/8/6/4 G -/-", "c5-d5", EndReason::LastToMove),
        ("4/6/8/2GR4/8/8/6/4 G -/- draw=1", "c5-b5", EndReason::DrawLimit),
        ("R3/6/8/2G(RRRRR)4/8/8/6/4 G RRRRR/- short", "c5-d5", EndReason::Goal),
    ] {
        let end = after(position(text), m);
        assert_eq!((position(text).end_reason(), end.end_reason()), (None, Some(reason)));
        assert!(end.threatened(RED).is_empty());
    }
}
