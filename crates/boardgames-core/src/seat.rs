use core::fmt;

/// The most seats that a [`Game`](crate::Game) can have.
pub const MAX_SEATS: usize = 4;

/// A place at the table, numbered from 0.
///
/// ```
/// use boardgames_core::Seat;
///
/// assert_eq!(Seat::new(1), Some(Seat::SECOND));
/// assert_eq!(Seat::THIRD.next(3), Seat::FIRST);
/// ```
#[doc(alias("side", "player"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// Seat 0: Black in Reversi, Green in Focus. It need not be the one that starts.
    pub const FIRST: Seat = Seat(0);
    /// Seat 1: White in Reversi, Red in Focus.
    pub const SECOND: Seat = Seat(1);
    /// Seat 2: Blue in Focus.
    pub const THIRD: Seat = Seat(2);
    /// Seat 3: Yellow in Focus.
    pub const FOURTH: Seat = Seat(3);

    /// The seat with this number, or `None` from [`MAX_SEATS`] on.
    #[inline]
    pub const fn new(index: usize) -> Option<Seat> {
        if index < MAX_SEATS { Some(Seat(index as u8)) } else { None }
    }

    /// This seat's number, below [`MAX_SEATS`].
    #[inline]
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop bounds checks on per-seat arrays.
        self.0 as usize & (MAX_SEATS - 1)
    }

    /// The seats of a table of `count`, in order.
    #[inline]
    pub fn all(count: usize) -> impl DoubleEndedIterator<Item = Seat> + ExactSizeIterator + Clone {
        (0..count.min(MAX_SEATS) as u8).map(Seat)
    }

    /// The next seat round a table of `count`.
    #[inline]
    #[must_use]
    pub const fn next(self, count: usize) -> Seat {
        let next = self.index() + 1;
        if next < count && next < MAX_SEATS { Seat(next as u8) } else { Seat::FIRST }
    }
}

/// A set of seats.
///
/// ```
/// use boardgames_core::{Seat, SeatSet};
///
/// let team: SeatSet = [Seat::FIRST, Seat::THIRD].into_iter().collect();
/// assert!(team.contains(Seat::THIRD));
/// assert_eq!(team.len(), 2);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SeatSet(u8);

impl SeatSet {
    /// No seat.
    pub const EMPTY: SeatSet = SeatSet(0);

    /// This set and `seat`.
    #[inline]
    #[must_use]
    pub const fn with(self, seat: Seat) -> SeatSet {
        SeatSet(self.0 | 1 << seat.0)
    }

    /// Whether `seat` is in the set.
    #[inline]
    pub const fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 != 0
    }

    /// How many seats the set has.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no seat.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The seats in order.
    pub fn iter(self) -> impl Iterator<Item = Seat> + Clone {
        Seat::all(MAX_SEATS).filter(move |&seat| self.contains(seat))
    }
}

impl FromIterator<Seat> for SeatSet {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> SeatSet {
        seats.into_iter().fold(SeatSet::EMPTY, SeatSet::with)
    }
}

impl fmt::Debug for SeatSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
