//! A position beside the plain model's. The fuzzer shares this.

use super::model::{Action, Model};
use boardgames_core::focus::{Move, Square};
use boardgames_core::{Focus, Game, Outcome, Seat, Status};

pub fn action(m: Move) -> Action {
    let place = |square: Square| (square.row() as i8, square.column() as i8);
    match m.from() {
        Some(from) => {
            Action::Slide { from: place(from), to: place(m.to()), count: m.count() as u8 }
        }
        None => Action::Drop(place(m.to())),
    }
}

pub fn assert_same(game: &Focus, model: &Model) {
    for square in Square::all() {
        let pieces: Vec<u8> = game.stack(square).pieces().map(|seat| seat.index() as u8).collect();
        assert_eq!(pieces, model.cells[square.row() as usize][square.column() as usize].pieces());
    }
    for holder in Seat::all(4) {
        let counts: Vec<u8> = Seat::all(4).map(|c| game.pile(holder).count(c) as u8).collect();
        assert_eq!(counts, model.piles[holder.index()]);
        assert_eq!(game.pile(holder).has_thirteenth(), model.thirteenth[holder.index()]);
    }
    let mover = Seat::new(model.mover).unwrap();
    let status = match (model.won, model.is_over()) {
        (true, _) => Status::Over(Outcome::win(mover)),
        (_, true) => Status::Over(Outcome::DRAW),
        _ => Status::Turn(mover),
    };
    assert_eq!((game.status(), game.quiet_plies()), (status, model.quiet));
    let (moves, expected) = (game.legal_moves(), model.moves());
    assert_eq!((moves.len(), game.count_moves()), (expected.len(), expected.len()));
    let actions: Vec<Action> = moves.into_iter().map(action).collect();
    assert!(expected.iter().all(|wanted| actions.contains(wanted)), "{game:?}");
}
