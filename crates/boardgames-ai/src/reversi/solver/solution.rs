use crate::reversi::Move;
use std::time::Duration;

/// What a [`Solver`](super::Solver) is asked to prove.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The final margin under best play.
    #[default]
    Exact,
    /// Only who wins, which takes less time. The score is 1, 0 or -1.
    WinLossDraw,
}

/// What a [`Solver`](super::Solver) found.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) score: i32,
    pub(super) proven: bool,
    /// Whether a pass, if only a selective one, reached the end for every move in `moves`.
    pub(super) reached_end: bool,
    pub(super) moves: Vec<(Move, i32)>,
    /// One for each of `moves`.
    pub(super) lines: Vec<Vec<Move>>,
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
}

impl Solution {
    /// The best move, which may be the pass. A finished game has none.
    pub fn best_move(&self) -> Option<Move> {
        self.moves.first().map(|&(best, _)| best)
    }

    /// The mover's final margin in discs, with the empty squares given to the winner.
    ///
    /// For [`Goal::WinLossDraw`], only its sign.
    pub fn score(&self) -> i32 {
        self.score
    }

    /// Whether the goal was reached. If a limit came first, moves and scores are guesses.
    pub fn is_proven(&self) -> bool {
        self.proven
    }

    /// The best moves with their scores, best first: one, or as many as
    /// [`Limits::top`](crate::Limits::top) asked for and the limits allowed.
    pub fn moves(&self) -> &[(Move, i32)] {
        &self.moves
    }

    /// Best play for both sides, from the best move on.
    ///
    /// With a proof it runs to the end of the game, passes included, unless a limit comes while it
    /// is followed. For [`Goal::WinLossDraw`] it keeps the result, and perhaps not the margin.
    #[doc(alias = "pv")]
    pub fn line(&self) -> &[Move] {
        self.lines.first().map_or(&[], Vec::as_slice)
    }

    /// Such a [`line`](Solution::line) for each of [`moves`](Solution::moves).
    pub fn lines(&self) -> impl ExactSizeIterator<Item = &[Move]> {
        self.lines.iter().map(Vec::as_slice)
    }

    /// The positions searched, with those of the searches that order moves.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long the solve took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}
