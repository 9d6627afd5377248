//! Self-play that the caller drives, by PUCT and by Gumbel's search, for two to four seats.

use crate::support::{Heaps, after, scrambled, starts};
use boardgames_ai::*;

/// Every episode, by number. It keeps up to `away` batches out, and answers the last first.
fn play_all<G: Game>(
    settings: &SelfPlay<G>,
    (size, away): (usize, usize),
    model: &dyn Fn(&mut Batch<G>),
) -> Vec<Episode<G>> {
    let (mut actor, mut batches, mut episodes) =
        (settings.start().unwrap(), Vec::new(), Vec::new());
    loop {
        let wanted = away - batches.len();
        batches.extend(std::iter::from_fn(|| actor.next_batch(size)).take(wanted));
        let Some(mut batch) = batches.pop() else { break };
        model(&mut batch);
        episodes.extend(actor.submit(batch).unwrap());
    }
    episodes.sort_by_key(|episode| episode.number);
    episodes
}

fn arbitrary<G: Game>(batch: &mut Batch<G>) {
    for mut leaf in batch.leaves() {
        let game = leaf.game();
        leaf.set_mover_value(0.5 + scrambled(game, Seat::FIRST) as f32 / 400.0);
        leaf.set_priors(|m| 129.0 + scrambled(&after(game, m), Seat::FIRST) as f32);
    }
}

fn both_searches<G: Game>(settings: SelfPlay<G>) -> [SelfPlay<G>; 2] {
    [settings.clone(), settings.gumbel(16)]
}

fn share<G: Game>(sample: &Sample<G>, m: G::Move) -> f32 {
    sample.policy().iter().find(|entry| entry.0 == m).unwrap().1
}

#[track_caller]
fn assert_adds_up(shares: impl Iterator<Item = f32>) {
    let total: f32 = shares.inspect(|share| assert!((0.0..=1.0).contains(share))).sum();
    assert!((total - 1.0).abs() < 1e-3, "{total}");
}

#[test]
fn episodes_are_legal_games_with_targets_that_fit() {
    let (mut finished, mut cut_off) = (0, 0);
    for start in starts() {
        let settings = SelfPlay::new(start).games(2).episodes(3).iterations(6).max_plies(70);
        for settings in both_searches(settings) {
            let episodes = play_all(&settings, (2, 1), &arbitrary);
            assert!(episodes.iter().map(|episode| episode.number).eq(0..3));
            for Episode { outcome, samples, .. } in episodes {
                let (mut game, last) = (start, samples.last().unwrap());
                let by_seat = |sample: &Sample<AnyGame>, values: &[f32]| {
                    let mut values = values.to_vec();
                    values.rotate_right(sample.position().to_move().unwrap().index());
                    values
                };
                let result = by_seat(last, last.result());
                for sample in &samples {
                    assert_eq!(*sample.position(), game);
                    assert_eq!(sample.policy().len(), game.count_moves());
                    game.for_each_move(|m| assert!(share(sample, m) >= 0.0));
                    assert_adds_up(sample.policy().iter().map(|entry| entry.1));
                    assert_adds_up(sample.estimate().iter().copied());
                    assert_eq!(by_seat(sample, sample.result()), result);
                    game.play(sample.played()).unwrap();
                }
                assert_eq!(game.outcome(), outcome);
                if let Some(winner) = outcome.and_then(Outcome::winner) {
                    assert_eq!(result[winner.index()], 1.0);
                    finished += 1;
                } else if outcome.is_none() {
                    assert_eq!((samples.len(), last.result()), (70, last.estimate()));
                    cut_off += 1;
                }
            }
        }
    }
    assert!(finished > 0 && cut_off > 0);
}

#[test]
fn games_follow_the_seed_and_not_the_batches() {
    let settings = SelfPlay::new(Heaps::new([9, 8, 7], 3)).episodes(9).iterations(12);
    for settings in both_searches(settings) {
        let text = |seed, games, batches| {
            let settings = settings.clone().seed(seed).games(games);
            format!("{:?}", play_all(&settings, batches, &arbitrary))
        };
        assert_eq!(text(1, 9, (9, 1)), text(1, 9, (2, 3)));
        assert_eq!(text(1, 9, (9, 1)), text(1, 4, (1, 2)));
        assert_ne!(text(1, 9, (9, 1)), text(2, 9, (9, 1)));
    }
}

