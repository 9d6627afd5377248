//! Building a move from the squares that a person picks.

use crate::refusals::{NO_RESERVE, cannot_lift, cannot_play, cannot_slide};
use boardgames_ai::{AnyGame, AnyMove, Game, focus, reversi};

/// A row from the top and a column from the left, both below 8.
pub type Cell = (u8, u8);

/// The cell that a move leaves, if any, and the one that it goes to.
pub fn ends(m: AnyMove) -> (Option<Cell>, Option<Cell>) {
    let cell = |square: focus::Square| (square.row(), square.column());
    match m {
        AnyMove::Reversi(m) => (None, m.square().map(|square| (square.row(), square.column()))),
        AnyMove::Focus(m) => (m.from().map(cell), Some(cell(m.to()))),
    }
}

/// The cell that `text` names, such as `d6`.
pub fn parse_cell(game: &AnyGame, text: &str) -> Option<Cell> {
    match game {
        AnyGame::Reversi(_) => text.parse().ok().map(|it: reversi::Square| (it.row(), it.column())),
        AnyGame::Focus(_) => text.parse().ok().map(|it: focus::Square| (it.row(), it.column())),
    }
}

/// What a person has picked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    /// Nothing yet.
    Empty,
    /// The stack on this cell.
    Stack(Cell),
    /// A disc, or a piece from the pile.
    Piece,
}

impl Hand {
    /// The hand at the start of a turn: empty, unless placing a piece is all that the mover can do.
    pub fn at_rest(game: &AnyGame) -> Hand {
        if Hand::Empty.choices(game).is_empty() { Hand::Piece } else { Hand::Empty }
    }

    /// Takes a reserve piece, or puts it back.
    pub fn toggle_reserve(self, game: &AnyGame) -> Result<Hand, &'static str> {
        match self {
            Hand::Piece => Ok(Hand::at_rest(game)),
            _ if Hand::Piece.moves(game).is_empty() => Err(NO_RESERVE),
            _ => Ok(Hand::Piece),
        }
    }

    /// The moves that it can make.
    pub fn moves(self, game: &AnyGame) -> Vec<AnyMove> {
        let from = match self {
            Hand::Empty => return Vec::new(),
            Hand::Stack(cell) => Some(cell),
            Hand::Piece => None,
        };
        game.legal_moves().into_iter().filter(|&m| ends(m).0 == from).collect()
    }

    /// Those that end on `cell`, from the fewest pieces lifted.
    pub fn moves_to(self, game: &AnyGame, cell: Cell) -> Vec<AnyMove> {
        let mut moves = self.moves(game);
        moves.retain(|&m| ends(m).1 == Some(cell));
        moves.sort_by_key(|m| if let AnyMove::Focus(m) = m { m.count() } else { 0 });
        moves
    }

    /// The cells worth picking, in reading order: stacks to lift, or places to go.
    pub fn choices(self, game: &AnyGame) -> Vec<Cell> {
        let mut cells: Vec<Cell> = match self {
            Hand::Empty => game.legal_moves().into_iter().filter_map(|m| ends(m).0).collect(),
            _ => self.moves(game).into_iter().filter_map(|m| ends(m).1).collect(),
        };
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The hand after a pick of `cell`, or why that does nothing. If it has
    /// [moves to there](Hand::moves_to), it stays as it is.
    pub fn pick(self, game: &AnyGame, cell: Cell) -> Result<Hand, String> {
        let square = |(row, column): Cell| focus::Square::new(row, column);
        let refusal = match (game, self, square(cell)) {
            _ if !self.moves_to(game, cell).is_empty() => None,
            (AnyGame::Reversi(_), ..) => reversi::Square::new(cell.0, cell.1)
                .and_then(|to| cannot_play(game, reversi::Move::place(to).into())),
            (.., None) => None,
            (_, Hand::Piece, Some(to)) => cannot_play(game, focus::Move::drop(to).into()),
            (_, Hand::Stack(held), _) if held == cell => return Ok(Hand::at_rest(game)),
            (AnyGame::Focus(game), _, Some(to)) => match (self, cannot_lift(game, to)) {
                (_, None) => return Ok(Hand::Stack(cell)),
                (Hand::Stack(held), _) => square(held).and_then(|it| cannot_slide(game, it, to)),
                (_, refusal) => refusal,
            },
        };
        refusal.map_or(Ok(self), Err)
    }
}
