//! What the screen says.

use super::app::{App, Mode};
use crate::output::{capitalised, printable};
use boardgames_ai::{AnyGame, Game, Notation, Seat, focus};
use boardgames_wording::{self as wording, Hand};
use ratatui::crossterm::event::KeyCode::{self, Char, Enter, Esc};

pub(super) fn title(app: &App) -> String {
    let game = app.session.position();
    let name = capitalised(game.name());
    match app.mode {
        Mode::Rules => format!("{name}: the rules"),
        Mode::Keys => format!("{name}: the board and the keys"),
        _ => format!("{name}. {}", wording::goal(game)),
    }
}

/// The keys on the bottom line. Each can be clicked.
pub(super) fn buttons(app: &App) -> Vec<(KeyCode, &'static str)> {
    let back = (Esc, "back");
    match app.mode {
        Mode::Playing => {}
        Mode::Rules => return vec![(Enter, "next page: the keys"), back],
        Mode::Keys => return vec![back],
        Mode::Typing(_) => return vec![(Enter, "play"), back],
        Mode::Naming(..) => return vec![(Enter, "save"), back],
        _ => return vec![(Char('y'), "yes"), (Char('n'), "no"), back],
    }
    let history = app.session.history();
    let is_focus = matches!(history.current(), AnyGame::Focus(_));
    let is_fresh = history.ply() == 0 && history.redoable().is_empty();
    let all = [
        ('?', "help", true),
        ('p', "reserve", is_focus),
        ('t', "hint", true),
        ('l', "draw lots", is_fresh),
        ('u', "undo", !is_fresh),
        ('r', "redo", !is_fresh),
        ('s', "save", true),
        ('n', "new", true),
        ('q', "quit", true),
    ];
    all.into_iter().filter(|key| key.2).map(|(key, action, _)| (Char(key), action)).collect()
}

/// The end of `text`, where the typing is.
fn tail(text: &str) -> String {
    printable(text).chars().skip(text.chars().count().saturating_sub(60)).collect()
}

/// What the person is expected to do now.
pub(super) fn prompt(app: &App) -> String {
    match &app.mode {
        Mode::Typing(text) => format!("Move: {}_", tail(text)),
        Mode::Naming(name, _) => format!("Save as: {}_", tail(name)),
        Mode::AskingToReplace(path, _) => format!("Replace {}?", tail(&path.to_string_lossy())),
        Mode::AskingToSave(_) => "Save this game first?".into(),
        Mode::AskingToResign => "Resign, and end the game?".into(),
        _ => match app.session.mover() {
            Some(seat) => turn_prompt(app, seat),
            None => format!("{} Press n to play again.", app.session.result().unwrap_or_default()),
        },
    }
}

fn turn_prompt(app: &App, seat: Seat) -> String {
    let game = app.session.position();
    let name = wording::seat(game, seat);
    let task = match (game, app.picker.hand) {
        _ if app.is_paused && !app.session.awaits_person() => {
            return "Paused. Space goes on.".into();
        }
        _ if game.forced_pass().is_some() => return wording::must_pass(&name) + ".",
        _ if !app.session.awaits_person() => return wording::thinking(game, seat),
        (AnyGame::Reversi(_), _) => {
            "pick a square marked **, with a click or the arrows and Enter."
        }
        (AnyGame::Focus(focus), Hand::Piece) if focus.pile(seat).has_thirteenth() => {
            "first put your spare piece on an empty square, marked **."
        }
        (_, Hand::Piece) => "put a reserve piece on any square, even on a stack.",
        (_, Hand::Stack(_)) => "pick a square marked * to move to. Esc puts the stack back.",
        (AnyGame::Focus(focus), _) if focus.pile(seat).reserve() > 0 => {
            "pick one of your stacks, or press p to place a reserve piece."
        }
        _ => "pick one of your stacks, with a click or the arrows and Enter.",
    };
    format!("{name}, {task}")
}

/// What picking the cursor's square would do, or else what is on it.
pub(super) fn preview(app: &App) -> Option<String> {
    let (game, picker) = (app.session.position(), &app.picker);
    if app.mode != Mode::Playing || !app.session.awaits_person() {
        return None;
    }
    if let Some(m) = picker.candidate(game) {
        let has_choice = picker.moves_to_cursor(game).len() > 1;
        let more = if has_choice { " Press + or - to lift more or fewer." } else { "" };
        return Some(format!("{m} {}.{more}", wording::effect(game, m)));
    }
    let AnyGame::Focus(position) = game else { return None };
    let square = focus::Square::new(picker.cursor.0, picker.cursor.1)?;
    let stack = position.stack(square);
    (!stack.is_empty()).then(|| format!("{square}: {}.", wording::stack(stack)))
}

pub(super) fn keys(game: &AnyGame) -> String {
    let (marks, moving) = match game {
        AnyGame::Reversi(_) => (REVERSI_MARKS, "a-h            type a move, such as f5\n"),
        AnyGame::Focus(_) => (FOCUS_MARKS, FOCUS_KEYS),
    };
    let seats = if game.seats() > 2 { " for everyone" } else { "" };
    format!(
        "{marks}
Arrows         move the cursor; Tab jumps to the next choice
Enter, click   pick the square
{moving}t              get a hint, which Enter then plays
u, r           undo and redo
l              draw lots for who starts, before the first move
Space          pause, when only computers play
x              resign, which ends the game{seats}
s, n, q        save, start a new game, quit"
    )
}

const REVERSI_MARKS: &str = "\
**             a legal move
[  ]           the cursor
(  )           the last move
";

const FOCUS_MARKS: &str = " G3            a stack of three with green on top, so it is Green's
 rrg           its pieces from the bottom: red, red, green
**  *R2*       squares that the stack in your hand can move to
[  ]  <  >     the cursor, and the stack in your hand
(  )           the two ends of each move since your last
";

const FOCUS_KEYS: &str = "\
Esc            put the stack back
p              take a piece from your reserve, to place it
+, -           lift more or fewer pieces, under the up-to rule
a-h, @         type a move: d6-e6, or @d4 to place a piece
";
