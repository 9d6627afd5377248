//! A position in the search, and the window that it is searched in.

use boardgames_core::Seat;

/// Past every score.
pub(super) const INFINITY: i32 = 1 << 28;
/// Lines end here, however much depth is left.
pub(super) const MAX_PLY: usize = 160;
/// Room for the plies that a round of best-reply search adds in one step.
pub(super) const PLY_SLOTS: usize = MAX_PLY + 8;

/// A position in the search. Its score is for the side of `seat`.
pub(super) struct Node<G, S> {
    pub(super) game: G,
    pub(super) state: S,
    /// The mover or, in a finished game, whoever moved last.
    pub(super) seat: Seat,
    pub(super) over: bool,
    /// In best-reply search, how many other seats have let this round's reply go by.
    pub(super) skipped_replies: u8,
    pub(super) ply: usize,
}

/// The window `(alpha, beta)` as a child sees it, whose side has this `sign`.
#[inline(always)]
pub(super) fn child_window(sign: i32, (alpha, beta): (i32, i32)) -> (i32, i32) {
    if sign > 0 { (alpha, beta) } else { (-beta, -alpha) }
}
