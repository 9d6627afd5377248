use crate::agreement::scattered_positions;
use boardgames_core::{Game, Kernel, Reversi, reversi::playouts};
use std::collections::BTreeMap;

/// Adds the chance of each final margin under uniform play.
fn add_chances(game: &Reversi, chance: f64, chances: &mut BTreeMap<i8, f64>) {
    if game.outcome().is_some() {
        *chances.entry(game.margin() as i8).or_default() += chance;
    }
    game.for_each_move(|m| {
        let mut next = *game;
        next.play_unchecked(m);
        add_chances(&next, chance / game.count_moves() as f64, chances);
    });
}

#[test]
fn margins_come_as_often_as_uniform_play_gives_them() {
    const GAMES: usize = 4000;
    for game in scattered_positions().filter(|game| game.empty_squares().len() <= 7).take(24) {
        let mut chances = BTreeMap::new();
        add_chances(&game, 1.0, &mut chances);
        let mut margins = [0; GAMES];
        playouts(&vec![game; GAMES], 11, &mut margins);
        assert!(margins.iter().all(|margin| chances.contains_key(margin)), "{game:?}");
        for (margin, chance) in chances {
            let seen = margins.iter().filter(|&&found| found == margin).count() as f64;
            let expected = chance * GAMES as f64;
            assert!((seen - expected).abs() < 5.0 * expected.sqrt() + 2.0, "{margin} in {game:?}");
        }
    }
}

fn margins(starts: &[Reversi], seed: u64) -> Vec<i8> {
    let mut margins = vec![0; starts.len()];
    playouts(starts, seed, &mut margins);
    margins
}

#[test]
fn a_game_ignores_its_neighbours() {
    let alike = margins(&[Reversi::new(); 70], 3);
    for index in [0, 5, 31, 32, 69] {
        let mut mixed: Vec<_> = scattered_positions().take(70).collect();
        mixed[index] = Reversi::new().with_kernel(Kernel::portable());
        assert_eq!(margins(&mixed, 3)[index], alike[index]);
    }
}

#[test]
fn nearby_seeds_share_no_games() {
    let (first, second) = (margins(&[Reversi::new(); 64], 1), margins(&[Reversi::new(); 64], 2));
    for shift in 0..4 {
        assert!(first[shift..].iter().zip(&second).filter(|(a, b)| a == b).count() < 12);
    }
}

#[test]
fn the_shorter_slice_ends_the_work() {
    let mut spare = [99; 4];
    playouts(&[], 0, &mut spare);
    playouts(&[Reversi::new(); 2], 0, &mut spare);
    assert_eq!(spare[2..], [99, 99]);
    let mut short = [0; 2];
    playouts(&[Reversi::new(); 40], 0, &mut short);
    assert_eq!(short, spare[..2]);
}
