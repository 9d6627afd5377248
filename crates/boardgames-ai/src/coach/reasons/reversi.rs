//! Reversi's reasons.

use super::{AnySquare, Reason, ReasonKind::*, after, horizon, played_out, reasons, when};
use boardgames_core::reversi::{Color, Move, Reversi, Square, SquareSet};
use boardgames_core::{EndReason, Game, History};

const CORNERS: SquareSet = SquareSet::from_bits(0x8100_0000_0000_0081);
const EDGES: SquareSet = SquareSet::from_bits(0xff81_8181_8181_81ff);

/// How many plies of two lines are compared.
const HORIZON: usize = 12;
/// How many plies of a hint's line count as soon.
const SOON: usize = 4;

// What each asset is worth, where a legal move at one turn is 1. Nearly every move gives up
// something to get something else, so faults are told only if the line is behind on balance.
// These are a logistic fit that tells blunders from best moves in tournament games.
const CORNER: i32 = 4;
const STABLE_DISC: i32 = 2;
const FRONTIER_DISC: i32 = 2;
const LAST_MOVE: i32 = 4;
const BEHIND: i32 = 9;
/// A fault is told if it weighs this much, or the most. For an edge it is a count of discs.
const WORTH_TELLING: i32 = 4;
/// A longer list would bury the lesson.
const MOST_FAULTS: usize = 3;

/// How far a line falls short of the better one in some asset, and where.
#[derive(Clone, Copy, Default)]
struct Deficit {
    amount: i32,
    squares: SquareSet,
}

impl Deficit {
    /// By how much `more` has more squares than `fewer`, and which.
    fn between(more: SquareSet, fewer: SquareSet) -> Deficit {
        Deficit { amount: more.len() as i32 - fewer.len() as i32, squares: more - fewer }
    }

    fn times(self, worth: i32) -> Deficit {
        Deficit { amount: self.amount * worth, ..self }
    }

    /// Both together, at the squares of the first that is a deficit.
    fn and(self, other: Deficit) -> Deficit {
        let shows = self.amount > 0 && !self.squares.is_empty();
        let squares = if shows { self.squares } else { other.squares };
        Deficit { amount: self.amount + other.amount, squares }
    }
}

pub(in crate::coach) fn faults(
    game: &Reversi,
    line: &[Move],
    better: &[Move],
) -> Option<Vec<Reason>> {
    let (mover, line, better) = (game.mover(), played_out(game, line)?, played_out(game, better)?);
    let plies = horizon([&line, &better], HORIZON);
    let (own, best) = (after(&line, plies), after(&better, plies));
    // What the other side has more of, and what the mover has less of.
    let given_and_missed = |asset: fn(&Reversi) -> SquareSet| {
        let (in_own, in_best) = (asset(own), asset(best));
        let given = Deficit::between(in_own & own.discs(!mover), in_best & best.discs(!mover));
        (given, Deficit::between(in_best & best.discs(mover), in_own & own.discs(mover)))
    };
    let (corners_given, corners_missed) = given_and_missed(|_| CORNERS);
    let (edges_given, edges_missed) = given_and_missed(|_| EDGES);
    let (stable_given, stable_missed) = given_and_missed(Reversi::stable_discs);
    let (corners, stable) = (corners_given.and(corners_missed), stable_given.and(stable_missed));
    let frontier = |game: &Reversi, color| game.frontier_discs() & game.discs(color);
    let opened = Deficit::between(frontier(own, mover), frontier(best, mover));
    let sheltered = Deficit::between(frontier(best, !mover), frontier(own, !mover));
    let frontier =
        Deficit { squares: opened.squares, ..opened.and(sheltered) }.times(FRONTIER_DISC);
    let (mobility, parity) =
        (mobility(&line, &better, plies), parity(&line, &better).times(LAST_MOVE));

    let stable = stable.times(STABLE_DISC);
    let parts = [corners.times(CORNER), stable, frontier, mobility, parity];
    let balance: i32 = parts.iter().map(|part| part.amount).sum();
    let share = |part: Deficit| Deficit { squares: when(part.amount > 0, part.squares), ..stable };
    let edges = edges_given.squares - game.discs(!mover);
    let mut weighed = [
        (GivesStable, share(stable_given)),
        (MissesStable, share(when(stable_missed.amount > stable_given.amount, stable_missed))),
        (
            GivesEdge,
            Deficit {
                squares: edges,
                ..when(edges_given.amount > 1, edges_given.and(edges_missed))
            },
        ),
        (LosesMobility, mobility),
        (LosesParity, parity),
        (OpensFrontier, frontier),
    ];
    weighed.sort_by_key(|(_, deficit)| -when(!deficit.squares.is_empty(), deficit.amount));
    let least = weighed[0].1.amount.clamp(1, WORTH_TELLING);
    let is_told = |deficit: Deficit| balance >= BEHIND && deficit.amount >= least;

    // A corner that falls to the very next move needs no more than a line that is behind at all.
    let falls_at_once = !(corners_given.squares & after(&line, 2).discs(!mover)).is_empty();
    let tells_corners = corners.amount > 0 && balance >= if falls_at_once { 1 } else { BEHIND };
    let only_missed = corners_missed.squares - corners_given.squares;
    let plain = [
        (AllowsWipeOut, when(wipe_out(&better, !mover).is_empty(), wipe_out(&line, !mover))),
        (MissesWipeOut, when(wipe_out(&line, mover).is_empty(), wipe_out(&better, mover))),
        (GivesCorner, when(tells_corners && corners_given.amount > 0, corners_given.squares)),
        (MissesCorner, when(tells_corners && corners_missed.amount > 0, only_missed)),
    ];
    let weighed = weighed.map(|(kind, deficit)| (kind, when(is_told(deficit), deficit.squares)));
    let found = reasons(plain.into_iter().chain(weighed), AnySquare::Reversi);
    Some(found.into_iter().take(MOST_FAULTS).collect())
}

