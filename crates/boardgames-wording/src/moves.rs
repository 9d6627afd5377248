//! What moves did.

use crate::{counted, goals::setback, is_persons_choice, listed, seat};
use boardgames_ai::focus::{self, color_name};
use boardgames_ai::{AnyGame, AnyMove, Focus, Game, History, Notation, Seat, SeatSet};
use std::ops::Range;

/// A seat that is skipped may wait for ever, so only this many moves are told.
const MAX_RECENT: usize = 30;

/// What the legal move `m` does, as a phrase such as `turns 2 discs`.
pub fn effect(game: &AnyGame, m: AnyMove) -> String {
    match (game, m) {
        (AnyGame::Reversi(_), AnyMove::Reversi(m)) if m.is_pass() => "gives up the turn".into(),
        (AnyGame::Reversi(game), AnyMove::Reversi(m)) => {
            format!("turns {}", counted(game.flips(m).len(), "disc"))
        }
        (AnyGame::Focus(game), AnyMove::Focus(m)) => focus_effect(game, m).join(", "),
        _ => String::new(),
    }
}

fn focus_effect(game: &Focus, m: focus::Move) -> Vec<String> {
    let Ok(effect) = game.effect(m) else { return Vec::new() };
    let mover = effect.mover();
    let mut parts = Vec::new();
    // An overflow has more to tell, and the line must stay short.
    if effect.spilled().is_empty() {
        parts.push(match m.is_drop() {
            true if game.pile(mover).has_thirteenth() => "places the spare piece".into(),
            true => "places a reserve piece".into(),
            false => format!("moves {}", counted(m.count(), "piece")),
        });
    }
    let covered = game.stack(m.to()).owner().filter(|&owner| owner != mover);
    parts.extend(covered.map(|owner| format!("covers {}", color_name(owner))));
    let uncovered = effect.uncovered().filter(|&owner| owner != mover);
    parts.extend(uncovered.map(|owner| format!("frees {}", color_name(owner))));
    let captured: Vec<String> = Seat::all(game.seats())
        .filter(|&colour| effect.captured().count(colour) > 0)
        .map(|colour| format!("{} {}", effect.captured().count(colour), color_name(colour)))
        .collect();
    if !captured.is_empty() {
        parts.push(format!("captures {}", listed(&captured)));
    }
    if effect.reserved() > 0 {
        parts.push(format!("gains {} in reserve", effect.reserved()));
    }
    parts.extend(setback(game, m).map(|after| format!("falls back to {after}")));
    parts
}

/// The seats that miss their turn after `m`.
fn skipped(game: &AnyGame, m: AnyMove) -> SeatSet {
    let (AnyGame::Focus(game), AnyMove::Focus(m)) = (game, m) else { return SeatSet::default() };
    game.effect(m).map(focus::Effect::skipped).unwrap_or_default()
}

/// The legal move `m`, and who is skipped after it.
pub fn played(game: &AnyGame, m: AnyMove) -> String {
    let mover = seat(game, game.to_move().unwrap_or(Seat::FIRST));
    if game.forced_pass().is_some() {
        return format!("{mover} has no move, and passes.");
    }
    let told = format!("{mover} plays {m}: {}.", effect(game, m));
    let names: Vec<String> = skipped(game, m).iter().map(|it| seat(game, it)).collect();
    match names.len() {
        0 => told,
        1 => format!("{told} {} is skipped.", listed(&names)),
        _ => format!("{told} {} are skipped.", listed(&names)),
    }
}

/// The indices of the moves to tell now.
///
/// A person on turn is told every move since their last choice. While computers play, the moves start
/// with the last person's own. With no people, they are the last round.
pub fn recent(history: &History<AnyGame>, is_person: impl Fn(Seat) -> bool) -> Range<usize> {
    let (ply, game) = (history.ply(), history.current());
    let oldest = ply.saturating_sub(MAX_RECENT);
    let last_by = |is_wanted: &dyn Fn(Seat) -> bool| {
        (oldest..ply).rfind(|&index| is_persons_choice(&history.positions()[index], is_wanted))
    };
    let first = match game.to_move().filter(|&mover| is_person(mover)) {
        Some(mover) => last_by(&|seat| seat == mover).map(|own| {
            let has_skipped = !skipped(&history.positions()[own], history.moves()[own]).is_empty();
            if has_skipped || own + 1 == ply { own } else { own + 1 }
        }),
        None if Seat::all(game.seats()).any(&is_person) => last_by(&is_person),
        None => Some(ply.saturating_sub(game.seats() - 1)),
    };
    first.unwrap_or(oldest)..ply
}
