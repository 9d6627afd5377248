use crate::{ENDING, Result, WIPE_OUT};
use boardgames_ai::coach::*;
use boardgames_ai::*;
use boardgames_records::Participant;

const _: () = assert!(Book::<Reversi>::MAX_POSITIONS >= 1_000_000);

fn wipe_out() -> Result<History<Reversi>> {
    let mut history = History::default();
    history.play_text(WIPE_OUT)?;
    Ok(history)
}

#[test]
fn what_a_board_shows() -> Result {
    let end = *wipe_out()?.current();
    assert!(end.stable_discs().is_empty() && !end.frontier_discs().is_empty());
    assert_eq!(end.canonical().0.canonical_key(), AnyGame::from(end).canonical().0.canonical_key());
    assert_eq!(AnyGame::from(end).end_reason(), Some(EndReason::WipeOut));
    let focus = Focus::default().canonical().0;
    assert!(!focus.threatened(focus::RED).is_empty() && focus.end_reason().is_none());
    assert_eq!(focus.goal_progress(focus::RED), (18, 36));
    use EndReason::*;
    let names = [WipeOut, BoardFull, NoMoves, LastToMove, Goal, DrawLimit].map(EndReason::name);
    assert_eq!(names.join(" "), "wipe_out board_full no_moves last_to_move goal draw_limit");

    let tiger = reversi::Opening::all().find(|it| it.name() == "Tiger").ok_or("no Tiger")?;
    assert_eq!(reversi::Opening::of(tiger.history().current()), Some(tiger));
    let solution = reversi::Solver::new().solve(&ENDING.parse()?)?;
    assert_eq!(solution.lines().next(), Some(solution.line()));
    Ok(())
}

#[test]
fn reviews_and_hints() -> Result {
    let (mut history, stop) = (wipe_out()?, Cancel::new());
    let coach = Coach::from(Opponent::strongest()).limits(Limits::new().depth(2).cancel(&stop));
    let mut coach = coach.exact_from(4).on_progress(|done, all| assert!(done <= all));
    let review: Review<reversi::Move> = coach.review(&history)?;
    let Review { moves, is_complete: true, .. } = &review else { panic!("{review:?}") };
    let MoveReview { ply, mover, played, score, loss, grade, is_exact, is_endgame, .. } = moves[7];
    let MoveReview { best, best_line, line, reasons, .. } = &moves[7];
    assert_eq!((ply, mover, score, grade), (7, Seat::SECOND, -64.0, Grade::Blunder));
    assert!(played != *best && line != best_line && !is_exact && !is_endgame);
    let Reason { kind, squares, .. } = &reasons[0];
    assert_eq!((*kind, squares[0]), (ReasonKind::AllowsWipeOut, AnySquare::Reversi("e3".parse()?)));
    let square = AnySquare::Focus("d5".parse()?);
    match square {
        AnySquare::Focus(inner) => assert_eq!([square.index(), inner.index()], [27; 2]),
        AnySquare::Reversi(inner) => panic!("{inner} is Reversi's"),
    }
    let Totals { moves: 4, loss: sum, inaccuracies, mistakes, blunders, .. } = review.totals(mover)
    else {
        panic!("{review:?}")
    };
    assert!(sum >= loss && (1..=4).contains(&(inaccuracies + mistakes + blunders)));
    assert_eq!(review.endgame_totals(mover), Totals::default());
    assert!([Grade::Best, Grade::Good, Grade::Inaccuracy, Grade::Mistake].is_sorted());

    history.undo();
    let (game, Hint { report, reasons, .. }) = (history.current(), coach.hint(&history)?);
    assert_eq!(Hint::new(game, report.clone()).reasons, reasons);
    assert_eq!((game.merits(report.line()), game.plies_left()), (reasons, Some(52)));
    assert!(Teachable::faults(game, report.line(), report.line()).is_empty());
    assert!(matches!(
        Coach::new().review_move(&history, "a1".parse()?),
        Err(SearchError::Illegal(_))
    ));
    stop.cancel();
    assert!(matches!(coach.hint(&history), Err(SearchError::Cancelled)));
    Ok(())
}

