//! `VecEnv` against the same games played one by one.

use boardgames_core::focus::Rules;
use boardgames_core::*;
use std::fmt::Debug;

/// Everything that a step writes.
#[derive(Clone, Debug, PartialEq)]
struct Outputs<T> {
    planes: Vec<T>,
    masks: Vec<bool>,
    to_move: Vec<u8>,
    rewards: Vec<f32>,
    terminated: Vec<bool>,
    truncated: Vec<bool>,
}

impl<T: PlaneValue> Outputs<T> {
    /// Full of values that a step must overwrite.
    fn new(start: &impl Encode, games: usize, stale: T) -> Outputs<T> {
        Outputs {
            planes: vec![stale; games * start.plane_shape().values()],
            masks: vec![true; games * start.move_space()],
            to_move: vec![9; games],
            rewards: vec![9.0; games * start.seats()],
            terminated: vec![true; games],
            truncated: vec![true; games],
        }
    }

    fn buffers(&mut self) -> EnvBuffers<'_, T> {
        let out = EnvBuffers::new().masks(&mut self.masks).planes(&mut self.planes);
        let out = out.to_move(&mut self.to_move).rewards(&mut self.rewards);
        out.terminated(&mut self.terminated).truncated(&mut self.truncated)
    }
}

/// Gives how many games were won or drawn, and how many were cut off.
fn follows_single_games<G: Encode + PartialEq + Debug>(start: G, max_plies: usize) -> [usize; 2] {
    const GAMES: usize = 5;
    let mut env = VecEnv::new(start.clone(), GAMES).unwrap().max_plies(max_plies).unwrap();
    let (mut out, mut moves) = (Outputs::new(&start, GAMES, 9.0), [0; GAMES]);
    let (mut games, mut endings) = (vec![(start.clone(), 0); GAMES], [0; 2]);
    for _ in 0..=2 * max_plies {
        env.random_moves(&mut moves).unwrap();
        env.step(&moves, out.buffers()).unwrap();
        let mut planes = Vec::new();
        for (number, (game, plies)) in games.iter_mut().enumerate() {
            game.play(game.move_at(moves[number]).unwrap()).unwrap();
            *plies += 1;
            let flags = [game.outcome().is_some(), game.outcome().is_none() && *plies == max_plies];
            assert_eq!([out.terminated[number], out.truncated[number]], flags);
            let (seats, winner) = (game.seats(), game.outcome().and_then(Outcome::winner));
            let loss = -1.0 / (seats - 1) as f32;
            let reward =
                |seat| winner.map_or(0.0, |winner| if winner == seat { 1.0 } else { loss });
            let rewards: Vec<_> = Seat::all(seats).map(reward).collect();
            assert_eq!(out.rewards[number * seats..][..seats], rewards);
            if let Some(kind) = flags.iter().position(|&flag| flag) {
                assert_eq!(env.final_position(number), Some(&*game));
                (*game, *plies, endings[kind]) = (start.clone(), 0, endings[kind] + 1);
            }
            assert_eq!(env.games()[number], *game);
            assert_eq!(Seat::new(out.to_move[number].into()), game.to_move());
            let mut mask = vec![false; game.move_space()];
            game.for_each_move(|m| mask[game.move_index(m)] = true);
            assert_eq!(out.masks[number * mask.len()..][..mask.len()], mask);
            game.append_planes(&mut planes);
        }
        assert_eq!(out.planes, planes);
    }
    endings
}

#[test]
fn reversi_ends_or_is_cut_off_and_starts_again() {
    assert_eq!(follows_single_games(AnyGame::from(Reversi::new()), 20), [0, 10]);
    for kernel in Kernel::available() {
        // A game with no pass ends at the cap, and that is a true ending.
        let [over, cut_off] = follows_single_games(Reversi::new().with_kernel(kernel), 60);
        assert!(over > 0 && cut_off > 0, "{over} {cut_off}");
    }
}

#[test]
fn focus_follows_single_games_under_any_rules() {
    for rules in [Rules::TWO_PLAYERS, Rules::THREE_PLAYERS, Rules::FOUR_PLAYERS] {
        assert_eq!(follows_single_games(Focus::new(rules), 60), [0, 10]);
        assert_eq!(follows_single_games(Focus::new(rules.up_to(true)), 60), [0, 10]);
    }
    // Random games from the start hardly ever end, but these do.
    for ending in ["(RG)R4/8/8/6/4 G -/-", "(BG)R4/8/8/6/4 G -/-/-", "(BYG)2R2/8/8/6/4 G -/-/-/-"] {
        let start: Focus = format!("4/6/8/2{ending}").parse().unwrap();
        assert!(follows_single_games(start, 10)[0] > 0, "{ending}");
    }
}

