//! Work on many games at once.

use crate::{Workload, workload};
use boardgames_ai::{Encode, EnvBuffers, Focus, Kernel, Reversi, SelfPlay, VecEnv};
use std::hint::black_box;

const GAMES: usize = 64;

pub(crate) fn workloads(kernel: Kernel) -> Vec<Workload> {
    let (reversi, focus) =
        (Reversi::new().with_kernel(kernel), Focus::default().with_kernel(kernel));
    vec![
        workload("reversi/env", move || random_steps(reversi, 1000)),
        workload("reversi/selfplay", move || self_play(reversi, 400)),
        workload("focus/env", move || random_steps(focus, 200)),
    ]
}

fn random_steps<G: Encode>(start: G, steps: usize) -> u64 {
    let mut planes = vec![0f32; GAMES * start.plane_shape().values()];
    let (mut masks, mut moves) = (vec![false; GAMES * start.move_space()], [0; GAMES]);
    let mut env = VecEnv::new(start, GAMES).expect("the game goes on");
    for _ in 0..steps {
        env.random_moves(&mut moves).expect("a place for each game");
        let out = EnvBuffers::new().planes(&mut planes).masks(&mut masks);
        env.step(&moves, black_box(out)).expect("legal moves");
    }
    (steps * GAMES) as u64
}

/// The model leaves every answer even.
fn self_play(start: Reversi, batches: usize) -> u64 {
    let mut planes = vec![0f32; GAMES * start.plane_shape().values()];
    let mut actor =
        SelfPlay::new(start).games(GAMES).random_plies(16).start().expect("sound settings");
    for _ in 0..batches {
        let batch = actor.next_batch(GAMES).expect("a leaf from each game");
        batch.write_planes(black_box(&mut planes)).expect("room for each leaf");
        actor.submit(batch).expect("sound answers");
    }
    (batches * GAMES) as u64
}
