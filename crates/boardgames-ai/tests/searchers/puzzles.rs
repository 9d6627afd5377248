use crate::support::*;
use boardgames_ai::coach::{Puzzle, balanced_start};
use boardgames_ai::reversi::{Opening, Solver};
use boardgames_ai::*;
use std::collections::HashSet;

fn assert_ends_in_a_win<G: Game>(puzzle: &Puzzle<G>) {
    let end = puzzle.line().iter().fold(puzzle.position().clone(), |game, &m| after(&game, m));
    assert_eq!(end.outcome().unwrap().winner(), puzzle.position().to_move());
}

#[test]
fn one_move_wins_a_reversi_puzzle() {
    let mut seen = HashSet::new();
    for (seed, difficulty) in (0..6).flat_map(|seed| (1..=3).map(move |it| (seed, it))) {
        let puzzle = Puzzle::reversi(seed, difficulty).unwrap();
        assert_eq!(puzzle, Puzzle::reversi(seed, difficulty).unwrap());
        assert_ends_in_a_win(&puzzle);
        let game = puzzle.position();
        assert!(seen.insert(*game) && game.empty_squares().len() == 4 * usize::from(difficulty));
        let solution = Solver::new().solve_within(game, &Limits::new().every_move()).unwrap();
        assert!(solution.moves().iter().all(|&(m, score)| (score > 0) == (m == puzzle.answer())));
    }
}

#[test]
fn one_move_wins_a_focus_puzzle_and_the_rest_lose() {
    for (seed, difficulty) in [(0, 1), (1, 1), (0, 2), (1, 2), (0, 3)] {
        let puzzle = Puzzle::focus(seed, difficulty).unwrap();
        assert_ends_in_a_win(&puzzle);
        let plies = 2 * u32::from(difficulty) - 1;
        assert_eq!(puzzle.line().len(), plies as usize);
        let limits = Limits::new().depth(plies.max(2)).every_move();
        let mut plain = judged_by(|_, _| 0).selective(false);
        for scored in plain.think(&opaque(*puzzle.position()), &limits).unwrap().moves() {
            let is_answer = scored.get() == puzzle.answer().into();
            assert_eq!(scored.score(), if is_answer { Score::Win(plies) } else { Score::Loss(2) });
        }
    }
    for difficulty in [0, 4] {
        let error = Puzzle::focus(0, difficulty).unwrap_err().to_string();
        assert!(error.starts_with("the difficulty must be from 1 to 3"), "{error}");
    }
}

#[test]
fn balanced_starts_differ_and_are_nearer_even_than_random_ones() {
    let imbalance = |history: &History<Reversi>| {
        let report = Opponent::strongest().seed(1).hint(history, &Limits::new().depth(5)).unwrap();
        report.score().to_f64().abs()
    };
    let even: Vec<_> =
        (0..8).map(|seed| balanced_start(&Reversi::new(), 8, seed).unwrap()).collect();
    let random: f64 = (0..8).map(|seed| imbalance(&wander(Reversi::new(), 8, seed))).sum();
    assert!(2.0 * even.iter().map(imbalance).sum::<f64>() < random);
    assert_eq!(even.iter().map(History::current).collect::<HashSet<_>>().len(), 8);
    for start in starts() {
        let history = balanced_start(&start, 6, 1).unwrap();
        assert_eq!((history.ply(), &history), (6, &balanced_start(&start, 6, 1).unwrap()));
    }
    assert!(balanced_start(&Reversi::new(), 41, 0).is_err());
}

#[test]
fn an_opening_is_known_under_any_symmetry_or_order() {
    let names: HashSet<_> = Opening::all().map(Opening::name).collect();
    assert_eq!(names.len(), Opening::all().len());
    for opening in Opening::all() {
        for symmetry in Symmetry::ALL {
            assert_eq!(
                Opening::of(&opening.history().current().transformed(symmetry)),
                Some(opening)
            );
        }
    }
    let name = |moves| Opening::of(reversi_after(moves).current()).map(Opening::name);
    let found = ["f5d6c3d3c4", "f5d6c4d3c3", "d3c3c4c5d6", "f5"].map(name);
    assert_eq!(found, [Some("Tiger"), Some("Tiger"), Some("Cow"), None]);
}
