//! What each seat has, and how near that is to a win.

use crate::counted;
use boardgames_ai::{AnyGame, Focus, Game, Seat, focus, reversi::Color};
use std::fmt;

/// The unit of the goal for four that is two captures of each other colour.
const BY_COLOUR: &str = "by colour";

/// How to win, short enough for a margin.
pub fn goal(game: &AnyGame) -> String {
    let rules = game.as_focus().map(Focus::rules);
    format!("To win, {}.", rules.map_or("have the most discs at the end", focus_goal))
}

pub(crate) fn focus_goal(rules: focus::Rules) -> &'static str {
    match (rules.is_short(), rules.players()) {
        (false, _) => "be the last who can move",
        (true, 2) => "capture 6 pieces",
        (true, 3) => "hold 10 pieces, reserve and captured",
        (true, _) => "hold 10 pieces, or capture 2 of each colour",
    }
}

/// A seat's way to the short game's goal. It prints as `4 of 6 captures`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What counts so far.
    pub has: usize,
    /// What wins.
    pub needs: usize,
    /// What is counted.
    pub unit: &'static str,
}

impl Progress {
    pub(crate) fn of(game: &Focus, seat: Seat) -> Option<Progress> {
        let (has, needs) = game.goal_progress(seat);
        let unit = match (game.seats(), needs) {
            (2, _) => "captures",
            (_, 6) => BY_COLOUR,
            _ => "pieces",
        };
        game.rules().is_short().then_some(Progress { has, needs, unit })
    }

    pub(crate) fn is_by_colour(self) -> bool {
        self.unit == BY_COLOUR
    }

    const fn missing(self) -> usize {
        self.needs - self.has
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} {}", self.has, self.needs, self.unit)
    }
}

/// `None` unless it is a short game of Focus.
pub fn progress(game: &AnyGame, seat: Seat) -> Option<Progress> {
    Progress::of(game.as_focus()?, seat)
}

/// The mover's progress after `m`, if that is further from the goal.
pub(crate) fn setback(game: &Focus, m: focus::Move) -> Option<Progress> {
    let (mover, mut next) = (game.to_move()?, *game);
    next.play(m).ok()?;
    let (before, after) = (Progress::of(game, mover)?, Progress::of(&next, mover)?);
    (after.missing() > before.missing()).then_some(after)
}

/// For a mover whom a reserve piece would set back.
pub fn drop_warning(game: &AnyGame) -> Option<String> {
    let game = game.as_focus()?;
    let mut drops = game.drop_targets().into_iter().map(focus::Move::drop);
    let after = drops.find_map(|m| setback(game, m))?;
    Some(format!("A reserve piece sets you back to {after}, unless it lands on a stack of five."))
}

/// A seat's discs, or its stacks and pile, as a phrase.
pub fn holdings(game: &AnyGame, seat: Seat) -> String {
    match game {
        AnyGame::Reversi(game) => counted(game.discs(Color::ALL[seat.index()]).len(), "disc"),
        AnyGame::Focus(game) => {
            let (stacks, pile) = (counted(game.owned(seat).len(), "stack"), game.pile(seat));
            if pile.has_thirteenth() {
                return format!("{stacks}, a spare piece to place");
            }
            format!("{stacks}, {} in reserve, {} captured", pile.reserve(), pile.captured())
        }
    }
}

/// The pieces of a stack from the top, as a phrase such as `red on green`.
pub fn stack(stack: focus::Stack) -> String {
    stack.pieces().rev().map(focus::color_name).collect::<Vec<_>>().join(" on ")
}
