//! Keys and the mouse.

use super::app::{App, Mode, Next};
use super::draw::{self, Target};
use crate::commands::play::session::Session;
use anyhow::Result;
use boardgames_ai::AnyGame;
use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};
use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

const MAX_TYPED_BYTES: usize = 4096;

/// `area` is the whole terminal, as it was last drawn.
pub(super) fn handle(app: &mut App, event: Event, area: Rect) {
    let outcome = match event {
        Event::Key(key) if key.kind == KeyEventKind::Release => Ok(()),
        Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => {
            match (key.code, &mut app.mode) {
                (KeyCode::Char('c' | 'd'), _) => app.has_quit = true,
                (KeyCode::Char('u'), Mode::Typing(text) | Mode::Naming(text, _)) => text.clear(),
                (KeyCode::Char('h'), _) => {
                    return handle(app, Event::Key(KeyCode::Backspace.into()), area);
                }
                _ => {}
            }
            Ok(())
        }
        Event::Key(key) => press(app, key.code),
        Event::Mouse(mouse) => point(app, mouse, area),
        _ => Ok(()),
    };
    app.report(outcome);
}

fn point(app: &mut App, mouse: MouseEvent, area: Rect) -> Result<()> {
    let target = draw::target_at(app, area, Position::new(mouse.column, mouse.row));
    let is_playing = app.mode == Mode::Playing;
    match (mouse.kind, target) {
        (MouseEventKind::Moved, Some(Target::Square(cell))) if is_playing => {
            app.picker.cursor = cell
        }
        (MouseEventKind::Down(MouseButton::Left), Some(Target::Square(cell))) if is_playing => {
            app.picker.cursor = cell;
            return press(app, KeyCode::Enter);
        }
        (MouseEventKind::Down(MouseButton::Left), Some(Target::Key(key))) => {
            return press(app, key);
        }
        (MouseEventKind::Down(MouseButton::Right), _) => return press(app, KeyCode::Esc),
        (MouseEventKind::ScrollUp, _) if is_playing => return press(app, KeyCode::Char('+')),
        (MouseEventKind::ScrollDown, _) if is_playing => return press(app, KeyCode::Char('-')),
        _ => {}
    }
    Ok(())
}

fn press(app: &mut App, key: KeyCode) -> Result<()> {
    use KeyCode::{Char, Enter, Esc};
    app.notice = None;
    match (std::mem::replace(&mut app.mode, Mode::Playing), key) {
        (Mode::Playing, _) => return press_in_play(app, key),
        (_, Esc) | (Mode::Keys, _) | (Mode::Rules, Char('q')) => {}
        (Mode::Rules, _) => app.mode = Mode::Keys,
        (Mode::Typing(text), Enter) => return app.submit(&text),
        (Mode::Typing(text), _) => {
            let text = edited(text, key);
            app.mode = if text.is_empty() { Mode::Playing } else { Mode::Typing(text) };
        }
        (Mode::Naming(name, next), Enter) if !name.is_empty() => {
            return app.save_as(name.into(), next);
        }
        (Mode::Naming(name, next), _) => app.mode = Mode::Naming(edited(name, key), next),
        (Mode::AskingToReplace(path, next), Char('y' | 'Y')) => return app.save_over(path, next),
        (Mode::AskingToReplace(_, next), Char('n' | 'N')) => app.ask_for_name(next),
        (Mode::AskingToSave(next), Char('y' | 'Y')) => app.ask_for_name(next),
        (Mode::AskingToSave(next), Char('n' | 'N' | 'q')) => return app.proceed(next),
        (Mode::AskingToResign, Char('y' | 'Y')) => return app.change(Session::resign),
        (Mode::AskingToResign, Char('n' | 'N')) => {}
        (question, _) => app.mode = question,
    }
    Ok(())
}

fn edited(mut text: String, key: KeyCode) -> String {
    match key {
        KeyCode::Backspace => _ = text.pop(),
        KeyCode::Char(letter) if text.len() < MAX_TYPED_BYTES => text.push(letter),
        _ => {}
    }
    text
}

/// The letters a to h start a typed move, so no command may use one.
fn press_in_play(app: &mut App, key: KeyCode) -> Result<()> {
    let game = *app.session.position();
    let picker = &mut app.picker;
    match key {
        KeyCode::Up => picker.step(&game, -1, 0),
        KeyCode::Down => picker.step(&game, 1, 0),
        KeyCode::Left => picker.step(&game, 0, -1),
        KeyCode::Right => picker.step(&game, 0, 1),
        KeyCode::Tab | KeyCode::BackTab => picker.next_choice(&game, key == KeyCode::Tab),
        KeyCode::Esc => picker.put_down(&game),
        KeyCode::Enter | KeyCode::Char(' ') => app.pick()?,
        KeyCode::F(1) => app.mode = Mode::Rules,
        KeyCode::Char(letter) => match letter.to_ascii_lowercase() {
            '+' | '=' => {
                let most = picker.moves_to_cursor(&game).len().saturating_sub(1);
                picker.extra = most.min(picker.extra + 1);
            }
            '-' => picker.extra = picker.extra.saturating_sub(1),
            'p' if matches!(game, AnyGame::Focus(_)) => {
                app.need_turn()?;
                app.picker.toggle_reserve(&game)?;
            }
            't' => app.ask_for_hint()?,
            'u' => app.change(Session::undo)?,
            'r' => app.change(Session::redo)?,
            'l' => app.draw_lots()?,
            'x' => app.need_turn().map(|()| app.mode = Mode::AskingToResign)?,
            's' => app.ask_for_name(Next::Stay),
            'n' => app.leave(Next::Restart)?,
            'q' => app.leave(Next::Quit)?,
            '?' => app.mode = Mode::Rules,
            // If a mistyped square were ignored, its Enter would play at the cursor.
            letter if letter.is_alphanumeric() || letter == '@' => {
                app.mode = Mode::Typing(letter.into());
            }
            _ => {}
        },
        _ => {}
    }
    Ok(())
}
