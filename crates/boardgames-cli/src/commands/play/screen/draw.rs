//! Lays the screen out in 80 by 24, and says what is under the mouse.

use super::app::{App, Mode};
use super::{board, words};
use crate::output::shortened;
use boardgames_ai::focus::color_letter;
use boardgames_ai::{AnyGame, Focus, Game, Seat, reversi};
use boardgames_wording::{self as wording, Cell};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

const WIDTH: u16 = 80;
const HEIGHT: u16 = 24;

struct Layout {
    title: Rect,
    /// Everything between the title and the buttons.
    page: Rect,
    board: Rect,
    side: Rect,
    talk: Rect,
    buttons: Rect,
}

impl Layout {
    /// In the middle of `area`, if it fits.
    fn within(area: Rect) -> Option<Layout> {
        let (x, y) = (area.width.checked_sub(WIDTH)? / 2, area.height.checked_sub(HEIGHT)? / 2);
        let part = |left, top, width, height| Rect::new(x + left, y + top, width, height);
        Some(Layout {
            title: part(0, 0, WIDTH, 1),
            page: part(1, 2, WIDTH - 2, HEIGHT - 3),
            board: part(0, 1, board::WIDTH, board::HEIGHT),
            side: part(board::WIDTH + 1, 2, WIDTH - board::WIDTH - 1, board::HEIGHT - 1),
            talk: part(0, board::HEIGHT + 1, WIDTH, HEIGHT - board::HEIGHT - 2),
            buttons: part(0, HEIGHT - 1, WIDTH, 1),
        })
    }
}

pub(super) enum Target {
    Square(Cell),
    /// A button, which stands for this key.
    Key(KeyCode),
}

pub(super) fn target_at(app: &App, area: Rect, point: Position) -> Option<Target> {
    let layout = Layout::within(area)?;
    let button = buttons(app, layout.buttons).find(|button| button.0.contains(point));
    let square = board::cell_at(app.session.position(), layout.board, point);
    button.map(|(_, key, _)| Target::Key(key)).or(square.map(Target::Square))
}

fn buttons(app: &App, row: Rect) -> impl Iterator<Item = (Rect, KeyCode, Line<'static>)> {
    words::buttons(app).into_iter().scan(row.x, move |x, (key, action)| {
        let name = match key {
            KeyCode::Char(letter) => letter.to_string(),
            KeyCode::Enter => "Enter".into(),
            _ => key.to_string(),
        };
        let line = Line::from(vec![name.bold().reversed(), format!(" {action}").into()]);
        let area = Rect { x: *x, width: line.width() as u16, ..row };
        *x = area.right() + 2;
        Some((area.intersection(row), key, line))
    })
}

fn wrapped<'a>(lines: Vec<Line<'a>>) -> Paragraph<'a> {
    Paragraph::new(lines).wrap(Wrap { trim: false })
}

pub(super) fn draw(frame: &mut Frame, app: &App) {
    let Some(layout) = Layout::within(frame.area()) else {
        let plea = format!("Make the window {WIDTH} by {HEIGHT}, or press Ctrl-C and use --plain.");
        return frame.render_widget(wrapped(vec![plea.into()]), frame.area());
    };
    frame.render_widget(words::title(app).bold(), layout.title);
    for (area, _, line) in buttons(app, layout.buttons) {
        frame.render_widget(line, area);
    }
    let game = app.session.position();
    match app.mode {
        Mode::Rules => {
            let rule =
                |(topic, text)| Line::from(vec![format!("{topic}. ").bold(), Span::raw(text)]);
            let rules = wording::rules(game).into_iter().map(rule);
            frame.render_widget(wrapped(rules.collect()), layout.page);
        }
        Mode::Keys => frame.render_widget(Paragraph::new(words::keys(game)), layout.page),
        _ => {
            board::draw(frame.buffer_mut(), layout.board, app);
            frame.render_widget(Paragraph::new(side(app, layout.side.height.into())), layout.side);
            frame.render_widget(wrapped(talk(app, layout.talk.height.into())), layout.talk);
        }
    }
}

/// The moves since the person's last, what to do now, and an answer or a preview.
///
/// The oldest moves give way when there is no room for all of it.
fn talk(app: &App, height: usize) -> Vec<Line<'static>> {
    let news = app.session.recent().map(|(before, m)| Line::from(wording::played(before, m)));
    let mut lines: Vec<Line> = [Line::default()].into_iter().chain(news).collect();
    lines.push(words::prompt(app).bold().into());
    let answer = app.notice.clone().or_else(|| words::preview(app));
    lines.push(answer.unwrap_or_default().into());
    let rows = |line: &Line| line.width().div_ceil(WIDTH.into()).max(1);
    while lines.len() > 2 && lines.iter().map(rows).sum::<usize>() > height {
        lines.remove(0);
    }
    lines
}

/// The players, then as many of the latest moves as there is room for.
fn side(app: &App, height: usize) -> Vec<Line<'static>> {
    let (history, game) = (app.session.history(), app.session.position());
    let mut lines = Vec::new();
    for seat in Seat::all(game.seats()) {
        let pointer = if app.session.mover() == Some(seat) { ">" } else { " " };
        let (letter, holdings) = match game {
            AnyGame::Reversi(_) => (
                reversi::Color::ALL[seat.index()].letter(),
                vec![wording::holdings(game, seat).into()],
            ),
            AnyGame::Focus(focus) => (color_letter(seat), pile(app, focus, seat)),
        };
        let name =
            format!(" {} ({})", wording::seat(game, seat), shortened(app.session.label(seat), 14));
        let badge = Span::styled(format!(" {letter} "), app.theme.badge(game, seat));
        lines.push(Line::from(vec![pointer.bold(), badge, name.into()]));
        lines.extend(app.session.time_left(seat).map(|time| Line::from(format!("  time {time}"))));
        lines.extend(
            holdings
                .into_iter()
                .map(|line: Line| Line::from_iter([Span::raw("  ")].into_iter().chain(line.spans))),
        );
    }
    lines.push(Line::default());
    lines.extend(wording::opening_note(history).map(Line::from));
    let first = history.ply().saturating_sub(height.saturating_sub(lines.len()));
    for (ply, m) in history.moves().iter().enumerate().skip(first) {
        let mover = history.positions()[ply].to_move().unwrap_or(Seat::FIRST);
        lines.push(format!("{:>4}. {:<7}{m}", ply + 1, wording::seat(game, mover)).into());
    }
    lines
}

fn pile(app: &App, focus: &Focus, seat: Seat) -> Vec<Line<'static>> {
    let (pile, stacks) = (focus.pile(seat), focus.owned(seat).len());
    let in_hand = match pile.reserve() {
        _ if pile.has_thirteenth() => "spare piece".bold(),
        0 => "reserve 0".into(),
        count => format!("reserve {count}").bold(),
    };
    let mut first = vec![Span::raw(format!("stacks {stacks:<4}"))];
    let mut second = Vec::new();
    if let Some(goal) = wording::progress(app.session.position(), seat) {
        first.push(goal.to_string().bold());
        let captured = if pile.captured() == 0 { " captured 0" } else { " captured" };
        second.extend([in_hand, captured.into()]);
    } else {
        first.push(in_hand);
        second.push(format!("captured {:<2}", pile.captured()).into());
    }
    for colour in Seat::all(focus.seats()).filter(|&it| it != seat && pile.count(it) > 0) {
        let badge = app.theme.badge(app.session.position(), colour);
        let text = format!("{}{}", color_letter(colour), pile.count(colour));
        second.extend([Span::raw(" "), Span::styled(text, badge)]);
    }
    vec![first.into(), second.into()]
}
