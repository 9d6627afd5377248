use crate::{ENDING, Result};
use boardgames_ai::reversi::*;
use boardgames_ai::{Game, Kernel, Limits, Seat, Symmetry};

#[test]
fn squares_colors_and_moves() -> Result {
    let square: Square = "f5".parse()?;
    assert_eq!(Square::new(square.row(), square.column()), Square::from_index(square.index()));
    let mut set: SquareSet = SquareSet::EMPTY.with(square) | SquareSet::from(square);
    assert!(
        set.contains(square) && set.without(square).is_empty() && set.is_subset(SquareSet::ALL)
    );
    assert_eq!(SquareSet::from_bits(set.bits()).transformed(Symmetry::Identity), set);
    set.extend(Square::all().rev().take(2));
    let squares: Squares = ((set & !SquareSet::EMPTY) - (set ^ set)).iter();
    assert_eq!(squares.len(), set.len());
    let m = Move::place(square);
    assert_eq!((m.square(), Move::from_index(m.index())), (Some(square), Some(square.into())));
    assert_eq!(m.transformed(Symmetry::Transpose), square.transformed(Symmetry::Transpose).into());
    assert!(Move::PASS.is_pass());
    for color in Color::ALL {
        let letter = match color {
            Color::Black => 'X',
            Color::White => 'O',
        };
        assert_eq!((color.letter(), color.name().parse()), (letter, Ok(!!color)));
        assert_eq!(
            (Color::from_seat(color.seat()), Seat::from(color)),
            (Some(color), color.seat())
        );
    }
    Ok(())
}

#[test]
fn positions() -> Result {
    let game = Reversi::new().with_kernel(Kernel::portable()).with_mover(Color::White);
    let (black, white) = (game.discs(Color::Black), game.discs(Color::White));
    assert_eq!(Reversi::from_discs(black, white, game.mover())?, game);
    assert_eq!((game.bits(), game.kernel()), ((white.bits(), black.bits()), Kernel::portable()));
    assert_eq!((game.empty_squares().len(), game.legal_squares().len(), game.margin()), (60, 4, 0));
    assert_eq!((game.disc_at("d4".parse()?), game.must_pass()), (Some(Color::White), false));
    assert_eq!(game.flips("e3".parse()?).len(), 1);
    let mut margins = [127];
    playouts(&[game], 1, &mut margins);
    assert!(margins[0].abs() <= 64);
    Ok(())
}

#[test]
fn solving() -> Result {
    let game: Reversi = ENDING.parse()?;
    let weights = Weights::from_bytes(Weights::embedded().as_bytes())?;
    let mut solver =
        Solver::new().weights(weights.clone()).threads(2).memory(Solver::DEFAULT_MEMORY);
    let solution: Solution = solver.solve_within(&game, &Limits::new().top(2))?;
    assert_eq!((solution.best_move(), solution.score()), (Some("g8".parse()?), 12));
    assert!(solution.is_proven() && solution.nodes() > 0 && solution.elapsed() < Limits::MAX_TIME);
    assert!(solution.moves().len() == 2 && game.is_legal(solution.line()[0]));
    solver.forget();
    assert_eq!(solver.goal(Goal::WinLossDraw).solve(&game)?.score(), 1);
    assert_eq!(Goal::default(), Goal::Exact);
    assert!(ReversiEvaluator::new().weights(weights).estimate(&game).abs() <= 64.0);
    Ok(())
}
