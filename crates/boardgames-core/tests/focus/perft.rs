use crate::{after, counted_positions, model::Model, position};
use boardgames_core::{Focus, Game, Kernel, Notation, focus::Rules};
use std::ops::RangeInclusive;

fn check_counts(depths: RangeInclusive<u32>) {
    for (text, counts) in counted_positions() {
        for kernel in Kernel::available() {
            let game = position(text).with_kernel(kernel);
            for (depth, &count) in (1..).zip(&counts).filter(|(depth, _)| depths.contains(depth)) {
                assert_eq!(game.perft(depth), count, "{text} at depth {depth} on {kernel}");
            }
        }
    }
}

#[test]
fn counts_to_depth_four_on_every_kernel() {
    check_counts(1..=4);
}

#[test]
#[ignore = "deep"]
fn deeper_counts_on_every_kernel() {
    check_counts(5..=u32::MAX);
}

#[test]
fn the_model_agrees_with_the_counts() {
    for (text, counts) in counted_positions() {
        assert_eq!(Model::parse(text).perft(3), counts[2], "{text}");
    }
}

#[test]
fn the_counted_positions_are_the_starts_and_what_play_reaches() {
    let texts: Vec<&str> = counted_positions().map(|(text, _)| text).collect();
    for players in 2..=4 {
        assert_eq!(Focus::new(Rules::new(players).unwrap()).position_text(), texts[players - 2]);
    }
    let moves = "d6-e6 e5-e6 d4-e4 e6-e4 d2-d3 e3-e4 c3-d3 f4-e4 d3-g3 g2-g3 f3-g3 g4-g3";
    assert_eq!(after(Focus::default(), moves).position_text(), texts[4]);
}
