//! Each cause of an error keeps its variant.

use crate::own_game::Stones;
use crate::{Result, WIPE_OUT};
use boardgames_ai::focus::{BLUE, GREEN, RED, Rules, Setup, SetupError, Stack};
use boardgames_ai::*;

#[test]
fn illegal_moves() -> Result {
    let start = Reversi::new().position_text();
    let (duel, trio) =
        ("4/6/8/2(GG)R4/8/8/6/4 G -/-", Focus::new(Rules::THREE_PLAYERS).position_text());
    for (position, text, reason) in [
        (&*start, "d4", Illegal::Occupied),
        (&start, "a1", Illegal::TurnsNothing),
        (&start, "pass", Illegal::UnforcedPass),
        (&start, "@d4", Illegal::OtherGame),
        (duel, "2c5-d5", Illegal::TooNear),
        (duel, "e5-f5", Illegal::NoStack),
        (duel, "d5-e5", Illegal::NotOwner),
        (duel, "c5-f5", Illegal::StackTooLow),
        (duel, "@d4", Illegal::NoReserve),
        (&trio, "b7-c7", Illegal::ThirteenthFirst),
        ("4/6/8/2G5/8/8/6/4 G -/-", "c5-d5", Illegal::GameOver),
    ] {
        let error = position.parse::<AnyGame>()?.play(text.parse()?).unwrap_err();
        assert_eq!((error.move_text(), error.reason()), (text, reason));
    }
    let slide = |to: &str| focus::Move::slide("d4".parse().unwrap(), to.parse().unwrap(), 1);
    assert_eq!([slide("e5"), slide("d6")], [Err(Illegal::NotInLine), Err(Illegal::TooFar)]);
    let error = Stones(9, Seat::FIRST).check("3".parse()?).unwrap_err();
    assert_eq!(error.reason(), Illegal::NotAvailable);
    assert!(IllegalMove::new(3, Illegal::Other("greedy")).to_string().contains("greedy"));
    Ok(())
}

#[test]
fn bad_text() {
    match ["f5 z9", "f5 a1"].map(|text| History::<Reversi>::default().play_text(text)) {
        [Err(MovesError::Parse(parse)), Err(MovesError::Illegal { number, error, .. })] => {
            assert!(parse.column() == Some(4) && !parse.cause().is_empty());
            assert_eq!((number, error.move_text()), (2, "a1"));
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn impossible_positions() -> Result {
    let all = reversi::SquareSet::ALL;
    let overlap = Reversi::from_discs(all, all, reversi::Color::Black);
    assert!(matches!(overlap, Err(reversi::SetupError::Overlap(_))));
    assert_eq!(Rules::new(5), Err(SetupError::Players(5)));
    assert_eq!(Rules::TWO_PLAYERS.draw_after(0), Err(SetupError::DrawLimit(0)));
    let (duel, four) =
        (Setup::new(Rules::TWO_PLAYERS.short(true)), Setup::new(Rules::FOUR_PLAYERS));
    for (setup, error) in [
        (duel, SetupError::NobodyCanMove),
        (duel.quiet_plies(1), SetupError::QuietPlies(1)),
        (duel.to_move(BLUE), SetupError::Absent(BLUE)),
        (duel.pile(RED, RED, 19), SetupError::TooManyPieces(RED)),
        (duel.thirteenth(RED, true), SetupError::Thirteenth),
        (duel.pile(RED, GREEN, 6).pile(GREEN, RED, 6), SetupError::TwoWinners),
        (
            four.pile(RED, RED, 1).stack("d4".parse()?, Stack::single(BLUE)),
            SetupError::MoverStuck(GREEN),
        ),
    ] {
        assert_eq!(setup.build(), Err(error));
    }
    Ok(())
}

#[test]
fn refused_counts() -> Result {
    let names_the_fault = |error| match error {
        PerftError::Depth(given) => given == 0,
        PerftError::ShardCount(given) => given == 0,
        PerftError::Shard { part, parts, .. } => (part, parts) == (3, 2),
        PerftError::Overflow => false,
        _ => panic!("{error}"),
    };
    let refused = [Perft::new(0), Perft::new(1)?.shard(1, 0), Perft::new(1)?.shard(3, 2)];
    assert!(refused.map(|perft| perft.unwrap_err()).into_iter().all(names_the_fault));
    Ok(())
}

fn describe(error: SearchError) -> String {
    match error {
        SearchError::GameOver => "over".into(),
        SearchError::DepthWithMcts => "depth".into(),
        SearchError::NoThreads => "threads".into(),
        SearchError::OutOfRange { name, given, allowed, .. } => {
            format!("{name} {given} ({allowed})")
        }
        SearchError::OutOfMemory { bytes, .. } => bytes.to_string(),
        SearchError::Evaluator(error) => error.inner().to_string(),
        SearchError::BrokenGame(cause) => cause.into(),
        SearchError::Aborted(cause) => cause,
        other => other.to_string(),
    }
}

#[test]
fn failed_searches() -> Result {
    let (mut history, deep) = (History::<Reversi>::default(), Limits::new().depth(2));
    let mut opponent = Opponent::strongest().algorithm(Algorithm::Mcts);
    assert_eq!(describe(opponent.think(&history, &deep).unwrap_err()), "depth");
    history.play_text(WIPE_OUT)?;
    assert_eq!(describe(opponent.think(&history, &deep).unwrap_err()), "over");
    assert!(describe(Limits::new().nodes(0).check().unwrap_err()).starts_with("nodes 0 ("));
    assert_eq!(describe(EvalError::new("gone").into()), "gone");
    Ok(())
}

#[test]
fn damaged_weights() {
    let sound = focus::Weights::embedded(Rules::TWO_PLAYERS).as_bytes().to_vec();
    let read = |at: usize, length: usize| {
        let mut file = sound[..length].to_vec();
        file[at] ^= 0x80;
        focus::Weights::from_bytes(&file).unwrap_err()
    };
    assert!(matches!(read(0, 99), WeightsError::NotWeights { game: "Focus", .. }));
    assert!(matches!(read(8, 99), WeightsError::Version(_)));
    assert!(
        matches!(read(98, 99), WeightsError::Length { found: 99, expected, .. } if expected > 99)
    );
    assert_eq!(read(98, sound.len()), WeightsError::Checksum);
}
