//! How near a seat is to its goal, now and after an overflow.

use super::counts::{TABLE_ROWS, progress};
use crate::focus::{Focus, SquareSet, Stack};
use boardgames_core::internals::{CAPTURES, OF_EACH, PILE};
use boardgames_core::{Game, MAX_SEATS, Seat};

/// A full game has no goal, so its seats count as this many pieces from one.
const FAR: usize = 7;

/// The pieces that a seat still needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct GoalDistance {
    pieces: usize,
    /// The colour that does not count toward `pieces`.
    useless: Option<Seat>,
    /// The other way to win: the captures that it lacks of each colour.
    colors: Option<[usize; MAX_SEATS]>,
}

impl GoalDistance {
    #[inline(always)]
    pub(super) fn of(game: &Focus, seat: Seat) -> GoalDistance {
        if !game.rules().is_short() {
            return GoalDistance { pieces: FAR, useless: None, colors: None };
        }
        let mut lacking = [0; MAX_SEATS];
        for color in Seat::all(MAX_SEATS).filter(|&color| color != seat) {
            lacking[color.index()] = OF_EACH.saturating_sub(game.pile(seat).count(color));
        }
        let whole = if game.seats() == 2 { CAPTURES } else { PILE };
        GoalDistance {
            pieces: whole.saturating_sub(progress(game, seat)),
            useless: (game.seats() == 2).then_some(seat),
            colors: (game.seats() == MAX_SEATS).then_some(lacking),
        }
    }

    /// The fewest pieces that would reach it.
    #[inline(always)]
    pub(super) fn distance(&self) -> usize {
        self.colors.map_or(self.pieces, |colors| self.pieces.min(colors.iter().sum()))
    }

    /// The distance once `count` pieces have landed on `stack`. A drop takes a piece from the pile,
    /// which counts against it unless the goal is captures alone.
    #[inline(always)]
    pub(super) fn distance_after(mut self, stack: Stack, count: usize, is_drop: bool) -> usize {
        self.pieces += usize::from(is_drop && self.useless.is_none());
        let fallen = (stack.height() + count).saturating_sub(Stack::MAX_HEIGHT);
        for color in stack.pieces().take(fallen) {
            self.pieces = self.pieces.saturating_sub((Some(color) != self.useless).into());
            if let Some(colors) = &mut self.colors {
                colors[color.index()] = colors[color.index()].saturating_sub(1);
            }
        }
        self.distance()
    }
}

/// A seat's [`progress`], by the nearer of its ways to win.
#[inline(always)]
pub(super) fn nearness(game: &Focus, seat: Seat) -> usize {
    match game.seats() == MAX_SEATS && game.rules().is_short() {
        true => PILE - GoalDistance::of(game, seat).distance(),
        false => progress(game, seat),
    }
}

/// A seat's distance after its best overflow, and after its best on another square.
///
/// Its slides overflow the squares of `overflows`, and `landings` has those that at least two
/// pieces can reach, at least three, and so on.
#[inline(always)]
pub(super) fn threats(
    game: &Focus,
    seat: Seat,
    overflows: u64,
    landings: [u64; Stack::MAX_HEIGHT - 1],
) -> [usize; 2] {
    let goal = GoalDistance::of(game, seat);
    let can_drop = game.pile(seat).reserve() > 0;
    let drops = if can_drop { game.at_least(Stack::MAX_HEIGHT).bits() } else { 0 };
    let mut best = [goal.distance(); 2];
    for square in SquareSet::from_bits(overflows | drops) {
        let has = |squares: u64| (squares >> square.index() & 1) as usize;
        let count = landings.into_iter().fold(1, |count, squares| count + has(squares));
        let distance = goal.distance_after(game.stack(square), count, has(overflows) == 0);
        best = [best[0].min(distance), best[1].min(best[0].max(distance))];
    }
    debug_assert!(best[0] <= best[1] && best[1] < TABLE_ROWS);
    best
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::{GoalDistance, TABLE_ROWS};
    use crate::focus::network::features::Features;
    use crate::focus::{Focus, Rules};
    use crate::hash::mix;
    use boardgames_core::Game;

    #[test]
    fn the_best_threat_is_what_the_best_move_does() {
        for number in 0..6 {
            let rules = Rules::new(2 + number % 3).unwrap().short(true).up_to(number >= 3);
            let (mut game, mut ply) = (Focus::new(rules), 0);
            while let Some(mover) = game.to_move() {
                let mut children: Vec<_> = (game.legal_moves().into_iter())
                    .map(|m| {
                        let mut child = game;
                        child.play_unchecked(m);
                        (GoalDistance::of(&child, mover).distance(), child)
                    })
                    .collect();
                children.sort_by_key(|&(distance, _)| distance);
                let [.., threat, _] = Features::of(&game).seat(0).summary;
                let now = GoalDistance::of(&game, mover).distance();
                assert_eq!(threat % TABLE_ROWS, children[0].0.min(now), "{game:?}");

                ply += 1;
                let pick = mix(number as u64, ply) as usize % children.len();
                let (distance, child) = children[if children[0].0 < now { 0 } else { pick }];
                assert_eq!(distance == 0, child.outcome().is_some(), "{child:?}");
                game = child;
            }
        }
    }
}
