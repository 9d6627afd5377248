//! What a colour has in Reversi, and how two lines of play compare in it.

use super::{position_at, when};
use crate::reversi::board;
use boardgames_core::reversi::{Color, Reversi, SquareSet};
use boardgames_core::{History, internals::dilated};

pub(super) const CORNERS: SquareSet = SquareSet::from_bits(board::CORNERS);
pub(super) const EDGES: SquareSet = SquareSet::from_bits(board::EDGES);

/// The squares that a colour has of some kind.
type Asset = fn(&Reversi, Color) -> SquareSet;

pub(super) fn corners(game: &Reversi, color: Color) -> SquareSet {
    game.discs(color) & CORNERS
}

/// The corners that it could play, if it were its turn.
pub(super) fn open_corners(game: &Reversi, color: Color) -> SquareSet {
    moves_of(game, color) & CORNERS
}

pub(super) fn stable(game: &Reversi, color: Color) -> SquareSet {
    game.discs(color) & game.stable_discs()
}

pub(super) fn frontier(game: &Reversi, color: Color) -> SquareSet {
    game.discs(color) & game.frontier_discs()
}

pub(super) fn edges(game: &Reversi, color: Color) -> SquareSet {
    game.discs(color) & EDGES
}

/// Its edge discs that are not stable, and not on a C-square of an empty corner.
pub(super) fn loose_edges(game: &Reversi, color: Color) -> SquareSet {
    edges(game, color) - game.stable_discs() - by_empty_corners(game)
}

/// Its moves, but for the X-squares of empty corners.
pub(super) fn safe_moves(game: &Reversi, color: Color) -> SquareSet {
    moves_of(game, color) - (by_empty_corners(game) - EDGES)
}

pub(super) fn moves_of(game: &Reversi, color: Color) -> SquareSet {
    game.with_mover(color).legal_squares()
}

fn by_empty_corners(game: &Reversi) -> SquareSet {
    SquareSet::from_bits(dilated((CORNERS & game.empty_squares()).bits()))
}

/// How far a line falls short of the better one in some asset, and where.
#[derive(Clone, Copy, Default)]
pub(super) struct Deficit {
    pub(super) amount: f32,
    pub(super) squares: SquareSet,
}

impl Deficit {
    /// By how much `more` has more squares than `fewer`, and which.
    pub(super) fn between(more: SquareSet, fewer: SquareSet) -> Deficit {
        Deficit { amount: more.len() as f32 - fewer.len() as f32, squares: more - fewer }
    }

    /// Both together, at the squares of the first that is a deficit.
    pub(super) fn and(self, other: Deficit) -> Deficit {
        let squares = if self.shown().is_empty() { other.shown() } else { self.squares };
        Deficit { amount: self.amount + other.amount, squares }
    }

    /// Its squares, if it is a deficit at all.
    pub(super) fn shown(self) -> SquareSet {
        when(self.amount > 0.0, self.squares)
    }
}

/// What the other side has more of than in the better line, and what the mover has less of.
#[derive(Clone, Copy, Default)]
pub(super) struct Shortfall {
    pub(super) given: Deficit,
    pub(super) missed: Deficit,
}

impl Shortfall {
    pub(super) fn total(self) -> f32 {
        self.given.amount + self.missed.amount
    }
}

/// The first `plies` of two lines from one position.
pub(super) struct Comparison<'a> {
    pub(super) line: &'a History<Reversi>,
    pub(super) better: &'a History<Reversi>,
    pub(super) plies: usize,
}

impl Comparison<'_> {
    pub(super) fn at_the_end(&self, asset: Asset) -> Shortfall {
        self.at(self.plies, asset)
    }

    /// The mean over the plies, at the squares of the ply from which the sum is a deficit.
    pub(super) fn throughout(&self, asset: Asset) -> Shortfall {
        let sum = (1..=self.plies).fold(Shortfall::default(), |sum, ply| {
            let Shortfall { given, missed } = self.at(ply, asset);
            Shortfall { given: sum.given.and(given), missed: sum.missed.and(missed) }
        });
        let mean = |sum: Deficit| Deficit { amount: sum.amount / self.plies as f32, ..sum };
        Shortfall { given: mean(sum.given), missed: mean(sum.missed) }
    }

    fn at(&self, ply: usize, asset: Asset) -> Shortfall {
        let (own, best) = (position_at(self.line, ply), position_at(self.better, ply));
        let mover = self.line.start().mover();
        Shortfall {
            given: Deficit::between(asset(own, !mover), asset(best, !mover)),
            missed: Deficit::between(asset(best, mover), asset(own, mover)),
        }
    }
}
