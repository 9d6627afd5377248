//! Games as other programs write them, finished and unfinished.

use crate::*;
use boardgames_core::{Game, Notation, Reversi, Seat, reversi::Color};
use boardgames_records::{Ending, Format, ReadErrorKind, StatedResult};
use serde_json::{Value, json};

const EDAX_BOARD: &str =
    "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";

#[test]
fn one_game_is_the_same_from_every_program() {
    let game = case("playok.pgn");
    assert_eq!((game.moves().len(), game.position().outcome().unwrap().margin()), (61, Some(20)));
    let (discs, margin) =
        (StatedResult::Discs { black: 42, white: 22 }, StatedResult::Margin(20.0));
    let both = [Some("Ann"), Some("Bo")];
    for (file, players, stated) in [
        ("edax-save.pgn", both, None),
        ("edax-save.sgf", both, Some(margin)),
        ("quest.json", both, None),
        ("sensei.txt", both, Some(discs)),
        ("logbook.txt", [None; 2], Some(margin)),
    ] {
        let read = case(file);
        assert_eq!((read.moves(), names(&read)), (game.moves(), players), "{file}");
        assert_eq!(read.stated_result(), stated, "{file}");
    }
    assert_eq!(case("edax-save.pgn").date(), Some("2026.??.??"));
}

#[test]
fn edax_s_unfinished_games_have_no_result() {
    for text in [
        format!("(;GM[othello]PC[Edax]PB[?]PW[?]RE[-127.000]{EDAX_BOARD}B[F5]W[D6];)"),
        "(;FF[4]GM[2]AP[edax:4.6]\nSZ[8]AB[e4][d5]AW[d4][e5]PL[B]\nRE[Void]\nB[f5];W[d6];\n)"
            .into(),
        "[Date \"2026.??.??\"]\n[Date \"0.0.0\"]\n[Result \"*\"]\n\n 1. f5 d6\n{? wins -31-95} *"
            .into(),
        format!("{START};F5D6"),
    ] {
        let game = one(&text);
        assert_eq!((&*moves(&game), game.stated_result()), ("f5d6", None), "{text}");
    }
}

#[test]
fn a_win_that_edax_or_cassio_gives_to_the_loser_is_not_believed() {
    let nodes = |end: &str| -> String {
        let squares = WIPE_OUT.as_bytes().chunks(2).map(|square| str::from_utf8(square).unwrap());
        squares
            .zip(["B", "W"].iter().cycle())
            .map(|(m, side)| format!("{side}[{m}]{end}"))
            .collect()
    };
    let ggf = |place| one(&format!("(;GM[othello]PC[{place}]RE[-64.000]{};)", nodes("")));
    let sgf = |program| one(&format!("(;GM[2]AP[{program}]RE[W+64];{})", nodes(";")));
    for game in [ggf("Edax"), sgf("edax:4.6"), sgf("Cassio:8.0")] {
        assert_eq!(game.stated_result(), None);
    }
    for game in [ggf("GGS/os"), sgf("Quarry:0.2.0")] {
        assert_eq!(game.stated_result(), Some(StatedResult::Margin(-64.0)));
    }
}

#[test]
fn edax_s_positions_may_have_a_score_alone_or_be_fen() {
    let problem = case("edax-score-only.obf");
    assert_eq!((problem.field("score"), problem.moves().len()), (Some("18"), 0));
    assert_eq!(one(&format!("{START}; -2; % even")).field("score"), Some("-2"));
    assert_eq!(one(&format!("{START}; -127;")), Record::new(Reversi::new()));
    assert_refused(format!("{START}; +70;"), "not from -64 to +64");
    let games = read("8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1\n8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1\n");
    let starts: Vec<_> = games.into_iter().map(|game| *game.unwrap().start()).collect();
    assert_eq!(starts, [Reversi::new().into(), *one("f5").position()]);
}

#[test]
fn cassio_fills_a_short_game_with_passes() {
    let pgn = |first: &str, pairs: usize| {
        let rest: String = (2..=pairs).map(|number| format!("{number}. -- -- \n")).collect();
        format!("[Event \"Paris\"]\n[Result \"40-24\"]\n\n1. {first} \n{rest}40-24\n")
    };
    assert_eq!(outline(pgn("F5 D6", 30) + &pgn("F5 --", 30)), ["f5d6", "f5"]);
    assert_refused(pgn("F5 D6", 29), "line 5, column 4: unforced pass at ply 3");
    assert_refused(pgn("-- F5", 30), "unforced pass at ply 1");
}

