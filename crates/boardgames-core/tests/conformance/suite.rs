//! Checks that know no game. Each takes a game that was played at random.

use boardgames_core::{
    Encode, Game, History, Illegal, MAX_SEATS, Notation, Seat, Status, Symmetry,
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use std::{
    collections::{HashMap, HashSet},
    fmt::Debug,
};

const GAMES: u64 = 4;
/// Random games of Focus can go on for ever.
const MOST_PLIES: usize = 130;

pub fn random_games<G: Game>(start: &G) -> impl Iterator<Item = History<G>> {
    (0..GAMES).map(|seed| {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut history = History::new(start.clone());
        while let Some(&m) = history.current().legal_moves().choose(&mut chance)
            && history.ply() < MOST_PLIES
        {
            history.play(m).unwrap();
        }
        history
    })
}

/// Perft from its definition, with none of a game's own short cuts.
pub fn plain_perft<G: Game>(game: &G, depth: u32) -> u64 {
    if depth == 0 || game.outcome().is_some() {
        return 1;
    }
    game.legal_moves().into_iter().map(|m| plain_perft(&after(game, m), depth - 1)).sum()
}

fn after<G: Game>(game: &G, m: G::Move) -> G {
    let mut next = game.clone();
    next.play(m).unwrap();
    next
}

pub fn game<G: Game + PartialEq + Debug>(history: &History<G>) {
    let mut keys = HashMap::new();
    for (ply, position) in history.positions().iter().enumerate() {
        assert_eq!(position.seats(), history.start().seats());
        status_fits_the_moves(position);
        only_listed_moves_are_played(position, history.moves());
        if ply % 16 == 0 || ply + 2 >= history.ply() {
            for depth in 0..3 {
                assert_eq!(position.perft(depth), plain_perft(position, depth), "{position:?}");
            }
        }
        if let Some(key) = position.key() {
            assert_eq!(*keys.entry(key).or_insert(position), position, "two share a key");
        }
    }
    undo_and_redo_retrace(history);
}

fn status_fits_the_moves<G: Game + Debug>(position: &G) {
    assert!((2..=MAX_SEATS).contains(&position.seats()));
    let moves = position.legal_moves();
    assert_eq!(position.count_moves(), moves.len(), "{position:?}");
    assert_eq!(moves.iter().collect::<HashSet<_>>().len(), moves.len(), "{position:?}");
    assert_eq!(position.accelerate(|| position.legal_moves()), moves);
    match position.status() {
        Status::Turn(seat) => {
            assert!(seat.index() < position.seats() && !moves.is_empty(), "{position:?}");
            assert_eq!((position.to_move(), position.outcome()), (Some(seat), None));
        }
        Status::Over(outcome) => {
            assert!(moves.is_empty(), "{position:?}");
            assert!(outcome.winners().iter().all(|seat| seat.index() < position.seats()));
            assert_eq!((position.to_move(), position.outcome()), (None, Some(outcome)));
        }
    }
}

fn only_listed_moves_are_played<G: Game + PartialEq + Debug>(position: &G, tries: &[G::Move]) {
    let legal = position.legal_moves();
    for &m in legal.iter().chain(tries) {
        assert_eq!(position.is_legal(m), legal.contains(&m), "{m:?} in {position:?}");
        let (mut checked, mut expected) = (position.clone(), position.clone());
        match checked.play(m) {
            Ok(()) => expected.play_unchecked(m),
            Err(error) => {
                assert_eq!(error.reason() == Illegal::GameOver, position.outcome().is_some());
                assert_eq!(error.move_text(), format!("{m:?}"));
            }
        }
        assert_eq!(position.check(m).is_ok(), legal.contains(&m), "{m:?} in {position:?}");
        assert_eq!(checked, expected);
    }
}

fn undo_and_redo_retrace<G: Game + PartialEq + Debug>(history: &History<G>) {
    let mut retraced = history.clone();
    for (&m, before) in history.moves().iter().zip(history.positions()).rev() {
        assert_eq!((retraced.undo(), retraced.current()), (Some(m), before));
    }
    assert_eq!(retraced.undo(), None);
    while retraced.redo().is_some() {}
    assert_eq!(retraced.positions(), history.positions());
}

pub fn notation<G: Notation + PartialEq + Debug>(history: &History<G>) {
    for position in history.positions() {
        let read: G = position.position_text().parse().unwrap();
        assert_eq!(&read, position);
        assert_eq!(read.legal_moves(), position.legal_moves());
        assert_eq!(
            (read.key(), read.repetition_key()),
            (position.key(), position.repetition_key())
        );
        assert_eq!(read.to_string(), position.to_string());
        for m in position.legal_moves() {
            assert_eq!(m.to_string().parse(), Ok(m));
        }
        if let Some(pass) = position.forced_pass() {
            assert_eq!(position.legal_moves(), [pass]);
        }
    }
    let start = history.start();
    let names: HashSet<_> = Seat::all(start.seats()).map(|seat| start.seat_name(seat)).collect();
    assert_eq!(names.len(), start.seats());

    let words: Vec<_> = history.moves().iter().map(ToString::to_string).collect();
    let mut replayed = History::new(start.clone());
    replayed.play_text(&words.join(" ")).unwrap();
    assert_eq!(replayed.positions(), history.positions());
}

pub fn encode<G: Encode + PartialEq + Debug>(history: &History<G>) {
    let (space, shape) = (history.start().move_space(), history.start().plane_shape());
    for (ply, position) in history.positions().iter().enumerate() {
        assert_eq!((position.move_space(), position.plane_shape()), (space, shape));
        assert_eq!(position.move_at(space), None);
        for m in position.legal_moves() {
            assert_eq!(position.move_at(position.move_index(m)), Some(m));
        }
        let mut planes = vec![7.0];
        position.append_planes(&mut planes);
        assert_eq!((planes[0], planes.len()), (7.0, 1 + shape.planes * shape.rows * shape.columns));

        for symmetry in Symmetry::ALL {
            let image = position.transformed(symmetry);
            assert_eq!(&image.transformed(symmetry.inverse()), position);
            assert_eq!(
                (image.status(), image.count_moves()),
                (position.status(), position.count_moves())
            );
            if let Some(&m) = history.moves().get(ply) {
                let played = after(&image, position.transformed_move(m, symmetry));
                assert_eq!(played, history.positions()[ply + 1].transformed(symmetry));
            }
        }
    }
}
