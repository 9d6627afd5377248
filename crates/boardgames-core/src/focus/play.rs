//! Listing, checking and making moves.

use super::{Focus, Move, Stack, slides::Slides};
use crate::{Game, Illegal, IllegalMove, Seat, Status};

impl Focus {
    /// The pieces that a legal move carries.
    #[inline(always)]
    pub(super) fn carried(&self, m: Move) -> Stack {
        match m.from() {
            Some(from) => self.stack(from).split(m.count()).1,
            None => Stack::single(self.turn.mover()),
        }
    }

    /// Takes a move's pieces off the board or out of the mover's pile.
    #[inline(always)]
    fn lift(&mut self, m: Move, mover: Seat) {
        match m.from() {
            Some(from) => self.put(from, self.stack(from).split(m.count()).0),
            None if self.turn.has_thirteenth(mover) => self.turn.toggle_thirteenth(mover),
            None => self.piles[mover.index()][mover.index()] = self.reserve(mover).wrapping_sub(1),
        }
    }

    /// Adds to the mover's pile, and says whether that wins the short game.
    #[inline(always)]
    fn collect(&mut self, spilled: Stack, mover: Seat) -> bool {
        for piece in spilled.pieces() {
            let count = &mut self.piles[mover.index()][piece.index()];
            *count = count.wrapping_add(1);
            if piece != mover {
                self.quiet = 0;
            }
        }
        self.pile(mover).meets_goal(self.rules)
    }

    /// Gives the turn to the next seat that can move, or ends the game.
    #[inline(always)]
    fn end_turn(&mut self, mover: Seat) {
        let mut next = mover.next(self.rules.players());
        while !self.can_move(next) && next != mover {
            next = next.next(self.rules.players());
        }
        self.turn.pass_to(next);
        if next == mover {
            self.turn.win();
        } else if self.rules.draw_limit() == Some(self.quiet_plies()) {
            self.turn.draw();
        }
    }

    #[inline]
    fn objection(&self, m: Move) -> Option<Illegal> {
        let mover = self.turn.mover();
        let placing = self.turn.has_thirteenth(mover);
        Some(match m.from() {
            _ if self.turn.is_over() => Illegal::GameOver,
            None if self.drop_targets().contains(m.to()) => return None,
            None if placing => Illegal::Occupied,
            None => Illegal::NoReserve,
            Some(_) if placing => Illegal::ThirteenthFirst,
            Some(from) if self.stack(from).is_empty() => Illegal::NoStack,
            Some(from) if self.stack(from).top() != mover => Illegal::NotOwner,
            Some(from) if self.stack(from).height() < m.count() => Illegal::StackTooLow,
            Some(_) if m.distance() < m.count() && !self.rules.is_up_to() => Illegal::TooNear,
            Some(_) => return None,
        })
    }
}

impl Game for Focus {
    type Move = Move;

    #[inline(always)]
    fn seats(&self) -> usize {
        self.rules.players()
    }

    #[inline(always)]
    fn status(&self) -> Status {
        self.turn.status()
    }

    #[inline(always)]
    fn for_each_move(&self, mut f: impl FnMut(Move)) {
        let slides = Slides::under(self.rules);
        for from in self.movable() {
            for &m in slides.of_stack(from, self.stack(from).height()) {
                f(m);
            }
        }
        for to in self.drop_targets() {
            f(Move::drop(to));
        }
    }

    #[inline(always)]
    fn play_unchecked(&mut self, m: Move) {
        let mover = self.turn.mover();
        let (kept, spilled) = self.stack(m.to()).under(self.carried(m), m.count());
        self.lift(m, mover);
        self.put(m.to(), kept);
        self.quiet = self.quiet.wrapping_add(self.rules.draw_limit().is_some().into());
        if !spilled.is_empty() && self.collect(spilled, mover) {
            self.turn.win();
        } else {
            self.end_turn(mover);
        }
    }

    #[inline(always)]
    fn key(&self) -> Option<u64> {
        Some(self.hash_with(self.quiet))
    }

    #[inline(always)]
    fn repetition_key(&self) -> Option<u64> {
        Some(self.hash_with(0))
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        let mover = self.turn.mover();
        if self.turn.is_over() || self.turn.has_thirteenth(mover) {
            return self.drop_targets().len();
        }
        self.count_slides(mover) + self.drop_targets().len()
    }

    #[inline]
    fn is_legal(&self, m: Move) -> bool {
        self.objection(m).is_none()
    }

    #[inline]
    fn check(&self, m: Move) -> Result<(), IllegalMove> {
        self.objection(m).map_or(Ok(()), |reason| Err(IllegalMove::new(m, reason)))
    }

    fn perft(&self, depth: u32) -> u64 {
        super::perft::leaves(self, depth)
    }

    #[inline(always)]
    fn accelerate<R>(&self, work: impl FnOnce() -> R) -> R {
        self.kernel.run(work)
    }
}