/// The first sample of each of `count` games.
fn first_samples<G: Game>(
    settings: SelfPlay<G>,
    count: usize,
    model: &dyn Fn(&mut Batch<G>),
) -> Vec<Sample<G>> {
    let settings = settings.games(count).episodes(count as u64).max_plies(1);
    play_all(&settings, (count, 1), model).into_iter().flat_map(|game| game.samples).collect()
}

#[test]
fn each_seat_plays_for_its_own_value() {
    for seats in 2..=4 {
        for mover in Seat::all(seats) {
            // The model likes any position with the third heap cut to 27.
            // The mover's gain comes from the next seat alone, which a sign flip would misread.
            let start = Heaps { mover, ..Heaps::new([30, 30, 30], seats) };
            let model = |batch: &mut Batch<Heaps>| {
                for mut leaf in batch.leaves() {
                    let gain = if leaf.game().stones[2] <= 27 { 0.9 } else { -0.5 };
                    leaf.set_value(mover, (1.0 + gain) / seats as f32);
                    leaf.set_value(mover.next(seats), (1.0 - gain) / seats as f32);
                }
            };
            let settings = SelfPlay::new(start).iterations(9).gumbel(9);
            for sample in first_samples(settings, 4, &model) {
                assert_eq!(sample.played(), (2, 3));
                assert!(share(&sample, (2, 3)) > 0.99);
                assert!((sample.estimate()[0] - 1.9 / seats as f32).abs() < 1e-4);
                assert!((sample.estimate()[1] - 0.1 / seats as f32).abs() < 1e-4);
            }
        }
    }
}

/// Whether `seat` wins whatever all the others do.
fn wins_by_force(game: &Heaps, seat: Seat) -> bool {
    let wins = |m| wins_by_force(&after(game, m), seat);
    match game.status() {
        Status::Over(outcome) => outcome.winner() == Some(seat),
        Status::Turn(mover) if mover == seat => game.legal_moves().into_iter().any(wins),
        Status::Turn(_) => game.legal_moves().into_iter().all(wins),
    }
}

#[test]
fn a_forced_win_is_found_and_is_all_that_is_taught() {
    for seats in 2..=4 {
        // Taking three keeps the turn, so the win is three of its own moves away.
        let start = Heaps::new([3, 3, 2], seats);
        for settings in both_searches(SelfPlay::new(start.clone()).iterations(2000)) {
            for sample in first_samples(settings, 3, &|_| {}) {
                assert_eq!(sample.estimate()[0], 1.0);
                assert!(share(&sample, sample.played()) > 0.0);
                for &(m, share) in sample.policy() {
                    assert!(share == 0.0 || wins_by_force(&after(&start, m), Seat::FIRST));
                }
            }
        }
    }
}

#[test]
fn with_even_values_gumbel_samples_the_priors_and_keeps_them() {
    let priors = |batch: &mut Batch<Heaps>| {
        batch.leaves().for_each(|mut leaf| leaf.set_priors(|(_, count)| count.into()));
    };
    let settings = SelfPlay::new(Heaps::new([90, 0, 0], 3)).iterations(4).gumbel(2);
    let mut played = [0.0f32; 4];
    for sample in first_samples(settings, 3000, &priors) {
        played[usize::from(sample.played().1)] += 6.0 / 3000.0;
        assert!(sample.policy().iter().all(|(m, share)| (6.0 * share - m.1 as f32).abs() < 0.01));
    }
    assert!((1..=3).all(|count| (played[count] - count as f32).abs() < 0.2), "{played:?}");
}

#[test]
fn gumbel_visits_only_its_candidates_and_completes_the_other_values() {
    // Far from the end, the model knows only how many stones the first heap has lost.
    let value = |lost: u8| 0.4 + 0.01 * f32::from(lost);
    let model = |batch: &mut Batch<Heaps>| {
        for mut leaf in batch.leaves() {
            leaf.set_value(Seat::FIRST, value(90 - leaf.game().stones[0]));
            leaf.set_priors(|(_, count)| [5.0, 3.0, 1e-9][usize::from(count) - 1]);
        }
    };
    let settings = SelfPlay::new(Heaps::new([90, 0, 0], 4)).iterations(2).gumbel(2);
    let sample = &first_samples(settings, 1, &model)[0];
    let mixed = (value(0) + 2.0 * (5.0 * value(1) + 3.0 * value(2)) / 8.0) / 3.0;
    let log_odds = |count| (share(sample, (0, count)) / share(sample, (0, 1))).ln();
    assert!((log_odds(2) - 0.6f32.ln() - 51.0 * (value(2) - value(1))).abs() < 0.01);
    assert!((log_odds(3) - 2e-10f32.ln() - 51.0 * (mixed - value(1))).abs() < 0.01);

    // Eight moves get a visit each, and the rest of the visits go below them.
    let start = AnyGame::from(Focus::default());
    let mut actor = SelfPlay::new(start).games(1).iterations(24).gumbel(8).start().unwrap();
    for visit in 0..=24 {
        let batch = actor.next_batch(1).unwrap();
        let is_child = start.legal_moves().iter().any(|&m| after(&start, m) == batch.games()[0]);
        assert_eq!(is_child, (1..=8).contains(&visit));
        actor.submit(batch).unwrap();
    }
}