/// The mover's moves less the other side's, at each turn and for both at the last. Its squares
/// are from the first turn at which `line` is the worse.
fn mobility(line: &History<Reversi>, better: &History<Reversi>, plies: usize) -> Deficit {
    let mover = line.start().mover();
    let turns = (1..=plies).map(|ply| (ply, if ply % 2 == 0 { mover } else { !mover }));
    let deficits = turns.chain([(plies, mover), (plies, !mover)]).map(|(ply, color)| {
        let [own, best] = [line, better].map(|line| moves_of(after(line, ply), color));
        let (more, fewer) = if color == mover { (best, own) } else { (own, best) };
        let deficit = Deficit::between(more, fewer);
        Deficit { squares: deficit.squares & after(line, 1).empty_squares(), ..deficit }
    });
    deficits.rev().fold(Deficit::default(), |later, deficit| deficit.and(later))
}

/// The regions in which the last move is the other side's in `line` and the mover's in `better`,
/// less those where it is the other way round.
fn parity(line: &History<Reversi>, better: &History<Reversi>) -> Deficit {
    let mover = line.start().mover();
    regions(line.start()).fold(Deficit::default(), |sum, region| {
        match (last_to_play(line, region), last_to_play(better, region)) {
            (Some(own), Some(best)) if own != best && best == mover => {
                Deficit { amount: sum.amount + 1, squares: sum.squares | region }
            }
            (Some(own), Some(best)) if own != best => Deficit { amount: sum.amount - 1, ..sum },
            _ => sum,
        }
    })
}

pub(in crate::coach) fn merits(game: &Reversi, line: &[Move]) -> Option<Vec<Reason>> {
    let (mover, line) = (game.mover(), played_out(game, line)?);
    let (m, next, soon) = (line.moves()[0], after(&line, 1), after(&line, SOON));
    let (placed, flips) = (SquareSet::from(m.square()?), game.flips(m));
    let wiped_out = wipe_out(&line, mover);
    let is_won = line.current().outcome().is_some_and(|it| it.winner() == Some(mover.seat()));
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
        (GainsMobility, when(mobility.amount > 0, mobility.squares)),
        (Quiet, when((flips & next.frontier_discs()).is_empty() && region.is_none(), flips)),
    ];
    Some(reasons(found, AnySquare::Reversi))
}

fn moves_of(game: &Reversi, color: Color) -> SquareSet {
    game.with_mover(color).legal_squares()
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
    let touch = |a: Square, b: Square| {
        a.row().abs_diff(b.row()) <= 1 && a.column().abs_diff(b.column()) <= 1
    };
    let mut rest = game.empty_squares();
    let all = std::iter::from_fn(move || {
        let mut region = SquareSet::from(rest.iter().next()?);
        while let Some(next) = (rest - region).iter().find(|&a| region.iter().any(|b| touch(a, b)))
        {
            region = region.with(next);
        }
        rest -= region;
        Some(region)
    });
    all.filter(|region| region.len() > 1)
}
