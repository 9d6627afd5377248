use super::{Color, Move, Reversi};
use crate::encode::{append_written, write_bits};
use crate::internals::{Simd, dispatch};
use crate::{Encode, PlaneShape, PlaneValue, Symmetry};
use alloc::vec::Vec;

/// A move's index is its square's, or 64 for the pass. The three planes are the mover's
/// discs, the other colour's discs and the legal squares.
impl Encode for Reversi {
    #[inline]
    fn move_space(&self) -> usize {
        Move::PASS.index() + 1
    }

    #[inline]
    fn move_index(&self, m: Move) -> usize {
        m.index()
    }

    #[inline]
    fn move_at(&self, index: usize) -> Option<Move> {
        Move::from_index(index)
    }

    #[inline]
    fn plane_shape(&self) -> PlaneShape {
        PlaneShape { planes: 3, rows: 8, columns: 8 }
    }

    fn append_planes(&self, out: &mut Vec<f32>) {
        append_written(self, out);
    }

    fn transformed(&self, symmetry: Symmetry) -> Reversi {
        let [black, white] = Color::ALL.map(|color| self.discs(color).transformed(symmetry).bits());
        Reversi::assemble(black, white, self.mover, self.kernel)
    }

    fn transformed_move(&self, m: Move, symmetry: Symmetry) -> Move {
        m.transformed(symmetry)
    }

    #[inline(always)]
    fn write_mask(&self, out: &mut [bool]) {
        assert_eq!(out.len(), self.move_space(), "the length of the mask");
        write_bits(self.legal, out);
        out[Move::PASS.index()] = self.must_pass();
    }

    #[inline(always)]
    fn write_planes<T: PlaneValue>(&self, out: &mut [T]) {
        assert_eq!(out.len(), self.plane_shape().values(), "the length of the planes");
        write_bits(self.own, out);
        write_bits(self.other, &mut out[64..]);
        write_bits(self.legal, &mut out[128..]);
    }

    #[inline(always)]
    fn nth_legal_index(&self, rank: usize) -> usize {
        // An empty mask has 64 trailing zeros, which is the pass.
        let legal = self.legal;
        dispatch!(self.kernel, |isa| isa.nth_bit(legal, rank as u32)).trailing_zeros() as usize
    }
}
