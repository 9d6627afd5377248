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
}
