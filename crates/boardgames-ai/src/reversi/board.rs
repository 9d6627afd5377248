//! A position as two bare bitboards, which is all that the solver and the network need.

use boardgames_core::Reversi;
use boardgames_core::internals::{Isa, final_margin, folded_multiply};

pub(crate) const CORNERS: u64 = 0x8100_0000_0000_0081;
pub(crate) const EDGES: u64 = 0xff81_8181_8181_81ff;
/// Clockwise from a1's.
pub(super) const QUADRANTS: [u64; 4] =
    [0x0f0f_0f0f, 0xf0f0_f0f0, 0xf0f0_f0f0 << 32, 0x0f0f_0f0f << 32];

/// The square that stands for a pass, or for no move.
pub(super) const NO_SQUARE: u32 = 64;

/// The discs of the side to move, and those of the other side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    /// The mover's discs.
    pub own: u64,
    /// The other side's.
    pub other: u64,
}

impl From<&Reversi> for Board {
    #[inline(always)]
    fn from(game: &Reversi) -> Board {
        let (own, other) = game.bits();
        Board { own, other }
    }
}

impl Board {
    /// The empty squares.
    #[inline(always)]
    pub fn empty(self) -> u64 {
        !(self.own | self.other)
    }

    /// How many squares are empty.
    #[inline(always)]
    pub fn empties(self) -> u32 {
        self.empty().count_ones()
    }

    /// The same discs with the other side to move.
    #[inline(always)]
    pub fn passed(self) -> Board {
        Board { own: self.other, other: self.own }
    }

    /// The mover's legal squares.
    #[inline(always)]
    pub fn moves(self, isa: impl Isa) -> u64 {
        isa.moves(self.own, self.other)
    }

    #[inline(always)]
    pub(super) fn flips(self, isa: impl Isa, square: u32) -> u64 {
        isa.flips(self.own, self.other, square)
    }

    /// The board after a disc on `square` has flipped `flips`.
    #[inline(always)]
    pub(super) fn after(self, square: u32, flips: u64) -> Board {
        Board { own: self.other ^ flips, other: self.own ^ flips ^ 1 << square }
    }

    #[inline(always)]
    pub(super) fn play(self, isa: impl Isa, square: u32) -> Board {
        self.after(square, self.flips(isa, square))
    }

    /// The mover's margin if the game ends here.
    #[inline(always)]
    pub(super) fn margin(self) -> i32 {
        final_margin(self.own, self.other)
    }

    #[inline(always)]
    pub(super) fn hash(self) -> u64 {
        folded_multiply(self.own ^ 0x9e37_79b9_7f4a_7c15, self.other ^ 0xc2b2_ae3d_27d4_eb4f)
            .wrapping_mul(0xd6e8_feb8_6659_fd93)
    }
}

/// The squares of `set`, from a1 to h8.
#[inline(always)]
pub(super) fn squares(mut set: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(
        #[inline(always)]
        move || {
            let square = (set != 0).then(|| set.trailing_zeros());
            set &= set.wrapping_sub(1);
            square
        },
    )
}
