use super::color_name;
use crate::Seat;

/// Why rules or a [`Setup`](super::Setup) cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The number of players is not 2, 3 or 4.
    #[error("Focus is for 2, 3 or 4 players, not {0}")]
    Players(usize),
    /// The draw limit is 0 or above [`Rules::MAX_DRAW_LIMIT`](super::Rules::MAX_DRAW_LIMIT).
    #[error("the draw limit must be from 1 to 65535 plies, not {0}")]
    DrawLimit(u32),
    /// Quiet plies are counted past the draw limit, or without one.
    #[error("{0} quiet plies need a draw limit of at least {0}")]
    QuietPlies(u32),
    /// A piece, a pile or the turn belongs to a seat that does not play.
    #[error("{} is not in this game", color_name(*.0))]
    Absent(Seat),
    /// A colour has more pieces than it starts with.
    #[error("{} has more pieces than it starts with", color_name(*.0))]
    TooManyPieces(Seat),
    /// A thirteenth piece is in hand in a game that is not for three.
    #[error("only a game of three has a thirteenth piece to place")]
    Thirteenth,
    /// More than one seat has reached the short game's goal.
    #[error("two seats are at their goals")]
    TwoWinners,
    /// No seat has a stack or a piece to drop.
    #[error("no seat can move")]
    NobodyCanMove,
    /// The game goes on, but the seat to move would be skipped.
    #[error("{} is to move and has no move", color_name(*.0))]
    MoverStuck(Seat),
}
