use crate::{after, played, position};
use boardgames_core::{
    History, Notation, Reversi,
    reversi::{Color, Move, Square},
};
use proptest::{prelude::*, test_runner::RngSeed};

const START: &str = "---------------------------OX------XO--------------------------- X";

fn moves(text: &str) -> String {
    format!("{:?}", Reversi::new().parse_moves(text).unwrap())
}

#[test]
fn every_form_of_a_board_is_read() {
    assert_eq!(Reversi::new().position_text(), START);
    let forms = [
        START.to_lowercase(),
        START.replace('X', "*").replace('-', "."),
        START.replace('X', "b").replace('O', "W"),
        START.replace(' ', ""),
        START.replace("--", "-\t-\r\n"),
        START.replace(" X", " Black"),
        format!(" {START};\n"),
        "[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]".into(),
        format!("BO[8 {START}]"),
    ];
    for text in forms {
        assert_eq!(position(&text), Reversi::new(), "{text}");
    }
}

#[test]
fn a_bad_board_is_told_what_and_where() {
    let fault = |text: &str| text.parse::<Reversi>().unwrap_err();
    assert!(fault(&START[..64]).cause().contains("side to move is missing"));
    assert!(fault("").cause().contains("0 squares"));
    assert!(fault(&START[5..]).cause().contains("60 squares"));
    assert_eq!(
        fault(&format!("\u{a0} --é{}", &START[3..])).to_string(),
        "bad Reversi position at character 5: 'é' on c1 is not X, O or -"
    );
    assert_eq!(fault(&format!("-{START}")).column(), Some(65));
    assert_eq!(fault(&START.replace(" X", " Z")).column(), Some(66));
    assert!(fault(&format!("{START}{}", "é".repeat(9999))).to_string().len() < 200);
}

#[test]
fn every_form_of_a_transcript_is_read() {
    for text in ["f5d6c3", "F5 D6 C3", "f5,d6, c3", "f5-d6-c3", "1. f5 d6 2.c3\r\n", "1.f5d62.c3"] {
        assert_eq!(moves(text), "[f5, d6, c3]", "{text}");
    }
    for text in ["f5passa1", "f5PAa1", "f5 ps a1", "f5--a1", "f5 -- a1", "f5----a1", "f5-Pass-a1"] {
        assert_eq!(moves(text), "[f5, pass, a1]", "{text}");
    }
    assert_eq!(moves(" \n"), "[]");
    assert_eq!(played("1. F5 f4 2. F3 g4 3. H3 f6 4. G5 g6 5. E6 h6 6. H5 e7 7. E3 d2").ply(), 14);
}

#[test]
fn a_bad_transcript_is_told_where_and_plays_nothing() {
    for (text, column) in
        [("f5 i6", 4), ("f5d9", 3), ("f5d", 3), ("a10", 3), ("\u{a0}f5 ü", 5), ("-----", 1)]
    {
        assert_eq!(Reversi::new().parse_moves(text).unwrap_err().column(), Some(column), "{text}");
    }
    let mut history = History::<Reversi>::default();
    let error = history.play_text("f5 d6 pass").unwrap_err();
    assert_eq!(
        error.to_string(),
        "move 3: illegal move pass: a player who has a move may not pass"
    );
    assert_eq!(history, History::default());
}

#[test]
fn a_forced_pass_may_be_written_or_left_out() {
    let opening = "f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7";
    assert!(after(opening).must_pass());
    let reply = after(&format!("{opening}pa")).legal_squares().iter().next().unwrap();
    assert_eq!(played(&format!("{opening}{reply}")), played(&format!("{opening} pass {reply}")));
}

#[test]
fn squares_moves_and_colours_round_trip() {
    for square in Square::all() {
        assert_eq!(square.to_string().to_uppercase().parse(), Ok(square));
        assert_eq!(Square::new(square.row(), square.column()), Some(square));
    }
    assert_eq!(
        (Square::new(0, 8), Square::from_index(64), Move::from_index(65)),
        (None, None, None)
    );
    for text in ["", "a", "a0", "i1", "a1a", "é", "pas"] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
    for color in Color::ALL {
        assert_eq!(color.to_string().parse(), Ok(color));
    }
}

#[test]
fn the_board_is_drawn_with_a1_at_the_top_left() {
    let drawn = after("f5").to_string();
    let lines: Vec<_> = drawn.lines().collect();
    assert_eq!(lines[0], "  a b c d e f g h");
    assert_eq!(lines[4..7], ["4 . . . O X * . .", "5 . . . X X X . .", "6 . . . * . * . ."]);
    assert_eq!(lines[9], "black (X) 4, white (O) 1: white to move");
    assert!(after("f5d6c5f6e7f4g5e6e3").to_string().ends_with("black wins by 64"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_fault_lies_within_the_text(text in "[-XO*\\[8\\] é\u{2003}]{0,80}|[a-i0-9psPS., é-]{0,30}") {
        let faults = [text.parse::<Reversi>().err(), Reversi::new().parse_moves(&text).err()];
        for column in faults.into_iter().flatten().filter_map(|fault| fault.column()) {
            prop_assert!((1..=text.chars().count()).contains(&column));
        }
    }
}

#[test]
fn full_width_characters_and_long_dashes_are_read() {
    for text in ["Ｆ５Ｄ６Ｃ３", "１．ｆ５　ｄ６、ｃ３", "f5–d6; c3"] {
        let moves = Reversi::new().parse_moves(text).unwrap();
        assert_eq!(format!("{moves:?}"), "[f5, d6, c3]", "{text}");
    }
    assert_eq!("ＰＡＳＳ".parse(), Ok(Move::PASS));
    let wide = Reversi::new().position_text().replace('X', "Ｘ").replace('-', "－");
    assert_eq!(wide.parse(), Ok(Reversi::new()));
    assert_eq!(Reversi::new().parse_moves("Ｆ５Ｚ９").unwrap_err().column(), Some(3));
}
