//! Moves, holdings and rules in words, for people.

use crate::output::{capitalised, counted};
use boardgames_ai::focus::{self, Rules, color_name};
use boardgames_ai::{AnyGame, AnyMove, EndReason, Focus, Game, Notation, Seat, reversi::Color};

/// A seat's colour, with a capital.
pub(crate) fn seat(game: &AnyGame, seat: Seat) -> String {
    capitalised(game.seat_name(seat))
}

pub(crate) fn holdings(game: &AnyGame, seat: Seat) -> String {
    match game {
        AnyGame::Reversi(game) => counted(game.discs(Color::ALL[seat.index()]).len(), "disc"),
        AnyGame::Focus(game) => {
            let (stacks, pile) = (counted(game.owned(seat).len(), "stack"), game.pile(seat));
            format!("{stacks}, {} in reserve, {} captured", pile.reserve(), pile.captured())
        }
    }
}

/// What the legal move `m` does, such as `turns 2 discs`.
pub(crate) fn effect(game: &AnyGame, m: AnyMove) -> String {
    match (game, m) {
        (AnyGame::Reversi(game), AnyMove::Reversi(m)) => {
            format!("turns {}", counted(game.flips(m).len(), "disc"))
        }
        (AnyGame::Focus(game), AnyMove::Focus(m)) => focus_effect(game, m).join(", "),
        _ => String::new(),
    }
}

fn focus_effect(game: &Focus, m: focus::Move) -> Vec<String> {
    let Ok(effect) = game.effect(m) else { return Vec::new() };
    let mut parts = vec![match m.is_drop() {
        true => "places a piece".to_owned(),
        false => format!("moves {}", counted(m.count(), "piece")),
    }];
    let covered = game.stack(m.to()).owner().filter(|&owner| owner != effect.mover());
    parts.extend(covered.map(|owner| format!("covers {}", color_name(owner))));
    let uncovered = effect.uncovered().filter(|&owner| owner != effect.mover());
    parts.extend(uncovered.map(|owner| format!("frees {}", color_name(owner))));
    if !effect.captured().is_empty() {
        parts.push(format!("captures {}", effect.captured().height()));
    }
    if effect.reserved() > 0 {
        parts.push(format!("gains {} in reserve", effect.reserved()));
    }
    parts.extend(effect.skipped().iter().map(|seat| format!("{} is skipped", color_name(seat))));
    parts
}

/// The legal move `m` as a sentence.
pub(crate) fn played(game: &AnyGame, m: AnyMove) -> String {
    let mover = seat(game, game.to_move().unwrap_or(Seat::FIRST));
    match game.forced_pass() {
        Some(_) => format!("{mover} has no move, and passes."),
        None => format!("{mover} plays {m}: {}.", effect(game, m)),
    }
}

/// The result of a game that the rules have ended.
pub(crate) fn result(game: &AnyGame) -> Option<String> {
    let outcome = game.outcome()?;
    let verdict = outcome.winner().map_or("A draw".into(), |it| format!("{} wins", seat(game, it)));
    Some(match game {
        AnyGame::Reversi(game) => {
            let [black, white] = Color::ALL.map(|colour| game.discs(colour).len());
            format!("{verdict}, {} to {}.", black.max(white), black.min(white))
        }
        AnyGame::Focus(game) if outcome.is_draw() => {
            format!("{verdict}: {} without a capture.", counted(game.quiet_plies(), "move"))
        }
        AnyGame::Focus(game) if game.end_reason() == Some(EndReason::Goal) => {
            format!("{verdict} by reaching the goal.")
        }
        AnyGame::Focus(_) => format!("{verdict}: nobody else can move."),
    })
}

/// How to win, short enough for a margin.
pub(crate) fn goal(game: &AnyGame) -> &'static str {
    let AnyGame::Focus(game) = game else { return "have the most discs at the end" };
    match (game.rules().is_short(), game.seats()) {
        (false, _) => "be the last who can move",
        (true, 2) => "capture 6 pieces",
        (true, 3) => "hold 10 pieces, reserve and captured",
        (true, _) => "hold 10 pieces, or capture 2 of each colour",
    }
}

/// The rules that `game` is played under, a paragraph at a time.
pub(crate) fn rules(game: &AnyGame) -> Vec<String> {
    match game {
        AnyGame::Reversi(_) => REVERSI_RULES.map(String::from).into(),
        AnyGame::Focus(focus) => focus_rules(focus.rules(), goal(game)),
    }
}

const REVERSI_RULES: [&str; 4] = [
    "Black (X) and White (O) take turns to put down one disc of their colour.",
    "The new disc must trap a straight line of the other colour, in any of the eight directions, \
     against a disc of your own. Every trapped line turns to your colour: X O O and a new X \
     become X X X X.",
    "With no such move you pass, and otherwise you may not.",
    "The game ends when neither player can move, and whoever has more discs wins. A disc in a \
     corner can never be turned.",
];

fn focus_rules(rules: Rules, goal: &str) -> Vec<String> {
    let distance = if rules.is_up_to() { "up to" } else { "exactly" };
    let mut paragraphs = vec![
        "A stack belongs to the colour on top. One piece alone is a stack too.".to_owned(),
        format!(
            "On your turn, lift any number of pieces off the top of one of your stacks. Move them \
             {distance} that many squares left, right, up or down. They jump over everything, and \
             land on top of whatever is there."
        ),
        "A stack holds five pieces. Any more drop out from the bottom: those of your colour go to \
         your reserve, and the others are captured for good."
            .into(),
        "In place of a move, you may put a reserve piece on any square, even on a stack.".into(),
        "With no stack and no reserve you miss your turn, until a piece of yours is uncovered. You \
         win when nobody else can move."
            .into(),
    ];
    if rules.is_short() {
        paragraphs.push(format!("This is the short game: you also win when you {goal}."));
    }
    if rules.players() == 3 {
        paragraphs.push("Each player's first turn puts a spare piece on an empty square.".into());
    }
    let draw = |plies| format!("The game is drawn after {plies} moves in a row with no capture.");
    paragraphs.extend(rules.draw_limit().map(draw));
    paragraphs
}
