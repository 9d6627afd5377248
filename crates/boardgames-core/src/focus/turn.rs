use super::color_of_bits;
use crate::{Outcome, Seat, Status};

const WON: u8 = 0b100;
const DRAWN: u8 = 0b1000;
/// Set while Green has its thirteenth piece in hand. Red's and Blue's bits follow.
const GREENS_THIRTEENTH: u8 = 0b1_0000;
const THIRTEENTHS: u8 = 0b111_0000;
const HAS_RESERVE: u8 = 0b1000_0000;

/// The mover in the low two bits, and the flags above.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Turn(u8);

impl Turn {
    pub(super) const GREEN: Turn = Turn(0);

    /// The seat to move, or the winner.
    #[inline(always)]
    pub(super) const fn mover(self) -> Seat {
        color_of_bits(self.0 as u32)
    }

    #[inline(always)]
    pub(super) const fn is_over(self) -> bool {
        self.0 & (WON | DRAWN) != 0
    }

    #[inline(always)]
    pub(super) const fn status(self) -> Status {
        if !self.is_over() {
            Status::Turn(self.mover())
        } else if self.0 & WON != 0 {
            Status::Over(Outcome::win(self.mover()))
        } else {
            Status::Over(Outcome::DRAW)
        }
    }

    #[inline(always)]
    pub(super) const fn has_thirteenth(self, seat: Seat) -> bool {
        self.0 & THIRTEENTHS & GREENS_THIRTEENTH << seat.index() != 0
    }

    #[inline(always)]
    pub(super) const fn toggle_thirteenth(&mut self, seat: Seat) {
        debug_assert!(seat.index() < 3, "only a game of three has thirteenth pieces");
        self.0 ^= GREENS_THIRTEENTH << seat.index();
    }

    /// Whether the mover has a reserve.
    #[inline(always)]
    pub(super) const fn has_reserve(self) -> bool {
        self.0 & HAS_RESERVE != 0
    }

    /// Whether the game goes on and every thirteenth piece is placed.
    #[inline(always)]
    pub(super) const fn is_ordinary(self) -> bool {
        self.0 & (WON | DRAWN | THIRTEENTHS) == 0
    }

    /// Also clears `WON` and `DRAWN`.
    #[inline(always)]
    pub(super) const fn set_mover(&mut self, seat: Seat, has_reserve: bool) {
        self.0 = self.0 & THIRTEENTHS | seat.index() as u8 | (HAS_RESERVE * has_reserve as u8);
    }

    #[inline(always)]
    pub(super) const fn win(&mut self) {
        self.0 |= WON;
    }

    #[inline(always)]
    pub(super) const fn draw(&mut self) {
        self.0 |= DRAWN;
    }

    /// The bits to hash. Whether the game is over follows from the rest of a position.
    #[inline(always)]
    pub(super) const fn bits(self) -> u8 {
        self.0 & !(WON | DRAWN)
    }
}
