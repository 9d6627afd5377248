use super::{Color, Move, Reversi};
use crate::internals::{Isa, dispatch, folded_multiply};
use crate::{Game, Illegal, IllegalMove, Outcome, Seat, Status};
use core::cmp::Ordering;

impl Game for Reversi {
    type Move = Move;

    #[inline(always)]
    fn seats(&self) -> usize {
        2
    }

    #[inline(always)]
    fn status(&self) -> Status {
        if self.move_count != 0 {
            return Status::Turn(self.mover.seat());
        }
        let margin = self.margin();
        let outcome = match margin.cmp(&0) {
            Ordering::Greater => Outcome::win(Color::Black.seat()),
            Ordering::Less => Outcome::win(Color::White.seat()),
            Ordering::Equal => Outcome::DRAW,
        };
        Status::Over(outcome.with_margin(margin as i16))
    }

    #[inline(always)]
    fn to_move(&self) -> Option<Seat> {
        (self.move_count != 0).then_some(self.mover.seat())
    }

    #[inline(always)]
    fn for_each_move(&self, mut f: impl FnMut(Move)) {
        // An empty mask has 64 trailing zeros, which is the pass, so `f` has one call site.
        let mut rest = self.legal;
        for _ in 0..self.move_count {
            f(Move(rest.trailing_zeros() as u8));
            rest &= rest.wrapping_sub(1);
        }
    }

    #[inline(always)]
    fn play_unchecked(&mut self, m: Move) {
        let (own, other, square) = (self.own, self.other, m.0.into());
        let count;
        (self.own, self.other, self.legal, count) =
            dispatch!(self.kernel, isa => after_move(isa, own, other, square));
        self.mover = !self.mover;
        self.set_move_count(count);
    }

    #[inline(always)]
    fn key(&self) -> Option<u64> {
        let own = folded_multiply(self.own ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15);
        let both = folded_multiply(own ^ self.other, 0xd1b5_4a32_d192_ed03);
        Some(both ^ (self.mover as u64).wrapping_neg())
    }

    /// It is also the same with the colours swapped.
    fn canonical_key(&self) -> Option<u64> {
        Reversi { mover: Color::Black, ..self.canonical().0 }.key()
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        self.move_count as usize
    }

    #[inline(always)]
    fn is_legal(&self, m: Move) -> bool {
        if m.is_pass() { self.must_pass() } else { self.legal & m.bit() != 0 }
    }

    #[inline]
    fn check(&self, m: Move) -> Result<(), IllegalMove> {
        let reason = match m.square() {
            _ if self.is_legal(m) => return Ok(()),
            _ if self.move_count == 0 => Illegal::GameOver,
            None => Illegal::UnforcedPass,
            Some(square) if self.empty_squares().contains(square) => Illegal::TurnsNothing,
            Some(_) => Illegal::Occupied,
        };
        Err(IllegalMove::new(m, reason))
    }

    fn perft(&self, depth: u32) -> u64 {
        super::perft::count(self, depth)
    }

    #[inline(always)]
    fn accelerate<R>(&self, work: impl FnOnce() -> R) -> R {
        self.kernel.run(work)
    }
}

/// The next mover's discs, the other side's, and that mover's legal squares with their count.
#[inline(always)]
fn after_move(isa: impl Isa, own: u64, other: u64, square: u32) -> (u64, u64, u64, u32) {
    // A closure and its result stay in registers only up to two words each, so the discs change in
    // place. The gap keeps the compiler from loading both as one, which would stall.
    let mut sides = [own, 0, other];
    let in_place = &mut sides;
    let (legal, count) = isa.run(
        #[inline(always)]
        move || {
            let [own, _, other] = in_place;
            let (discs, remaining, legal) = isa.discs_and_replies(*own, *other, square);
            (*own, *other) = (remaining, discs);
            (legal, legal.count_ones())
        },
    );
    (sides[0], sides[2], legal, count)
}
