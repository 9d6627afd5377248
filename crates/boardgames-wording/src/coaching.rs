//! Hints, reviews, puzzles and the names of openings.

use crate::{effect, seat};
use boardgames_ai::coach::ReasonKind::{Captures, GainsReserve, TakesStack};
use boardgames_ai::coach::{Grade, MoveReview, Reason};
use boardgames_ai::{AnyGame, AnyMove, Game, History, Seat, reversi::Opening};

/// More would not fit beside a board.
const MAX_MERITS: usize = 2;

/// The last named opening that the game passed through.
pub fn opening(history: &History<AnyGame>) -> Option<&'static str> {
    let positions = history.positions().iter().map_while(AnyGame::as_reversi);
    positions.filter_map(Opening::of).last().map(Opening::name)
}

/// That opening, as a phrase with its label.
pub fn opening_note(history: &History<AnyGame>) -> Option<String> {
    opening(history).map(|name| format!("Opening: {name}"))
}

/// Advice to play `m`: what it does, and the weightiest of its other `merits`.
pub fn hint(game: &AnyGame, m: AnyMove, merits: &[Reason]) -> String {
    let is_news = |merit: &&Reason| !matches!(merit.kind, Captures | GainsReserve | TakesStack);
    let why = because(merits.iter().filter(is_news).take(MAX_MERITS));
    format!("Hint: {m} {}.{why}", effect(game, m))
}

fn because<'a>(reasons: impl IntoIterator<Item = &'a Reason>) -> String {
    reasons.into_iter().map(|reason| format!(" It {reason}.")).collect()
}

/// What a review found of one move of `game`.
pub fn verdict(game: &AnyGame, review: &MoveReview<AnyMove>) -> String {
    let MoveReview { played, best, loss, grade, is_exact, .. } = *review;
    let mover = seat(game, review.mover);
    if matches!(played, AnyMove::Reversi(m) if m.is_pass()) {
        return format!("{mover} had to pass.");
    }
    if loss < 0.05 {
        return format!(
            "{mover}'s {played}: nothing {} better.",
            if is_exact { "is" } else { "looks" }
        );
    }
    let grade = match grade {
        Grade::Best | Grade::Good => "good".into(),
        Grade::Inaccuracy => "an inaccuracy".into(),
        _ => format!("a {grade}"),
    };
    let amount = (loss * 10.0).round() / 10.0;
    let loss = match game {
        AnyGame::Reversi(_) => crate::counted(amount, "disc"),
        AnyGame::Focus(_) => format!("{amount} in 100 of the chance to win"),
    };
    let (about, why) = (if is_exact { "" } else { "about " }, because(&review.reasons));
    format!("{mover}'s {played} is {grade}, and loses {about}{loss}.{why} Better is {best}.")
}

/// For a wrong answer `m` to the puzzle in `game`, as a phrase.
pub fn puzzle_miss(game: &AnyGame, m: AnyMove) -> String {
    let rival = seat(game, game.to_move().unwrap_or(Seat::FIRST).next(2));
    match game {
        AnyGame::Reversi(_) => format!("not {m}: {rival} could then draw or win. Try another"),
        AnyGame::Focus(_) => format!("not {m}: {rival} would win at once. Try another"),
    }
}
