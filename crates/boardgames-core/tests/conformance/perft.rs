//! `Perft` on all three games.

use crate::{
    suite::{plain_perft, random_games},
    trio::Trio,
};
use boardgames_core::{Focus, Game, Perft, PerftError, Reversi, Seat, Status, focus::Rules};
use std::sync::Mutex;

fn every_way_agrees<G: Game>(game: &G, depth: u32) {
    let perft = || Perft::new(depth).unwrap();
    let expected = plain_perft(game, depth);
    assert_eq!(perft().count(game).unwrap(), expected);
    assert_eq!(perft().on_progress(|_, _| ()).count(game).unwrap(), expected);

    let divided = perft().divide(game).unwrap();
    assert_eq!(divided.iter().map(|&(m, _)| m).collect::<Vec<_>>(), game.legal_moves());
    for &(m, leaves) in &divided {
        let mut next = game.clone();
        next.play(m).unwrap();
        assert_eq!(leaves, next.perft(depth - 1));
    }
    #[cfg(feature = "parallel")]
    assert_eq!(perft().parallel(true).divide(game).unwrap(), divided);

    for parts in [2, 7] {
        let shard = |part| {
            let shard = perft().shard(part, parts).unwrap();
            // Parts that run with other settings must still fit together.
            #[cfg(feature = "parallel")]
            let shard = shard.parallel(part == 2);
            shard.count(game).unwrap()
        };
        assert_eq!((1..=parts).map(shard).sum::<u64>(), expected);
    }
}

fn agrees_from_start_to_end<G: Game>(start: &G, depth: u32) {
    every_way_agrees(start, 1);
    every_way_agrees(start, depth);
    let history = random_games(start).next().unwrap();
    for position in history.positions().iter().rev().take(depth as usize + 1) {
        every_way_agrees(position, depth);
    }
}

#[test]
fn threads_shards_and_divide_agree() {
    agrees_from_start_to_end(&Reversi::new(), 8);
    agrees_from_start_to_end(&Focus::new(Rules::FOUR_PLAYERS), 2);
    agrees_from_start_to_end(&Trio::default(), 5);
}

#[test]
fn shards_are_about_equal() {
    for part in 1..=4 {
        let leaves = Perft::new(9).unwrap().shard(part, 4).unwrap().count(&Reversi::new()).unwrap();
        assert!((700_000..800_000).contains(&leaves), "part {part} has {leaves} of 3005288");
    }
}

#[test]
fn progress_counts_up_to_the_total() {
    let calls = Mutex::new(Vec::new());
    let note = |done, total| calls.lock().unwrap().push((done, total));
    Perft::new(8).unwrap().on_progress(note).count(&Reversi::new()).unwrap();
    let calls = calls.into_inner().unwrap();
    assert!(calls.len() > 100);
    assert_eq!(calls, (1..=calls.len()).map(|done| (done, calls.len())).collect::<Vec<_>>());
}

#[cfg(feature = "parallel")]
#[test]
fn threads_come_from_the_callers_pool_and_only_when_asked() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let in_pool = |_, _| assert!(pool.current_thread_index().is_some());
    let perft = Perft::new(7).unwrap().parallel(true).on_progress(in_pool);
    assert_eq!(pool.install(|| perft.count(&Reversi::new()).unwrap()), 55092);

    let caller = std::thread::current().id();
    let here = |_, _| assert_eq!(std::thread::current().id(), caller);
    assert_eq!(Perft::new(7).unwrap().on_progress(here).count(&Reversi::new()).unwrap(), 55092);
}

#[test]
fn bad_settings_are_refused_by_name() {
    assert_eq!(Perft::new(0).unwrap_err(), PerftError::Depth(0));
    assert_eq!(Perft::new(65).unwrap_err().to_string(), "the depth must be from 1 to 64, not 65");
    let shard = |part, parts| Perft::new(64).unwrap().shard(part, parts).unwrap_err();
    assert_eq!(shard(1, 0), PerftError::ShardCount(0));
    assert_eq!(shard(1, 4097), PerftError::ShardCount(4097));
    assert_eq!(shard(0, 3).to_string(), "the shard must be from 1 to 3, not 0");
    assert_eq!(shard(4, 3).to_string(), "the shard must be from 1 to 3, not 4");
}

#[test]
fn a_count_past_64_bits_is_an_error() {
    /// Two moves, each with as many leaves as the position says.
    #[derive(Clone)]
    struct Vast(u64);

    impl Game for Vast {
        type Move = bool;

        fn seats(&self) -> usize {
            2
        }

        fn status(&self) -> Status {
            Status::Turn(Seat::FIRST)
        }

        fn for_each_move(&self, f: impl FnMut(bool)) {
            [false, true].into_iter().for_each(f);
        }

        fn play_unchecked(&mut self, _: bool) {}

        fn perft(&self, _: u32) -> u64 {
            self.0
        }
    }

    let count = |each| Perft::new(64).unwrap().count(&Vast(each));
    assert_eq!(count(u64::MAX / 2), Ok(u64::MAX - 1));
    assert_eq!(count(u64::MAX / 2 + 1), Err(PerftError::Overflow));
}
