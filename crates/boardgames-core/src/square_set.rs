//! Sets of squares on an 8×8 grid. Each game has its own type, and both have the same methods.

use crate::Symmetry;

/// Declares `SquareSet` and `Squares` for the `Square` in scope, on the squares of `$board`.
macro_rules! square_set {
    ($(#[$doc:meta])* board = $board:literal) => {
        $(#[$doc])*
        #[doc(alias = "Bitboard")]
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct SquareSet(pub(super) u64);

        impl SquareSet {
            /// No square.
            pub const EMPTY: SquareSet = SquareSet(0);
            /// Every square of the board.
            pub const ALL: SquareSet = SquareSet($board);

            /// The set with a square for each bit at its [`Square::index`]. Other bits are dropped.
            #[inline(always)]
            pub const fn from_bits(bits: u64) -> SquareSet {
                SquareSet(bits & SquareSet::ALL.0)
            }

            /// A bit for each square, at its [`Square::index`].
            #[inline(always)]
            pub const fn bits(self) -> u64 {
                self.0
            }

            /// This set and `square`.
            #[inline(always)]
            #[must_use]
            pub const fn with(self, square: Square) -> SquareSet {
                SquareSet(self.0 | 1 << square.index())
            }

            /// This set less `square`.
            #[inline(always)]
            #[must_use]
            pub const fn without(self, square: Square) -> SquareSet {
                SquareSet(self.0 & !(1 << square.index()))
            }

            /// Whether `square` is in the set.
            #[inline(always)]
            pub const fn contains(self, square: Square) -> bool {
                self.0 >> square.index() & 1 != 0
            }

            /// Whether all of this set is in `other`.
            #[inline(always)]
            pub const fn is_subset(self, other: SquareSet) -> bool {
                self.0 & !other.0 == 0
            }

            /// How many squares the set has.
            #[inline(always)]
            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            /// Whether the set has no square.
            #[inline(always)]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// The squares, row by row from the top.
            #[inline(always)]
            pub const fn iter(self) -> Squares {
                Squares(self.0)
            }

            /// The set turned or mirrored.
            #[inline]
            #[must_use]
            pub const fn transformed(self, symmetry: $crate::Symmetry) -> SquareSet {
                SquareSet($crate::square_set::transformed(self.0, symmetry))
            }
        }

        square_set!(@operator BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
        square_set!(@operator BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
        square_set!(@operator BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
        square_set!(@operator Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

        impl core::ops::Not for SquareSet {
            type Output = SquareSet;

            #[inline(always)]
            fn not(self) -> SquareSet {
                SquareSet::from_bits(!self.0)
            }
        }

        impl From<Square> for SquareSet {
            #[inline]
            fn from(square: Square) -> SquareSet {
                SquareSet::EMPTY.with(square)
            }
        }

        impl FromIterator<Square> for SquareSet {
            fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> SquareSet {
                squares.into_iter().fold(SquareSet::EMPTY, SquareSet::with)
            }
        }

        impl Extend<Square> for SquareSet {
            fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
                *self |= SquareSet::from_iter(squares);
            }
        }

        impl IntoIterator for SquareSet {
            type Item = Square;
            type IntoIter = Squares;

            #[inline(always)]
            fn into_iter(self) -> Squares {
                self.iter()
            }
        }

        impl core::fmt::Debug for SquareSet {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_set().entries(self.iter()).finish()
            }
        }

        /// The squares of a [`SquareSet`], row by row from the top.
        #[derive(Clone, Debug)]
        pub struct Squares(u64);

        impl Iterator for Squares {
            type Item = Square;

            #[inline(always)]
            fn next(&mut self) -> Option<Square> {
                if self.0 == 0 {
                    return None;
                }
                let square = Square(self.0.trailing_zeros() as u8);
                self.0 &= self.0 - 1;
                Some(square)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                let len = SquareSet(self.0).len();
                (len, Some(len))
            }
        }

        impl DoubleEndedIterator for Squares {
            #[inline]
            fn next_back(&mut self) -> Option<Square> {
                let index = self.0.checked_ilog2()?;
                self.0 ^= 1 << index;
                Some(Square(index as u8))
            }
        }

        impl ExactSizeIterator for Squares {}

        impl core::iter::FusedIterator for Squares {}
    };
    (@operator $name:ident::$method:ident, $assign:ident::$in_place:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl core::ops::$name for SquareSet {
            type Output = SquareSet;

            #[inline(always)]
            fn $method(self, other: SquareSet) -> SquareSet {
                let ($a, $b) = (self.0, other.0);
                SquareSet($bits)
            }
        }

        impl core::ops::$assign for SquareSet {
            #[inline(always)]
            fn $in_place(&mut self, other: SquareSet) {
                *self = core::ops::$name::$method(*self, other);
            }
        }
    };
}
pub(crate) use square_set;

/// Turns or mirrors a bitboard.
#[inline]
pub(crate) const fn transformed(mut bits: u64, symmetry: Symmetry) -> u64 {
    let (transposes, mirrors_rows, mirrors_columns) = symmetry.steps();
    if transposes {
        bits = delta_swap(bits, 0x00aa_00aa_00aa_00aa, 7);
        bits = delta_swap(bits, 0x0000_cccc_0000_cccc, 14);
        bits = delta_swap(bits, 0x0000_0000_f0f0_f0f0, 28);
    }
    if mirrors_rows {
        bits = bits.swap_bytes();
    }
    if mirrors_columns {
        bits = bits.reverse_bits().swap_bytes();
    }
    bits
}

/// Swaps each bit of `mask` with the one `distance` above it.
#[inline]
const fn delta_swap(bits: u64, mask: u64, distance: u32) -> u64 {
    let differing = (bits ^ bits >> distance) & mask;
    bits ^ differing ^ differing << distance
}
