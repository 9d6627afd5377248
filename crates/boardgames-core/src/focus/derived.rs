//! The bitboards, move counts and hash that follow from the stacks. Moves update them
//! incrementally.

use super::{Square, Stack, slides::Slides};
use crate::Seat;

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Derived {
    /// For each seat, the squares whose top piece is its own.
    pub(super) owned: [u64; 4],
    /// Entry `n` has bit `n` of each square's height.
    pub(super) height_bits: [u64; 3],
    /// Sixteen bits a seat: how many slides its stacks have.
    slide_counts: u64,
    /// The sum of each stack times its square's multiplier.
    pub(super) hash: u64,
}

impl Derived {
    #[inline(always)]
    pub(super) const fn slides(&self, seat: Seat) -> usize {
        (self.slide_counts >> (16 * seat.index())) as u16 as usize
    }

    /// Records that `new` has taken the place of `old`.
    #[inline(always)]
    pub(super) fn replace(&mut self, slides: &Slides, square: Square, old: Stack, new: Stack) {
        self.replace_known(slides, square, old, new, (new.height(), new.owner()));
    }

    /// [`replace`](Derived::replace) for a caller that knows the height and the owner of `new`.
    #[inline(always)]
    pub(super) fn replace_known(
        &mut self,
        slides: &Slides,
        square: Square,
        old: Stack,
        new: Stack,
        (height, owner): (usize, Option<Seat>),
    ) {
        let slide_count =
            |height, seat: Seat| (slides.count(square, height) as u64) << (16 * seat.index());
        let (lost, gained) =
            (slide_count(old.height(), old.top()), slide_count(height, owner.unwrap_or(new.top())));
        self.slide_counts = self.slide_counts.wrapping_sub(lost).wrapping_add(gained);
        let owner = OWNER_LANES[owner.map_or(4, Seat::index)];
        for (owned, lane) in self.owned.iter_mut().zip(owner) {
            *owned = *owned & !square.bit() | lane & square.bit();
        }
        let changed = (old.height() ^ height) as u64;
        for (bit, plane) in self.height_bits.iter_mut().enumerate() {
            *plane ^= (changed >> bit & 1) << square.index();
        }
        let growth = u64::from(new.bits()).wrapping_sub(u64::from(old.bits()));
        self.hash = self.hash.wrapping_add(growth.wrapping_mul(MULTIPLIERS[square.index()]));
    }
}

/// Ones in the owner's lane, so that one vector operation updates all four masks.
static OWNER_LANES: [[u64; 4]; 5] =
    [[!0, 0, 0, 0], [0, !0, 0, 0], [0, 0, !0, 0], [0, 0, 0, !0], [0; 4]];

/// An odd random number for each square, then for each pile.
pub(super) static MULTIPLIERS: [u64; 68] = {
    let mut table = [0; 68];
    let mut index = 0;
    while index < table.len() {
        table[index] = mix(mix(index as u64 + 1)) | 1;
        index += 1;
    }
    table
};

/// A one-to-one hash finaliser. It carries high bits down to low ones, which products do not.
#[inline(always)]
pub(super) const fn mix(bits: u64) -> u64 {
    let product = (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 29
}
