use crate::focus::Focus;
use crate::reversi::{Color, Reversi};
use crate::{Game, Seat};
use core::fmt;

/// Why the rules ended a game. `Display` says it in English.
///
/// ```
/// use boardgames_core::{EndReason, History, Reversi};
///
/// let mut history = History::new(Reversi::new());
/// history.play_text("f5 d6 c5 f6 e7 f4 g5 e6 e3")?;
/// assert_eq!(history.current().end_reason(), Some(EndReason::WipeOut));
/// # Ok::<(), boardgames_core::MovesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
#[doc(alias = "termination")]
pub enum EndReason {
    /// Reversi: one colour has no disc left.
    WipeOut,
    /// Reversi: every square has a disc.
    BoardFull,
    /// Reversi: squares are empty, and neither colour can play on one.
    NoMoves,
    /// Focus: only the winner can still move.
    LastToMove,
    /// Focus: the winner reached the short game's goal, while another seat could still move.
    Goal,
    /// Focus: the plies without a capture reached the draw limit.
    DrawLimit,
}

impl EndReason {
    /// A fixed word for programs, such as `wipe_out`.
    pub const fn name(self) -> &'static str {
        self.words().0
    }

    const fn words(self) -> (&'static str, &'static str) {
        match self {
            EndReason::WipeOut => ("wipe_out", "one colour has no disc left"),
            EndReason::BoardFull => ("board_full", "the board is full"),
            EndReason::NoMoves => ("no_moves", "neither player can move"),
            EndReason::LastToMove => ("last_to_move", "nobody else can move"),
            EndReason::Goal => ("goal", "the goal was reached"),
            EndReason::DrawLimit => ("draw_limit", "too many moves went by without a capture"),
        }
    }
}

impl fmt::Display for EndReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words().1)
    }
}

impl Reversi {
    /// Why the game ended, or `None` while it goes on.
    pub fn end_reason(&self) -> Option<EndReason> {
        self.outcome()?;
        let [black, white] = Color::ALL.map(|color| self.discs(color).is_empty());
        Some(if black != white {
            EndReason::WipeOut
        } else if self.empty_squares().is_empty() {
            EndReason::BoardFull
        } else {
            EndReason::NoMoves
        })
    }
}

impl Focus {
    /// Why the game ended, or `None` while it goes on.
    pub fn end_reason(&self) -> Option<EndReason> {
        Some(if self.outcome()?.is_draw() {
            EndReason::DrawLimit
        } else if Seat::all(self.seats()).filter(|&seat| self.can_move(seat)).count() > 1 {
            EndReason::Goal
        } else {
            EndReason::LastToMove
        })
    }
}
