//! Listing, checking and making moves.

use super::{Focus, Move, SquareSet, slides::Slides};
use crate::{Game, Illegal, IllegalMove, Status};

impl Focus {
    /// How many moves there are, given that the game goes on and no thirteenth piece is due.
    #[inline(always)]
    pub(super) fn count_ordinary_moves(&self) -> usize {
        let drops = SquareSet::ALL.len() * usize::from(self.turn.has_reserve());
        self.count_slides(self.turn.mover()) + drops
    }

    #[inline]
    fn why_illegal(&self, m: Move) -> Option<Illegal> {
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
        let slides = Slides::for_rules(self.rules);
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
        self.store(self.land(self.lift(m.from(), m.count()), m.to()));
    }

    #[inline(always)]
    fn key(&self) -> Option<u64> {
        Some(self.hash_with(self.quiet))
    }

    fn canonical_key(&self) -> Option<u64> {
        self.canonical().0.key()
    }

    #[inline(always)]
    fn repetition_key(&self) -> Option<u64> {
        Some(self.hash_with(0))
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.turn.is_over() || self.turn.has_thirteenth(self.turn.mover()) {
            return self.drop_targets().len();
        }
        self.count_ordinary_moves()
    }

    #[inline]
    fn is_legal(&self, m: Move) -> bool {
        self.why_illegal(m).is_none()
    }

    #[inline]
    fn check(&self, m: Move) -> Result<(), IllegalMove> {
        self.why_illegal(m).map_or(Ok(()), |reason| Err(IllegalMove::new(m, reason)))
    }

    fn perft(&self, depth: u32) -> u64 {
        super::perft::leaves(self, depth)
    }

    #[inline(always)]
    fn accelerate<R>(&self, work: impl FnOnce() -> R) -> R {
        self.kernel.run_narrow(work)
    }
}