#[test]
fn noise_and_temperature_are_what_vary_puct() {
    let priors = |batch: &mut Batch<Heaps>| {
        batch.leaves().for_each(|mut leaf| leaf.set_priors(|(_, count)| count.into()));
    };
    let moves_played = |noise, temperature, plies| {
        let settings = SelfPlay::new(Heaps::new([90, 0, 0], 2)).iterations(30);
        let settings = settings.root_noise(0.3, noise).temperature(temperature, plies);
        let samples = first_samples(settings, 60, &priors);
        samples.iter().map(Sample::played).collect::<std::collections::HashSet<_>>().len()
    };
    let varied = [(0.0, 0.0, 1), (0.0, 1.0, 0), (0.0, 1.0, 1), (1.0, 0.0, 1)];
    assert_eq!(varied.map(|(a, b, c)| moves_played(a, b, c)), [1, 1, 3, 3]);
}

#[test]
fn tensors_and_symmetries_agree_with_the_positions() {
    for start in starts() {
        let (seats, space) = (start.seats(), start.move_space());
        let model = |batch: &mut Batch<AnyGame>| {
            let (mut expected, count) = (Vec::new(), batch.games().len());
            batch.games().iter().for_each(|game| game.append_planes(&mut expected));
            let (mut planes, mut masks) = (vec![9.0; expected.len()], vec![true; count * space]);
            batch.write_planes(&mut planes).unwrap();
            batch.write_masks(&mut masks).unwrap();
            assert_eq!(planes, expected);
            let logit =
                |(index, &is_legal)| if is_legal { (index % space % 3) as f32 } else { f32::NAN };
            batch.set_logits(&masks.iter().enumerate().map(logit).collect::<Vec<_>>()).unwrap();
            batch.set_values(&[0.1, 0.2, 0.3, 0.4][..seats].repeat(count)).unwrap();
        };
        // With no weight on values, the improved policy is the model's.
        let settings =
            SelfPlay::new(start).random_plies(9).iterations(1).gumbel(1).gumbel_scale(0.0);
        for sample in first_samples(settings, 3, &model) {
            let (game, mut policy) = (sample.position(), vec![9.0; space]);
            let odds = |m| ((game.move_index(m) % 3) as f32).exp();
            let total: f32 = game.legal_moves().into_iter().map(odds).sum();
            // The one leaf has the next seat to move.
            assert!((sample.estimate()[1] - 0.1).abs() < 1e-6);
            for symmetry in Symmetry::ALL {
                let image = sample.transformed(symmetry);
                image.write_policy(&mut policy);
                assert_adds_up(policy.iter().copied());
                game.for_each_move(|m| {
                    let index = game.move_index(game.transformed_move(m, symmetry));
                    assert!((policy[index] - odds(m) / total).abs() < 1e-5);
                });
                let next = after(game, sample.played()).transformed(symmetry);
                assert_eq!(after(image.position(), image.played()), next);
                assert_eq!(image.result(), sample.result());
            }
        }
    }
}

