//! Holds a kernel to the portable one. It needs no `std`, since `.ci/bare` also runs it
//! in WebAssembly and on an emulated CPU.

use boardgames_core::{
    Game, Kernel, Reversi,
    internals::{Isa, Layers, dispatch},
    reversi::{Color, SquareSet, playouts},
};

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
    let mut starts = [Reversi::new(); 101];
    starts.iter_mut().skip(20).zip(scattered_positions()).for_each(|(start, game)| *start = game);
    let (mut found, mut expected) = ([0; 101], [0; 101]);
    playouts(&starts.map(|start| start.with_kernel(Kernel::portable())), 5, &mut expected);
    for games in [1, 3, 8, 33, 101] {
        playouts(&starts.map(|start| start.with_kernel(kernel))[..games], 5, &mut found);
        assert_eq!(found[..games], expected[..games], "{games} games on {kernel}");
    }
}

/// The evaluation's layers against their definition, with numbers large enough to wrap.
pub fn assert_layers_agree(kernel: Kernel) {
    use core::array::from_fn;
    let mut words = random_words();
    let mut bits = move || (words() >> 32) as u32;
    for _ in 0..50 {
        let rows: [[u8; 32]; 7] = from_fn(|_| from_fn(|_| bits() as u8));
        let extras: [[[i16; 32]; 4]; 3] = from_fn(|_| from_fn(|_| from_fn(|_| bits() as i16)));
        let weights: [[i16; 32]; 32] = from_fn(|_| from_fn(|_| bits() as i16));
        let picks = from_fn(|_| if bits() % 8 == 0 { bits() } else { bits() % 7 });
        let first = |unit: usize| {
            let (group, column) = (unit / 32, unit % 32);
            let own = picks.iter().skip(group).step_by(4);
            let picked = own.map(|&pick: &u32| i16::from(rows[pick.min(6) as usize][column] as i8));
            picked.chain(extras.iter().map(|extra| extra[group][column])).fold(0, i16::wrapping_add)
        };
        let expected: [i32; 8] = from_fn(|second| {
            let weight = |unit: usize| i32::from(weights[unit / 4][4 * second + unit % 4]);
            (0..128)
                .map(|unit| i32::from(first(unit).max(0)) * weight(unit))
                .fold(0, i32::wrapping_add)
        });
        let layers = Layers { rows: &rows, picks, extras: extras.each_ref(), weights: &weights };
        assert_eq!(dispatch!(kernel, |isa| isa.layers(&layers)), expected, "on {kernel}");
    }
}
