use crate::Result;
use boardgames_ai::*;
use std::time::Duration;

const _: () =
    assert!(Arena::<Reversi>::MAX_GAMES >= 10u64.pow(12) && Arena::<Reversi>::MAX_PLIES >= 100_000);

struct Passer;

impl Player<Reversi> for Passer {
    fn play(
        &mut self,
        _: &History<Reversi>,
    ) -> std::result::Result<Choice<reversi::Move>, PlayerError> {
        Ok(Choice::new(reversi::Move::PASS))
    }
}

#[test]
fn a_match() -> Result {
    let mut players: [Box<dyn Player<Reversi>>; 2] =
        [Box::new(Passer), Box::new(RandomPlayer::new(0))];
    let arena = Arena::new(Reversi::new()).games(4).seed(1).random_plies(2).shard(1, 2);
    let standing = &arena.run(&mut players)?[0];
    let Standing { wins, draws, losses, forfeits, moves, time, .. } = *standing;
    assert_eq!(([wins, draws, losses, forfeits, moves], time), ([0, 0, 2, 2, 0], Duration::ZERO));
    assert!(standing.games() == 2 && standing.score().0 == 0.0 && standing.elo().0 < 0.0);
    assert_eq!(Standing::new(1, 2).games(), 0);
    match arena.stream(&mut players)?.next().ok_or("no game")?.termination {
        Termination::Forfeit { player, reason, .. } => {
            assert!(player == 0 && reason.contains("pass"))
        }
        other => panic!("{other:?}"),
    }
    Ok(())
}

#[test]
fn self_play() -> Result {
    for (plies, termination) in [(10, Termination::TooLong), (200, Termination::Finished)] {
        let arena = Arena::from_openings([History::new(Reversi::new())]).max_plies(plies);
        let mut players = [Opponent::new(Level::MIN)];
        players[0].new_game(1).map_err(|error| error.to_string())?;
        let mut games: Games<'_, Reversi, _> = arena.stream(&mut players)?;
        let game: PlayedGame<Reversi> = games.next().ok_or("no game")?;
        assert_eq!(game.outcome(), game.history.current().outcome().unwrap_or(Outcome::DRAW));
        assert_eq!((game.number, game.seating, game.termination), (0, vec![0, 0], termination));
        let Turn { ply, player, time, report, .. } = game.turns[3].clone();
        let choice = Choice::from(report.ok_or("no report")?);
        assert!(choice.get() == game.history.moves()[ply] && choice.report().is_some());
        assert!(games.standings()[player].time >= time);
    }
    assert!(RandomPlayer::new(1).choose(&Reversi::new()).is_some());
    Ok(())
}

#[test]
fn a_sequential_test_on_clocks() -> Result {
    let (time, increment) = (Duration::from_secs(3600), Duration::from_secs(1));
    let limits = Limits::new().clock(time, increment).overhead(Duration::from_millis(5));
    let mut clocked = Opponent::new(Level::MIN).limits(limits);
    assert_eq!((clocked.clock(), Passer.clock()), (Some((time, increment)), None));
    assert!(clocked.play_on_clock(&History::default(), time).is_ok());

    let test = Sprt::new(0.0, 200.0)?;
    let mut players: [Box<dyn Player<Reversi>>; 2] = [Box::new(Passer), Box::new(clocked)];
    let arena = Arena::new(Reversi::new()).random_plies(8).sprt(test);
    let [loser, winner] = &arena.run(&mut players)?[..] else { panic!("two players") };
    assert!(test.llr(loser) <= test.bounds().0 && test.verdict(loser) == Some(Hypothesis::H0));
    assert!(test.llr(winner) > 0.0);
    match test.verdict(winner) {
        Some(Hypothesis::H1) | None => {}
        Some(Hypothesis::H0) => panic!("the winner is judged no stronger"),
    }
    assert!(loser.distinct() <= loser.games() && loser.score_interval().0 == 0.0);
    let ending = arena.stream(&mut players)?.next().ok_or("no game")?.termination;
    assert!(matches!(ending, Termination::Forfeit { out_of_time: false, .. }));
    Ok(())
}
