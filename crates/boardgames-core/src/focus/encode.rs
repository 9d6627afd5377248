use super::{Focus, Move, Square, SquareSet, Stack, slides::Slides};
use crate::encode::{append_written, write_bits};
use crate::{Encode, Game, PlaneShape, PlaneValue, Symmetry};
use alloc::vec::Vec;

const DROPS: usize = SquareSet::ALL.len();
/// The most entries of a mask that one store sets. Without `up-to`, no stack has more slides.
const RUN: usize = 16;

/// The drops, by index.
static DROP_AT: [Move; DROPS] = {
    let mut drops = [Move::drop(Square::from_low_bits(2)); DROPS];
    let (mut rest, mut index) = (SquareSet::ALL.bits(), 0);
    while index < DROPS {
        drops[index] = Move::drop(Square::from_low_bits(rest.trailing_zeros()));
        (rest, index) = (rest & (rest - 1), index + 1);
    }
    drops
};

#[inline(always)]
fn drop_index(to: Square) -> usize {
    SquareSet::from_bits(to.bit() - 1).len()
}

/// A stack's slides have consecutive indices. This gives the first, and how many there are.
#[inline(always)]
fn slide_indices(game: &Focus) -> impl Fn(Square) -> (usize, usize) {
    let slides = Slides::for_rules(game.rules);
    let all = slides.all();
    move |from| {
        let own = slides.of_stack(from, game.stack(from).height());
        (DROPS + own.first().and_then(|slide| all.element_offset(slide)).unwrap_or(0), own.len())
    }
}

/// Sets the first `count` entries of `mask`, and may clear a few after them.
#[inline(always)]
fn set_run(mask: &mut [bool], count: usize) {
    match mask.first_chunk_mut::<RUN>() {
        Some(run) if count <= RUN => *run = core::array::from_fn(|at| (at as i8) < count as i8),
        _ => mask[..count].fill(true),
    }
}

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
    #[inline]
    fn move_space(&self) -> usize {
        DROPS + Slides::for_rules(self.rules).all().len()
    }

    #[inline]
    fn move_index(&self, m: Move) -> usize {
        let Some(from) = m.from() else {
            return drop_index(m.to());
        };
        let count = if self.rules.is_up_to() { m.count() } else { m.distance() };
        DROPS + Slides::for_rules(self.rules).index_of(Move::pack(from, m.to(), count)).unwrap_or(0)
    }

    #[inline]
    fn move_at(&self, index: usize) -> Option<Move> {
        match index.checked_sub(DROPS) {
            Some(slide) => Slides::for_rules(self.rules).all().get(slide).copied(),
            None => Some(DROP_AT[index]),
        }
    }

    #[inline]
    fn plane_shape(&self) -> PlaneShape {
        let n = self.seats();
        PlaneShape { planes: Stack::MAX_HEIGHT * n + n * n + n + 2, rows: 8, columns: 8 }
    }

    fn append_planes(&self, out: &mut Vec<f32>) {
        append_written(self, out);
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

    #[inline(always)]
    fn write_mask(&self, out: &mut [bool]) {
        assert_eq!(out.len(), self.move_space(), "the length of the mask");
        out.fill(false);
        match self.drop_targets() {
            SquareSet::ALL => out[..DROPS].fill(true),
            targets => targets.iter().for_each(|to| out[drop_index(to)] = true),
        }
        // The stacks come in the order of their indices, so no run clears an earlier one.
        let indices = slide_indices(self);
        for from in self.movable() {
            let (first, count) = indices(from);
            set_run(&mut out[first..], count);
        }
    }

    #[inline(always)]
    fn write_planes<T: PlaneValue>(&self, out: &mut [T]) {
        assert_eq!(out.len(), self.plane_shape().values(), "the length of the planes");
        let (planes, mut next) = (out.as_chunks_mut::<64>().0, 0);
        let (zero, one) = (T::from_f32(0.0), T::from_f32(1.0));
        for depth in 0..Stack::MAX_HEIGHT {
            // Each piece's colour plus 4, or less than 4 where the stack is too low.
            let mut pieces = [0; 64];
            for (piece, stack) in pieces.iter_mut().zip(&self.stacks) {
                let rest = stack.bits() >> (2 * depth);
                *piece = (rest & 3 | if rest >= 4 { 4 } else { 0 }) as u8;
            }
            for color in self.turn_order() {
                for (value, &piece) in planes[next].iter_mut().zip(&pieces) {
                    *value = if piece == 4 + color.index() as u8 { one } else { zero };
                }
                next += 1;
            }
        }
        let mut fill = |value: f32| {
            planes[next] = [T::from_f32(value); 64];
            next += 1;
        };
        for holder in self.turn_order() {
            for color in self.turn_order() {
                fill(self.pile(holder).count(color) as f32 / self.rules.pieces_each() as f32);
            }
        }
        for seat in self.turn_order() {
            fill(self.turn.has_thirteenth(seat).into());
        }
        fill(f32::from(self.quiet) / self.rules.draw_limit().unwrap_or(1) as f32);
        write_bits(SquareSet::ALL.bits(), &mut planes[next]);
    }

    #[inline(always)]
    fn nth_legal_index(&self, mut rank: usize) -> usize {
        let indices = slide_indices(self);
        for from in self.movable() {
            let (first, count) = indices(from);
            if rank < count {
                return first + rank;
            }
            rank -= count;
        }
        match self.drop_targets() {
            SquareSet::ALL => rank,
            targets => targets.iter().nth(rank).map_or(0, drop_index),
        }
    }
}
