//! Builds a move from squares that a person picks.

use anyhow::{Result, bail};
use boardgames_ai::{AnyGame, AnyMove, Game, focus, reversi};
use boardgames_wording as wording;

/// A row from the top and a column from the left, both below 8.
pub(super) type Cell = (u8, u8);

/// The cell that a move leaves, if any, and the one that it goes to.
pub(super) fn ends(m: AnyMove) -> (Option<Cell>, Option<Cell>) {
    let cell = |square: focus::Square| (square.row(), square.column());
    match m {
        AnyMove::Reversi(m) => (None, m.square().map(|square| (square.row(), square.column()))),
        AnyMove::Focus(m) => (m.from().map(cell), Some(cell(m.to()))),
    }
}

/// The cell that `text` names, such as `d6`.
pub(super) fn parse_cell(game: &AnyGame, text: &str) -> Option<Cell> {
    match game {
        AnyGame::Reversi(_) => text.parse().ok().map(|it: reversi::Square| (it.row(), it.column())),
        AnyGame::Focus(_) => text.parse().ok().map(|it: focus::Square| (it.row(), it.column())),
    }
}

pub(super) fn is_on_board(game: &AnyGame, (row, column): Cell) -> bool {
    match game {
        AnyGame::Reversi(_) => reversi::Square::new(row, column).is_some(),
        AnyGame::Focus(_) => focus::Square::new(row, column).is_some(),
    }
}

/// What the person has picked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hand {
    Empty,
    Stack(Cell),
    /// A disc, or a piece from the pile.
    Piece,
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
        self.cursor = self.choices(game).into_iter().min_by_key(distance).unwrap_or(self.cursor);
    }

    /// Empties the hand, unless placing a piece is all that the mover can do.
    pub(super) fn put_down(&mut self, game: &AnyGame) {
        let can_slide = game.legal_moves().into_iter().any(|m| ends(m).0.is_some());
        (self.hand, self.extra) = (if can_slide { Hand::Empty } else { Hand::Piece }, 0);
    }

    /// Takes a reserve piece, or puts it back.
    pub(super) fn toggle_reserve(&mut self, game: &AnyGame) -> Result<()> {
        if self.hand == Hand::Piece {
            self.put_down(game);
        } else if game.legal_moves().into_iter().any(|m| ends(m).0.is_none()) {
            (self.hand, self.extra) = (Hand::Piece, 0);
        } else {
            bail!(wording::no_reserve());
        }
        Ok(())
    }

    /// The moves that what is in the hand can make.
    fn moves(&self, game: &AnyGame) -> Vec<AnyMove> {
        let from = match self.hand {
            Hand::Empty => return Vec::new(),
            Hand::Stack(cell) => Some(cell),
            Hand::Piece => None,
        };
        game.legal_moves().into_iter().filter(|&m| ends(m).0 == from).collect()
    }

    /// Those of them that end at the cursor, from the fewest pieces lifted.
    pub(super) fn moves_to_cursor(&self, game: &AnyGame) -> Vec<AnyMove> {
        let mut moves = self.moves(game);
        moves.retain(|&m| ends(m).1 == Some(self.cursor));
        moves.sort_by_key(|m| if let AnyMove::Focus(m) = m { m.count() } else { 0 });
        moves
    }

    /// The move that picking the cursor's square would play.
    pub(super) fn candidate(&self, game: &AnyGame) -> Option<AnyMove> {
        let moves = self.moves_to_cursor(game);
        moves.get(self.extra).or(moves.last()).copied()
    }

    /// The squares worth picking now, in reading order: stacks to lift, or places to go.
    pub(super) fn choices(&self, game: &AnyGame) -> Vec<Cell> {
        let mut cells: Vec<Cell> = match self.hand {
            Hand::Empty => game.legal_moves().into_iter().filter_map(|m| ends(m).0).collect(),
            _ => self.moves(game).into_iter().filter_map(|m| ends(m).1).collect(),
        };
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    pub(super) fn next_choice(&mut self, game: &AnyGame, forward: bool) {
        let cells = self.choices(game);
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

    /// Picks the cursor's square. That may complete a move, which in Reversi may be illegal.
    pub(super) fn pick(&mut self, game: &AnyGame) -> Result<Option<AnyMove>> {
        let (row, column) = self.cursor;
        let AnyGame::Focus(position) = game else {
            return Ok(reversi::Square::new(row, column).map(|it| reversi::Move::place(it).into()));
        };
        if let Some(m) = self.candidate(game) {
            return Ok(Some(m));
        }
        let Some(square) = focus::Square::new(row, column) else { return Ok(None) };
        let refusal = match (self.hand, wording::cannot_lift(position, square)) {
            (Hand::Piece, _) => wording::cannot_play(game, focus::Move::drop(square).into()),
            (Hand::Stack(held), _) if held == self.cursor => {
                self.put_down(game);
                None
            }
            (_, None) => {
                (self.hand, self.extra) = (Hand::Stack(self.cursor), 0);
                None
            }
            (Hand::Stack((row, column)), _) => focus::Square::new(row, column)
                .and_then(|from| wording::cannot_slide(position, from, square)),
            (Hand::Empty, refusal) => refusal,
        };
        refusal.map_or(Ok(None), |refusal| bail!(refusal))
    }
}
