//! Every kernel against the portable one, from any 64 squares.

#![no_main]

use boardgames_core::{
    Game, Kernel, Reversi,
    reversi::{Color, Move, SquareSet, playouts},
};

fn results(game: Reversi, seed: u64) -> impl PartialEq + std::fmt::Debug {
    let children = game.legal_moves().into_iter().map(|m| {
        let mut child = game;
        child.play(m).unwrap();
        (child, child.legal_squares(), child.status())
    });
    let mut margins = [0; 9];
    playouts(&[game; 9], seed, &mut margins);
    // Batches start at depth 6, which is quick only near the end of a game.
    let depth = if game.empty_squares().len() <= 10 { 7 } else { 2 };
    (children.collect::<Vec<_>>(), margins, game.perft(depth))
}

/// An illegal move may give nonsense, but must stay in bounds: the address sanitizer checks that.
fn play_anything(mut game: Reversi, squares: u64) {
    for m in squares.to_le_bytes().into_iter().filter_map(|index| Move::from_index(index.into())) {
        game.play_unchecked(m);
        assert!(game.perft(2) <= 64 * 64);
    }
}

libfuzzer_sys::fuzz_target!(|words: [u64; 3]| {
    let [taken, black, seed] = words;
    let [black, white] = [taken & black, taken & !black].map(SquareSet::from_bits);
    let game = Reversi::from_discs(black, white, Color::Black).unwrap();
    let on = |kernel| results(game.with_kernel(kernel).with_mover(Color::White), seed);
    let expected = on(Kernel::portable());
    for kernel in Kernel::available().skip(1) {
        assert_eq!(on(kernel), expected, "{game:?} on {kernel}");
        play_anything(game.with_kernel(kernel), seed);
    }
});
