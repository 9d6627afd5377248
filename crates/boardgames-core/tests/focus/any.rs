use boardgames_core::{AnyGame, AnyMove, Focus, Game, History, Illegal, Notation, Reversi};

#[test]
fn either_game_plays_and_reads_back() {
    let games = [(AnyGame::from(Reversi::new()), "f5d6"), (Focus::default().into(), "d6-e6 e5-e6")];
    for (start, moves) in games {
        let mut history = History::new(start);
        history.play_text(moves).unwrap();
        assert_eq!(history.ply(), 2);
        assert_eq!(history.current().position_text().parse().as_ref(), Ok(history.current()));
        for m in start.legal_moves() {
            assert_eq!(m.to_string().parse(), Ok(m));
        }
    }
}

#[test]
fn a_move_of_the_other_game_is_refused() {
    for (start, text) in [(AnyGame::from(Reversi::new()), "@d4"), (Focus::default().into(), "f5")] {
        let (mut game, m) = (start, text.parse::<AnyMove>().unwrap());
        assert_eq!(game.play(m).unwrap_err().reason(), Illegal::OtherGame);
        assert_eq!((game, game.is_legal(m)), (start, false));
    }
}
