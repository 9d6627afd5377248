//! A game as the page needs it, so that the page holds no rules. `site/types.d.ts` has its twin.

use crate::{Table, archive::title};
use boardgames_ai::{AnyGame, AnyMove, Game, Notation, Seat, focus, reversi};
use boardgames_records::Participant;
use boardgames_wording as wording;
use serde::Serialize;

/// The page lists no more than this many moves on each side of the one that it shows.
const LOG_PLIES: usize = 300;

/// Seats are their numbers.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct View {
    game: &'static str,
    title: String,
    goal: String,
    /// The options, the opening's name, and what the game's file says of it.
    facts: Vec<String>,
    is_puzzle: bool,
    /// From the top left. Focus has none in the corners.
    cells: Vec<Option<Cell>>,
    seats: Vec<SeatView>,
    /// `None` once the game is over, on the board or off it.
    mover: Option<usize>,
    /// Why no person may move now, as a phrase.
    out_of_turn: Option<String>,
    /// What to say while the mover has no choice: it searches, or must pass.
    prompt: Option<String>,
    /// The move that the computer on turn plays with no search.
    replay: Option<String>,
    is_only_watched: bool,
    end: Option<End>,
    moves: Vec<MoveView>,
    drop_warning: Option<String>,
    /// The moves since the person's last turn.
    news: Vec<News>,
    /// The moves from `log_from` on, those to redo included.
    log: Vec<MoveView>,
    log_from: usize,
    ply: usize,
    plies: usize,
    can_undo: bool,
}

