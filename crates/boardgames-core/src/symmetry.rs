/// One of the eight ways to turn or mirror a square board, as it is drawn.
///
/// ```
/// use boardgames_core::Symmetry;
///
/// let top_left = (0, 0);
/// assert_eq!(Symmetry::RotateRight.apply(top_left, 8), (0, 7));
/// assert_eq!(Symmetry::RotateRight.inverse(), Symmetry::RotateLeft);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// No change.
    Identity,
    /// Left and right change places.
    MirrorColumns,
    /// Top and bottom change places.
    MirrorRows,
    /// A half turn.
    RotateHalf,
    /// A mirror on the diagonal from the top left.
    Transpose,
    /// A quarter turn clockwise.
    RotateRight,
    /// A quarter turn anticlockwise.
    RotateLeft,
    /// A mirror on the diagonal from the top right.
    AntiTranspose,
}

impl Symmetry {
    /// All eight, starting with [`Identity`](Symmetry::Identity).
    pub const ALL: [Symmetry; 8] = [
        Symmetry::Identity,
        Symmetry::MirrorColumns,
        Symmetry::MirrorRows,
        Symmetry::RotateHalf,
        Symmetry::Transpose,
        Symmetry::RotateRight,
        Symmetry::RotateLeft,
        Symmetry::AntiTranspose,
    ];

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Symmetry {
        match self {
            Symmetry::RotateRight => Symmetry::RotateLeft,
            Symmetry::RotateLeft => Symmetry::RotateRight,
            own_inverse => own_inverse,
        }
    }

    /// Where `(row, column)`, counted from the top left, lands on a board `size` wide.
    pub const fn apply(self, (row, column): (u8, u8), size: u8) -> (u8, u8) {
        let (transposes, mirrors_rows, mirrors_columns) = self.steps();
        let last = size.saturating_sub(1);
        let (row, column) = if transposes { (column, row) } else { (row, column) };
        (
            if mirrors_rows { last.saturating_sub(row) } else { row },
            if mirrors_columns { last.saturating_sub(column) } else { column },
        )
    }

    /// Whether to transpose, then to mirror the rows, then to mirror the columns.
    /// The variants are declared in the order that makes these the bits of their numbers.
    pub(crate) const fn steps(self) -> (bool, bool, bool) {
        let bits = self as u8;
        (bits & 4 != 0, bits & 2 != 0, bits & 1 != 0)
    }
}
