use crate::position;
use boardgames_core::focus::{Move, RED};
use boardgames_core::{Focus, Game, Notation, Outcome};
use proptest::{prelude::*, test_runner::RngSeed};

const BOARD: &str = "4/6/8/2GR4/8/8/6/4";

#[test]
fn bad_positions_name_the_cause_and_the_place() {
    for (text, cause, column) in [
        ("", "the board is missing", None),
        ("# G", "the piles are missing", None),
        ("4/6/8 G -/-", "3 ranks", Some(1)),
        ("4/6/8/2GR5/8/8/6/4 G -/-", "rank 5 has more than 8", Some(10)),
        ("4/5/8/2GR4/8/8/6/4 G -/-", "rank 7 has 5 squares, not 6", Some(3)),
        ("4/6/8/2(GGGRRR)R4/8/8/6/4 G -/-", "over five", Some(8)),
        ("4/6/8/2()R4/8/8/6/4 G -/-", "no piece", Some(8)),
        ("4/6/8/7(GR/8/8/6/4 G -/-", "no closing", Some(8)),
        ("4/6/8/2Gé4/8/8/6/4 G -/-", "not a colour", Some(9)),
        ("4/6/8/2GB4/8/8/6/4 G -/-", "blue is not in this game", Some(9)),
        ("# Y -/-/-", "yellow is not in this game", Some(20)),
        ("# GR -/-", "one letter", Some(20)),
        ("# G -", "not 1", Some(22)),
        ("# G -/-/-/-/-", "not 5", Some(22)),
        ("# G -/", "written `-`", Some(24)),
        ("# G RRRRRRRRRRRRRRRRRR/-", "red has more pieces", None),
        ("# G GGGGGGGGGGGGg/-/-", "green has more pieces", None),
        ("# G g/-", "game of three", Some(22)),
        ("# G r/-/-", "its own pile", Some(22)),
        ("# G gg/-/-", "only one", Some(23)),
        ("# G -/- draw=0", "from 1 to 65535", Some(26)),
        ("# G -/- draw=65536", "from 1 to 65535", Some(26)),
        ("# G -/- draw=+1", "takes a number", Some(26)),
        ("# G -/- draw=3 quiet=4", "at least 4", Some(33)),
        ("# G -/- quiet=1", "needs `draw=`", Some(26)),
        ("# G -/- short short", "twice", Some(32)),
        ("# G -/- long", "expected short", Some(26)),
        ("# G RRRRRR/GGGGGG short", "two seats", None),
        ("4/6/8/8/8/8/6/4 G R/G", "no seat can move", None),
        ("# B -/-/-", "blue is to move and has no move", None),
    ] {
        let error = text.replace('#', BOARD).parse::<Focus>().unwrap_err();
        assert!(error.cause().contains(cause), "{text}: {error}");
        assert_eq!(error.column(), column, "{text}: {error}");
    }
}

#[test]
fn options_are_read_in_any_order_and_written_in_one() {
    let game = position(&format!(" {BOARD}  G RG/- quiet=2 draw=9 up-to short\n"));
    assert_eq!(game.position_text(), format!("{BOARD} G GR/- short up-to draw=9 quiet=2"));
}

#[test]
fn the_winner_is_written_as_the_seat_to_move() {
    for text in ["4/6/8/3R4/8/8/6/4 G -/-", "4/6/8/2GR4/8/8/6/4 G -/GGGGGG short draw=1 quiet=1"] {
        assert_eq!(position(text).outcome(), Some(Outcome::win(RED)));
        assert_eq!(position(text).position_text(), text.replace(" G ", " R "));
    }
    assert_eq!(position(&format!("{BOARD} B -/-/- draw=2 quiet=2")).outcome(), Some(Outcome::DRAW));
}

#[test]
fn moves_are_written_with_a_count_only_when_it_differs() {
    for (read, written) in [("2E6-E4", "e6-e4"), ("3e6-e4", "3e6-e4"), ("@D4", "@d4")] {
        assert_eq!(format!("{:?}", read.parse::<Move>().unwrap()), written);
    }
}

#[test]
fn bad_moves_name_the_cause_and_the_place() {
    for (text, cause, column) in [
        ("", "a file", 1),
        ("d9-d8", "a rank", 2),
        ("d6", "second square", 3),
        ("@a1", "corner", 2),
        ("d6-e5", "rank or file", 4),
        ("d6-d6", "rank or file", 4),
        ("a5-g5", "five at most", 4),
        ("1d6-d4", "no more squares", 5),
        ("6d6-d4", "one to five", 1),
        ("d6-e6é", "text after", 6),
    ] {
        let error = text.parse::<Move>().unwrap_err();
        assert!(error.cause().contains(cause), "{text}: {error}");
        assert_eq!(error.column(), Some(column), "{text}");
    }
}

#[test]
fn the_board_is_readable() {
    let expected = "\
8           .   .   .   .
7       .   .   .   .   .   .
6   .   .   .   .   .   .   .   .
5   .   . BRG   R   .   .   .   .
4   .   .   .   .   .   .   .   .
3   .   .   .   .   .   .   .   .
2       .   .   .   .   .   .
1           .   .   .   .
    a   b   c   d   e   f   g   h   (a stack's top piece is on the right)
green: 1 in reserve, 2 captured (1 red, 1 blue)
red: 0 in reserve, 0 captured
blue: 0 in reserve, 0 captured, 1 to place
red to move (short)";
    assert_eq!(position("4/6/8/2(BRG)R4/8/8/6/4 R GRB/-/b short").to_string(), expected);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_text_is_refused_or_read_whole(place in 0..60usize, cut in 0..2usize, c in 0..16usize) {
        let mut text = String::from("4/6/8/2(BRG)R4/8/8/3B2/4 R GRB/-/b short draw=19 quiet=3 up-to");
        let replacement = "GRBYg()/ -=0189é".chars().nth(c).unwrap().to_string();
        text.replace_range(place..place + cut, &replacement);
        match text.parse::<Focus>() {
            Ok(game) => prop_assert_eq!(position(&game.position_text()), game),
            Err(error) => prop_assert!(error.column() <= Some(text.chars().count() + 1)),
        }
    }
}

#[test]
fn a_list_of_moves_is_read_however_it_is_typed() {
    let read = |text| Focus::default().parse_moves(text).unwrap();
    for text in [
        "b7-c7, 3e6-e4, +d4",
        "b7-c7,3e6-e4;@d4,",
        "1. b7-c7 3e6-e4 2.+D4",
        "1.b7–c7 2.3e6−e4 3... @d4",
        "ｂ７－ｃ７、３ｅ６ーｅ４　＠ｄ４",
    ] {
        assert_eq!(format!("{:?}", read(text)), "[b7-c7, 3e6-e4, @d4]", "{text}");
    }
    assert_eq!("+d4".parse::<boardgames_core::AnyMove>().unwrap().to_string(), "@d4");
}
