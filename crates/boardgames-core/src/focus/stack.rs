use super::{color_letter, color_of_bits};
use crate::Seat;
use alloc::string::String;
use core::fmt;

/// Up to five pieces, one on another. It prints from bottom to top, as `GGR`.
///
/// ```
/// use boardgames_core::focus::{GREEN, RED, Stack};
///
/// let stack = Stack::from_pieces([GREEN, GREEN, RED]).unwrap();
/// assert_eq!(stack.owner(), Some(RED));
/// assert_eq!(stack.count(GREEN), 2);
/// assert_eq!(stack.to_string(), "GGR");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stack(u16);

impl Stack {
    /// No piece.
    pub const EMPTY: Stack = Stack(1);
    /// The most pieces that a stack keeps.
    pub const MAX_HEIGHT: usize = 5;

    /// The stack of these pieces, from bottom to top. `None` if there are more than five.
    pub fn from_pieces(pieces: impl IntoIterator<Item = Seat>) -> Option<Stack> {
        pieces.into_iter().try_fold(Stack::EMPTY, |stack, piece| {
            let (kept, spilled) = stack.push(Stack::single(piece), 1);
            spilled.is_empty().then_some(kept)
        })
    }

    /// One piece alone.
    #[inline(always)]
    pub const fn single(piece: Seat) -> Stack {
        Stack(4 | piece.index() as u16)
    }

    /// How many pieces there are.
    #[inline(always)]
    pub const fn height(self) -> usize {
        (self.0 as u32 | 1).ilog2() as usize / 2
    }

    /// Whether there is no piece.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 1
    }

    /// The colour of the top piece.
    #[inline(always)]
    pub const fn owner(self) -> Option<Seat> {
        if self.is_empty() { None } else { Some(self.top()) }
    }

    /// The pieces from bottom to top.
    #[inline]
    pub fn pieces(self) -> impl DoubleEndedIterator<Item = Seat> + ExactSizeIterator + Clone {
        (0..self.height()).rev().map(move |depth| color_of_bits(self.0 as u32 >> (2 * depth)))
    }

    /// How many pieces have this colour.
    #[inline(always)]
    pub const fn count(self, color: Seat) -> usize {
        (self.counts() >> (8 * color.index())) as u8 as usize
    }

    /// A number below 2,048 for each stack, to index tables with.
    ///
    /// Each piece is two bits, the top piece lowest, with a 1 above them as a marker.
    #[inline(always)]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// A byte for each colour: how many pieces have it.
    #[inline(always)]
    pub(super) const fn counts(self) -> u32 {
        COUNTS[self.0 as usize % COUNTS.len()]
    }

    /// The owner, without a branch. An empty stack's is meaningless.
    #[inline(always)]
    pub(super) const fn top(self) -> Seat {
        color_of_bits(self.0 as u32)
    }

    /// What stays when the top `count` pieces are lifted, and those pieces.
    #[inline(always)]
    pub(super) const fn split(self, count: usize) -> (Stack, Stack) {
        let marker = 1 << (2 * count);
        (Stack(self.0 >> (2 * count)), Stack(self.0 & (marker - 1) | marker))
    }

    /// This stack with `lifted`, `count` high, on top. There must be room for it.
    #[inline(always)]
    pub(super) const fn push_without_spill(self, lifted: Stack, count: usize) -> Stack {
        debug_assert!(self.height() + count <= Stack::MAX_HEIGHT);
        Stack(self.merged(lifted, count) as u16)
    }

    /// Both stacks in the form of `bits`, up to ten high. Taking 1 first cancels `lifted`'s marker.
    #[inline(always)]
    const fn merged(self, lifted: Stack, count: usize) -> u32 {
        ((self.0 as u32).wrapping_sub(1) << (2 * count)).wrapping_add(lifted.0 as u32)
    }

    /// What stays when `lifted`, `count` high, is put on top, and what leaves the bottom.
    #[inline(always)]
    pub(super) const fn push(self, lifted: Stack, count: usize) -> (Stack, Stack) {
        const FULL: u32 = 1 << (2 * Stack::MAX_HEIGHT);
        let merged = self.merged(lifted, count);
        if merged < 2 * FULL {
            (Stack(merged as u16), Stack::EMPTY)
        } else {
            (Stack(((merged % FULL) | FULL) as u16), Stack((merged / FULL) as u16))
        }
    }
}

/// [`Stack::counts`] for each value of [`Stack::bits`].
static COUNTS: [u32; 2048] = {
    let mut table = [0; 2048];
    let mut bits = 4;
    while bits < table.len() {
        table[bits] = table[bits >> 2] + (1 << (8 * (bits & 3)));
        bits += 1;
    }
    table
};

impl Default for Stack {
    fn default() -> Stack {
        Stack::EMPTY
    }
}

impl fmt::Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.pieces().map(color_letter).collect::<String>())
    }
}

impl fmt::Debug for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({self})")
    }
}
