use crate::refusals::{cannot_lift, cannot_slide};
use crate::*;
use boardgames_ai::coach::{Coach, ReasonKind, Teachable};
use boardgames_ai::{Focus, History, Limits, Reversi};
use boardgames_records::{Ending, StatedResult};

const WIPE_OUT_AHEAD: &str = "f5 d6 c5 f6 e7 f4 g5 e6";

fn reversi(moves: &str) -> History<AnyGame> {
    let mut history = History::new(AnyGame::from(Reversi::new()));
    history.play_text(moves).unwrap();
    history
}

fn focus(position: &str, moves: &str) -> History<AnyGame> {
    let mut history = History::new(AnyGame::from(position.parse::<Focus>().unwrap()));
    history.play_text(moves).unwrap();
    history
}

fn told(history: &History<AnyGame>, people: &[usize]) -> Vec<String> {
    let plies = recent(history, |seat| people.contains(&seat.index()));
    plies.map(|ply| played(&history.positions()[ply], history.moves()[ply])).collect()
}

fn end(history: &History<AnyGame>, ending: Option<Ending>, people: &[usize]) -> String {
    conclusion(history, ending, |seat| people.contains(&seat.index())).unwrap().to_string()
}

#[test]
fn a_result_says_why_and_speaks_to_a_lone_person() {
    let wipe_out = reversi(&format!("{WIPE_OUT_AHEAD} e3"));
    assert_eq!(end(&wipe_out, None, &[0]), "No white disc is left. You win, 13 to 0.");
    for people in [&[][..], &[1], &[0, 1]] {
        assert!(end(&wipe_out, None, people).ends_with("Black wins, 13 to 0."));
    }
    let resigned = Some(Ending::Resigned(Seat::FIRST));
    assert_eq!(end(&reversi("f5"), resigned, &[0]), "White wins: you resigned.");
    assert_eq!(conclusion(&reversi("f5"), None, |_| true), None);
    assert_eq!(
        stated_result(wipe_out.current(), StatedResult::Margin(-2.5)),
        "The file's result is a win for White by 2.5."
    );
}

#[test]
fn each_end_of_focus_has_its_reason() {
    let board = "4/6/8/2GR4/8/8/6/4 G";
    for (piles, result) in [
        ("RRRRRR/- short", "You win: you reached the goal of 6 captures."),
        ("GGGRRRRBBB/-/- short", "goal of 10 pieces, with 7 captured and 3 in reserve."),
        ("RRBBYY/-/-/- short", "You win: you captured two pieces of each other colour."),
        ("-/- draw=9 quiet=9", "A draw: 9 moves went by without a capture."),
    ] {
        let said = end(&focus(&format!("{board} {piles}"), ""), None, &[0]);
        assert!(said.ends_with(result), "{said}");
    }
    let covered = focus(&format!("{board} -/- short"), "c5-d5");
    assert_eq!(
        end(&covered, None, &[]),
        "Green wins: nobody else has a stack or a reserve piece left."
    );
    let late = Some(Ending::OutOfTime(Seat::SECOND));
    let three = focus(&format!("{board} -/-/-"), "");
    assert_eq!(end(&three, late, &[]), "The game is over: Red ran out of time.");
}

#[test]
fn a_person_is_told_every_move_since_their_last() {
    let start = "G3/6/8/R(BYBBB)6/8/8/B5/Y3 G -/-/-/-";
    let round = focus(start, "c8-d8 a5-b5 b2-c2 c1-d1");
    assert_eq!(
        told(&round, &[0]),
        [
            "Red plays a5-b5: covers blue, captures 1 blue.",
            "Blue plays b2-c2: moves 1 piece.",
            "Yellow plays c1-d1: moves 1 piece."
        ]
    );
    assert_eq!(told(&round, &[]), told(&round, &[0]));
    assert_eq!(told(&round, &[2]).len(), 2);
    assert_eq!(told(&reversi(""), &[0]), [""; 0]);
}

#[test]
fn a_skip_is_told_even_after_ones_own_move() {
    let history = focus("GR2/6/8/8/8/8/B5/4 G -/-/-", "c8-d8 b2-c2");
    let lines = told(&history, &[0]);
    assert_eq!(lines[0], "Green plays c8-d8: moves 1 piece, covers red. Red is skipped.");
    assert_eq!(lines.len(), 2);
}