#[test]
fn cassio_s_lists_have_the_event_and_the_players_after_the_moves() {
    let discs = Some(StatedResult::Discs { black: 34, white: 30 });
    let both = [Some("Lee Ann"), Some("Roy-Day Bo")];
    for (rest, players, stated) in [
        ("Lee Ann 34-30 Roy-Day Bo", both, discs),
        ("Lee Ann - Roy-Day Bo", both, None),
        ("34-30", [None; 2], discs),
        ("", [None; 2], None),
    ] {
        let game = one(&format!(" F5D6C3 : (Paris (open) 2020) {rest} "));
        assert_eq!(
            (&*moves(&game), names(&game), game.stated_result()),
            ("f5d6c3", players, stated)
        );
        assert_eq!((game.event(), game.date()), (Some("Paris (open)"), Some("2020")));
    }
}

#[test]
fn logistello_s_signs_are_checked() {
    assert_eq!(outline("+f5-d6: -2 10\n+f5-f6\n"), ["f5d6", "f5f6"]);
    assert_refused("+f5+d6: +0 10", "black plays d6 at ply 2, but it is white's turn");
}

#[test]
fn nboard_s_copied_board_and_moves_are_read() {
    let rows: Vec<_> = (0..8).map(|row| START[row * 8..][..8].replace('X', "*")).collect();
    assert_eq!(one(&(rows.join("\n") + "\n*")).start().position_text(), START);
    let copied = format!("{}PAB4", BEFORE_PASS.to_uppercase());
    assert_eq!(outline(copied), [format!("{BEFORE_PASS}passb4")]);
}

fn sensei(moves: &str, black: u8, notes: &str) -> String {
    let discs = format!("Black disks: {black}\nWhite disks: {}", 64 - black);
    format!(
        "{moves}\nRound: \nBlack: Ann\nWhite: \nTournament: \nYear: 2025\n{discs}\nNotes: {notes}\n"
    )
}

#[test]
fn sensei_s_notes_are_not_games_and_its_filler_is_no_result() {
    let notes = "try\nf5f6e6f4\n\nBlack: was slow";
    let text = sensei("f5d6", 0, notes) + &sensei("", 0, "") + &sensei("f5", 40, "");
    let games: Vec<_> = read(text).into_iter().map(Result::unwrap).collect();
    assert!(games.iter().map(moves).eq(["f5d6", "", "f5"]));
    assert!(games.iter().all(|game| names(game) == [Some("Ann"), None]));
    let told = Some(StatedResult::Discs { black: 40, white: 24 });
    assert!(games.iter().map(Record::stated_result).eq([None, None, told]));
    assert_eq!(saved(&games[0])["comments"], json!([{"ply": 0, "text": notes}]));
    assert_eq!(outline(sensei("", 0, "")), [""]);
    assert_eq!(outline(sensei("f5a1", 0, notes) + &sensei("f5", 64, "")).len(), 2);
    let typed = one(&sensei("f5", 40, "").replace("24", "20"));
    assert_eq!(typed.stated_result(), Some(StatedResult::Discs { black: 40, white: 20 }));
    // Titles above a game are not entries under the one before.
    assert_eq!(names(&read("f5d6\n\nBlack: Cy\nWhite: Di\nf5f6").remove(0).unwrap()), [None; 2]);
}