#[test]
fn reasons_keep_their_words_and_their_order() -> Result {
    use ReasonKind::*;
    let kinds = [
        AllowsWipeOut,
        MissesWipeOut,
        GivesCorner,
        MissesCorner,
        GivesEdge,
        GivesStable,
        MissesStable,
        LosesMobility,
        LosesParity,
        OpensFrontier,
        AllowsWin,
        MissesWin,
        AllowsOverflow,
        LosesStack,
        MissesCapture,
        MissesReserve,
        MissesStack,
        SpendsReserve,
        Wins,
        WipesOut,
        GainsCorner,
        ThreatensCorner,
        GainsEdge,
        GainsStable,
        ForcesPass,
        GainsMobility,
        GainsParity,
        Quiet,
        StopsWin,
        Captures,
        GainsReserve,
        TakesStack,
        ThreatensWin,
        ThreatensCapture,
        ThreatensStack,
        SavesStack,
        OpensCorner,
    ];
    for (place, kind) in kinds.into_iter().enumerate() {
        assert_eq!((kind as usize, serde_json::to_value(kind)?), (place, kind.name().into()));
    }
    Ok(())
}

#[test]
fn strengths_starts_and_puzzles() -> Result {
    let strength = Strength::new(4.5)?;
    assert_eq!((strength.get(), strength.level()), (4.5, Level::new(4)?));
    let mut opponent = Opponent::<Focus>::strongest().strength(strength);
    let mut adaptive = Adaptive::new(opponent.settings().strength().ok_or("no strength")?);
    adaptive.record(Outcome::win(Seat::FIRST), Seat::FIRST);
    assert!(adaptive.strength() > strength);
    opponent.settings_mut().set_strength(None);
    assert_eq!(Participant::person().with_strength(4.5).strength(), Some(4.5));

    assert_eq!(balanced_start(&Reversi::new(), 2, 1)?.ply(), 2);
    let (reversi, focus) = (Puzzle::reversi(1, 1)?, Puzzle::focus(1, 1)?);
    assert!(reversi.position().is_legal(reversi.answer()) && focus.line() == [focus.answer()]);
    Ok(())
}

#[test]
fn books() -> Result {
    let (mut book, limits) = (Book::new(Reversi::new())?, Limits::new().depth(1));
    let mut opponent = Opponent::strongest().book(Book::embedded().max_loss(1.0));
    assert_eq!(opponent.think(&History::default(), &limits)?.algorithm(), Algorithm::Book);
    book.grow(1, &mut opponent, &limits)?;
    book.grow_shard(1, (1, 2), &mut opponent, &limits)?;
    book.add_game(&wipe_out()?, 3, &mut opponent, &limits)?;
    book.merge(&Book::from_bare_bytes(*book.start(), &book.to_bare_bytes())?)?;
    let any = Book::<AnyGame>::from_bytes(&book.to_bytes())?;
    assert!(any.len() == 3 && !any.is_empty() && any.moves(any.start()).len() == 4);
    let refusal = |bytes: &[u8]| Book::<Focus>::from_bytes(bytes).err();
    let cut_short = refusal(&book.to_bytes()[..40]);
    assert!(matches!(cut_short, Some(BookError::Length { found: 40, expected: 41.., .. })));
    assert!(matches!(refusal(b"f5d6"), Some(BookError::NotBook)));
    assert!(matches!(refusal(&book.to_bytes()), Some(BookError::Start(_))));
    use BookError::*;
    for error in [Version(2), Checksum, Moves, OtherStart, NoKey, Search(SearchError::GameOver)] {
        assert!(!error.to_string().is_empty());
    }
    Ok(())
}