#[derive(Serialize)]
struct Cell {
    name: String,
    /// From the bottom up.
    pieces: Vec<usize>,
    /// The same in words, from the top.
    text: String,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct SeatView {
    color: &'static str,
    name: Option<String>,
    is_person: bool,
    /// Discs in Reversi, and stacks in Focus.
    holds: usize,
    reserve: usize,
    has_spare: bool,
    is_skipped: bool,
    captured: Vec<usize>,
    goal: Option<Goal>,
}

#[derive(Serialize)]
struct Goal {
    has: usize,
    needs: usize,
    unit: &'static str,
}

#[derive(Serialize)]
struct End {
    winner: Option<usize>,
    headline: String,
    reason: String,
}

#[derive(Serialize)]
struct News {
    r#move: MoveView,
    text: String,
}

#[derive(Default, Serialize)]
pub(crate) struct MoveView {
    text: String,
    seat: usize,
    from: Option<String>,
    to: Option<String>,
    /// The pieces that it lifts.
    count: usize,
    /// The pieces that leave the board.
    spilled: Vec<usize>,
}

impl View {
    pub(crate) fn new(table: &Table) -> View {
        let (history, game) = (&table.history, table.history.current());
        let (positions, ply) = (history.positions(), history.ply());
        let end = table.conclusion().map(|it| End {
            winner: it.winner.map(Seat::index),
            headline: it.headline,
            reason: wording::capitalised(&it.reason) + ".",
        });
        let news = wording::recent(history, |seat| table.is_person(seat)).map(|index| {
            let (before, m) = (&positions[index], history.moves()[index]);
            News { r#move: MoveView::new(before, m), text: wording::played(before, m) }
        });
        let log_from = ply.saturating_sub(LOG_PLIES);
        let line =
            history.moves()[log_from..].iter().chain(history.redoable().iter().take(LOG_PLIES));
        let log = line.scan(positions[log_from], |position, &m| {
            let view = MoveView::new(position, m);
            position.play(m).ok().map(|()| view)
        });
        let moves = game.legal_moves().into_iter().filter(|_| end.is_none());
        let mover = game.to_move().filter(|_| end.is_none());
        let awaits_person = mover.is_some_and(|seat| table.is_person(seat));
        View {
            game: game.name(),
            title: title(&table.record),
            goal: wording::goal(game),
            facts: facts(table),
            is_puzzle: !table.solution.is_empty(),
            cells: (0..64).map(|index| cell(game, index / 8, index % 8)).collect(),
            seats: Seat::all(game.seats()).map(|seat| SeatView::new(table, seat)).collect(),
            mover: mover.map(Seat::index),
            out_of_turn: wording::out_of_turn(game, mover, awaits_person),
            prompt: mover.and_then(|seat| prompt(table, seat)),
            replay: wording::replayed(history, |it| table.is_person(it)).map(|m| m.to_string()),
            is_only_watched: wording::is_only_watched(game, |seat| table.is_person(seat)),
            moves: moves.map(|m| MoveView::new(game, m)).collect(),
            drop_warning: wording::drop_warning(game),
            news: news.collect(),
            log: log.collect(),
            plies: ply + history.redoable().len(),
            can_undo: table.undo_target().is_ok(),
            end,
            log_from,
            ply,
        }
    }
}

fn prompt(table: &Table, mover: Seat) -> Option<String> {
    let game = table.history.current();
    if !table.is_person(mover) {
        return Some(wording::thinking(game, mover));
    }
    let name = player_name(&table.record.players()[mover.index()]);
    game.forced_pass().map(|_| wording::must_pass(&name.unwrap_or(wording::seat(game, mover))))
}

fn facts(table: &Table) -> Vec<String> {
    let (record, game) = (&table.record, table.history.current());
    let mut facts = wording::variant(game);
    facts.extend(wording::opening_note(&table.history));
    facts.extend([record.event(), record.date()].into_iter().flatten().map(String::from));
    facts.extend(record.stated_result().map(|result| wording::stated_result(game, result)));
    facts
}

fn cell(game: &AnyGame, row: u8, column: u8) -> Option<Cell> {
    Some(match game {
        AnyGame::Reversi(game) => {
            let square = reversi::Square::new(row, column)?;
            let disc = game.disc_at(square).map(reversi::Color::seat);
            let text = disc.map_or("", |seat| game.seat_name(seat)).into();
            Cell {
                name: square.to_string(),
                pieces: disc.iter().map(|it| it.index()).collect(),
                text,
            }
        }
        AnyGame::Focus(game) => {
            let square = focus::Square::new(row, column)?;
            let pieces = game.stack(square).pieces().map(Seat::index).collect();
            Cell { name: square.to_string(), pieces, text: wording::stack(game.stack(square)) }
        }
    })
}

/// `None` for a person who gave no name.
pub(crate) fn player_name(player: &Participant) -> Option<String> {
    player.name().map(String::from).or(player.strength().map(|level| format!("Level {level}")))
}

impl SeatView {
    fn new(table: &Table, seat: Seat) -> SeatView {
        let game = table.history.current();
        let goal = wording::progress(game, seat);
        let view = SeatView {
            color: game.seat_name(seat),
            name: player_name(&table.record.players()[seat.index()]),
            is_person: table.is_person(seat),
            goal: goal.map(|it| Goal { has: it.has, needs: it.needs, unit: it.unit }),
            ..SeatView::default()
        };
        match game {
            AnyGame::Reversi(game) => {
                SeatView { holds: game.discs(reversi::Color::ALL[seat.index()]).len(), ..view }
            }
            AnyGame::Focus(game) => {
                let pile = game.pile(seat);
                let others = Seat::all(game.seats()).filter(|&other| other != seat);
                SeatView {
                    holds: game.owned(seat).len(),
                    reserve: pile.reserve(),
                    has_spare: pile.has_thirteenth(),
                    is_skipped: game.to_move().is_some() && !game.can_move(seat),
                    captured: others.flat_map(|one| vec![one.index(); pile.count(one)]).collect(),
                    ..view
                }
            }
        }
    }
}

impl MoveView {
    pub(crate) fn new(before: &AnyGame, m: AnyMove) -> MoveView {
        let seat = before.to_move().map_or(0, Seat::index);
        let view = MoveView { text: m.to_string(), seat, ..MoveView::default() };
        match (before, m) {
            (AnyGame::Focus(game), AnyMove::Focus(m)) => MoveView {
                from: m.from().map(|square| square.to_string()),
                to: Some(m.to().to_string()),
                count: m.count(),
                spilled: game.spilled_by(m).pieces().map(Seat::index).collect(),
                ..view
            },
            (_, AnyMove::Reversi(m)) => MoveView { to: m.square().map(|s| s.to_string()), ..view },
            _ => view,
        }
    }
}
