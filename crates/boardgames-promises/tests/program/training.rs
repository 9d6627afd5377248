//! Many games at once, for training a network.

use crate::Result;
use crate::own_game::Stones;
use boardgames_ai::*;

const STONES: Stones = Stones(2, Seat::FIRST);

fn planes_of<T: PlaneValue + Default>(game: &impl Encode) -> Vec<T> {
    let mut planes = vec![T::default(); game.plane_shape().values()];
    game.write_planes(&mut planes);
    planes
}

#[test]
fn an_own_game_is_stepped_with_the_methods_that_it_always_had() -> Result {
    let (start, mut mask) = (STONES, [false; 2]);
    start.write_mask(&mut mask);
    assert_eq!((planes_of::<f32>(&start), planes_of::<u8>(&start)), (vec![2.0], vec![255]));
    assert_eq!((<u8 as PlaneValue>::from_f32(0.5), f32::from_f32(0.5)), (128, 0.5));

    let env = VecEnv::new(start, 2)?.seed(1).parallel(false).random_plies(0)?;
    let mut env = env.max_plies(VecEnv::<Stones>::MAX_PLIES)?;
    let (mut planes, mut masks, mut seats) = ([0f32; 2], [false; 4], [9; 2]);
    let (mut rewards, mut terminated, mut truncated) = ([0.0; 4], [false; 2], [true; 2]);
    env.observe(EnvBuffers::default().masks(&mut masks))?;
    assert_eq!(masks[..2], mask);
    env.random_moves(&mut [0; 2])?;
    let out = EnvBuffers::new().planes(&mut planes).to_move(&mut seats).rewards(&mut rewards);
    env.step(&[0, 1], out.terminated(&mut terminated).truncated(&mut truncated))?;
    assert_eq!((planes, seats, rewards), ([1.0, 2.0], [1, 0], [0.0, 0.0, 1.0, -1.0]));
    assert_eq!((terminated, truncated), ([false, true], [false; 2]));
    assert!(env.games()[1].outcome().is_none() && env.final_position(1).is_some());
    Ok(())
}

#[test]
fn an_environment_says_what_it_refuses() -> Result {
    let too_many = VecEnv::new(STONES, VecEnv::<Stones>::MAX_GAMES + 1).err();
    let mut env = VecEnv::new(STONES, 2)?;
    let steps = [&[0, 2][..], &[0]].map(|moves| env.step(moves, EnvBuffers::new()).err());
    let describe = |error| match error {
        EnvError::OutOfRange { name, given, least, most, .. } => {
            format!("{name} {} {least}", given - most)
        }
        EnvError::IllegalMove { game, index, .. } => format!("{game} {index}"),
        EnvError::BufferSize { name, game, given, needed, .. } => {
            format!("{name} {game} {given} {needed}")
        }
        EnvError::OutOfMemory { bytes, .. } => bytes.to_string(),
        EnvError::GameOver => "over".to_owned(),
        _ => String::new(),
    };
    let texts: Vec<_> =
        too_many.into_iter().chain(steps.into_iter().flatten()).map(describe).collect();
    assert_eq!(texts, ["the number of games 1 1", "1 2", "moves 1 1 2"]);
    Ok(())
}

#[test]
fn self_play_is_driven_by_the_caller() -> Result {
    let settings = SelfPlay::new(STONES).games(2).episodes(2).seed(1).memory(1 << 20);
    let settings = settings.iterations(8).exploration(1.5).random_plies(0).max_plies(9);
    let puct = settings.clone().root_noise(0.3, 0.25).temperature(1.0, 4);
    let (mut other, mut actor): (_, Actor<Stones>) =
        (puct.start()?, settings.gumbel(4).gumbel_scale(0.5).start()?);
    let foreign = other.next_batch(1).ok_or("no batch")?;
    assert!(matches!(actor.submit(foreign), Err(SearchError::ForeignBatch)));

    let mut batch = actor.next_batch(2).ok_or("no batch")?;
    batch.write_planes(&mut [0u8; 2])?;
    batch.write_masks(&mut [false; 4])?;
    batch.set_logits(&[0.0; 4])?;
    batch.set_values(&[0.5; 4])?;
    let Episode { number, outcome, samples, .. } = actor.submit(batch)?.remove(1);
    assert_eq!((number, outcome.and_then(Outcome::winner)), (1, Some(Seat::FIRST)));
    let (sample, mut policy): (Sample<Stones>, _) =
        (samples[0].transformed(Symmetry::Identity), [9.0; 2]);
    sample.write_policy(&mut policy);
    assert_eq!((policy, sample.policy().len()), ([0.0, 1.0], 2));
    assert_eq!(sample.position().move_index(sample.played()), 1);
    assert_eq!([sample.result(), sample.estimate()], [[1.0, 0.0]; 2]);
    Ok(())
}
