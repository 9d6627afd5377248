use crate::*;
use boardgames_core::Seat;
use boardgames_records::{Format, Participant, StatedResult};

/// Each has one thing besides its moves, which the first word names.
fn samples() -> Vec<(&'static str, Record)> {
    let texts = [
        ("names", "[Black \"Ann\"] f5"),
        ("ratings", "[WhiteElo \"1500\"] f5"),
        ("sites", "[Site \"Oslo\"] f5"),
        ("dates", "[Date \"2025\"] f5"),
        ("clocks", "[TimeControl \"60+1\"] f5"),
        ("clocks", "[TimeControl \"0.5\"] f5"),
        ("clocks", "(;GM[Othello]TB[1:00]TW[2:00]B[F5];)"),
        ("clocks", "(;GM[Othello]TI[1:00//2:00]B[F5];)"),
        ("komi", "(;GM[Othello]KM[1.5]B[F5];)"),
        ("tags", "[Round \"3\"] f5"),
        ("tags", "[Time \"18:05:10\"] f5"),
        ("comments", "[Event \"?\"] f5 {the usual}"),
        ("comments", "f5 # the usual"),
        ("moves' evaluations and times", "(;GM[Othello]B[F5/1/2];)"),
        ("fields", r#"{"version":1,"moves":["f5"],"fields":{"a":"b"}}"#),
        ("moves to redo", r#"{"version":1,"moves":["f5"],"redo":["d6"]}"#),
        ("move scores", &format!("{START}; F5:+0;")),
    ];
    let computer = one("f5").with_player(Seat::FIRST, Participant::computer(3).with_seed(1));
    let winner = one("f5").with_stated_result(StatedResult::Winner(Seat::FIRST));
    let built = [("levels and seeds", computer), ("stated results", winner)];
    texts.map(|(what, text)| (what, one(text))).into_iter().chain(built).collect()
}

#[test]
fn a_loss_is_named_exactly_when_the_game_does_not_come_back() {
    for (what, game) in samples() {
        for &format in Format::WRITABLE {
            let comes_back = one(&game.to_text(format).unwrap()) == game;
            assert_eq!(
                game.lost_in(format),
                Vec::from_iter((!comes_back).then_some(what)),
                "{format}"
            );
        }
    }
}

#[test]
fn a_result_that_the_board_shows_is_not_lost() {
    assert!(one(&format!("{WIPE_OUT} 64-0")).lost_in(Format::Transcript).is_empty());
    assert_eq!(one(&format!("{WIPE_OUT} 0-64")).lost_in(Format::Transcript), ["stated results"]);
}

#[test]
fn what_a_reader_passes_over_is_named() {
    for (text, what) in [
        ("[Event \"?\"] f5 (c4) *", "variations"),
        ("[Event \"?\"] f5! d6 $2 *", "marks such as !"),
        ("[Result \"0-1\"] f5 0-1", "results of 1-0 or 0-1"),
        ("(;GM[Othello]XX[1];)", "other GGF tags"),
        ("(;GM[2]TR[aa])", "marks and other SGF properties"),
        (r#"{"version":1,"moves":[],"tags":7}"#, "\"tags\" or \"comments\" of another shape"),
        ("id,club,moves\n7,Oslo,f5", "other columns"),
    ] {
        assert_eq!(one(text).lost_in(Format::Json), [what]);
    }
    assert!(one("Games (all)\n[Event \"?\"] f5 *").lost_in(Format::Json).is_empty());
    assert_eq!(case("komi.ggf").lost_in(Format::Ggf), ["komi bids"]);
    assert!(case("agreed.ggf").lost_in(Format::Ggf).is_empty());
}
