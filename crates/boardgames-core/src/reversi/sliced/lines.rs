//! The rules along one line of the board, for a position in each bit of a vector.

use crate::kernel::Lanes;

/// A vector for each square. Each bit of the vectors belongs to a different position.
pub(in crate::reversi) type Planes<V> = [V; 64];

/// `N` squares in a straight line.
#[derive(Clone, Copy)]
pub(in crate::reversi) struct Line<const N: usize> {
    pub start: usize,
    pub step: usize,
    /// 0 for rows, 1 for columns, 2 and 3 for the diagonals.
    pub axis: usize,
}

#[inline(always)]
pub(in crate::reversi) fn row(index: usize) -> Line<8> {
    Line { start: 8 * index, step: 1, axis: 0 }
}

#[inline(always)]
pub(in crate::reversi) fn column(index: usize) -> Line<8> {
    Line { start: index, step: 8, axis: 1 }
}

/// Runs `body` for each diagonal that is long enough to hold a flip, with its length a constant.
///
/// An unoptimised build gives each inlined step its own stack space. The call to `run` hands
/// that space back after the diagonals, so that perft and playouts fit a thread's stack there too.
macro_rules! for_each_diagonal {
    ($isa:ident, |$line:ident| $body:expr) => {
        $isa.run(
            #[inline(always)]
            || {
                for_each_diagonal!(@lengths $line, $body, 3 4 5 6 7);
                for_each_diagonal!(@one $line, $body, 8, 0, 9, 2);
                for_each_diagonal!(@one $line, $body, 8, 7, 7, 3);
            },
        )
    };
    (@lengths $line:ident, $body:expr, $($n:literal)+) => {$(
        for_each_diagonal!(@one $line, $body, $n, 8 - $n, 9, 2);
        for_each_diagonal!(@one $line, $body, $n, 8 * (8 - $n), 9, 2);
        for_each_diagonal!(@one $line, $body, $n, $n - 1, 7, 3);
        for_each_diagonal!(@one $line, $body, $n, 8 * (8 - $n) + 7, 7, 3);
    )+};
    (@one $line:ident, $body:expr, $n:literal, $start:expr, $step:literal, $axis:literal) => {{
        let $line = Line::<$n> { start: $start, step: $step, axis: $axis };
        $body;
    }};
}
pub(in crate::reversi) use for_each_diagonal;

impl<const N: usize> Line<N> {
    #[inline(always)]
    pub fn square(self, place: usize) -> usize {
        self.start + place * self.step
    }

    #[inline(always)]
    pub fn read<V: Lanes>(self, planes: &Planes<V>) -> [V; N] {
        let mut cells = [planes[self.start]; N];
        for place in 1..N {
            cells[place] = planes[self.square(place)];
        }
        cells
    }

    #[inline(always)]
    pub fn write<V: Lanes>(self, planes: &mut Planes<V>, cells: &[V; N]) {
        for place in 0..N {
            planes[self.square(place)] = cells[place];
        }
    }
}

/// The other's discs in runs that start at one of the mover's, going forward and going back.
#[inline(always)]
pub(in crate::reversi) fn runs<V: Lanes, const N: usize>(
    own: &[V; N],
    other: &[V; N],
    zero: V,
) -> [[V; N]; 2] {
    let (mut forward, mut back) = ([zero; N], [zero; N]);
    forward[1] = other[1] & own[0];
    back[N - 2] = other[N - 2] & own[N - 1];
    for ahead in 2..N - 1 {
        let behind = N - 1 - ahead;
        forward[ahead] = other[ahead].and_either(own[ahead - 1], forward[ahead - 1]);
        back[behind] = other[behind].and_either(own[behind + 1], back[behind + 1]);
    }
    [forward, back]
}

/// Adds to `ends` the square after each disc of the [`runs`]. Those that are empty are moves.
#[inline(always)]
pub(in crate::reversi) fn add_ends<V: Lanes, const N: usize>(
    ends: &mut [V; N],
    [forward, back]: &[[V; N]; 2],
) {
    for place in 1..N - 1 {
        ends[place + 1] = ends[place + 1] | forward[place];
        ends[place - 1] = ends[place - 1] | back[place];
    }
}

/// Adds to `changed` the discs of `line` that the `placed` ones flip.
#[inline(always)]
pub(in crate::reversi) fn add_flips<V: Lanes, const N: usize>(
    line: Line<N>,
    placed: &Planes<V>,
    anchored: &[Planes<V>; 4],
    changed: &mut Planes<V>,
) {
    let flipped = flood(&line.read(placed), &line.read(&anchored[line.axis]));
    for place in 1..N - 1 {
        changed[line.square(place)] = changed[line.square(place)] | flipped[place];
    }
}

/// The `placed` disc, and the discs of `anchored` that join it on either side.
#[inline(always)]
pub(in crate::reversi) fn flood<V: Lanes, const N: usize>(
    placed: &[V; N],
    anchored: &[V; N],
) -> [V; N] {
    let mut reached = *placed;
    for place in 1..N - 1 {
        reached[place] = reached[place].or_both(anchored[place], reached[place - 1]);
    }
    for from_end in 2..N {
        let place = N - from_end;
        reached[place] = reached[place].or_both(anchored[place], reached[place + 1]);
    }
    reached
}
