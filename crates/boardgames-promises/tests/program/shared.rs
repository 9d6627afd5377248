//! What all games have in common.

use crate::{Result, WIPE_OUT};
use boardgames_core::*;

const _: [(); MAX_SEATS] = [(); 4];
const _: () = assert!(Perft::MAX_DEPTH >= 64 && Perft::MAX_SHARDS >= 4096);

#[test]
fn seats_and_outcomes() {
    let seats = [Seat::FIRST, Seat::SECOND, Seat::THIRD, Seat::FOURTH];
    assert!(Seat::all(4).eq(seats) && Seat::new(2) == Some(Seat::SECOND.next(3)));
    let team = SeatSet::EMPTY.with(seats[0]).with(seats[2]);
    assert!(team.contains(seats[2]) && team.len() == 2 && !team.is_empty());
    assert_eq!(Outcome::shared(team.iter().collect()).winners(), team);
    let won = Outcome::win(Seat::SECOND).with_margin(-4);
    assert_eq!(won.winner().map(Seat::index), Some(1));
    assert_eq!((won.margin(), won.margin_for(Seat::SECOND)), (Some(-4), Some(4)));
    assert!(Outcome::DRAW.is_draw());
}

#[test]
fn histories() -> Result {
    let mut history = History::from(Reversi::default());
    history.play("f5".parse()?)?;
    history.play_all(history.current().parse_moves("d6")?)?;
    history.play_text(&WIPE_OUT[4..])?;
    match history.current().status() {
        Status::Over(outcome) => assert_eq!(outcome.margin(), Some(64)),
        Status::Turn(seat) => panic!("{seat:?} is to move"),
    }
    assert_eq!(history.undo(), history.redo());
    history.seek(2);
    assert_eq!((history.ply(), history.moves().len(), history.redoable().len()), (2, 2, 7));
    assert_eq!(history.positions()[0], *history.start());
    assert_eq!(
        serde_json::from_str::<History<Reversi>>(&serde_json::to_string(&history)?)?,
        history
    );
    Ok(())
}

#[test]
fn either_game() -> Result {
    for game in [AnyGame::from(Reversi::new()), Focus::default().into()] {
        let m = game.legal_moves()[0];
        match (game, m) {
            (AnyGame::Reversi(inner), AnyMove::Reversi(_)) => {
                assert_eq!(game.as_reversi(), Some(&inner))
            }
            (AnyGame::Focus(inner), AnyMove::Focus(_)) => assert_eq!(game.as_focus(), Some(&inner)),
            (AnyGame::Reversi(_), AnyMove::Focus(_)) | (AnyGame::Focus(_), AnyMove::Reversi(_)) => {
                panic!("{m} in {}", game.name())
            }
        }
        assert_eq!((game.position_text().parse(), m.to_string().parse()), (Ok(game), Ok(m)));
        assert!(game.is_legal(m) && game.check(m).is_ok() && game.key().is_some());
        assert_eq!(
            (game.to_move(), game.outcome(), game.forced_pass()),
            (Some(Seat::FIRST), None, None)
        );
        assert_eq!(game.accelerate(|| game.perft(1)), game.count_moves() as u64);
        assert_eq!(game.repetition_key().is_some(), game.seat_name(Seat::FIRST) == "green");
    }
    Ok(())
}

/// Networks are trained on these numbers, so they stay too.
#[test]
fn encodings() -> Result {
    for (game, text, index, space, count) in [
        (AnyGame::from(Reversi::new()), "f5", 37, 65, 3),
        (Focus::default().into(), "d6-e6", 183, 620, 18),
    ] {
        let (m, mut values) = (text.parse()?, Vec::new());
        assert_eq!(
            (game.move_index(m), game.move_at(index), game.move_space()),
            (index, Some(m), space)
        );
        let PlaneShape { planes, rows, columns } = game.plane_shape();
        game.append_planes(&mut values);
        assert_eq!((values.len(), planes), (planes * rows * columns, count));
        for symmetry in Symmetry::ALL {
            assert!(game.transformed(symmetry).is_legal(game.transformed_move(m, symmetry)));
        }
    }
    Ok(())
}

#[test]
fn symmetries() {
    for symmetry in Symmetry::ALL {
        let image = match symmetry {
            Symmetry::Identity => (0, 1),
            Symmetry::MirrorColumns => (0, 6),
            Symmetry::MirrorRows => (7, 1),
            Symmetry::RotateHalf => (7, 6),
            Symmetry::Transpose => (1, 0),
            Symmetry::RotateRight => (1, 7),
            Symmetry::RotateLeft => (6, 0),
            Symmetry::AntiTranspose => (6, 7),
        };
        assert_eq!(
            (symmetry.apply((0, 1), 8), symmetry.inverse().apply(image, 8)),
            (image, (0, 1))
        );
    }
}

#[test]
fn kernels_and_perft() -> Result {
    assert_eq!(Kernel::best(), Kernel::default());
    for kernel in Kernel::available().chain([Kernel::portable()]) {
        let game = AnyGame::from(Reversi::new()).with_kernel(kernel.name().parse()?);
        assert_eq!(kernel.run(|| game.kernel()), kernel);
        let perft = Perft::new(4)?.parallel(true).shard(1, 1)?;
        let perft = perft.on_progress(|done, total| assert!(done <= total));
        assert_eq!((perft.count(&game)?, perft.divide(&game)?[0].1), (244, 61));
    }
    Ok(())
}
