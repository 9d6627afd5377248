use crate::*;
use boardgames_core::{Game, Seat};
use boardgames_records::{Clock, Ending, Format, Participant, StatedResult};
use std::time::Duration;

const BOARD: &str = "BO[8 ---------------------------O*------*O--------------------------- *]";

#[test]
fn every_tag_is_kept() {
    let text = format!(
        "(;GM[Othello]PC[Club]DT[2024.05.03]PB[Ann]PW[Bo]RB[1720.5]RW[1600]TI[5:00/0:02/2:00]\
         TY[8k]KM[-2.5]RE[-64.000:r]{BOARD}B[F5//1.2]W[D6/-0.5];)"
    );
    let record = one(&text);
    let [main, increment, grace] = [300, 2, 120].map(Duration::from_secs);
    let clock = Clock::new(main).with_increment(increment).with_grace(grace);
    let ann = Participant::person().with_name("Ann").with_rating(1720.5).with_clock(clock);
    assert_eq!(record.players()[0], ann);
    assert_eq!(record.ending(), Some(Ending::Resigned(Seat::FIRST)));
    assert_eq!(record.stated_result(), Some(StatedResult::Margin(-64.0)));
    assert_eq!(record.note(1).eval(), Some(-0.5));
    assert_eq!(record.to_text(Format::Ggf).unwrap(), text);
}

#[test]
fn games_are_found_among_other_text() {
    let text = format!(
        "My games (;-)\n2 (;GM[othello]{BOARD}B[f5];)(;GM[Othello]TY[0]{BOARD};)\n\
         1 (;gm[Othello]XX[?]KB[B3/2.00]\n{BOARD}\nb[F5]W\n[D\n6]\n;)"
    );
    assert_eq!(outline(text), ["f5", "", "f5d6"]);
}

#[test]
fn white_may_start_and_black_starts_the_next_game() {
    let games = read(format!("(;GM[Othello]{}W[E3];)(;GM[Othello];)", BOARD.replace("*]", "O]")));
    let first = |game: &Result<Record, _>| game.as_ref().unwrap().start().to_move().unwrap();
    assert_eq!(games.iter().map(first).collect::<Vec<_>>(), [Seat::SECOND, Seat::FIRST]);
}

#[test]
fn passes_are_written_and_may_be_left_out() {
    let record = one(&format!("{BEFORE_PASS}b4"));
    let text = record.to_text(Format::Ggf).unwrap();
    assert!(text.ends_with("W[F8]B[PA]W[B4];)"), "{text}");
    assert_eq!(one(&text.replace("B[PA]", "")), record);
    assert_eq!(one(&text.replace("B[PA]", "B[pass//2]")).moves(), record.moves());
}

#[test]
fn other_games_and_bad_ones_are_refused() {
    assert_refused("(;GM[Othello]TY[4]BO[4 ---- -O*- -*O- ---- *];)", "4x4 board");
    assert_refused("(;GM[Othello]TY[s10r20];)", "10x10 board");
    assert_refused(format!("(;GM[Othello]TY[8a]{BOARD};)"), "anti game");
    assert_refused("(;GM[Go];)", "not Othello");
    assert_refused("(;GM[Othello]TY[8r]B[F5];)", "no BO");
    assert_refused("(;GM[Othello]B[F5]B[D6];)", "black plays d6 at ply 2, but it is white's turn");
    assert_refused("(;GM[Othello]B[F5]W[PA];)", "column 19: unforced pass at ply 2");
}

#[test]
fn a_game_cut_short_does_not_swallow_the_next() {
    let games = outline("(;GM[Othello]PB[An\n(;GM[Othello]B[F5];)\nGM[Othello]B[F5];)");
    assert!(games[0].starts_with("game 1, line 1, column 1: the game is cut short"));
    assert_eq!(games[1], "f5");
    assert!(games[2].starts_with("game 3, line 3"));
}
