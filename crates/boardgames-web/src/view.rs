//! A position as the page needs it, so that the page holds no rules. Seats are their numbers.

use boardgames_ai::{AnyGame, AnyMove, Game, History, Notation, Seat, focus, reversi};
use boardgames_records::Participant;
use serde::Serialize;

/// The page lists no more than this many of the latest moves.
const LOG_PLIES: usize = 200;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct View<'a> {
    game: &'static str,
    rules: Option<RulesView>,
    /// From the top left. Focus has none in the corners.
    cells: Vec<Option<Cell>>,
    seats: Vec<SeatView<'a>>,
    mover: Option<usize>,
    /// `None` until the game ends, and empty in a draw.
    winners: Option<Vec<usize>>,
    moves: Vec<MoveView>,
    log: Vec<MoveView>,
    ply: usize,
    can_undo: bool,
    can_redo: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RulesView {
    short: bool,
    up_to: bool,
    draw_after: Option<u32>,
    quiet: u32,
}

#[derive(Serialize)]
struct Cell {
    name: String,
    /// From the bottom up.
    pieces: Vec<usize>,
}

#[derive(Default, Serialize)]
struct SeatView<'a> {
    color: &'static str,
    name: Option<&'a str>,
    level: Option<u8>,
    /// Discs in Reversi, and stacks in Focus.
    holds: usize,
    reserve: usize,
    captured: Vec<usize>,
}

#[derive(Default, Serialize)]
struct MoveView {
    text: String,
    seat: usize,
    from: Option<String>,
    to: Option<String>,
    /// The pieces that it lifts.
    count: usize,
    captures: usize,
    reserves: usize,
}

impl<'a> View<'a> {
    pub(crate) fn new(
        history: &History<AnyGame>,
        players: &'a [Participant],
        can_undo: bool,
    ) -> Self {
        let game = history.current();
        let played = history.positions().iter().zip(history.moves());
        let latest = played.skip(history.ply().saturating_sub(LOG_PLIES));
        let seats = Seat::all(game.seats()).zip(players);
        View {
            game: game.name(),
            rules: rules(game),
            cells: (0..64).map(|index| cell(game, index / 8, index % 8)).collect(),
            seats: seats.map(|(seat, player)| seat_view(game, seat, player)).collect(),
            mover: game.to_move().map(Seat::index),
            winners: game.outcome().map(|end| end.winners().iter().map(Seat::index).collect()),
            moves: game.legal_moves().into_iter().map(|m| move_view(game, m)).collect(),
            log: latest.map(|(before, &m)| move_view(before, m)).collect(),
            ply: history.ply(),
            can_undo,
            can_redo: !history.redoable().is_empty(),
        }
    }
}

fn rules(game: &AnyGame) -> Option<RulesView> {
    let AnyGame::Focus(game) = game else { return None };
    let rules = game.rules();
    Some(RulesView {
        short: rules.is_short(),
        up_to: rules.is_up_to(),
        draw_after: rules.draw_limit(),
        quiet: game.quiet_plies(),
    })
}

fn cell(game: &AnyGame, row: u8, column: u8) -> Option<Cell> {
    Some(match game {
        AnyGame::Reversi(game) => {
            let square = reversi::Square::new(row, column)?;
            let disc = game.disc_at(square).map(|color| color.seat().index());
            Cell { name: square.to_string(), pieces: disc.into_iter().collect() }
        }
        AnyGame::Focus(game) => {
            let name = format!("{}{}", char::from(b'a' + column), 8 - row);
            let square: focus::Square = name.parse().ok()?;
            Cell { name, pieces: game.stack(square).pieces().map(Seat::index).collect() }
        }
    })
}

fn seat_view<'a>(game: &AnyGame, seat: Seat, player: &'a Participant) -> SeatView<'a> {
    let (color, name, level) = (game.seat_name(seat), player.name(), player.level());
    let view = SeatView { color, name, level, ..SeatView::default() };
    match game {
        AnyGame::Reversi(game) => {
            let discs = reversi::Color::from_seat(seat).map(|color| game.discs(color).len());
            SeatView { holds: discs.unwrap_or(0), ..view }
        }
        AnyGame::Focus(game) => {
            let pile = game.pile(seat);
            let others = Seat::all(game.seats()).filter(|&other| other != seat);
            SeatView {
                holds: game.owned(seat).len(),
                reserve: pile.reserve() + usize::from(pile.has_thirteenth()),
                captured: others.flat_map(|one| vec![one.index(); pile.count(one)]).collect(),
                ..view
            }
        }
    }
}

fn move_view(before: &AnyGame, m: AnyMove) -> MoveView {
    let seat = before.to_move().map_or(0, Seat::index);
    let view = MoveView { text: m.to_string(), seat, ..MoveView::default() };
    match (before, m) {
        (AnyGame::Focus(game), AnyMove::Focus(m)) => {
            let effect = game.effect(m).ok();
            MoveView {
                from: m.from().map(|square| square.to_string()),
                to: Some(m.to().to_string()),
                count: m.count(),
                captures: effect.map_or(0, |effect| effect.captured().height()),
                reserves: effect.map_or(0, |effect| effect.reserved()),
                ..view
            }
        }
        (_, AnyMove::Reversi(m)) => MoveView { to: m.square().map(|s| s.to_string()), ..view },
        _ => view,
    }
}
