//! The first layer's rows, read without a bounds check for each.

#![allow(unsafe_code)]

/// The units in a row.
pub const ROW: usize = 32;

/// A signed byte for each unit.
pub type Row = [u8; ROW];

/// `N` places among `ROWS` rows. `ROWS` is even, or [`neighbour`](Self::neighbour) won't compile.
pub(super) struct Places<const ROWS: usize, const N: usize> {
    /// In words of eight bytes, which an address can scale.
    starts: [u32; N],
}

const WORDS: u32 = ROW as u32 / 8;

impl<const ROWS: usize, const N: usize> Places<ROWS, N> {
    /// Past the end means the last row.
    #[inline(always)]
    pub(super) fn new(mut indices: [u32; N]) -> Self {
        const { assert!(0 < ROWS && ROWS <= 1 << 28) };
        for index in &mut indices {
            *index = (*index).min(ROWS as u32 - 1) * WORDS;
        }
        let mut places = Places { starts: indices };
        // This keeps them in memory: a load costs less than extracting a vector's lane.
        std::hint::black_box(&mut places);
        places
    }

    #[inline(always)]
    pub(super) fn row<'r>(&self, rows: &'r [Row; ROWS], place: usize) -> &'r Row {
        // SAFETY: `new` made each start that of one of the `ROWS` rows.
        unsafe { &*rows.as_ptr().cast::<u64>().add(self.starts[place] as usize).cast() }
    }

    /// The row whose index differs from that of `place` in the lowest bit alone.
    #[inline(always)]
    pub(super) fn neighbour<'r>(&self, rows: &'r [Row; ROWS], place: usize) -> &'r Row {
        const { assert!(ROWS.is_multiple_of(2)) };
        // SAFETY: as in `row`, and among an even number of rows each has its neighbour.
        unsafe { &*rows.as_ptr().cast::<u64>().add((self.starts[place] ^ WORDS) as usize).cast() }
    }
}
