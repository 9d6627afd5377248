use crate::*;
use boardgames_core::{Notation, Seat};
use boardgames_records::{Format, ReadErrorKind, StatedResult};

#[test]
fn a_transcript_is_read_however_it_is_typed() {
    for text in [
        "f5d6c3d3",
        "F5 D6 C3 D3",
        "f5,d6,c3,d3,",
        "f5-d6-c3-d3",
        "f5; d6; c3; d3",
        "f5\td6 | c3 – d3",
        "1. f5 d6 2.c3 d3",
        "1) f5 2) d6 3) c3 4) d3",
        "1.f5d62.c3d3",
        "\"f5d6c3d3\"",
        "f5\u{a0}d6 c3 d3 # the Tiger",
        "Ｆ５ｄ６　ｃ３，ｄ３",
        "Moves: f5 d6 c3 d3",
        "Paris open, 3 May 2024\n=====\n\nf5d6c3d3\n\n\n",
        "f5d6\nc3d3",
        "f5d\n6c3d\n3",
        "f5\nd6\nc3\nd3",
        "1. f5 d6\n\n2. c3 d3\n*",
        "f5d6c3d3\nBlack resigned",
    ] {
        assert_eq!(outline(text), ["f5d6c3d3"], "{text:?}");
    }
}

#[test]
fn a_forced_pass_may_be_written_or_left_out() {
    for pass in ["", "pass", " PA ", "ps", "--", " -- "] {
        assert_eq!(outline(format!("{BEFORE_PASS}{pass}b4")), [format!("{BEFORE_PASS}passb4")]);
    }
    assert_eq!(outline(BEFORE_PASS), [BEFORE_PASS]);
    assert_eq!(outline(format!("{WIPE_OUT} pass pass")), [WIPE_OUT]);
    let many = "e6f4e3d2c3d6f5d3c4b4b2b3c2a1f3e2a2b1f2c1c6a3a4a5d1b5a6a7b6c5c7b7f6b8a8g6c8d7d8e8e7";
    let reached = "OOOO----OOOOXX--OOOXXX--OOOXXX--OOOXXX--OOOOXXX-OOOOO---OOOOO--- X";
    assert_eq!(one(many).position().position_text(), reached);
}

#[test]
fn a_bad_game_is_reported_and_the_rest_are_read() {
    assert_eq!(
        outline("f5d6c3\nf5a1\nf5 d6 z9\nwhat is this\nf5--\nf5d63d3\nf5f6"),
        [
            "f5d6c3",
            "game 2, line 2, column 3: illegal move a1 at ply 2: it turns no disc",
            "game 3, line 3, column 7: \"z9\" is not a move (a1 to h8, or pass)",
            "game 4, line 4, column 1: \"what is this\" is not a game; \
             if it is a title, put a blank line above it",
            "game 5, line 5, column 3: unforced pass at ply 2",
            "game 6, line 6, column 5: \"3d3\" is not a move (a1 to h8, or pass)",
            "f5f6",
        ]
    );
}

#[test]
fn a_slip_in_a_wrapped_game_spoils_that_game_alone() {
    let games = outline("f5 d6 c3 d3\nc4 f4 a1 b3\nc2 e3 d2 c6\nf5 f6 e6 f4\ne3 c5 c4 d6");
    let fault = "game 1, line 2, column 7: illegal move a1 at ply 7: it turns no disc";
    assert_eq!(games, [fault, "f5f6e6f4e3c5c4d6"]);
}

#[test]
fn a_line_that_fits_two_ways_is_not_guessed() {
    let games = read("f5d6\nc4");
    assert_eq!(games[1].as_ref().unwrap_err().kind(), ReadErrorKind::Ambiguous);
    assert_eq!(outline("f5d6\n\nc4"), ["f5d6", "c4"]);
    assert_eq!(outline("1. f5 d6\n2. c4"), ["f5d6c4"]);
    assert_eq!(outline("f5d6\nc4\nd3\nc2\nb3"), ["f5d6c4d3c2b3"]);
    assert_eq!(outline("f5f6\nf5d6\nc4"), ["f5f6", "f5d6", "c4"]);
}

