use super::{Focus, Move, Square, SquareSet, Stack, slides::Slides};
use crate::{Encode, Game, PlaneShape, Symmetry};
use alloc::vec::Vec;

const DROPS: usize = SquareSet::ALL.len();

/// Move indices are the 52 drops, then the slides: 620 in all, or 2,060 under `up-to`.
/// Without `up-to`, a slide that stops short shares the index of the legal one between its squares.
///
/// Planes are 8×8, and count seats and colours in turn order from the mover. For `n` players:
///
/// | Planes | Each holds |
/// | --- | --- |
/// | 5 × `n` | ones where the piece at a depth from the top has a colour, by depth and then colour |
/// | `n` × `n` | a pile's count of a colour over the pieces that a colour starts with, by holder and then colour |
/// | `n` | ones if a seat has its thirteenth piece in hand |
/// | 1 | the quiet plies over the draw limit |
/// | 1 | ones on the 52 squares |
impl Encode for Focus {
    fn move_space(&self) -> usize {
        DROPS + Slides::for_rules(self.rules).all().len()
    }

    fn move_index(&self, m: Move) -> usize {
        let Some(from) = m.from() else {
            return SquareSet::from_bits(m.to().bit() - 1).len();
        };
        let count = if self.rules.is_up_to() { m.count() } else { m.distance() };
        DROPS + Slides::for_rules(self.rules).index_of(Move::pack(from, m.to(), count)).unwrap_or(0)
    }

    fn move_at(&self, index: usize) -> Option<Move> {
        match index.checked_sub(DROPS) {
            Some(slide) => Slides::for_rules(self.rules).all().get(slide).copied(),
            None => Square::all().nth(index).map(Move::drop),
        }
    }

    fn plane_shape(&self) -> PlaneShape {
        let n = self.seats();
        PlaneShape { planes: Stack::MAX_HEIGHT * n + n * n + n + 2, rows: 8, columns: 8 }
    }

    fn append_planes(&self, out: &mut Vec<f32>) {
        for depth in 0..Stack::MAX_HEIGHT {
            for color in self.turn_order() {
                let has = |stack: &Stack| stack.pieces().nth_back(depth) == Some(color);
                out.extend(self.stacks.iter().map(|stack| f32::from(has(stack))));
            }
        }
        let mut fill = |value: f32| out.extend([value; 64]);
        for holder in self.turn_order() {
            for color in self.turn_order() {
                fill(self.pile(holder).count(color) as f32 / self.rules.pieces_each() as f32);
            }
        }
        self.turn_order().for_each(|seat| fill(self.turn.has_thirteenth(seat).into()));
        fill(f32::from(self.quiet) / self.rules.draw_limit().unwrap_or(1) as f32);
        out.extend((0..64).map(|index| f32::from(Square::from_index(index).is_some())));
    }

    fn transformed(&self, symmetry: Symmetry) -> Focus {
        let mut image = *self;
        Square::all()
            .for_each(|square| image.put(square.transformed(symmetry), self.stack(square)));
        image
    }

    fn transformed_move(&self, m: Move, symmetry: Symmetry) -> Move {
        m.transformed(symmetry)
    }
}
