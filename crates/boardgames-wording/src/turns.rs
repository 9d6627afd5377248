//! Where undo and redo stop, and what becomes of the moves to redo.

use boardgames_ai::{AnyGame, AnyMove, Game, History, IllegalMove, Seat};

/// Whether a person has a choice to make in `game`. A forced pass is none.
pub fn is_persons_choice(game: &AnyGame, is_person: impl Fn(Seat) -> bool) -> bool {
    game.to_move().is_some_and(is_person) && game.forced_pass().is_none()
}

/// A person's choice, or any position if only computers play.
fn is_stop(game: &AnyGame, is_person: impl Fn(Seat) -> bool) -> bool {
    !Seat::all(game.seats()).any(&is_person) || is_persons_choice(game, is_person)
}

/// The ply that undo goes back to: a person's last choice, or one move if only computers play.
pub fn undo_target(history: &History<AnyGame>, is_person: impl Fn(Seat) -> bool) -> Option<usize> {
    history.positions()[..history.ply()].iter().rposition(|game| is_stop(game, &is_person))
}

/// Redoes moves up to the next place where undo would stop. Says whether there were any.
pub fn redo(history: &mut History<AnyGame>, is_person: impl Fn(Seat) -> bool) -> bool {
    let before = history.ply();
    while history.redo().is_some() && !is_stop(history.current(), &is_person) {}
    history.ply() > before
}

/// Plays `m`. If it is the next move to redo, those after it are kept, and this says so.
pub fn play_or_redo(history: &mut History<AnyGame>, m: AnyMove) -> Result<bool, IllegalMove> {
    if history.redoable().first() == Some(&m) {
        return Ok(history.redo().is_some());
    }
    history.play(m).map(|()| false)
}
