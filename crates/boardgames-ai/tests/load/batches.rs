//! The memory of games that are stepped or searched together.

use crate::{assert_out_of_memory, heap, take_turn};
use boardgames_ai::*;

fn assert_steps_allocate_nothing<G: Encode>(start: G) {
    const GAMES: usize = 130;
    let mut env = VecEnv::new(start.clone(), GAMES).unwrap();
    env = env.max_plies(65).unwrap().random_plies(3).unwrap();
    let mut planes = vec![0u8; GAMES * start.plane_shape().values()];
    let (mut masks, mut moves) = (vec![false; GAMES * start.move_space()], [0; GAMES]);
    let before = heap::allocations_on_this_thread();
    for _ in 0..70 {
        env.random_moves(&mut moves).unwrap();
        env.step(&moves, EnvBuffers::new().planes(&mut planes).masks(&mut masks)).unwrap();
    }
    assert_eq!(heap::allocations_on_this_thread(), before);
    assert!(env.final_position(0).is_some());
}

#[test]
fn a_step_allocates_nothing() {
    let _turn = take_turn();
    assert_steps_allocate_nothing(Reversi::new());
    assert_steps_allocate_nothing(Focus::default());
    // This one writes its planes by the trait's default, as a user's game does.
    assert_steps_allocate_nothing(AnyGame::from(Reversi::new()));
}

#[test]
fn self_play_keeps_to_its_cap() {
    const CAP: usize = 1 << 20;
    let (_turn, before) = (take_turn(), heap::bytes_in_use());
    let settings = SelfPlay::new(Focus::default()).games(8).episodes(8).iterations(60);
    let (mut actor, mut peak) = (settings.memory(CAP).start().unwrap(), 0);
    let mut cut_off = 0;
    while let Some(batch) = actor.next_batch(8) {
        let episodes = actor.submit(batch).unwrap();
        cut_off += episodes.into_iter().filter(|episode| episode.outcome.is_none()).count();
        peak = peak.max(heap::bytes_in_use().saturating_sub(before));
    }
    assert!((CAP / 2..CAP + CAP / 16).contains(&peak), "{peak}");
    assert!(cut_off > 0);
}

#[test]
fn games_that_do_not_fit_are_an_error() {
    let _turn = take_turn();
    let mut actor = SelfPlay::new(Focus::default()).start().unwrap();
    let (batch, cap) = (actor.next_batch(256).unwrap(), heap::Cap::above_now(1 << 20));
    assert_out_of_memory(actor.submit(batch));
    assert_out_of_memory(SelfPlay::new(Focus::default()).games(100_000).start());
    assert!(matches!(VecEnv::new(Focus::default(), 100_000), Err(EnvError::OutOfMemory { .. })));
    drop(cap);
    assert_eq!(actor.next_batch(256).unwrap().games().len(), 256);
}
