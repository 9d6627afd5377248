//! Reversi's reasons.

use super::assets::{self, CORNERS, Comparison, Deficit, EDGES, moves_of};
use super::{AnySquare, Reason, ReasonKind::*};
use super::{horizon, is_forced, played_out, position_at, reasons, when};
use boardgames_core::reversi::{Color, Move, Reversi, SquareSet};
use boardgames_core::{EndReason, Game, History, internals::dilated};

/// How many plies of two lines are compared, unless both reach the end of the game.
const HORIZON: usize = 12;
/// How many plies of a hint's line count as soon.
const SOON: usize = 4;

// What each asset is worth. Nearly every move gives up something to get something else, so faults
// are told only if the line is behind on balance. These are a logistic fit that tells blunders
// from best moves in tournament games.
const CORNER: f32 = 17.0;
const OPEN_CORNER: f32 = 9.0;
const SAFE_MOVE: f32 = 6.0;
const FRONTIER_DISC: f32 = 6.0;
const LAST_MOVE: f32 = 6.0;
const STABLE_DISC: f32 = 2.5;
const EDGE_DISC: f32 = 2.0;
const BEHIND: f32 = 6.0;
/// A fault is told if it weighs this much, or the most.
const WORTH_TELLING: f32 = 5.0;
/// A longer list would bury the lesson.
const MOST_FAULTS: usize = 3;

pub(in crate::coach) fn faults(
    game: &Reversi,
    line: &[Move],
    better: &[Move],
) -> Option<Vec<Reason>> {
    let (mover, line, better) = (game.mover(), played_out(game, line)?, played_out(game, better)?);
    let are_whole = [&line, &better].iter().all(|line| line.current().outcome().is_some());
    let plies =
        if are_whole { line.ply().max(better.ply()) } else { horizon([&line, &better], HORIZON) };
    let lines = Comparison { line: &line, better: &better, plies };
    let corners = lines.at_the_end(assets::corners);
    let open = lines.at_the_end(assets::open_corners);
    let stable = lines.at_the_end(assets::stable);
    let moves = lines.throughout(assets::safe_moves);
    // A frontier disc is a burden, so the lines change places.
    let frontier = Comparison { line: &better, better: &line, plies }.throughout(assets::frontier);
    let edges = lines.at_the_end(assets::edges);
    let parity = parity(&line, &better);

    let given_edges = when(edges.given.amount > 1.0, edges.given.squares - game.discs(!mover));
    let opened_corners = open.given.shown() - position_at(&better, plies).discs(!mover);
    let larger = if moves.given.amount > moves.missed.amount { moves.given } else { moves.missed };
    let changed_moves = larger.shown() & position_at(&line, 1).empty_squares();
    let missed_stable = when(stable.missed.amount > stable.given.amount, stable.missed.shown());
    let edge_weight = EDGE_DISC * lines.throughout(assets::loose_edges).total();
    let mut weighed = [
        (OpensCorner, OPEN_CORNER * open.total(), opened_corners),
        (GivesStable, STABLE_DISC * stable.total(), stable.given.shown()),
        (MissesStable, STABLE_DISC * stable.total(), missed_stable),
        (GivesEdge, EDGE_DISC * edges.total(), given_edges),
        (LosesMobility, SAFE_MOVE * moves.total(), changed_moves),
        (LosesParity, LAST_MOVE * parity.amount, parity.shown()),
        (OpensFrontier, FRONTIER_DISC * frontier.total(), frontier.missed.shown()),
    ]
    .map(|(kind, weight, squares)| (kind, when(!squares.is_empty(), weight), squares));
    weighed.sort_by(|a, b| b.1.total_cmp(&a.1));

    // At the end of the game only the discs count, however they were won.
    let balance = STABLE_DISC * stable.total()
        + when(
            !are_whole,
            CORNER * lines.throughout(assets::corners).total()
                + OPEN_CORNER * open.total()
                + SAFE_MOVE * moves.total()
                + FRONTIER_DISC * frontier.total()
                + LAST_MOVE * parity.amount
                + edge_weight,
        );
    let least = weighed[0].1.clamp(f32::MIN_POSITIVE, WORTH_TELLING);
    let is_told = |weight| balance >= BEHIND && weight >= least;
    let weighed = weighed.map(|(kind, weight, squares)| (kind, when(is_told(weight), squares)));

    // A corner that falls to the very next move needs no more than a line that is behind at all.
    let falls_at_once = !(corners.given.squares & position_at(&line, 2).discs(!mover)).is_empty();
    let tells_corners =
        corners.total() > 0.0 && (balance >= BEHIND || falls_at_once && balance > 0.0);
    let plain = [
        (AllowsWipeOut, when(wipe_out(&better, !mover).is_empty(), wipe_out(&line, !mover))),
        (MissesWipeOut, when(wipe_out(&line, mover).is_empty(), wipe_out(&better, mover))),
        (GivesCorner, when(tells_corners, corners.given.shown())),
        (MissesCorner, when(tells_corners, corners.missed.shown() - corners.given.squares)),
    ];
    let found = reasons(plain.into_iter().chain(weighed), AnySquare::Reversi);
    Some(found.into_iter().take(MOST_FAULTS).collect())
}

