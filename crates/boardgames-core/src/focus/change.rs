//! Making a move, in three steps: lift the pieces, land them, and store what has changed.
//!
//! The first two only read the position and the last only writes one. So the compiler keeps
//! a change in registers, and drops the parts of it that the caller never reads.

use super::{Focus, Pile, Square, SquareSet, Stack, derived::Derived, slides::Slides, turn::Turn};
use crate::Seat;

/// A move half made: its pieces have left their square or pile, and have not yet landed.
#[derive(Clone, Copy)]
pub(super) struct Lift {
    /// The square that a slide leaves, and what stays there.
    origin: Option<(Square, Stack)>,
    pub(super) carried: Stack,
    count: usize,
    /// The mover's pile, a byte for each colour.
    pile: u32,
    turn: Turn,
    derived: Derived,
}

/// The new values of the parts of a position that a move changes.
pub(super) struct Change {
    lift: Lift,
    landed: (Square, Stack),
    mover: Seat,
    quiet: u16,
}

impl Focus {
    /// Takes `count` pieces off a square, or with `None` one from the mover's pile.
    #[inline(always)]
    pub(super) fn lift(&self, from: Option<Square>, count: usize) -> Lift {
        let (mover, turn, derived) = (self.turn.mover(), self.turn, self.derived);
        let (carried, pile) = (Stack::single(mover), u32::from_le_bytes(self.piles[mover.index()]));
        let mut lift = Lift { origin: None, carried, count, pile, turn, derived };
        match from {
            Some(from) => {
                let (left, carried) = self.stack(from).split(count);
                lift.derived.replace(Slides::for_rules(self.rules), from, self.stack(from), left);
                (lift.origin, lift.carried) = (Some((from, left)), carried);
            }
            None if turn.has_thirteenth(mover) => lift.turn.toggle_thirteenth(mover),
            None => lift.pile = pile.wrapping_sub(1 << (8 * mover.index())),
        }
        lift
    }

    /// Puts the lifted pieces on `to`, takes off any overflow, and decides who is next or has won.
    #[inline(always)]
    pub(super) fn land(&self, mut lift: Lift, to: Square) -> Change {
        let mover = self.turn.mover();
        let (landed, spilled) = self.stack(to).push(lift.carried, lift.count);
        lift.derived.replace(Slides::for_rules(self.rules), to, self.stack(to), landed);
        let mut quiet = self.quiet_after_no_capture();
        let mut at_goal = false;
        if !spilled.is_empty() {
            let gained = spilled.counts();
            lift.pile = lift.pile.wrapping_add(gained);
            quiet = if gained & !(0xff << (8 * mover.index())) == 0 { quiet } else { 0 };
            let pile = Pile { owner: mover, counts: lift.pile.to_le_bytes(), thirteenth: false };
            at_goal = pile.meets_goal(self.rules);
        }
        match self.next_seat(&lift.derived) {
            Some(next) if !at_goal => {
                lift.turn.set_mover(next, self.reserve(next) != 0);
                if self.rules.draw_limit() == Some(quiet.into()) {
                    lift.turn.draw();
                }
            }
            _ => {
                lift.turn.set_mover(mover, (lift.pile >> (8 * mover.index())) as u8 != 0);
                lift.turn.win();
            }
        }
        Change { lift, landed: (to, landed), mover, quiet }
    }

    /// The squares where `count` pieces can land by the fast path: no stack overflows, the game is
    /// not drawn, and the next seat still has a move.
    #[inline(always)]
    pub(super) fn simple_landings(&self, count: usize) -> SquareSet {
        let next = self.turn.mover().next(self.rules.players());
        // A move covers one stack at the most.
        let keeps_a_move = self.owned(next).len() > 1 || self.has_piece_in_hand(next);
        let draws = self.rules.draw_limit() == Some(self.quiet_after_no_capture().into());
        let has_room = !self.at_least(Stack::MAX_HEIGHT + 1 - count);
        if keeps_a_move && !draws { has_room } else { SquareSet::EMPTY }
    }

    /// The branchless form of [`land`](Focus::land), for one of the `simple_landings`.
    #[inline(always)]
    pub(super) fn land_simply(&self, mut lift: Lift, to: Square) -> Change {
        let (mover, covered) = (self.turn.mover(), self.stack(to));
        let landed = covered.push_without_spill(lift.carried, lift.count);
        let shape = (covered.height() + lift.count, Some(mover));
        lift.derived.replace_known(Slides::for_rules(self.rules), to, covered, landed, shape);
        let next = mover.next(self.rules.players());
        lift.turn.set_mover(next, self.reserve(next) != 0);
        Change { lift, landed: (to, landed), mover, quiet: self.quiet_after_no_capture() }
    }

    #[inline(always)]
    fn quiet_after_no_capture(&self) -> u16 {
        self.quiet.wrapping_add(self.rules.draw_limit().is_some().into())
    }

    #[inline(always)]
    pub(super) fn store(&mut self, Change { lift, landed, mover, quiet }: Change) {
        if let Some((from, left)) = lift.origin {
            self.stacks[from.index()] = left;
        }
        self.stacks[landed.0.index()] = landed.1;
        self.piles[mover.index()] = lift.pile.to_le_bytes();
        (self.quiet, self.turn, self.derived) = (quiet, lift.turn, lift.derived);
    }

    /// The first seat after the mover that can move on the board that `derived` describes.
    #[inline(always)]
    fn next_seat(&self, derived: &Derived) -> Option<Seat> {
        let mut seat = self.turn.mover().next(self.rules.players());
        while derived.slides(seat) == 0 && !self.has_piece_in_hand(seat) {
            seat = seat.next(self.rules.players());
            if seat == self.turn.mover() {
                return None;
            }
        }
        Some(seat)
    }
}
