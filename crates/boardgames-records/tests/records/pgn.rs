use crate::*;
use boardgames_core::Notation;
use boardgames_records::{Format, StatedResult};

#[test]
fn a_game_is_written_with_disc_counts() {
    let text = "[Event \"Club\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n\
                [Black \"?\"]\n[White \"?\"]\n[Result \"64-0\"]\n\n\
                1. f5 d6 2. c5 f6 3. e7 f4 4. g5 e6 5. e3 64-0";
    assert_eq!(one(WIPE_OUT).with_event("Club").to_text(Format::Pgn).unwrap(), text);
}

#[test]
fn games_need_no_blank_line_or_result_between_them() {
    let text = "Title\n[Black \"A\"]\n1. F5 D6\n[Black \"B\"]\n[Black \"C\"]\n1. f5\nRound two\n\
                [black \"D\"] [White \"E\"] 1. f5 f6 *\n\n1. f5 f4 *";
    assert_eq!(outline(text), ["f5d6", "", "f5", "f5f6", "f5f4"]);
}

#[test]
fn remarks_are_not_played() {
    let text = "[Event \"?\"]\n\n1. f5! {or e6,\n[Event-less] c4} d6 $1 (1... f6 (1... f4)) ; c4 next\n\
                % escaped\n2. c3; d3 {done} *";
    assert_eq!(outline(text), ["f5d6c3d3"]);
}

#[test]
fn a_value_runs_to_the_last_quote() {
    let record = one("[Event \"The \"Big\" one [\"A\"] \"]  \n[White \"a\\\"b\\\\\"]\n*");
    assert_eq!(record.event(), Some("The \"Big\" one [\"A\"]"));
    assert_eq!(record.players()[1].name(), Some("a\"b\\"));
}

#[test]
fn a_bare_win_names_no_winner() {
    let stated = |result| one(&format!("[Result \"{result}\"]\n1. f5 {result}")).stated_result();
    assert_eq!([stated("1-0"), stated("0-1"), stated("*")], [None; 3]);
    assert_eq!(stated("1/2-1/2"), Some(StatedResult::Draw));
    assert_eq!(stated("47-17"), Some(StatedResult::Discs { black: 47, white: 17 }));
}

#[test]
fn a_fen_starts_with_row_eight() {
    let fen = "[FEN \"8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1\"]";
    let record = one(&format!("[Black \"Ann\"]\n{fen}\n1. d6 c3"));
    assert_eq!(record.start().position_text(), one("f5").position().position_text());
    assert_eq!(record.players()[0].name(), Some("Ann"));
    assert!(record.to_text(Format::Pgn).unwrap().ends_with(&format!("{fen}\n\n1... d6 2. c3 *")));
    assert_refused("[FEN \"8/8/8 b\"]", "is not 8 rows");
}

#[test]
fn a_bad_game_is_reported_and_the_rest_are_read() {
    let text = "[Event \"1\"]\n1. f5 a1 2. c3 *\n[Event \"2\"]\n1. f5 {open\n\n\
                [Event \"3\"]\n1. f5 xx *\n[Event \"4\n1. f5\n[Event \"5\"]\n1. f5 *";
    assert_eq!(
        outline(text),
        [
            "game 1, line 2, column 7: illegal move a1 at ply 2: it turns no disc",
            "game 2, line 4, column 7: this comment has no }",
            "game 3, line 7, column 7: \"xx\" is not a move (a1 to h8, or pass)",
            "game 4, line 8, column 1: the tag \"Event\" does not end with \"] on its line",
            "f5",
        ]
    );
}

#[test]
fn other_tags_and_comments_are_kept() {
    let text = "[Event \"?\"]\n[Round \"3\"]\n[Time \"18:05:10\"]\n[Termination \"normal\"]\n\n\
                {Before} 1. f5 {one,\ntwo} {three} d6 (1... f6 {not this}) ; to the end\n2. ｃ３ * {after}";
    let game = one(text);
    let written = game.to_text(Format::Pgn).unwrap();
    let end = "[Time \"18:05:10\"]\n[Termination \"normal\"]\n\n\
               {Before} 1. f5 {one, two three} d6 {to the end} 2. c3 {after} *";
    assert!(written.contains("[Round \"3\"]") && written.ends_with(end), "{written}");
    assert_eq!([one(&written), one(&game.to_text(Format::Json).unwrap())], [game.clone(), game]);

    let written = case("playok.pgn").to_text(Format::Pgn).unwrap();
    let mut tags = include_str!("cases/playok.pgn").lines().filter(|line| line.starts_with('['));
    assert!(tags.all(|tag| written.contains(tag)), "{written}");
}

#[test]
fn a_comment_goes_with_its_move() {
    let game = one("[Event \"?\"]\n1. f5 {kept} d6 {gone} *");
    let written = game.with_history(&one("f5f6").history()).to_text(Format::Pgn).unwrap();
    assert!(written.ends_with("1. f5 {kept} f6 *"), "{written}");
}

#[test]
fn a_saved_game_s_tags_cannot_change_the_game() {
    let saved = |tags: &str| format!(r#"{{"version":1,"moves":["f5"],"tags":{tags}}}"#);
    for name in ["FEN", "a]b", ""] {
        let game = one(&saved(&format!(r#"[{{"name":"{name}","value":"x"}}]"#)));
        assert_eq!((game.lost_in(Format::Json).len(), game), (1, one("f5")));
    }
    let twice = one(&saved(r#"[{"name":"A","value":"1"},{"name":"a","value":"2"}]"#));
    assert_eq!(outline(twice.to_text(Format::Pgn).unwrap()), ["f5"]);
    assert_eq!(one(&saved(r#"["a program's own"]"#)), one("f5"));
    assert_eq!(one(&saved(r#"[],"comments":[{"ply":7,"text":"x"}]"#)), one("f5"));
}

#[test]
fn a_fault_s_column_counts_characters() {
    assert_refused("[Event \"é\"] ｆ５ {é} a1", "line 1, column 20: illegal move a1");
}