#[test]
fn each_game_may_have_a_title_or_a_number() {
    assert_eq!(outline("Ann v Bo\nf5d6\nCy v Di\nf5f6"), ["f5d6", "f5f6"]);
    assert_eq!(outline("1. f5d6c3\n2. f5f6e6\n3. f5f4"), ["f5d6c3", "f5f6e6", "f5f4"]);
}

#[test]
fn a_table_is_read_with_any_delimiter_and_order() {
    for text in [
        "eOthello_game_id,winner,game_moves\n7,1,f5d6\n8,-1,f5f6\n",
        "Export\nid;winner;moves\n;;\n7;1;f5d6\n8;-1;F5F6\n",
        "\"moves\",\"id\",\"winner\"\n\"f5, d6\",\"7\",\"1\"\n\"f5f6\",\"8\",\"-1.0\"\n",
        "id,winner,moves\n7,1,f5\nd6\n8,-1,f5\nf6",
        "7\t1\tf5d6\n8\t-1\tf5f6",
    ] {
        assert_eq!(Reader::new(text.as_bytes()).unwrap().format(), Format::Csv, "{text}");
        assert_eq!(outline(text), ["f5d6", "f5f6"], "{text}");
        let second = read(text).remove(1).unwrap();
        assert_eq!(second.stated_result(), Some(StatedResult::Winner(Seat::SECOND)));
        assert_eq!(second.field("id"), Some("8"));
    }
    for (cell, name) in [
        ("\"Lee, \"\"Ann\"\"\"", "Lee, \"Ann\""),
        (" \"Lee, Ann\" ", "Lee, Ann"),
        ("\"Lee\nAnn\"", "Lee Ann"),
        ("O\"Neil", "O\"Neil"),
    ] {
        let games = read(format!("id,black,moves\n7,{cell},f5d6\n8,{cell},f5f6"));
        let found = games.iter().map(|game| names(game.as_ref().unwrap())[0]);
        assert!(found.eq([Some(name); 2]), "{cell}");
    }
    assert_eq!(one("\t7\t1\tf5d6"), one("7\t1\tf5d6"));
    let unclosed = read("id,black,moves\n7,\"Ann,f5d6\n8,\"Bo,f5f6");
    assert!(matches!(unclosed[..], [Err(_), Err(_)]));
    assert_refused("id,winner,moves\n7,2,f5d6", "game 1, line 2, column 3: the winner \"2\"");
    assert_refused("id,winner,moves\n7,1,", "the row has no moves");
    assert_refused("id,winner,moves\n7,1", "the row has 2 columns, and needs 3");
}

#[test]
fn a_problem_keeps_its_scores_in_the_files_order() {
    let spaced = "-------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *";
    for text in [
        format!("% problems\n\n{START}; F5:+0; D3:-2; --:-127;"),
        format!("{}; f5:0;d3:−2", START.to_lowercase()),
        format!("{START}; F5:+0;\nD3:-2;"),
        format!("{spaced}; F5:+0; D3:-2; % a remark"),
        format!("{}; F5:+0; D3:-2;", spaced.replace(' ', "\n")),
    ] {
        let record = one(&text);
        assert_eq!(record.position().position_text(), START);
        let scores = [("f5".parse().unwrap(), 0), ("d3".parse().unwrap(), -2)];
        assert_eq!(record.move_scores(), scores, "{text}");
    }
}

#[test]
fn a_bad_problem_says_what_is_wrong() {
    assert_refused(&START[..64], "the side to move is missing");
    assert_refused(&START[1..], "63 squares");
    assert_refused(format!("{START}; A1:+2;"), "illegal move a1");
    assert_refused(format!("{START}; F5:+66;"), "not from -64 to +64");
    assert_refused(format!("{START}; F5:two;"), "not a move:score entry");
}

#[test]
fn a_transcript_may_start_from_a_position() {
    let text = format!("{} O e3f3", &START[..64]);
    assert_eq!(one(&text).to_text(Format::Transcript).unwrap(), text);
}
