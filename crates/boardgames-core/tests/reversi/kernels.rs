//! Every kernel that this CPU has, and the choice between them.

use crate::agreement::*;
use boardgames_core::{Game, Kernel, Reversi};
use std::hash::{BuildHasher, RandomState};

#[test]
fn counts_to_depth_11() {
    Kernel::available().for_each(|kernel| assert_counts(kernel, 1..=11));
}

#[test]
#[ignore = "takes minutes"]
fn counts_to_depth_14() {
    Kernel::available().for_each(|kernel| assert_counts(kernel, 12..=14));
}

/// `.ci/targets` also runs this unoptimised, as a user's debug build is, where frames are largest.
#[test]
fn perft_and_playouts_fit_a_small_stack() {
    let work = || {
        for kernel in Kernel::available() {
            assert_counts(kernel, 9..=9);
            assert_playouts_agree(kernel);
        }
    };
    std::thread::Builder::new().stack_size(640 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn moves_and_flips_agree() {
    Kernel::available().for_each(|kernel| assert_moves_agree(kernel, 20_000));
}

#[test]
fn batches_agree_with_single_moves() {
    Kernel::available().for_each(|kernel| assert_batches_agree(kernel, 30, 300_000));
}

#[test]
fn playouts_agree() {
    Kernel::available().for_each(assert_playouts_agree);
}

#[test]
fn vectors_agree() {
    Kernel::available().for_each(assert_vectors_agree);
}

#[test]
fn a_position_starts_on_the_best_kernel() {
    assert_eq!(Kernel::available().next(), Some(Kernel::portable()));
    assert_eq!(Kernel::available().last(), Some(Kernel::best()));
    assert_eq!(Reversi::new().kernel(), Kernel::best());
    // The emulated runs of `.ci/targets` say which kernel they are there to test.
    if let Ok(expected) = std::env::var("EXPECTED_KERNEL") {
        assert_eq!(Kernel::best().name(), expected);
    }
}

#[test]
fn the_kernel_stays_with_a_position_but_is_no_part_of_it() {
    let hasher = RandomState::new();
    let start = Reversi::new();
    for kernel in Kernel::available() {
        let mut game = start.with_kernel(kernel);
        assert_eq!(
            (game, game.key(), hasher.hash_one(game)),
            (start, start.key(), hasher.hash_one(start))
        );
        game.play("f5".parse().unwrap()).unwrap();
        assert_eq!(game.kernel(), kernel);
    }
    assert_eq!(size_of::<Reversi>(), 32);
}

#[test]
fn only_kernels_of_this_cpu_are_read() {
    for name in ["portable", "avx2", "avx512", "neon", "simd128"] {
        let present = Kernel::available().find(|kernel| kernel.to_string() == name);
        match name.to_uppercase().parse::<Kernel>() {
            Ok(kernel) => assert_eq!(Some(kernel), present),
            Err(error) => {
                assert_eq!(present, None);
                assert!(
                    error.cause().starts_with(&format!("this CPU lacks {name}; it has portable"))
                );
            }
        }
    }
    assert!("mmx".parse::<Kernel>().unwrap_err().cause().starts_with("no such name"));
}
