//! The board. A square is six characters by two: four for what is on it, and a mark at each side.

use super::app::App;
use super::picker::is_on_board;
use super::theme::{self, MARK, PAPER, Theme};
use boardgames_ai::focus::{self, Stack, color_letter};
use boardgames_ai::{AnyGame, reversi};
use boardgames_wording::{Cell, Hand, ends};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

const CELL_WIDTH: u16 = 6;
const CELL_HEIGHT: u16 = 2;
const RANK_WIDTH: u16 = 2;
pub(super) const WIDTH: u16 = RANK_WIDTH + 8 * CELL_WIDTH;
pub(super) const HEIGHT: u16 = 1 + 8 * CELL_HEIGHT;

fn cells(game: &AnyGame) -> impl Iterator<Item = Cell> {
    (0..64).map(|index| (index / 8, index % 8)).filter(|&cell| is_on_board(game, cell))
}

fn place(board: Rect, (row, column): Cell) -> Rect {
    let x = board.x + RANK_WIDTH + u16::from(column) * CELL_WIDTH;
    Rect::new(x, board.y + 1 + u16::from(row) * CELL_HEIGHT, CELL_WIDTH, CELL_HEIGHT)
}

pub(super) fn cell_at(game: &AnyGame, board: Rect, point: Position) -> Option<Cell> {
    cells(game).find(|&cell| place(board, cell).contains(point))
}

pub(super) fn draw(buffer: &mut Buffer, board: Rect, app: &App) {
    let game = app.session.position();
    for line in 0..8 {
        let rank = if matches!(game, AnyGame::Reversi(_)) { line + 1 } else { 8 - line };
        let square = place(board, (line, line));
        buffer.set_string(square.x + 2, board.y, char::from(b'a' + line).to_string(), Style::new());
        buffer.set_string(board.x, square.y, rank.to_string(), Style::new());
    }
    let is_choosing = app.session.awaits_person();
    let choices = if is_choosing { app.picker.hand.choices(game) } else { Vec::new() };
    let recent = app.session.recent().map(|(_, m)| ends(m));
    let moved: Vec<Cell> = recent.flat_map(|(from, to)| [from, to]).flatten().collect();
    for cell in cells(game) {
        let is_choice = choices.contains(&cell);
        let is_target = is_choice && app.picker.hand != Hand::Empty;
        let ground = theme::square(game, (cell.0 + cell.1) % 2 == 1, is_target);
        let mut square = Square { buffer, area: place(board, cell), theme: app.theme, ground };
        square.fill(game, cell, is_choice, is_target);
        if is_choosing && cell == app.picker.cursor {
            square.frame(game, ["[", "]"], MARK);
        } else if is_choosing && app.picker.hand == Hand::Stack(cell) {
            square.frame(game, ["<", ">"], MARK);
        } else if moved.contains(&cell) {
            square.frame(game, ["(", ")"], PAPER);
        }
    }
}

struct Square<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
    theme: Theme,
    ground: Color,
}

impl Square<'_> {
    fn put(&mut self, x: u16, y: u16, text: &str, style: Style) {
        self.buffer.set_string(self.area.x + x, self.area.y + y, text, style);
    }

    fn pen(&self, colour: Color) -> Style {
        self.theme.paint(colour, self.ground)
    }

    fn fill(&mut self, game: &AnyGame, (row, column): Cell, is_choice: bool, is_target: bool) {
        self.buffer.set_style(self.area, self.pen(PAPER));
        let is_taken = match game {
            AnyGame::Reversi(position) => reversi::Square::new(row, column)
                .and_then(|square| position.disc_at(square))
                .map(|disc| self.disc(game, disc)),
            AnyGame::Focus(position) => focus::Square::new(row, column)
                .and_then(|square| self.stack(game, position.stack(square), is_choice, is_target)),
        };
        match is_taken {
            None if is_target => self.put(2, 0, "**", self.pen(MARK).bold()),
            None if self.theme == Theme::Plain => self.put(2, 0, ".", Style::new()),
            _ => {}
        }
    }

    fn disc(&mut self, game: &AnyGame, disc: reversi::Color) {
        let colour = theme::piece(game, disc.seat());
        if self.theme == Theme::Coloured {
            // Part blocks rise only from the bottom, so the lower half is drawn in negative.
            self.put(1, 0, "▄▆▆▄", self.pen(colour));
            self.put(1, 1, "▄▂▂▄", self.theme.paint(self.ground, colour));
        } else {
            let letters = disc.letter().to_string().repeat(2);
            (0..CELL_HEIGHT).for_each(|y| self.put(2, y, &letters, Style::new()));
        }
    }

    /// The owner and the height, and under them the pieces from the bottom. `None` if it is empty.
    fn stack(
        &mut self,
        game: &AnyGame,
        stack: Stack,
        is_choice: bool,
        is_target: bool,
    ) -> Option<()> {
        let (owner, height) = (stack.owner()?, stack.height());
        let side = if is_target { '*' } else { ' ' };
        let mut badge = self.theme.badge(game, owner);
        if self.theme == Theme::Plain && is_choice {
            badge = badge.reversed();
        }
        let count = if height > 1 { height.to_string() } else { " ".into() };
        self.put(1, 0, &format!("{side}{}{count}{side}", color_letter(owner)), badge);
        let left = (CELL_WIDTH - height as u16) / 2;
        for (x, piece) in (left..).zip(stack.pieces()).filter(|_| height > 1) {
            let letter = color_letter(piece).to_ascii_lowercase().to_string();
            self.put(x, 1, &letter, self.pen(theme::piece(game, piece)).bold());
        }
        Some(())
    }

    fn frame(&mut self, game: &AnyGame, [left, right]: [&str; 2], colour: Color) {
        // A stack's second line needs the whole width.
        let rows = if matches!(game, AnyGame::Reversi(_)) { CELL_HEIGHT } else { 1 };
        for y in 0..rows {
            self.put(0, y, left, self.pen(colour).bold());
            self.put(CELL_WIDTH - 1, y, right, self.pen(colour).bold());
        }
    }
}
