//! Focus's reasons.

use super::{AnySquare, Reason, ReasonKind::*};
use super::{horizon, is_forced, played_out, position_at, reasons, when};
use boardgames_core::focus::{Effect, Focus, Move, SquareSet};
use boardgames_core::{Game, History, Seat};

/// How many rounds of a line are read for captures and stacks.
const ROUNDS: usize = 2;
/// A lone piece is covered all the time, so it is no stack to speak of.
const TALL: usize = 2;

/// A count of pieces, and where they were.
#[derive(Clone, Copy, Default)]
struct PieceCount {
    pieces: usize,
    squares: SquareSet,
}

impl PieceCount {
    fn add(&mut self, pieces: usize, m: Move) {
        self.pieces += pieces;
        self.squares |= when(pieces > 0, m.to().into());
    }

    /// Its squares, if it has more pieces than `other`.
    fn beyond(self, other: PieceCount) -> SquareSet {
        when(self.pieces > other.pieces, self.squares)
    }
}

/// What the first plies of a line bring the mover, and what they cost.
#[derive(Default)]
struct Exchange {
    captured: PieceCount,
    reserved: PieceCount,
    stacks_taken: PieceCount,
    pieces_lost: PieceCount,
    stacks_lost: PieceCount,
}

impl Exchange {
    fn of(line: &History<Focus>, mover: Seat, plies: usize) -> Exchange {
        let mut exchange = Exchange::default();
        for (ply, (game, &m)) in line.positions().iter().zip(line.moves()).take(plies).enumerate() {
            let Ok(effect) = game.effect(m) else { break };
            let target = game.stack(m.to());
            // A stack that is taken back within the round has not changed hands.
            let is_kept =
                position_at(line, ply + game.seats()).stack(m.to()).owner() != target.owner();
            let taken = when(target.height() >= TALL && is_kept, target.height());
            if effect.mover() == mover {
                exchange.captured.add(effect.captured().height(), m);
                exchange.reserved.add(effect.reserved(), m);
                exchange.stacks_taken.add(when(target.owner() != Some(mover), taken), m);
            } else {
                exchange.pieces_lost.add(effect.captured().count(mover), m);
                exchange.stacks_lost.add(when(target.owner() == Some(mover), taken), m);
            }
        }
        exchange
    }
}

pub(in crate::coach) fn faults(
    game: &Focus,
    line: &[Move],
    better: &[Move],
) -> Option<Vec<Reason>> {
    let (mover, line, better) = (game.to_move()?, to_a_win(game, line)?, to_a_win(game, better)?);
    let plies = horizon([&line, &better], ROUNDS * game.seats());
    let [own, best] = [&line, &better].map(|line| Exchange::of(line, mover, plies));
    let [wins, best_wins] = [&line, &better].map(|line| winning_square(line, |it| it == mover));
    let [loses, best_loses] = [&line, &better].map(|line| winning_square(line, |it| it != mover));
    let missing = |game: &Focus| {
        let (has, needs) = game.goal_progress(mover);
        needs - has
    };
    let first = line.moves()[0];
    let is_set_back =
        missing(position_at(&line, 1)) > missing(game).max(missing(position_at(&better, 1)));
    let spends = first.is_drop() && game.rules().is_short() && is_set_back;
    let found = [
        (AllowsWin, when(best_loses.is_empty(), loses)),
        (MissesWin, when(wins.is_empty(), best_wins)),
        (AllowsOverflow, own.pieces_lost.beyond(best.pieces_lost)),
        (LosesStack, own.stacks_lost.beyond(best.stacks_lost)),
        (MissesCapture, best.captured.beyond(own.captured)),
        (MissesReserve, best.reserved.beyond(own.reserved)),
        (MissesStack, best.stacks_taken.beyond(own.stacks_taken)),
        (SpendsReserve, when(spends, first.to().into())),
    ];
    Some(reasons(found, AnySquare::Focus))
}

