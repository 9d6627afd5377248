use crate::Result;
use boardgames_ai::focus::*;
use boardgames_ai::{Game, Kernel, Symmetry};

const _: () = assert!(Stack::MAX_HEIGHT == 5 && Rules::MAX_DRAW_LIMIT >= 65_535);

#[test]
fn squares_stacks_and_moves() -> Result {
    let square: Square = "d4".parse()?;
    assert_eq!(Square::new(square.row(), square.column()), Square::from_index(square.index()));
    let mut set: SquareSet = SquareSet::EMPTY.with(square) | SquareSet::from(square);
    assert!(
        set.contains(square) && set.without(square).is_empty() && set.is_subset(SquareSet::ALL)
    );
    assert_eq!(SquareSet::from_bits(set.bits()).transformed(Symmetry::Identity), set);
    set.extend(Square::all().rev().take(2));
    let squares: Squares = ((set & !SquareSet::EMPTY) - (set ^ set)).iter();
    assert_eq!(squares.len(), set.len());
    let stack = Stack::from_pieces([YELLOW, BLUE]).ok_or("too tall")?;
    assert_eq!((stack.height(), stack.owner(), stack.count(BLUE)), (2, Some(BLUE), 1));
    assert_eq!(stack.pieces().map(color_letter).collect::<String>(), stack.to_string());
    assert!(
        Stack::EMPTY.is_empty() && Stack::single(RED).bits() == 5 && color_name(GREEN) == "green"
    );
    let m = Move::slide(square, "d6".parse()?, 3)?;
    assert_eq!((m.from(), m.count(), m.distance(), m.is_drop()), (Some(square), 3, 2, false));
    let half = Symmetry::RotateHalf;
    assert_eq!(Move::drop(square).transformed(half).to(), square.transformed(half));
    Ok(())
}

#[test]
fn rules() -> Result {
    let rules = Rules::new(3)?.short(true).up_to(true).draw_after(9)?;
    assert!(rules.is_short() && rules.is_up_to());
    assert_eq!((rules.players(), rules.pieces_each(), rules.draw_limit()), (3, 13, Some(9)));
    assert_eq!(rules.no_draw().short(false).up_to(false), Rules::THREE_PLAYERS);
    assert_eq!(Setup::start(rules).to_move(RED).build()?, Focus::starting_with(rules, RED)?);
    assert!(Focus::new(rules).pile(BLUE).has_thirteenth());
    assert_eq!(Focus::new(Rules::FOUR_PLAYERS).seats(), 4);
    Ok(())
}

#[test]
fn positions() -> Result {
    let (from, to): (Square, Square) = ("c5".parse()?, "d5".parse()?);
    let tower = Stack::from_pieces([GREEN, RED, RED, RED, RED]).ok_or("too tall")?;
    let setup = Setup::new(Rules::TWO_PLAYERS).stack(from, Stack::single(GREEN)).stack(to, tower);
    let setup = setup.pile(RED, RED, 2).thirteenth(RED, false).quiet_plies(0);
    let game = setup.build()?.with_kernel(Kernel::portable());
    assert_eq!(game.to_setup().rules(game.rules()), setup);
    assert_eq!((game.kernel(), game.quiet_plies(), game.stack(to)), (Kernel::portable(), 0, tower));
    assert_eq!((game.at_least(5), game.movable()), (game.owned(RED), from.into()));
    assert_eq!(game.moves_from(from).len(), game.count_slides(GREEN));
    assert!(game.can_move(RED) && game.drop_targets().is_empty() && game.with_mover(RED).is_some());
    let pile: Pile = game.pile(RED);
    assert_eq!([pile.count(RED), pile.reserve(), pile.captured(), pile.total()], [2, 2, 0, 2]);

    let m = Move::slide(from, to, 1)?;
    let effect: Effect = game.effect(m)?;
    assert_eq!((effect.mover(), effect.reserved(), effect.uncovered()), (GREEN, 1, None));
    assert_eq!([effect.moved(), effect.spilled()], [game.spilled_by(m); 2]);
    assert!(effect.captured().is_empty() && effect.skipped().is_empty());
    Ok(())
}

#[test]
fn frozen_players() -> Result {
    let game: Focus = "4/6/8/2G(RGGGR)4/8/8/2R3/4 G RRRRR/- short draw=4".parse()?;
    let win = Some("c5-d5".parse()?);
    assert_eq!([Baseline::new(2)?.choose(&game), PlainUct::new(1).choose(&game)], [win; 2]);
    assert!(Baseline::new(Baseline::MAX_DEPTH).is_ok());
    Ok(())
}