#[test]
fn a_batch_that_is_dropped_or_refused_is_handed_out_again() {
    let settings = SelfPlay::new(starts()[0]).games(3).random_plies(6);
    let (mut actor, mut other) = (settings.start().unwrap(), settings.start().unwrap());
    let first = actor.next_batch(9).unwrap();
    let leaves = first.games().to_vec();
    assert!(leaves.len() == 3 && actor.next_batch(9).is_none());
    drop(first);
    assert!(actor.next_batch(0).is_none());

    let mut batch = actor.next_batch(9).unwrap();
    let error = batch.write_planes(&mut [0u8; 192]).unwrap_err().to_string();
    assert_eq!(error, "`planes` has the length 192, not 192 for each of 3 positions");
    assert!(batch.write_masks(&mut []).is_err());
    assert!(batch.set_logits(&[0.0; 65]).is_err() && batch.set_values(&[0.5; 4]).is_err());
    assert!(matches!(other.submit(batch), Err(SearchError::ForeignBatch)));
    for (value, logit) in [(1.5, 0.0), (f32::NAN, 0.0), (0.5, f32::NAN), (0.5, f32::INFINITY)] {
        let mut batch = actor.next_batch(9).unwrap();
        assert_eq!(batch.games(), leaves);
        batch.set_values(&[0.5, 0.5, value]).unwrap();
        batch.set_logits(&[logit; 3 * 65]).unwrap();
        assert!(matches!(actor.submit(batch), Err(SearchError::Evaluator(_))));
    }
}

#[test]
fn settings_past_their_limits_are_named() {
    let settings = || SelfPlay::new(Heaps::new([9, 9, 9], 2));
    for (settings, name) in [
        (settings().games(100_001), "number of games"),
        (settings().episodes(0), "episodes"),
        (settings().iterations(0), "iterations"),
        (settings().exploration(f32::NAN), "exploration"),
        (settings().root_noise(0.0, 0.5), "alpha"),
        (settings().root_noise(0.3, 1.5), "weight"),
        (settings().temperature(-1.0, 9), "temperature"),
        (settings().gumbel(0), "considered"),
        (settings().gumbel_scale(f32::INFINITY), "scale"),
        (settings().random_plies(1001), "random plies"),
        (settings().max_plies(0), "most plies"),
        (settings().memory(1 << 20), "memory"),
        (SelfPlay::new(Heaps::new([9, 9, 9], 5)), "seats"),
        (SelfPlay::new(Heaps::new([0, 0, 0], 2)), "over"),
    ] {
        let error = settings.start().unwrap_err().to_string();
        assert!(error.contains(name), "{error}");
    }
}

/// The first move picks one of 16 arms, and little after it matters.
#[derive(Clone, Default)]
struct Bandit {
    arm: Option<u8>,
    plies: usize,
    /// After an arm below this, any reply wins.
    losing: u8,
    /// After this arm nobody has a move, though the game is not over.
    broken: Option<u8>,
}

impl Game for Bandit {
    type Move = u8;

    fn seats(&self) -> usize {
        3
    }

    fn status(&self) -> Status {
        match self.arm {
            None => Status::Turn(Seat::SECOND),
            Some(arm) if arm < self.losing && self.plies > 1 => {
                Status::Over(Outcome::win(Seat::THIRD))
            }
            Some(_) => Status::Turn(Seat::THIRD),
        }
    }

    fn for_each_move(&self, f: impl FnMut(u8)) {
        let is_stuck = self.to_move().is_none() || (self.arm.is_some() && self.arm == self.broken);
        (0..if is_stuck { 0 } else { 16 }).for_each(f);
    }

    fn play_unchecked(&mut self, arm: u8) {
        self.arm.get_or_insert(arm);
        self.plies += 1;
    }
}

impl Encode for Bandit {
    fn move_space(&self) -> usize {
        16
    }

    fn move_index(&self, arm: u8) -> usize {
        arm.into()
    }

    fn move_at(&self, index: usize) -> Option<u8> {
        (index < 16).then_some(index as u8)
    }

    fn plane_shape(&self) -> PlaneShape {
        PlaneShape { planes: 1, rows: 1, columns: 2 }
    }

    fn append_planes(&self, _: &mut Vec<f32>) {
        panic!("it writes its planes in place");
    }

    fn write_planes<T: PlaneValue>(&self, out: &mut [T]) {
        out.copy_from_slice(&[self.plies as f32, 0.5].map(T::from_f32));
    }

    fn transformed(&self, _: Symmetry) -> Bandit {
        self.clone()
    }

    fn transformed_move(&self, arm: u8, _: Symmetry) -> u8 {
        arm
    }
}

