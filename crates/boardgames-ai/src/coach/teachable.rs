//! What a coach needs to know about a game.

use super::reasons::{self, Reason};
use boardgames_core::{AnyGame, AnyMove, Focus, Game, Reversi, Seat, focus, reversi};

/// Reversi's endgame starts at this many empty squares.
pub(super) const ENDGAME_EMPTIES: u32 = 20;

/// A game that a [`Coach`](super::Coach) can judge.
///
/// For your own game an empty `impl` gives losses in chance to win, grades and lines, with no
/// reasons. To explain any other search, such as a [sliced](crate::Slices) one, see
/// [`Hint::new`](super::Hint::new).
///
/// ```
/// use boardgames_ai::{Focus, coach::Teachable};
///
/// let game: Focus = "R3/6/8/2G(RRRRR)4/8/8/6/G3 G -/-".parse()?;
/// let reasons = game.merits(&["c5-d5".parse()?]);
/// assert_eq!(reasons[0].to_string(), "captures on d5");
/// # Ok::<(), boardgames_ai::ParseError>(())
/// ```
pub trait Teachable: Game {
    /// In a game for two that is played for a margin, the most moves that are left, passes aside.
    ///
    /// Losses are then in points of that margin, and near the end they are solved for.
    fn plies_left(&self) -> Option<u32> {
        None
    }

    /// Whether this is the endgame, which totals keep apart.
    ///
    /// In Reversi it is from 20 empty squares. In Focus some seat has come two thirds of the way to
    /// its [goal](Focus::goal_progress).
    fn is_endgame(&self) -> bool {
        false
    }

    /// What goes wrong for the mover in `line` and not in `better`, the weightiest first.
    ///
    /// Both start with a move from this position, and each is read up to its first illegal move.
    /// It searches nothing, and does not ask which line scores more.
    fn faults(&self, _line: &[Self::Move], _better: &[Self::Move]) -> Vec<Reason> {
        Vec::new()
    }

    /// What the first move of `line` gains or threatens, the weightiest first.
    ///
    /// A line shows a win only if it leaves the other seats no choice.
    /// [`Hint::new`](super::Hint::new) also knows what a search has proven.
    fn merits(&self, _line: &[Self::Move]) -> Vec<Reason> {
        Vec::new()
    }

    /// [`merits`](Teachable::merits), for a move that a search has proven to win.
    #[doc(hidden)]
    fn winning_merits(&self, line: &[Self::Move]) -> Vec<Reason> {
        self.merits(line)
    }
}

impl Teachable for Reversi {
    fn plies_left(&self) -> Option<u32> {
        Some(self.empty_squares().len() as u32)
    }

    fn is_endgame(&self) -> bool {
        self.plies_left() <= Some(ENDGAME_EMPTIES)
    }

    fn faults(&self, line: &[reversi::Move], better: &[reversi::Move]) -> Vec<Reason> {
        reasons::reversi::faults(self, line, better).unwrap_or_default()
    }

    fn merits(&self, line: &[reversi::Move]) -> Vec<Reason> {
        reasons::reversi::merits(self, line, false).unwrap_or_default()
    }

    fn winning_merits(&self, line: &[reversi::Move]) -> Vec<Reason> {
        reasons::reversi::merits(self, line, true).unwrap_or_default()
    }
}

impl Teachable for Focus {
    fn is_endgame(&self) -> bool {
        let mut progress = Seat::all(self.seats()).map(|seat| self.goal_progress(seat));
        progress.any(|(has, needs)| 3 * has >= 2 * needs)
    }

    fn faults(&self, line: &[focus::Move], better: &[focus::Move]) -> Vec<Reason> {
        reasons::focus::faults(self, line, better).unwrap_or_default()
    }

    fn merits(&self, line: &[focus::Move]) -> Vec<Reason> {
        reasons::focus::merits(self, line, false).unwrap_or_default()
    }

    fn winning_merits(&self, line: &[focus::Move]) -> Vec<Reason> {
        reasons::focus::merits(self, line, true).unwrap_or_default()
    }
}

impl Teachable for AnyGame {
    fn plies_left(&self) -> Option<u32> {
        self.as_reversi()?.plies_left()
    }

    fn is_endgame(&self) -> bool {
        match self {
            AnyGame::Reversi(game) => game.is_endgame(),
            AnyGame::Focus(game) => game.is_endgame(),
        }
    }

    fn faults(&self, line: &[AnyMove], better: &[AnyMove]) -> Vec<Reason> {
        match self {
            AnyGame::Reversi(game) => game.faults(&of_reversi(line), &of_reversi(better)),
            AnyGame::Focus(game) => game.faults(&of_focus(line), &of_focus(better)),
        }
    }

    fn merits(&self, line: &[AnyMove]) -> Vec<Reason> {
        match self {
            AnyGame::Reversi(game) => game.merits(&of_reversi(line)),
            AnyGame::Focus(game) => game.merits(&of_focus(line)),
        }
    }

    fn winning_merits(&self, line: &[AnyMove]) -> Vec<Reason> {
        match self {
            AnyGame::Reversi(game) => game.winning_merits(&of_reversi(line)),
            AnyGame::Focus(game) => game.winning_merits(&of_focus(line)),
        }
    }
}

fn of_reversi(line: &[AnyMove]) -> Vec<reversi::Move> {
    line.iter().map_while(|&m| if let AnyMove::Reversi(m) = m { Some(m) } else { None }).collect()
}

fn of_focus(line: &[AnyMove]) -> Vec<focus::Move> {
    line.iter().map_while(|&m| if let AnyMove::Focus(m) = m { Some(m) } else { None }).collect()
}
