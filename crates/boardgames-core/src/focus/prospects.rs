//! What each seat has to fear, and how near it is to winning.

use super::{Focus, Move, SquareSet, slides::Slides};
use crate::{Game, Seat};

impl Focus {
    /// The stacks of `seat` that another seat could slide onto, whoever is to move.
    ///
    /// A reserve piece can land anywhere, and is left out. A finished game has no threats.
    ///
    /// ```
    /// use boardgames_core::focus::{Focus, GREEN, RED};
    ///
    /// let game: Focus = "4/6/8/2G1(GR)3/8/8/6/4 G -/-".parse()?;
    /// assert!(game.threatened(GREEN).contains("c5".parse()?));
    /// assert!(game.threatened(RED).is_empty());
    /// # Ok::<(), boardgames_core::ParseError>(())
    /// ```
    #[doc(alias = "attacked")]
    pub fn threatened(&self, seat: Seat) -> SquareSet {
        let slides = Slides::for_rules(self.rules);
        let rivals = Seat::all(self.seats()).filter(|&rival| rival != seat);
        let stacks = rivals.filter_map(|rival| self.with_mover(rival)).flat_map(|it| it.movable());
        let moves = stacks.flat_map(|from| slides.of_stack(from, self.stack(from).height()));
        moves.copied().map(Move::to).collect::<SquareSet>() & self.owned(seat)
    }

    /// How far `seat` has come toward winning: what it has, and what it needs in all.
    ///
    /// | Game | Counts | Of |
    /// | --- | --- | --- |
    /// | Short, for two | its captures | 6 |
    /// | Short, for three | its pile | 10 |
    /// | Short, for four | its pile or, if fewer are missing, its first two captures of each colour | 10, or 6 |
    /// | Full | its stacks and pieces in hand | everyone's |
    ///
    /// ```
    /// use boardgames_core::focus::{Focus, RED};
    ///
    /// let game: Focus = "4/6/8/2GR4/8/8/6/4 G -/GGR short".parse()?;
    /// assert_eq!(game.goal_progress(RED), (2, 6));
    /// # Ok::<(), boardgames_core::ParseError>(())
    /// ```
    pub fn goal_progress(&self, seat: Seat) -> (usize, usize) {
        let (pile, seats) = (self.pile(seat), Seat::all(self.seats()));
        let force = |seat: Seat| {
            let pile = self.pile(seat);
            self.owned(seat).len() + pile.reserve() + usize::from(pile.has_thirteenth())
        };
        if !self.rules.is_short() {
            return (force(seat), seats.map(force).sum());
        }
        let (has, needs) = pile.progress(self.rules);
        (has.min(needs), needs)
    }
}