pub(in crate::coach) fn merits(game: &Focus, line: &[Move], is_won: bool) -> Option<Vec<Reason>> {
    let line = played_out(game, line)?;
    let (m, next) = (line.moves()[0], position_at(&line, 1));
    let effect = game.effect(m).ok()?;
    let (mover, target, to) = (effect.mover(), game.stack(m.to()), SquareSet::from(m.to()));
    let rivals = || Seat::all(game.seats()).filter(|&seat| seat != mover);

    let danger = |game| next.to_move().map(|seat| wins_on(game, seat)).unwrap_or_default();
    let is_stopped = next.to_move() != Some(mover) && danger(next).is_empty();
    let captures_on = |game| targets(game, mover, |_, effect| !effect.captured().is_empty());
    let slides_onto = |game: &Focus| {
        let tall = rivals().flat_map(|seat| game.owned(seat)).collect::<SquareSet>();
        let moves = game.with_mover(mover).map(|game| game.legal_moves()).unwrap_or_default();
        let reached: SquareSet = moves.iter().filter(|m| !m.is_drop()).map(|m| m.to()).collect();
        reached & tall & game.at_least(TALL)
    };
    let (feared, still) = (game.threatened(mover) & game.at_least(TALL), next.threatened(mover));
    let has_fled = m.from().filter(|&from| !still.contains(m.to()) && next.stack(from).is_empty());
    let saved =
        feared & (has_fled.into_iter().collect::<SquareSet>() | (next.owned(mover) - still));
    let found = [
        (Wins, when(is_won || is_forced(&line), winning_square(&line, |seat| seat == mover))),
        (StopsWin, when(is_stopped, danger(game))),
        (Captures, when(!effect.captured().is_empty(), to)),
        (GainsReserve, when(effect.reserved() > 0, to)),
        (TakesStack, when(target.owner().is_some_and(|owner| owner != mover), to)),
        (ThreatensWin, wins_on(next, mover)),
        (ThreatensCapture, captures_on(next) - captures_on(game)),
        (ThreatensStack, slides_onto(next) - slides_onto(game)),
        (SavesStack, when(next.outcome().is_none(), saved)),
    ];
    Some(reasons(found, AnySquare::Focus))
}

/// The line played out, and then a win on the spot, which a shallow search's line leaves out.
fn to_a_win(game: &Focus, line: &[Move]) -> Option<History<Focus>> {
    let mut line = played_out(game, line)?;
    let end = *line.current();
    if let Some(win) = end.legal_moves().into_iter().find(|&m| wins(&end, m)) {
        line.play(win).ok()?;
    }
    Some(line)
}

/// Whether the legal move `m` wins on the spot.
pub(in crate::coach) fn wins(game: &Focus, m: Move) -> bool {
    boardgames_core::internals::after(game, m)
        .outcome()
        .is_some_and(|outcome| outcome.winner() == game.to_move())
}

/// Where a line's last move lands, if it ends in a win for such a seat.
fn winning_square(line: &History<Focus>, is_wanted: impl Fn(Seat) -> bool) -> SquareSet {
    let is_won = line.current().outcome().and_then(|it| it.winner()).is_some_and(is_wanted);
    line.moves().last().filter(|_| is_won).map(|m| m.to()).into_iter().collect()
}

fn wins_on(game: &Focus, seat: Seat) -> SquareSet {
    let Some(turn) = game.with_mover(seat) else { return SquareSet::EMPTY };
    targets(game, seat, |m, _| wins(&turn, m))
}

/// Where `seat` could make such a move, if it were its turn.
fn targets(game: &Focus, seat: Seat, is_such: impl Fn(Move, Effect) -> bool) -> SquareSet {
    let Some(game) = game.with_mover(seat) else { return SquareSet::EMPTY };
    let is_such = |&m: &Move| game.effect(m).is_ok_and(|effect| is_such(m, effect));
    game.legal_moves().into_iter().filter(is_such).map(Move::to).collect()
}