/// The regions in which the last move is the other side's in `line` and the mover's in `better`,
/// less those where it is the other way round.
fn parity(line: &History<Reversi>, better: &History<Reversi>) -> Deficit {
    let mover = line.start().mover();
    regions(line.start()).fold(Deficit::default(), |sum, region| {
        match (last_to_play(line, region), last_to_play(better, region)) {
            (Some(own), Some(best)) if own != best && best == mover => {
                Deficit { amount: sum.amount + 1.0, squares: sum.squares | region }
            }
            (Some(own), Some(best)) if own != best => Deficit { amount: sum.amount - 1.0, ..sum },
            _ => sum,
        }
    })
}

pub(in crate::coach) fn merits(game: &Reversi, line: &[Move], is_won: bool) -> Option<Vec<Reason>> {
    let (mover, line) = (game.mover(), played_out(game, line)?);
    let (m, next, soon) = (line.moves()[0], position_at(&line, 1), position_at(&line, SOON));
    let (placed, flips) = (SquareSet::from(m.square()?), game.flips(m));
    let ends_well = line.current().outcome().is_some_and(|it| it.winner() == Some(mover.seat()));
    let is_won = ends_well && (is_won || is_forced(&line));
    let wiped_out = when(is_won, wipe_out(&line, mover));
    let last_own_square = line.moves().iter().step_by(2).rev().find_map(|m| m.square());
    let corners = CORNERS & game.empty_squares() & soon.discs(mover);
    let gained = Deficit::between(moves_of(next, mover), game.legal_squares());
    let denied = Deficit::between(moves_of(game, !mover), next.legal_squares());
    let mobility = denied.and(gained);
    let region = regions(game).find(|&region| placed.is_subset(region));
    let region = region.filter(|&region| last_to_play(&line, region) == Some(mover));
    let found = [
        (WipesOut, wiped_out),
        (Wins, when(is_won && wiped_out.is_empty(), last_own_square.into_iter().collect())),
        (GainsCorner, corners),
        (ThreatensCorner, (CORNERS & gained.squares) - corners),
        (ForcesPass, when(next.must_pass(), placed)),
        (GainsStable, (next.stable_discs() & next.discs(mover)) - game.stable_discs()),
        (GainsEdge, ((placed | flips) & EDGES & soon.discs(mover)) - CORNERS),
        (GainsParity, region.unwrap_or_default()),
        (GainsMobility, mobility.shown()),
        (Quiet, when((flips & next.frontier_discs()).is_empty() && region.is_none(), flips)),
    ];
    Some(reasons(found, AnySquare::Reversi))
}

/// The square of a line's last move, if `winner` has taken every disc with it.
fn wipe_out(line: &History<Reversi>, winner: Color) -> SquareSet {
    let end = line.current();
    let is_so = end.end_reason() == Some(EndReason::WipeOut) && end.discs(!winner).is_empty();
    line.moves().last().and_then(|m| m.square()).filter(|_| is_so).into_iter().collect()
}

/// Who fills the last square of `region`, if the line fills them all.
fn last_to_play(line: &History<Reversi>, region: SquareSet) -> Option<Color> {
    let filled = line.positions().iter().position(|it| (it.empty_squares() & region).is_empty())?;
    Some(!line.positions()[filled].mover())
}

/// The groups of two or more empty squares that touch, diagonals included.
fn regions(game: &Reversi) -> impl Iterator<Item = SquareSet> {
    let mut rest = game.empty_squares();
    let all = std::iter::from_fn(move || {
        let mut region = SquareSet::from(rest.iter().next()?);
        for _ in 1..rest.len() {
            region = SquareSet::from_bits(dilated(region.bits())) & rest;
        }
        rest -= region;
        Some(region)
    });
    all.filter(|region| region.len() > 1)
}
