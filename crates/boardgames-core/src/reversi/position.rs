use super::{Color, Move, Square, SquareSet};
use crate::Kernel;
use crate::internals::{Isa, dispatch, final_margin};
use core::hash::{Hash, Hasher};

const START_BLACK: u64 = 0x0000_0008_1000_0000;
const START_WHITE: u64 = 0x0000_0010_0800_0000;

/// A Reversi position: the discs and the colour to move. Play it through [`Game`](crate::Game).
///
/// ```
/// use boardgames_core::{Game, Notation, Reversi};
///
/// let mut game = Reversi::new();
/// game.play("f5".parse()?)?;
/// assert_eq!(game.count_moves(), 3);
/// assert_eq!(game.position_text().parse(), Ok(game));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("Othello", "Board", "Position"))]
#[derive(Copy)]
pub struct Reversi {
    /// The mover's discs.
    pub(super) own: u64,
    pub(super) other: u64,
    /// Where the mover can put a disc.
    pub(super) legal: u64,
    /// How many moves there are: 1 when a pass is due, and 0 when the game is over.
    /// The compiler may load a byte as four, which stalls just after a store, so this is wide.
    pub(super) move_count: u32,
    pub(super) mover: Color,
    pub(super) kernel: Kernel,
}

/// Discs that do not make a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// This square was given to both colours.
    #[error("{0} has both a black and a white disc")]
    Overlap(Square),
}

impl Reversi {
    /// The usual start, with Black to move.
    pub fn new() -> Reversi {
        Reversi::assemble(START_BLACK, START_WHITE, Color::Black, Kernel::best())
    }

    /// Any position, whether or not play can reach it.
    ///
    /// # Errors
    ///
    /// [`SetupError::Overlap`] if a square is in both sets.
    ///
    /// # Examples
    ///
    /// ```
    /// use boardgames_core::reversi::{Color, Reversi, SquareSet};
    ///
    /// let (a1, b1) = (SquareSet::from_bits(1), SquareSet::from_bits(2));
    /// assert_eq!(Reversi::from_discs(a1, b1, Color::Black)?.legal_squares().bits(), 4);
    /// assert!(Reversi::from_discs(a1, a1, Color::Black).is_err());
    /// # Ok::<(), boardgames_core::reversi::SetupError>(())
    /// ```
    pub fn from_discs(
        black: SquareSet,
        white: SquareSet,
        mover: Color,
    ) -> Result<Reversi, SetupError> {
        if let Some(square) = (black & white).iter().next() {
            return Err(SetupError::Overlap(square));
        }
        Ok(Reversi::assemble(black.bits(), white.bits(), mover, Kernel::best()))
    }

    /// The same discs with `mover` to move.
    ///
    /// ```
    /// use boardgames_core::reversi::{Color, Reversi};
    ///
    /// let white_starts = Reversi::new().with_mover(Color::White);
    /// assert_eq!(white_starts.discs(Color::Black), Reversi::new().discs(Color::Black));
    /// ```
    #[must_use]
    pub fn with_mover(self, mover: Color) -> Reversi {
        let (black, white) = (self.discs(Color::Black), self.discs(Color::White));
        Reversi::assemble(black.bits(), white.bits(), mover, self.kernel)
    }

    /// The same position, played on `kernel` from here on. It changes only the speed.
    #[must_use]
    pub const fn with_kernel(self, kernel: Kernel) -> Reversi {
        Reversi { kernel, ..self }
    }

    /// The kernel that this position plays on.
    #[inline]
    pub const fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// The colour to move. In a finished game, the colour whose turn it would be.
    #[inline]
    pub const fn mover(&self) -> Color {
        self.mover
    }

    /// The discs of one colour.
    #[inline]
    pub fn discs(&self, color: Color) -> SquareSet {
        SquareSet::from_bits(if color == self.mover { self.own } else { self.other })
    }

