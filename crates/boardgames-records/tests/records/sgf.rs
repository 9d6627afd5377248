use crate::*;
use boardgames_core::{Notation, Seat};
use boardgames_records::{Ending, Format, StatedResult};
use serde_json::json;

#[test]
fn each_program_s_squares_and_passes_are_read() {
    for text in [
        "(;GM[2]FF[4]\nCA[UTF-8]\nAP[Quarry:0.2.0]\nSZ[8]\nRE[Void]\n;B[fe];W[df]\n)",
        "(;GM[2]FF[4]SZ[8]TM[1500]AB[e4][d5]AW[d4][e5]PL[B];B[f5];W[d6])",
        "(;FF[4]AB[dd:ee]AW[dd][ee];B[F5];W[DF])",
        "(\n;GaMe[2]SiZe[8]\n;Black[fe]\n;White [df])",
        "(;B[fe];W[df])",
        &format!("(;C[{}]GM[2];B[fe];W[df])", "long ".repeat(2000)),
    ] {
        assert_eq!(Reader::new(text.as_bytes()).unwrap().format(), Format::Sgf, "{text}");
        let game = one(text);
        assert_eq!((&*game.start().position_text(), &*moves(&game)), (START, "f5d6"), "{text}");
    }
    let before = one(BEFORE_PASS).to_text(Format::Sgf).unwrap().replace(')', "");
    for pass in ["", ";B[]", ";B[tt]", ";B[PA]"] {
        assert_eq!(outline(format!("{before}{pass};W[b4])")), [format!("{BEFORE_PASS}passb4")]);
    }
    assert_eq!(one("(;GM[2];W[e3])").start().position_text(), format!("{} O", &START[..64]));
}

#[test]
fn the_first_branches_are_the_game() {
    let game = one("(;GM[2]C[a \\] b\\\nc];C[first]B[f5](;W[d6](;B[c3])(;B[c4]))(;W[f6]C[no :)]))");
    assert_eq!((&*moves(&game), game.lost_in(Format::Sgf)), ("f5d6c3", vec!["variations"]));
    let comments = json!([{"ply": 0, "text": "a ] bc"}, {"ply": 1, "text": "first"}]);
    assert_eq!(saved(&game)["comments"], comments);
}

#[test]
fn what_is_written_is_read_back() {
    let text = "(;GM[2]FF[4]CA[UTF-8]SZ[8]EV[Club]PC[Oslo]DT[2025-03-03]PB[A\\]nn]PW[Bo]BR[1500]\
                TM[300]OT[2 fischer]KM[1.5]RE[B+Time]RO[3]AB[e4][d5]AW[d4][e5]PL[B]\
                ;B[f5]C[two\nlines];W[d6])";
    let game = one(text);
    assert_eq!((names(&game), game.komi()), ([Some("A]nn"), Some("Bo")], Some(1.5)));
    assert_eq!(game.players()[1].clock().unwrap().increment().as_secs(), 2);
    assert_eq!(game.to_text(Format::Sgf).unwrap(), text);
}

#[test]
fn results_name_the_winner() {
    for (result, stated, ending) in [
        ("W+4", Some(StatedResult::Margin(-4.0)), None),
        ("0", Some(StatedResult::Draw), None),
        ("B+", Some(StatedResult::Winner(Seat::FIRST)), None),
        ("W+Resign", None, Some(Ending::Resigned(Seat::FIRST))),
        ("B+Time", None, Some(Ending::OutOfTime(Seat::SECOND))),
    ] {
        let game = one(&format!("(;GM[2]RE[{result}];B[f5])"));
        assert_eq!((game.stated_result(), game.ending()), (stated, ending));
        assert!(game.to_text(Format::Sgf).unwrap().contains(&format!("RE[{result}]")));
    }
}

#[test]
fn a_bad_game_is_reported_and_the_rest_are_read() {
    let text = "(;GM[1]SZ[19];B[pd])\n(;GM[2]SZ[10])\n(;GM[2];B[zz])\n(;GM[2];B[f5]C[open\n\
                (;GM[2];B[f5];AB[a1])\n(;GM[2];B[f5];B[d6](;W[c3]))\n(;GM[2];B[f5];Wd6])\n(;GM[2];B[f5])";
    assert_eq!(
        outline(text),
        [
            "game 1, line 1, column 1: it is a game of Go, not Othello",
            "game 2, line 2, column 1: its board's size is \"10\", not 8x8",
            "game 3, line 3, column 9: \"zz\" is not a square (a1 to h8, or aa to hh)",
            "game 4, line 4, column 1: the game is cut short: it has no closing \")\"",
            "game 5, line 5, column 15: it changes the board by hand after a move",
            "game 6, line 6, column 15: black plays d6 at ply 2, but it is white's turn",
            "game 7, line 7, column 15: expected NAME[value]",
            "f5",
        ]
    );
}

#[test]
fn depth_costs_nothing_and_width_is_limited() {
    let deep = format!("(;GM[2];B[f5]{}{})", "(;".repeat(200_000), ")".repeat(200_000));
    assert_eq!(outline(deep), ["f5"]);
    assert_refused(format!("(;GM[2]TR{})", "[aa]".repeat(100_000)), "limit of 100000 values");
}
