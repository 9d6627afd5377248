//! Why a square that a person picked makes no move. Each is a phrase, as an error's is.

use crate::{capitalised, counted, seat};
use boardgames_ai::focus::{Move, Square, color_name};
use boardgames_ai::{AnyGame, AnyMove, Focus, Game, Illegal, Seat};

/// For a move after the end.
pub const GAME_OVER: &str = "the game is over";
pub(crate) const NO_RESERVE: &str =
    "you have no reserve: build a stack over five high with your piece at the bottom";

/// Why the mover cannot pick up what is on `square`, if they cannot.
pub(crate) fn cannot_lift(game: &Focus, square: Square) -> Option<String> {
    let mover = game.to_move()?;
    let advice = format!("pick a stack that has {} on top", color_name(mover));
    match game.stack(square).owner() {
        Some(owner) if owner == mover => None,
        Some(owner) => Some(format!("that is {}'s: {advice}", capitalised(color_name(owner)))),
        None => Some(format!("that square is empty: {advice}")),
    }
}

/// Why nothing from the mover's stack on `from` can go to `to`, if nothing can.
pub(crate) fn cannot_slide(game: &Focus, from: Square, to: Square) -> Option<String> {
    let height = game.stack(from).height();
    let (stack, reach) = (format!("a stack of {height}"), counted(height, "square"));
    match Move::slide(from, to, height) {
        Ok(_) => None,
        Err(Illegal::NotInLine) => Some("pieces go straight left, right, up or down".into()),
        Err(_) => Some(format!("that is too far: {stack} goes {reach} at most")),
    }
}

/// Why `m` is illegal, if it is.
pub fn cannot_play(game: &AnyGame, m: AnyMove) -> Option<String> {
    Some(match (game.check(m).err()?.reason(), m) {
        (Illegal::TurnsNothing, _) => format!("a disc on {m} would trap none of the other colour"),
        (Illegal::Occupied | Illegal::ThirteenthFirst, AnyMove::Focus(_)) => {
            "the spare piece must go on an empty square".into()
        }
        (reason, _) => reason.to_string(),
    })
}

/// Why no person may move now, if none may. `mover` is `None` once the game has ended.
pub fn out_of_turn(game: &AnyGame, mover: Option<Seat>, awaits_person: bool) -> Option<String> {
    match mover {
        None => Some(GAME_OVER.into()),
        Some(_) if awaits_person => None,
        Some(mover) => Some(format!("wait for {}", seat(game, mover))),
    }
}
