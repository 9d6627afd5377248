//! Why a move is good or bad. Each reason is a fact about the position or about a line from it.

mod assets;
pub(super) mod focus;
mod kind;
pub(super) mod reversi;

pub use kind::ReasonKind;

use boardgames_core::{Game, History};
use std::fmt;

/// English names this many squares, and counts the rest.
const NAMED_SQUARES: usize = 4;

/// One thing that a move does wrong or right, and where.
///
/// `Display` gives English that follows the move's name: `b2` *gives up a corner: a1*.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Reason {
    /// What it does.
    pub kind: ReasonKind,
    /// The squares to mark. Each kind says which they are, and there is at least one.
    pub squares: Vec<AnySquare>,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = self.squares.iter().take(NAMED_SQUARES);
        let named: Vec<String> = named.map(AnySquare::to_string).collect();
        write!(f, "{} {}", self.kind.english(), named.join(", "))?;
        match self.squares.len() - named.len() {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}

/// A square of either game's board. It prints as that game's square does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum AnySquare {
    /// A square of Reversi.
    Reversi(boardgames_core::reversi::Square),
    /// A square of Focus.
    Focus(boardgames_core::focus::Square),
}

impl AnySquare {
    /// Eight times the row from the top, plus the column from the left.
    pub const fn index(self) -> usize {
        match self {
            AnySquare::Reversi(square) => square.index(),
            AnySquare::Focus(square) => square.index(),
        }
    }
}

impl fmt::Display for AnySquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            AnySquare::Reversi(square) => square.fmt(f),
            AnySquare::Focus(square) => square.fmt(f),
        }
    }
}

/// The reasons among `found` that have a square.
fn reasons<S: IntoIterator>(
    found: impl IntoIterator<Item = (ReasonKind, S)>,
    square: fn(S::Item) -> AnySquare,
) -> Vec<Reason> {
    let reason =
        |(kind, set): (_, S)| Reason { kind, squares: set.into_iter().map(square).collect() };
    found.into_iter().map(reason).filter(|reason| !reason.squares.is_empty()).collect()
}

/// `squares` if `holds`, and otherwise none.
fn when<S: Default>(holds: bool, squares: S) -> S {
    if holds { squares } else { S::default() }
}

/// `line` played from `game` for as long as it is legal. `None` if not even one move is.
fn played_out<G: Game>(game: &G, line: &[G::Move]) -> Option<History<G>> {
    let mut history = History::new(game.clone());
    let legal = line.iter().take_while(|&&m| history.play(m).is_ok()).count();
    (legal > 0).then_some(history)
}

/// How many plies of two lines to compare: `most`, unless one stops sooner in an unfinished game.
fn horizon<G: Game>(lines: [&History<G>; 2], most: usize) -> usize {
    let unfinished = lines.into_iter().filter(|line| line.current().outcome().is_none());
    unfinished.map(History::ply).fold(most, usize::min)
}

/// The position after `plies` of a line, or at its end.
fn position_at<G: Game>(line: &History<G>, plies: usize) -> &G {
    &line.positions()[plies.min(line.ply())]
}

/// Whether no seat but the first to move has a choice, so that the line proves its own result.
fn is_forced<G: Game>(line: &History<G>) -> bool {
    let mover = line.start().to_move();
    line.positions().iter().all(|game| game.to_move() == mover || game.count_moves() <= 1)
}