#[test]
fn a_game_s_own_write_planes_fills_every_tensor() {
    let (mut floats, mut bytes) = ([9f32; 4], [9u8; 4]);
    let mut env = VecEnv::new(Bandit::default(), 2).unwrap();
    env.observe(EnvBuffers::new().planes(&mut floats)).unwrap();
    env.step(&[3, 4], EnvBuffers::new().planes(&mut bytes)).unwrap();
    assert_eq!((floats, bytes), ([0.0, 0.5, 0.0, 0.5], [255, 128, 255, 128]));

    let mut actor = SelfPlay::new(Bandit::default()).games(2).random_plies(1).start().unwrap();
    let batch = actor.next_batch(2).unwrap();
    let (mut floats, mut bytes) = ([9f32; 4], [9u8; 4]);
    batch.write_planes(&mut floats).unwrap();
    batch.write_planes(&mut bytes).unwrap();
    assert_eq!((floats, bytes), ([1.0, 0.5, 1.0, 0.5], [255, 128, 255, 128]));
}

#[test]
fn gumbel_spends_no_visit_on_a_proven_loss() {
    for (losing, considered) in [(1, 2), (2, 2), (5, 4)] {
        let leaves = std::cell::Cell::new(0);
        let model = |batch: &mut Batch<Bandit>| {
            for mut leaf in batch.leaves() {
                leaves.set(leaves.get() + usize::from(leaf.game().arm >= Some(losing)));
                leaf.set_priors(|arm| if arm < losing { 1.0 } else { 1e-9 });
            }
        };
        let settings = SelfPlay::new(Bandit { losing, ..Bandit::default() }).iterations(64);
        assert!(first_samples(settings.gumbel(considered), 1, &model)[0].played() >= losing);
        // A losing arm takes one visit to be expanded, and one to be proven.
        assert_eq!(leaves.get(), 64 - 2 * usize::from(losing));
    }
}

#[test]
fn a_broken_game_costs_no_other_its_episode() {
    let play = |broken, random_plies| {
        let settings = SelfPlay::new(Bandit { broken, ..Bandit::default() }).games(4).episodes(99);
        let settings = settings.random_plies(random_plies).max_plies(2).iterations(1).gumbel(1);
        let (mut actor, mut ended, mut errors) = (settings.start().unwrap(), Vec::new(), 0);
        while let Some(batch) = actor.next_batch(4) {
            match actor.submit(batch) {
                Ok(episodes) => ended.extend(episodes),
                Err(SearchError::BrokenGame(_)) => errors += 1,
                Err(error) => panic!("{error}"),
            }
        }
        let arm = |episode: Episode<Bandit>| (episode.number, episode.samples[1].position().arm);
        (ended.into_iter().map(arm).collect::<std::collections::BTreeMap<_, _>>(), errors)
    };
    for random_plies in [0, 1] {
        let (mut sound, _) = play(None, random_plies);
        // A game that is broken at the start would be refused then.
        let is_late = |arm| (0..4).all(|number| sound[&number] != arm);
        let broken = sound.values().copied().find(|&arm| is_late(arm)).unwrap();
        sound.retain(|_, arm| *arm != broken);
        let (rest, errors) = play(broken, random_plies);
        assert!(rest == sound && errors > 0, "{errors} errors, and {rest:?}");
    }
}

#[test]
fn the_default_memory_grows_with_the_games() {
    let settings = SelfPlay::new(starts()[1]).games(100_000).iterations(1).gumbel(1).max_plies(80);
    let mut actor = settings.start().unwrap();
    // Only the first game is played: the others' leaves stay away.
    let (first, _away) = (actor.next_batch(1).unwrap(), actor.next_batch(100_000));
    let mut ended = actor.submit(first).unwrap();
    while ended.is_empty() {
        let batch = actor.next_batch(1).unwrap();
        ended = actor.submit(batch).unwrap();
    }
    assert!(ended[0].outcome.is_some() || ended[0].samples.len() == 80);
}

#[test]
fn sequential_halving_doubles_the_visits_of_the_better_half() {
    let visits = std::cell::RefCell::new([0; 16]);
    let model = |batch: &mut Batch<Bandit>| {
        for mut leaf in batch.leaves() {
            let Some(arm) = leaf.game().arm else { continue };
            visits.borrow_mut()[usize::from(arm)] += 1;
            leaf.set_value(Seat::SECOND, f32::from(arm) / 16.0);
        }
    };
    let settings = SelfPlay::new(Bandit::default()).iterations(64).gumbel(16).gumbel_scale(100.0);
    assert_eq!(first_samples(settings, 1, &model)[0].played(), 15);
    assert_eq!(visits.take(), [1, 1, 1, 1, 1, 1, 1, 1, 3, 3, 3, 3, 7, 7, 15, 15]);
}
