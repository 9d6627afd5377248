use crate::{Game, Symmetry};
use alloc::vec::Vec;

/// The size of a position written as planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlaneShape {
    /// How many planes there are.
    pub planes: usize,
    /// The rows of each plane.
    pub rows: usize,
    /// The columns of each row.
    pub columns: usize,
}

impl PlaneShape {
    /// How many values the planes have in all.
    #[inline]
    pub const fn values(self) -> usize {
        self.planes * self.rows * self.columns
    }
}

/// What planes are written as: `f32`, or `u8` for a quarter of the memory.
///
/// A byte is 255 times the value, rounded, as in an image. Values outside 0 to 1 saturate.
pub trait PlaneValue: sealed::Value {
    /// What `value` is written as, for a [`write_planes`](Encode::write_planes) of your own.
    fn from_f32(value: f32) -> Self;
}

impl PlaneValue for f32 {
    #[inline(always)]
    fn from_f32(value: f32) -> f32 {
        value
    }
}

impl PlaneValue for u8 {
    #[inline(always)]
    fn from_f32(value: f32) -> u8 {
        (value * 255.0 + 0.5) as u8
    }
}

pub(crate) mod sealed {
    /// For each byte, its eight bits as values, from the lowest. No row straddles two cache lines.
    #[derive(Debug)]
    #[repr(align(64))]
    pub struct Octets<T>(pub(super) [[T; 8]; 256]);

    pub trait Value: Copy + Send + Sync + 'static {
        const OCTETS: &'static Octets<Self>;
    }

    macro_rules! octets {
        ($zero:expr, $one:expr) => {
            &{
                let (mut table, mut index) = ([[$zero; 8]; 256], 0);
                while index < 256 * 8 {
                    if (index / 8) >> (index % 8) & 1 != 0 {
                        table[index / 8][index % 8] = $one;
                    }
                    index += 1;
                }
                Octets(table)
            }
        };
    }

    impl Value for f32 {
        const OCTETS: &'static Octets<f32> = octets!(0.0, 1.0);
    }

    impl Value for u8 {
        const OCTETS: &'static Octets<u8> = octets!(0, u8::MAX);
    }

    impl Value for bool {
        const OCTETS: &'static Octets<bool> = octets!(false, true);
    }
}

/// Writes a bitboard to the first 64 values of `out`.
#[inline(always)]
pub(crate) fn write_bits<T: sealed::Value>(bits: u64, out: &mut [T]) {
    for (row, byte) in out[..64].as_chunks_mut().0.iter_mut().zip(bits.to_le_bytes()) {
        *row = T::OCTETS.0[usize::from(byte)];
    }
}

/// [`Encode::append_planes`] for a game that writes its planes in place.
pub(crate) fn append_written(game: &impl Encode, out: &mut Vec<f32>) {
    let start = out.len();
    out.resize(start + game.plane_shape().values(), 0.0);
    game.write_planes(&mut out[start..]);
}

/// Lends `work` an empty buffer. A nested call gets another.
#[cfg(feature = "std")]
fn with_buffer(work: impl FnOnce(&mut Vec<f32>)) {
    thread_local! {
        static BUFFER: core::cell::Cell<Vec<f32>> = const { core::cell::Cell::new(Vec::new()) };
    }
    let mut buffer = BUFFER.take();
    buffer.clear();
    work(&mut buffer);
    BUFFER.set(buffer);
}

#[cfg(not(feature = "std"))]
fn with_buffer(work: impl FnOnce(&mut Vec<f32>)) {
    work(&mut Vec::new());
}

/// A game as a neural network needs it: numbered moves, planes and symmetries.
pub trait Encode: Game {
    /// How many move indices there are: the size of a policy. It is the same all game.
    fn move_space(&self) -> usize;

    /// The index of `m`, below [`move_space`](Encode::move_space).
    fn move_index(&self, m: Self::Move) -> usize;

    /// The move with this index, legal or not. `None` past the last index.
    fn move_at(&self, index: usize) -> Option<Self::Move>;

    /// The size of what [`append_planes`](Encode::append_planes) writes. It is the same all game.
    fn plane_shape(&self) -> PlaneShape;

    /// Appends the position as the mover sees it, plane by plane, with rows from the top.
    fn append_planes(&self, out: &mut Vec<f32>);

    /// The position turned or mirrored.
    #[must_use]
    fn transformed(&self, symmetry: Symmetry) -> Self;

    /// The move that does in the [`transformed`](Encode::transformed) position what `m` does here.
    fn transformed_move(&self, m: Self::Move, symmetry: Symmetry) -> Self::Move;

    /// Writes what [`append_planes`](Encode::append_planes) appends into a slice of your tensor.
    ///
    /// The default appends to a buffer and copies that. Each thread keeps its buffer, but without
    /// `std` each call allocates one. Override this to write in place.
    ///
    /// # Panics
    ///
    /// Unless `out` has the length [`PlaneShape::values`].
    ///
    /// # Examples
    ///
    /// ```
    /// use boardgames_core::{Encode, Reversi};
    ///
    /// let (mut planes, mut mask) = ([0u8; 3 * 64], [false; 65]);
    /// Reversi::new().write_planes(&mut planes);
    /// Reversi::new().write_mask(&mut mask);
    /// assert_eq!((planes[2 * 64 + 19], mask[19]), (255, true));
    /// ```
    fn write_planes<T: PlaneValue>(&self, out: &mut [T]) {
        with_buffer(|planes| {
            self.append_planes(planes);
            assert_eq!(out.len(), planes.len(), "the length of the planes");
            out.iter_mut().zip(&*planes).for_each(|(out, &value)| *out = T::from_f32(value));
        });
    }

    /// Sets `out` to true at the index of each legal move, and to false elsewhere.
    ///
    /// # Panics
    ///
    /// Unless `out` has the length [`move_space`](Encode::move_space).
    #[inline]
    fn write_mask(&self, out: &mut [bool]) {
        assert_eq!(out.len(), self.move_space(), "the length of the mask");
        out.fill(false);
        self.for_each_move(|m| out[self.move_index(m)] = true);
    }

    /// The index of the legal move that `for_each_move` gives after `rank` others.
    #[doc(hidden)]
    #[inline]
    fn nth_legal_index(&self, rank: usize) -> usize {
        let (mut seen, mut index) = (0, 0);
        self.for_each_move(|m| {
            if seen == rank {
                index = self.move_index(m);
            }
            seen += 1;
        });
        index
    }
}
