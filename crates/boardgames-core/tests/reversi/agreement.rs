//! Holds a kernel to the portable one. It needs no `std`, since `.ci/bare` also runs it
//! in WebAssembly and on an emulated CPU.

use boardgames_core::{
    Game, Kernel, Reversi,
    internals::{Quad, Simd, Vector, dispatch},
    reversi::{Color, SquareSet, playouts},
};
use core::array::from_fn;

/// The leaves from the start, from depth 1 on.
pub const START_COUNTS: [u64; 14] = [
    4,
    12,
    56,
    244,
    1396,
    8200,
    55092,
    390216,
    3005288,
    24571284,
    212258800,
    1939886636,
    18429641748,
    184042084512,
];

fn random_words() -> impl FnMut() -> u64 {
    let mut state = 0x2545_f491_4f6c_dd1d_u64;
    move || {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        state.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

/// Boards from nearly empty to nearly full, most of which play could not reach.
pub fn scattered_positions() -> impl Iterator<Item = Reversi> {
    let mut bits = random_words();
    (0..).map(move |index: usize| {
        let [a, b, c] = [bits(), bits(), bits()];
        let taken = [a & b, a, a | b, a | b | c, (a | b) & 0x007e_7e7e_7e7e_7e00][index % 5];
        let [a, b, c] = [bits(), bits(), bits()];
        let dark = [a, a & b, a & b & c][index % 3];
        let [black, white] = [taken & dark, taken & !dark].map(SquareSet::from_bits);
        Reversi::from_discs(black, white, Color::ALL[index % 2]).unwrap()
    })
}

/// Perft one move at a time, without the batches.
fn plain_perft(game: &Reversi, depth: u32) -> u64 {
    if depth == 1 || game.outcome().is_some() {
        return game.count_moves().max(1) as u64;
    }
    let mut leaves = 0;
    game.for_each_move(|m| {
        let mut next = *game;
        next.play_unchecked(m);
        leaves += plain_perft(&next, depth - 1);
    });
    leaves
}

pub fn assert_counts(kernel: Kernel, depths: core::ops::RangeInclusive<u32>) {
    for depth in depths {
        let leaves = Reversi::new().with_kernel(kernel).perft(depth);
        assert_eq!(leaves, START_COUNTS[depth as usize - 1], "depth {depth} on {kernel}");
    }
}

pub fn assert_moves_agree(kernel: Kernel, positions: usize) {
    for position in scattered_positions().take(positions) {
        // Setting the mover finds the moves afresh, on the new kernel.
        let [game, portable] = [kernel, Kernel::portable()]
            .map(|kernel| position.with_kernel(kernel).with_mover(position.mover()));
        assert_eq!(game.legal_squares(), portable.legal_squares(), "{game:?} on {kernel}");
        portable.for_each_move(|m| {
            let [found, expected] = [game, portable].map(|mut game| {
                let flips = game.flips(m);
                game.play_unchecked(m);
                (flips, game, game.legal_squares(), game.status())
            });
            assert_eq!(found, expected, "{m} in {game:?} on {kernel}");
        });
    }
}

/// Counts ever deeper from each position, until it has over `leaves`.
pub fn assert_batches_agree(kernel: Kernel, positions: usize, leaves: u64) {
    for game in scattered_positions().take(positions) {
        for depth in 1..=10 {
            let expected = plain_perft(&game, depth);
            assert_eq!(
                game.with_kernel(kernel).perft(depth),
                expected,
                "{game:?} at {depth} on {kernel}"
            );
            if expected > leaves {
                break;
            }
        }
    }
}

pub fn assert_playouts_agree(kernel: Kernel) {
    let mut starts = [Reversi::new(); 520];
    starts.iter_mut().skip(20).zip(scattered_positions()).for_each(|(start, game)| *start = game);
    let (mut found, mut expected) = ([0; 520], [0; 520]);
    playouts(&starts.map(|start| start.with_kernel(Kernel::portable())), 5, &mut expected);
    // The small counts play in lanes, and the large ones are bit-sliced.
    for games in [1, 3, 8, 47, 101, 200, 400, 520] {
        playouts(&starts.map(|start| start.with_kernel(kernel))[..games], 5, &mut found);
        assert_eq!(found[..games], expected[..games], "{games} games on {kernel}");
    }
}

/// Every operation of the networks' vectors against its definition.
pub fn assert_vectors_agree(kernel: Kernel) {
    let mut bits = random_words();
    for round in 0..500 {
        // Shifted words give small numbers, and the last kind gives the ends of each range.
        let mut word = || match round % 4 {
            0 | 1 => bits(),
            2 => bits() & 0x0000_7fff_0000_ffff,
            _ => [0x8000_8000_8000_8000, u64::MAX, 0x7f7f_7fff_7fff_ffff][bits() as usize % 3],
        };
        let (a, b): ([u64; 4], [u64; 4]) = (from_fn(|_| word()), from_fn(|_| word()));
        dispatch!(kernel, |isa| {
            assert_integers(isa, a, b, round % 32);
            assert_quads::<2>(isa, a, b, round % 64);
            assert_quads::<3>(isa, a, b, round % 64);
            assert_quads::<4>(isa, a, b, round % 64);
        });
    }
}

fn assert_integers(isa: impl Simd, a: [u64; 4], b: [u64; 4], shift: u32) {
    let [a, b] = [a, b].map(|words| from_fn(|lane| (words[lane / 8] >> (lane % 8 * 8)) as u8));
    let (x, y) = (isa.vector::<[u8; 32]>(&a), isa.vector(&b));
    let bytes = |f: fn(i8, i8) -> i8| from_fn(|lane| f(a[lane] as i8, b[lane] as i8) as u8);
    assert_eq!(x.saturating_add_i8(y).to_array::<[u8; 32]>(), bytes(i8::saturating_add));
    assert_eq!(x.max_i8(y).to_array::<[u8; 32]>(), bytes(i8::max));
    let widened = x.widen_i8().map(Vector::to_array::<[i16; 16]>);
    assert_eq!(widened.as_flattened(), a.map(|byte| i16::from(byte as i8)));

    let [a, b] = [x, y].map(Vector::to_array::<[i16; 16]>);
    let shorts = |f: fn(i16, i16) -> i16| from_fn(|lane| f(a[lane], b[lane]));
    assert_eq!(x.add_i16(y).to_array::<[i16; 16]>(), shorts(i16::wrapping_add));
    assert_eq!(x.max_i16(y).to_array::<[i16; 16]>(), shorts(i16::max));
    let product = |lane: usize| i32::from(a[lane]) * i32::from(b[lane]);
    let dots = from_fn(|pair| product(2 * pair).wrapping_add(product(2 * pair + 1)));
    assert_eq!(x.dot_i16(y).to_array::<[i32; 8]>(), dots);

    let [a, b] = [x, y].map(Vector::to_array::<[i32; 8]>);
    assert_eq!(x.add_i32(y).to_array::<[i32; 8]>(), from_fn(|lane| a[lane].wrapping_add(b[lane])));
    assert_eq!(x.shr_i32(shift).to_array::<[i32; 8]>(), a.map(|lane| lane >> shift));
    assert_eq!(x.sum_i32(), a.into_iter().fold(0, i32::wrapping_add));
    let narrowed = [a, b].map(|lanes| lanes.map(|lane| lane.clamp(-0x8000, 0x7fff) as i16));
    assert_eq!(x.narrow_i32(y).to_array::<[i16; 16]>(), narrowed.as_flattened());
}

fn assert_quads<const N: usize>(isa: impl Simd, a: [u64; 4], b: [u64; 4], bits: u32) {
    let (x, y) = (isa.quad::<N>(a), isa.quad::<N>(b));
    let step = bits as usize % N;
    let found = [x + y, x & y, x | y, !x, x.shl(bits), x.shr(bits), x.count(bits), x.rotate(step)];
    for place in 0..N {
        let (own, other) = (a[place], b[place]);
        let expected = [
            own.wrapping_add(other),
            own & other,
            own | other,
            !own,
            own << bits,
            own >> bits,
            own.count_ones().min(bits).into(),
            a[(place + step) % N],
        ];
        assert_eq!(found.map(|quad| quad.to_array()[place]), expected);
    }
}