#[test]
fn a_quest_game_may_end_off_the_board() {
    let quest = |kind: &str, last: &str| {
        format!(r#"{{"gtype":"{kind}","position":{{"moves":[{{"m":"f5"}},{last}]}}}}"#)
    };
    for (status, ending, stated) in [
        ("LOSE:RESIGN", Some(Ending::Resigned(Seat::SECOND)), None),
        ("LOSE:TIMEUP", Some(Ending::OutOfTime(Seat::SECOND)), None),
        ("WIN:TIMEUP", Some(Ending::OutOfTime(Seat::FIRST)), None),
        ("LOSE:DISCONNECT", None, Some(StatedResult::Winner(Seat::FIRST))),
    ] {
        let game = one(&quest("reversi", &format!(r#"{{"s":"{status}"}}"#)));
        assert_eq!((&*moves(&game), game.ending(), game.stated_result()), ("f5", ending, stated));
    }
    assert_refused(quest("shogi10", "{}"), "a Quest game of \"shogi10\"");
    assert_refused(quest("reversi", r#"{"m":"a1"}"#), "illegal move a1 at ply 2");
    assert_refused(quest("reversi", "{}"), "has no \"m\"");
    assert_refused(quest(&"x".repeat(1 << 20), "{}"), "limit of 1 MiB");
}

#[test]
fn a_quest_game_may_start_with_moves_that_the_server_made() {
    let quest = |start| format!(r#"{{"position":{{"startPos":{start},"moves":[{{"m":"c4"}}]}}}}"#);
    assert_eq!(outline(quest("\"f5d6c3d3\"")), ["f5d6c3d3c4"]);
    assert_eq!(outline(quest("\"\"")), ["c4"]);
    assert_refused(quest("7"), "\"startPos\" is not a list of moves");
}

fn egaroucid(game: &Record) -> Value {
    let mut saved =
        json!({"black_player": "Ann", "white_player": "山田", "memo": "", "date": "2025"});
    for position in game.reversi_history().unwrap().positions().iter().filter(|p| !p.must_pass()) {
        let mask = |color| position.discs(color).bits().reverse_bits();
        saved[(64 - position.empty_squares().len()).to_string()] = json!({
            "board_player": mask(position.mover()),
            "board_opponent": mask(!position.mover()),
            "player": u8::from(position.mover() == Color::White),
        });
    }
    saved
}

#[test]
fn egaroucid_s_positions_give_the_moves() {
    for game in [case("playok.pgn"), one("f5d6c3"), one(&format!("{} O e3", &START[..64]))] {
        let read = one(&format!("{:#}", egaroucid(&game)));
        assert_eq!((read.start(), read.moves()), (game.start(), game.moves()));
        assert_eq!(names(&read), [Some("Ann"), Some("山田")]);
    }
    let mut edited = egaroucid(&one("f5d6"));
    assert_eq!(edited["5"]["board_opponent"], 0x0000_0008_1c00_0000_u64);
    edited["6"]["board_player"] = json!(0);
    assert_refused(edited.to_string(), "changed by hand");
}

#[test]
fn a_link_gives_its_moves() {
    for link in [
        "https://example.org/viewer/?kifu=f5d6c3d3c4f4&start_move=7",
        "https://example.org/v?id=a1b2c3&moves=F5+D6%2CC3%20D3c4f4#top",
        "<http://example.org/v.html?f5d6c3d3c4f4&start_move=7>",
        "www.example.org/game/f5d6c3d3c4f4",
    ] {
        assert_eq!(outline(link), ["f5d6c3d3c4f4"], "{link}");
    }
    let set_up = one(&format!("https://example.org/?kifu=e3&start_board={}+O", &START[..64]));
    assert_eq!(set_up.to_text(Format::Transcript).unwrap(), format!("{} O e3", &START[..64]));
    assert_refused("https://example.org/?kifu=f5a1", "illegal move a1 at ply 2");
    let board = format!("https://example.org/?start_board={}&start_color=white", &START[..64]);
    assert_eq!(one(&board).start(), set_up.start());
    for title in ["https://example.org/club", "https://example.org/?moves=12", "?kifu="] {
        assert_eq!(outline(format!("{title}\nf5d6")), ["f5d6"], "{title}");
    }
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    let files: [(&[u8], &str); 11] = [
        (b"\x1f\x8b\x08\0\0\0", "gzip"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a PNG picture"),
        (b"\0\0\0\x10\x08\0\0\0\0\0\0\x08\x10\0\0\0\0\0", ".edx"),
        (b"XADEKOOB\x04\x06", "an opening book of Edax"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n(1) F5 move_black", "an EPS diagram"),
        (b"<?xml version=\"1.0\"?>\n<svg width=\"440\">", "an SVG diagram"),
        (b"<?xml version=\"1.0\"?>\n<moves game=\"f5d6c3\"/>", "XOF"),
        (b"<!DOCTYPE html>\n<html>", "a web page"),
        (b"https://example.org/reversi/a1b2c3", "a link with no moves"),
        (b"2025_03_03_18_05_10,Ann,Bo,,42,22", "Egaroucid's list of games"),
        (b"  A B C D E F G H\r4 - - - O * - - - 4\r", "a diagram with coordinates"),
    ];
    for (bytes, name) in files {
        let error = Record::from_bytes(bytes).unwrap_err();
        assert!(error.kind() == ReadErrorKind::UnknownFormat, "{error}");
        assert!(error.reason().contains(name), "{error}");
    }
    assert_eq!(outline(format!("<html><pre>\n{START} f5\n</pre>")), ["f5"]);
}
