//! Colours. They only add to marks and letters that say everything without them.

use boardgames_ai::{AnyGame, Seat};
use ratatui::style::{Color, Style};

pub(super) const INK: Color = Color::Indexed(16);
pub(super) const PAPER: Color = Color::Indexed(231);
pub(super) const MARK: Color = Color::Indexed(226);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Theme {
    Coloured,
    Plain,
}

impl Theme {
    pub(super) fn from_environment() -> Theme {
        let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        if is_refused { Theme::Plain } else { Theme::Coloured }
    }

    pub(super) fn paint(self, foreground: Color, background: Color) -> Style {
        match self {
            Theme::Coloured => Style::new().fg(foreground).bg(background),
            Theme::Plain => Style::new(),
        }
    }

    /// Text on the seat's own colour.
    pub(super) fn badge(self, game: &AnyGame, seat: Seat) -> Style {
        let colour = piece(game, seat);
        self.paint(if colour == INK { PAPER } else { INK }, colour).bold()
    }
}

/// Focus's green leans to blue and its red to orange, so that they differ for most eyes.
pub(super) fn piece(game: &AnyGame, seat: Seat) -> Color {
    match game {
        AnyGame::Reversi(_) => [INK, PAPER][seat.index()],
        AnyGame::Focus(_) => Color::Indexed([42, 202, 75, 220][seat.index()]),
    }
}

pub(super) fn square(game: &AnyGame, is_dark: bool, is_target: bool) -> Color {
    Color::Indexed(match (game, is_target, is_dark) {
        (AnyGame::Reversi(_), _, true) => 28,
        (AnyGame::Reversi(_), _, false) => 29,
        (AnyGame::Focus(_), true, true) => 60,
        (AnyGame::Focus(_), true, false) => 61,
        (AnyGame::Focus(_), false, true) => 235,
        (AnyGame::Focus(_), false, false) => 237,
    })
}