#[test]
fn planes_show_the_pieces() {
    let mut env = VecEnv::new(Focus::new(Rules::THREE_PLAYERS), 4).unwrap();
    env = env.random_plies(150).unwrap();
    let start = env.games()[0];
    let (mut floats, mut bytes) = (Outputs::new(&start, 4, 9.0), Outputs::new(&start, 4, 9));
    env.observe(floats.buffers()).unwrap();
    env.observe(bytes.buffers()).unwrap();
    assert!(floats.planes.iter().any(|value| value.fract() != 0.0));
    assert!(floats.planes.iter().map(|value| (value * 255.0).round() as u8).eq(bytes.planes));
    for (game, planes) in env.games().iter().zip(floats.planes.chunks(start.plane_shape().values()))
    {
        let mut expected = vec![0.0; 15 * 64];
        for square in focus::Square::all() {
            for (depth, piece) in game.stack(square).pieces().rev().enumerate() {
                let color = (piece.index() + 3 - game.to_move().unwrap().index()) % 3;
                expected[(3 * depth + color) * 64 + square.index()] = 1.0;
            }
        }
        assert_eq!(planes[..15 * 64], expected);
    }
    let (game, mut planes) = (Reversi::new(), [9; 192]);
    game.write_planes(&mut planes);
    let set: Vec<_> = (0..192).filter(|&index| planes[index] != 0).collect();
    assert_eq!(set, [28, 35, 64 + 27, 64 + 36, 128 + 19, 128 + 26, 128 + 37, 128 + 44]);
}

#[test]
fn random_moves_are_uniform() {
    let midgame = VecEnv::new(Focus::default(), 1).unwrap().random_plies(200).unwrap().games()[0];
    let (mut moves, mut counts) = (vec![0; 200 * midgame.count_moves()], [0; 620]);
    VecEnv::new(midgame, moves.len()).unwrap().random_moves(&mut moves).unwrap();
    moves.iter().for_each(|&index| counts[index] += 1);
    midgame.for_each_move(|m| assert!((140..260).contains(&counts[midgame.move_index(m)]), "{m}"));
}

/// The outputs after enough steps for some games to have started again.
fn outputs_of(env: VecEnv<Reversi>) -> Outputs<u8> {
    let (mut env, mut moves) = (env.random_plies(50).unwrap(), [0; 300]);
    let mut out = Outputs::new(&Reversi::new(), 300, 9);
    for _ in 0..21 {
        env.random_moves(&mut moves).unwrap();
        env.step(&moves, out.buffers()).unwrap();
    }
    assert!(out.terminated[256..].contains(&true));
    out
}

#[test]
fn the_seed_alone_decides() {
    let env = |seed| VecEnv::new(Reversi::new(), 300).unwrap().seed(seed);
    let out = outputs_of(env(1));
    assert!(out != outputs_of(env(2)));
    assert!(out == outputs_of(env(1)));
    #[cfg(feature = "parallel")]
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert!(out == pool.install(|| outputs_of(env(1).parallel(true))));
    }
}

#[test]
fn its_moves_replay_a_run_with_random_openings() {
    let env = VecEnv::new(Reversi::new(), 4).unwrap().random_plies(6).unwrap();
    let mut env = env.max_plies(3).unwrap().seed(1);
    let (mut replay, mut moves) = (env.clone(), [0; 4]);
    for _ in 0..10 {
        env.random_moves(&mut moves).unwrap();
        env.step(&moves, EnvBuffers::new()).unwrap();
        replay.step(&moves, EnvBuffers::new()).unwrap();
        assert_eq!(replay.games(), env.games());
    }
}

#[test]
fn a_refused_step_names_the_game_and_changes_nothing() {
    let start = Reversi::new();
    let (mut env, fresh) = (VecEnv::new(start, 3).unwrap(), Outputs::new(&start, 3, 9.0));
    let mut refusal = |moves: &[usize], damage: fn(&mut Outputs<f32>)| {
        let mut out = fresh.clone();
        damage(&mut out);
        let before = out.clone();
        let error = env.step(moves, out.buffers()).unwrap_err();
        assert!(env.games() == [start; 3] && out == before);
        error.to_string()
    };
    for index in [0, 64, 65, usize::MAX] {
        let text = format!("game 2 has no legal move with the index {index}");
        assert_eq!(refusal(&[19, 19, index], |_| {}), text);
    }
    assert_eq!(
        refusal(&[], |_| {}),
        "`moves` ends at game 0: its length is 0, and the games need 3"
    );
    let mut assert_names =
        |start: &str, damage| assert!(refusal(&[19; 3], damage).starts_with(start));
    assert_names("`planes` ends at game 1", |out| out.planes.truncate(200));
    assert_names("`masks` ends at game 3", |out| out.masks.push(true));
    assert_names("`to_move` ends at game 2", |out| out.to_move.truncate(2));
    assert_names("`rewards` ends at game 1", |out| out.rewards.truncate(3));
    assert_names("`terminated` ends at game 0", |out| out.terminated.clear());
    assert_names("`truncated` ends at game 0", |out| out.truncated.clear());
}

#[test]
fn settings_past_their_limits_are_refused() {
    let env = |games| VecEnv::new(Reversi::new(), games);
    let one = || env(1).unwrap();
    for refused in [env(0), env(1_000_001), one().max_plies(0), one().random_plies(1001)] {
        assert!(matches!(refused, Err(EnvError::OutOfRange { .. })));
    }
    let mut history = History::new(Reversi::new());
    history.play_text("f5d6c5f6e7f4g5e6e3").unwrap();
    assert_eq!(VecEnv::new(*history.current(), 1).unwrap_err(), EnvError::GameOver);
    assert!(one().random_plies(1000).unwrap().games()[0].outcome().is_none());
}