#[test]
fn only_a_drop_that_costs_progress_is_warned_of() {
    let game = |piles| *focus(&format!("GRB1/6/8/8/8/8/6/4 G {piles}"), "").current();
    let three = game("GGR/-/- short");
    assert_eq!(progress(&three, Seat::FIRST).unwrap().to_string(), "3 of 10 pieces");
    assert!(drop_warning(&three).unwrap().contains("back to 2 of 10 pieces"));
    let drop = three.parse_moves("@d4").unwrap()[0];
    assert_eq!(effect(&three, drop), "places a reserve piece, falls back to 2 of 10 pieces");
    for piles in ["GGR/-/-", "g/r/b short", "R/-/- short", "GRRBBY/-/-/- short"] {
        assert_eq!(drop_warning(&game(piles)), None, "{piles}");
    }
    assert_eq!(holdings(&game("g/r/b"), Seat::FIRST), "1 stack, a spare piece to place");
}

#[test]
fn a_square_is_refused_just_when_it_makes_no_move() {
    let game: Focus = "4/6/8/2(RG)R4/8/8/6/4 G -/-".parse().unwrap();
    let square = |name: &str| name.parse().unwrap();
    let slide = |to| cannot_slide(&game, square("c5"), square(to));
    assert_eq!((cannot_lift(&game, square("c5")), slide("e5")), (None, None));
    assert!(cannot_lift(&game, square("d5")).unwrap().starts_with("that is Red's"));
    assert!(slide("f5").unwrap().ends_with("goes 2 squares at most"));
    assert!(slide("d6").unwrap().contains("straight"));
}

#[test]
fn hints_and_verdicts_give_their_reasons() {
    let mut history = reversi(WIPE_OUT_AHEAD);
    let game = *history.current();
    let line = game.parse_moves("e3").unwrap();
    let merits = game.merits(&line);
    let (advice, merit) = (hint(&game, line[0], &merits), format!(" It {}.", merits[0]));
    assert!(advice.starts_with("Hint: e3 turns") && advice.contains(&merit), "{advice}");
    let blunder = history.undo().unwrap();
    let review = Coach::new().limits(Limits::new().depth(4)).review_move(&history, blunder);
    let review = review.unwrap();
    let (said, fault) = (verdict(&game, &review), format!(" It {}.", review.reasons[0]));
    assert!(said.starts_with("White's e6 is a blunder") && said.contains(&fault), "{said}");
    assert_eq!(opening(&reversi("f5 d6 c3 d3 c4")), Some("Tiger"));
}

#[test]
fn a_hint_tells_a_capture_once() {
    let history = focus("4/6/8/2(RGRGR)1(GRG)(RRGG)2/2(GR)5/8/6/4 G GG/-", "");
    let (game, line) = (history.current(), history.current().parse_moves("@c5").unwrap());
    let merits = game.merits(&line);
    assert!(merits.iter().any(|merit| merit.kind == ReasonKind::Captures));
    let advice = hint(game, line[0], &merits);
    assert!(advice.starts_with("Hint: @c5 covers red, captures 1 red."), "{advice}");
    assert!(merits.iter().take(2).all(|merit| !advice.contains(&merit.to_string())), "{advice}");
}

#[test]
fn undo_and_redo_stop_at_a_persons_choice_and_not_at_a_forced_pass() {
    let mut history = reversi("e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8 pass c3");
    let black = |seat: Seat| seat == Seat::FIRST;
    assert_eq!([undo_target(&history, black), undo_target(&history, |_| false)], [14, 17].map(Ok));
    history.seek(14);
    assert_eq!((redo(&mut history, black), history.ply()), (Ok(()), 18));
    assert!(redo(&mut history, black).is_err());
    assert_eq!(recent(&history, black), 15..18, "the moves before the pass are still told");
    history.seek(0);
    assert!(undo_target(&history, black).is_err());
    let [next, other] = ["e6", "d6"].map(|text| text.parse().unwrap());
    assert_eq!((play_or_redo(&mut history, next), history.redoable().len()), (Ok(true), 17));
    assert_eq!((play_or_redo(&mut history, other), history.redoable().len()), (Ok(false), 0));
}
