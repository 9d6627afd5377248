//! Whose turn it is, where undo and redo stop, and what becomes of the moves to redo.

use boardgames_ai::{AnyGame, AnyMove, Game, History, IllegalMove, Notation, Seat};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// The seat that starts, if lots are drawn.
pub fn first_by_lot(seats: usize, seed: u64) -> Seat {
    let index = Xoshiro256PlusPlus::seed_from_u64(seed).random_range(0..seats);
    Seat::new(index).unwrap_or(Seat::FIRST)
}

/// For a computer on turn.
pub fn thinking(game: &AnyGame, seat: Seat) -> String {
    format!("{} is thinking…", crate::seat(game, seat))
}

/// Whether a person has a choice to make in `game`. A forced pass is none.
pub fn is_persons_choice(game: &AnyGame, is_person: impl Fn(Seat) -> bool) -> bool {
    game.to_move().is_some_and(is_person) && game.forced_pass().is_none()
}

/// For a seat that must pass, by its name.
pub fn must_pass(name: &str) -> String {
    format!("{name} has no move, and must pass")
}

/// Whether only computers play. They then go back a move at a time, and wait after undo or redo.
pub fn is_only_watched(game: &AnyGame, is_person: impl Fn(Seat) -> bool) -> bool {
    !Seat::all(game.seats()).any(is_person)
}

/// The undone move that a computer on turn plays again, so that those after it are kept.
pub fn replayed(history: &History<AnyGame>, is_person: impl Fn(Seat) -> bool) -> Option<AnyMove> {
    history
        .redoable()
        .first()
        .copied()
        .filter(|_| !history.current().to_move().is_some_and(is_person))
}

/// A person's choice, or any position if only computers play.
fn is_stop(game: &AnyGame, is_person: impl Fn(Seat) -> bool) -> bool {
    is_only_watched(game, &is_person) || is_persons_choice(game, is_person)
}

/// The ply that undo goes back to: a person's last choice, or one move if only computers play.
pub fn undo_target(
    history: &History<AnyGame>,
    is_person: impl Fn(Seat) -> bool,
) -> Result<usize, &'static str> {
    let earlier = &history.positions()[..history.ply()];
    earlier.iter().rposition(|game| is_stop(game, &is_person)).ok_or("there is no move to undo")
}

/// Redoes moves up to the next place where undo would stop.
pub fn redo(
    history: &mut History<AnyGame>,
    is_person: impl Fn(Seat) -> bool,
) -> Result<(), &'static str> {
    history.redo().ok_or("there is no move to redo")?;
    while !is_stop(history.current(), &is_person) && history.redo().is_some() {}
    Ok(())
}

/// Plays `m`. If it is the next move to redo, those after it are kept, and this says so.
pub fn play_or_redo(history: &mut History<AnyGame>, m: AnyMove) -> Result<bool, IllegalMove> {
    if history.redoable().first() == Some(&m) {
        return Ok(history.redo().is_some());
    }
    history.play(m).map(|()| false)
}
