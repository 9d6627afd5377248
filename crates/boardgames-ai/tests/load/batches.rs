//! The memory of games that are stepped or searched together.

use crate::{assert_out_of_memory, heap, take_turn};
use boardgames_ai::*;

/// A user's game, with ten times the moves at each ply. It only appends its planes.
#[derive(Clone)]
struct Widening(u32);

impl Game for Widening {
    type Move = u32;

    fn seats(&self) -> usize {
        2
    }

    fn status(&self) -> Status {
        Status::Turn(Seat::FIRST)
    }

    fn for_each_move(&self, f: impl FnMut(u32)) {
        (0..self.0).for_each(f);
    }

    fn play_unchecked(&mut self, _: u32) {
        self.0 = (10 * self.0).min(1000);
    }
}

impl Encode for Widening {
    fn move_space(&self) -> usize {
        1000
    }

    fn move_index(&self, m: u32) -> usize {
        m as usize
    }

    fn move_at(&self, index: usize) -> Option<u32> {
        index.try_into().ok()
    }

    fn plane_shape(&self) -> PlaneShape {
        PlaneShape { planes: 1, rows: 1, columns: 1 }
    }

    fn append_planes(&self, out: &mut Vec<f32>) {
        out.push(0.5);
    }

    fn transformed(&self, _: Symmetry) -> Widening {
        self.clone()
    }

    fn transformed_move(&self, m: u32, _: Symmetry) -> u32 {
        m
    }
}

/// It has more games than one thread steps at a time.
fn env_of<G: Encode>(start: G) -> VecEnv<G> {
    VecEnv::new(start, 130).unwrap().max_plies(4).unwrap().random_plies(3).unwrap()
}

fn allocations_in_steps<G: Encode>(mut env: VecEnv<G>) -> usize {
    let (start, games) = (env.games()[0].clone(), env.games().len());
    let mut planes = vec![0u8; games * start.plane_shape().values()];
    let (mut masks, mut moves) = (vec![false; games * start.move_space()], vec![0; games]);
    let before = heap::allocations_on_this_thread();
    for _ in 0..70 {
        env.random_moves(&mut moves).unwrap();
        env.step(&moves, EnvBuffers::new().planes(&mut planes).masks(&mut masks)).unwrap();
    }
    assert!(env.final_position(0).is_some());
    heap::allocations_on_this_thread() - before
}

#[test]
fn a_step_allocates_nothing() {
    let _turn = take_turn();
    assert_eq!(allocations_in_steps(env_of(Reversi::new())), 0);
    assert_eq!(allocations_in_steps(env_of(Focus::default())), 0);
    assert_eq!(allocations_in_steps(env_of(Widening(1))), 0);
    #[cfg(feature = "parallel")]
    {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let env = env_of(Reversi::new()).parallel(true);
        assert_eq!(pool.install(|| allocations_in_steps(env)), 0);
    }
}

#[test]
fn self_play_searches_no_position_whose_moves_would_pass_its_cap() {
    const CAP: usize = 32 << 10;
    let _turn = take_turn();
    let settings = |moves| SelfPlay::new(Widening(moves)).episodes(1).iterations(4).memory(CAP);
    assert!(settings(1000).start().unwrap_err().to_string().contains("memory"));
    for (random_plies, samples) in [(0, 3), (9, 1)] {
        let mut actor = settings(1).random_plies(random_plies).start().unwrap();
        let mut ended = Vec::new();
        while let Some(batch) = actor.next_batch(1) {
            ended.extend(actor.submit(batch).unwrap());
        }
        assert_eq!((ended[0].outcome, ended[0].samples.len()), (None, samples));
    }
}

#[test]
fn self_play_keeps_to_its_cap() {
    const CAP: usize = 1 << 20;
    let (_turn, before) = (take_turn(), heap::bytes_in_use());
    let settings = SelfPlay::new(Focus::default()).episodes(8).iterations(60);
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