    /// The bitboards of the mover's discs and of the other colour's, as in [`SquareSet::bits`].
    #[inline]
    pub const fn bits(&self) -> (u64, u64) {
        (self.own, self.other)
    }

    /// The colour of the disc on `square`, if it has one.
    #[inline]
    pub fn disc_at(&self, square: Square) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.discs(color).contains(square))
    }

    /// The squares with no disc.
    #[doc(alias = "empties")]
    #[inline]
    pub const fn empty_squares(&self) -> SquareSet {
        SquareSet::from_bits(!(self.own | self.other))
    }

    /// Where the mover can put a disc: nowhere when a pass is due or the game is over.
    #[inline]
    pub const fn legal_squares(&self) -> SquareSet {
        SquareSet::from_bits(self.legal)
    }

    /// Whether the mover has no square to play, though the game goes on.
    #[inline]
    pub const fn must_pass(&self) -> bool {
        self.legal == 0 && self.move_count != 0
    }

    /// The discs that `m` would flip: none for a pass or an illegal move.
    #[inline(always)]
    pub fn flips(&self, m: Move) -> SquareSet {
        if self.legal & m.bit() == 0 {
            return SquareSet::EMPTY;
        }
        let (own, other) = self.bits();
        SquareSet::from_bits(dispatch!(self.kernel, |isa| isa.flips(own, other, m.0.into())))
    }

    /// Black's discs less White's if the game ended now, with the empty squares
    /// given to the leader.
    #[doc(alias("disc_difference", "score"))]
    #[inline]
    pub fn margin(&self) -> i32 {
        final_margin(self.discs(Color::Black).bits(), self.discs(Color::White).bits())
    }

    /// The position with these discs, and its legal moves worked out.
    pub(super) fn assemble(black: u64, white: u64, mover: Color, kernel: Kernel) -> Reversi {
        debug_assert_eq!(black & white, 0);
        let (own, other) = if mover == Color::Black { (black, white) } else { (white, black) };
        let legal = dispatch!(kernel, |isa| isa.moves(own, other));
        let mut position = Reversi { own, other, legal, move_count: 0, mover, kernel };
        position.set_move_count(legal.count_ones());
        position
    }

    /// With no legal square, the one move is a pass, unless the other colour has no square either.
    #[inline(always)]
    pub(super) fn set_move_count(&mut self, legal_squares: u32) {
        debug_assert_eq!(legal_squares, self.legal.count_ones());
        self.move_count = legal_squares;
        if legal_squares == 0 {
            self.move_count = has_move(self.other, self.own, self.kernel).into();
        }
    }
}

/// Out of line, because passes are rare.
#[cold]
fn has_move(mover: u64, other: u64, kernel: Kernel) -> bool {
    dispatch!(kernel, |isa| isa.moves(mover, other)) != 0
}

#[expect(clippy::non_canonical_clone_impl, reason = "a block copy defeats store forwarding")]
impl Clone for Reversi {
    #[inline(always)]
    fn clone(&self) -> Reversi {
        let Reversi { own, other, legal, move_count, mover, kernel } = *self;
        // The double negation keeps the compiler from turning this back into a block copy.
        Reversi { own, other, legal, move_count, mover: !!mover, kernel }
    }
}

impl Default for Reversi {
    fn default() -> Reversi {
        Reversi::new()
    }
}

impl PartialEq for Reversi {
    #[inline]
    fn eq(&self, rhs: &Reversi) -> bool {
        (self.bits(), self.mover) == (rhs.bits(), rhs.mover)
    }
}

impl Eq for Reversi {}

impl Hash for Reversi {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.bits(), self.mover).hash(state);
    }
}

/// The position in which `mover` has the discs `own`. They must not overlap `other`.
#[inline]
pub fn from_bits(own: u64, other: u64, mover: Color, kernel: Kernel) -> Reversi {
    let (black, white) = if mover == Color::Black { (own, other) } else { (other, own) };
    Reversi::assemble(black, white, mover, kernel)
}
