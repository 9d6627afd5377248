use super::{Color, Move, Reversi};
use crate::{Encode, PlaneShape, Symmetry};
use alloc::vec::Vec;

/// A move's index is its square's, or 64 for the pass. The three planes are the mover's
/// discs, the other colour's discs and the legal squares.
impl Encode for Reversi {
    fn move_space(&self) -> usize {
        Move::PASS.index() + 1
    }

    #[inline]
    fn move_index(&self, m: Move) -> usize {
        m.index()
    }

    fn move_at(&self, index: usize) -> Option<Move> {
        Move::from_index(index)
    }

    fn plane_shape(&self) -> PlaneShape {
        PlaneShape { planes: 3, rows: 8, columns: 8 }
    }

    fn append_planes(&self, out: &mut Vec<f32>) {
        for plane in [self.own, self.other, self.legal] {
            out.extend((0..64).map(|square| f32::from((plane >> square) as u8 & 1)));
        }
    }

    fn transformed(&self, symmetry: Symmetry) -> Reversi {
        let [black, white] = Color::ALL.map(|color| self.discs(color).transformed(symmetry).bits());
        Reversi::assemble(black, white, self.mover, self.kernel)
    }

    fn transformed_move(&self, m: Move, symmetry: Symmetry) -> Move {
        m.transformed(symmetry)
    }
}
