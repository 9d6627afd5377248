//! The cursor, and the move that picking its square would play.

use anyhow::{Error, Result};
use boardgames_ai::{AnyGame, AnyMove, focus, reversi};
use boardgames_wording::{Cell, Hand, ends};

pub(super) fn is_on_board(game: &AnyGame, (row, column): Cell) -> bool {
    match game {
        AnyGame::Reversi(_) => reversi::Square::new(row, column).is_some(),
        AnyGame::Focus(_) => focus::Square::new(row, column).is_some(),
    }
}

pub(super) struct Picker {
    pub cursor: Cell,
    pub hand: Hand,
    /// Under `up-to`, how many pieces to lift beyond those that the distance needs.
    pub extra: usize,
}

impl Picker {
    pub(super) fn new(game: &AnyGame) -> Picker {
        let mut picker = Picker { cursor: (3, 3), hand: Hand::Empty, extra: 0 };
        picker.start_turn(game);
        picker
    }

    /// Puts the cursor on the nearest square that is worth picking.
    pub(super) fn start_turn(&mut self, game: &AnyGame) {
        self.put_down(game);
        let (row, column) = self.cursor;
        let distance = |cell: &Cell| cell.0.abs_diff(row) + cell.1.abs_diff(column);
        self.cursor =
            self.hand.choices(game).into_iter().min_by_key(distance).unwrap_or(self.cursor);
    }

    pub(super) fn put_down(&mut self, game: &AnyGame) {
        (self.hand, self.extra) = (Hand::at_rest(game), 0);
    }

    pub(super) fn toggle_reserve(&mut self, game: &AnyGame) -> Result<()> {
        (self.hand, self.extra) = (self.hand.toggle_reserve(game).map_err(Error::msg)?, 0);
        Ok(())
    }

    pub(super) fn moves_to_cursor(&self, game: &AnyGame) -> Vec<AnyMove> {
        self.hand.moves_to(game, self.cursor)
    }

    /// The move that picking the cursor's square would play.
    pub(super) fn candidate(&self, game: &AnyGame) -> Option<AnyMove> {
        let moves = self.moves_to_cursor(game);
        moves.get(self.extra).or(moves.last()).copied()
    }

    pub(super) fn next_choice(&mut self, game: &AnyGame, forward: bool) {
        let cells = self.hand.choices(game);
        let next = match forward {
            true => cells.iter().find(|&&cell| cell > self.cursor).or(cells.first()),
            false => cells.iter().rfind(|&&cell| cell < self.cursor).or(cells.last()),
        };
        self.cursor = next.copied().unwrap_or(self.cursor);
    }

    pub(super) fn step(&mut self, game: &AnyGame, down: i8, right: i8) {
        let next =
            (self.cursor.0.wrapping_add_signed(down), self.cursor.1.wrapping_add_signed(right));
        if is_on_board(game, next) {
            self.cursor = next;
        }
    }

    /// Sets everything up so that the next pick plays `m`.
    pub(super) fn aim(&mut self, game: &AnyGame, m: AnyMove) {
        let (from, to) = ends(m);
        (self.hand, self.cursor) =
            (from.map_or(Hand::Piece, Hand::Stack), to.unwrap_or(self.cursor));
        self.extra = self.moves_to_cursor(game).iter().position(|&it| it == m).unwrap_or(0);
    }

    /// Picks the cursor's square, which may complete a move.
    pub(super) fn pick(&mut self, game: &AnyGame) -> Result<Option<AnyMove>> {
        let m = self.candidate(game);
        (self.hand, self.extra) = (self.hand.pick(game, self.cursor).map_err(Error::msg)?, 0);
        Ok(m)
    }
}
