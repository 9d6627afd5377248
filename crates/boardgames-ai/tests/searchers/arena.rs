use crate::support::*;
use boardgames_ai::*;

fn transcripts(arena: &Arena<Reversi>) -> Vec<Vec<reversi::Move>> {
    let mut players =
        [Opponent::new(level(2)), Opponent::strongest().limits(Limits::new().depth(2))];
    arena.stream(&mut players).unwrap().map(|game| game.history.moves().to_vec()).collect()
}

#[test]
fn a_seed_fixes_the_match_and_shards_add_up_to_it() {
    let arena = Arena::new(Reversi::new()).games(7).random_plies(4).seed(5);
    let whole = transcripts(&arena);
    assert_eq!(
        (1..=3).flat_map(|part| transcripts(&arena.clone().shard(part, 3))).collect::<Vec<_>>(),
        whole
    );
    assert_eq!(whole[0][..4], whole[1][..4]);
    assert_ne!(whole[0], whole[1]);
    assert_ne!(transcripts(&arena.seed(6)), whole);
}

#[test]
fn every_player_takes_every_seat_and_the_last_fills_the_table() {
    let mut players = [RandomPlayer::new(0), RandomPlayer::new(0)];
    let arena = Arena::new(Heaps::new([5, 5, 5], 4)).games(8);
    let mut games = arena.stream(&mut players).unwrap();
    let seats: Vec<_> =
        games.by_ref().map(|game| game.seating.iter().position(|&p| p == 0).unwrap()).collect();
    assert_eq!(seats, [0, 1, 2, 3, 0, 1, 2, 3]);
    let [one, rest] = games.standings() else { panic!("two players") };
    assert_eq!((one.games(), one.wins, one.losses), (8, rest.losses, rest.wins));
    assert!((one.elo().0 + rest.elo().0).abs() < 1e-6);
}

#[test]
fn a_player_who_fails_or_cheats_loses_that_game() {
    struct Faulty(bool);
    impl Player<Reversi> for Faulty {
        fn play(&mut self, _: &History<Reversi>) -> Result<Choice<reversi::Move>, PlayerError> {
            self.0 = !self.0;
            if self.0 { Err("out of ideas".into()) } else { Ok(Choice::new("a1".parse()?)) }
        }
    }
    let mut players: [Box<dyn Player<Reversi>>; 2] =
        [Box::new(RandomPlayer::new(0)), Box::new(Faulty(false))];
    let arena = Arena::new(Reversi::new()).games(2);
    let mut games = arena.stream(&mut players).unwrap();
    for expected in ["out of ideas", "illegal move a1: it turns no disc"] {
        let ending = games.next().unwrap().termination;
        assert!(
            matches!(&ending, Termination::Forfeit { player: 1, reason, .. } if reason == expected),
            "{ending:?}"
        );
    }
    assert_eq!((games.standings()[0].wins, games.standings()[1].forfeits), (2, 2));
}

#[test]
fn a_game_that_runs_too_long_is_drawn_and_self_play_keeps_the_visits() {
    let mut player =
        [Opponent::strongest().algorithm(Algorithm::Mcts).limits(Limits::new().nodes(50))];
    let arena = Arena::new(Reversi::new()).games(1).max_plies(6);
    let game = arena.stream(&mut player).unwrap().next().unwrap();
    assert_eq!(
        (game.outcome(), &game.termination, game.turns.len()),
        (Outcome::DRAW, &Termination::TooLong, 6)
    );
    for turn in &game.turns {
        let report = turn.report.as_ref().unwrap();
        assert_eq!(report.best_move(), game.history.moves()[turn.ply]);
        assert_eq!(report.moves().len(), game.history.positions()[turn.ply].count_moves());
    }
}

#[test]
fn a_match_that_cannot_be_played_is_refused() {
    let arena = Arena::new(Reversi::new());
    let error = |arena: Arena<Reversi>, players| {
        arena.run(&mut vec![RandomPlayer::new(0); players]).unwrap_err().to_string()
    };
    assert_eq!(error(arena.clone(), 3), "the number of players must be from 1 to 2, not 3");
    assert_eq!(error(arena.clone().shard(4, 3), 2), "the shard must be from 1 to 3, not 4");
    assert!(error(arena.games(0), 2).starts_with("the number of games"));
    assert!(error(Arena::from_openings([]), 2).starts_with("the number of openings"));
}
