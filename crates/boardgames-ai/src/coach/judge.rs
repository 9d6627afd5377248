//! Compares the move that was played with the best one.

use super::reasons::{Reason, ReasonKind};
use super::review::{Grade, MoveReview, Review};
use super::teachable::{ENDGAME_EMPTIES, Teachable};
use crate::control::Limits;
use crate::error::{SearchError, UNLISTED};
use crate::evaluator::Algorithm;
use crate::opponent::{Opponent, Playable};
use crate::search::report::{Report, ScoredMove};
use boardgames_core::{Game, History, Seat};
use std::fmt;

/// What a move gets when the limits set nothing. It is no time, so a review repeats anywhere.
const DEFAULT_NODES: u64 = 300_000;
/// The same with three or four seats, where a node is an iteration of MCTS and costs far more.
const DEFAULT_ITERATIONS: u64 = 30_000;
/// The least loss that is an inaccuracy: in a game's own points, and in chance out of 100.
const INACCURACY_IN_POINTS: f64 = 2.0;
const INACCURACY_IN_CHANCE: f64 = 5.0;

/// Judges moves and games, and gives hints, with [`Reason`]s.
///
/// Make it from an [`Opponent`] to choose the evaluator, the threads or the memory. The
/// opponent's level and book play no part.
///
/// ```
/// use boardgames_ai::{History, Limits, Reversi, Seat, coach::Coach};
///
/// let mut history = History::new(Reversi::new());
/// history.play_text("f5 d6 c5 f6 e7 f4 g5 e6 e3")?;
/// let review = Coach::new().limits(Limits::new().depth(4)).review(&history)?;
/// assert!(review.totals(Seat::SECOND).blunders > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
#[doc(alias("analysis", "annotate"))]
pub struct Coach<G: Game> {
    opponent: Opponent<G>,
    limits: Limits,
    exact_from: u32,
    progress: Option<Box<dyn FnMut(usize, usize) + Send>>,
}

/// The move to play, and why.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Hint<M> {
    /// The search, with its move, score and line.
    pub report: Report<M>,
    /// What the move gains or threatens, the weightiest first.
    pub reasons: Vec<Reason>,
}

/// A line from the position that is judged, and its worth to the mover there.
struct Appraisal<M> {
    line: Vec<M>,
    score: f64,
    is_exact: bool,
    /// Whether the mover wins, if that is proven either way.
    wins: Option<bool>,
}

impl<M: Copy> Hint<M> {
    /// Explains the best move of a search of `game`. It says that the move wins only if the
    /// search has proven that.
    pub fn new<G: Teachable<Move = M>>(game: &G, report: Report<M>) -> Hint<M> {
        let reasons = match proven_win(&report.moves()[0]) {
            Some(true) => game.winning_merits(report.line()),
            _ => game.merits(report.line()),
        };
        Hint { report, reasons }
    }
}

impl<G: Teachable + Playable> Coach<G> {
    /// A coach with the game's own evaluator, on the caller's thread.
    pub fn new() -> Coach<G> {
        Opponent::strongest().seed(0).into()
    }
}

impl<G: Teachable + Playable> Default for Coach<G> {
    fn default() -> Coach<G> {
        Coach::new()
    }
}

impl<G: Teachable> From<Opponent<G>> for Coach<G> {
    fn from(opponent: Opponent<G>) -> Coach<G> {
        Coach { opponent, limits: Limits::new(), exact_from: ENDGAME_EMPTIES, progress: None }
    }
}

impl<G: Teachable> Coach<G> {
    /// The limits for each move, by default 300,000 nodes, or 30,000 with three or four seats.
    /// Their [`Cancel`](crate::Cancel) ends a whole review.
    pub fn limits(self, limits: Limits) -> Coach<G> {
        Coach { limits, ..self }
    }

    /// Solves the positions that have at most this many [plies left](Teachable::plies_left), by
    /// default 20. Only a cancel limits that, and each ply more doubles or triples its time.
    pub fn exact_from(self, plies: u32) -> Coach<G> {
        Coach { exact_from: plies, ..self }
    }

    /// Calls `callback` after each move of a [`review`](Coach::review), with how many are judged
    /// and how many there are.
    pub fn on_progress(self, callback: impl FnMut(usize, usize) + Send + 'static) -> Coach<G> {
        Coach { progress: Some(Box::new(callback)), ..self }
    }

    /// The best move in the current position, and what it gains or threatens.
    ///
    /// # Errors
    ///
    /// As [`Opponent::think`], and [`SearchError::Cancelled`].
    ///
    /// # Panics
    ///
    /// As [`Opponent::think`].
    pub fn hint(&mut self, history: &History<G>) -> Result<Hint<G::Move>, SearchError> {
        let report = match self.is_solvable(history.current()) {
            true => self.solve(history)?,
            false => self.opponent.analyse(history, &self.limits_for(history.current()), None)?,
        };
        Ok(Hint::new(history.current(), report))
    }

    /// Judges every move that `history` has played. A cancel keeps those judged by then.
    ///
    /// # Errors
    ///
    /// As [`Opponent::think`].
    ///
    /// # Panics
    ///
    /// As [`Opponent::think`].
    pub fn review(&mut self, history: &History<G>) -> Result<Review<G::Move>, SearchError> {
        let (mut earlier, mut moves) = (history.clone(), Vec::new());
        // From the end, since each search finds the later ones in its table.
        while let Some(played) = earlier.undo() {
            match self.review_move(&earlier, played) {
                Err(SearchError::Cancelled) => break,
                judged => moves.push(judged?),
            }
            self.progress.iter_mut().for_each(|callback| callback(moves.len(), history.ply()));
        }
        moves.reverse();
        Ok(Review { is_complete: moves.len() == history.ply(), moves })
    }

    /// Judges `played` as a move from the current position of `history`.
    ///
    /// # Errors
    ///
    /// As [`Opponent::think`], and [`SearchError::Illegal`] and [`SearchError::Cancelled`].
    ///
    /// # Panics
    ///
    /// As [`Opponent::think`].
    pub fn review_move(
        &mut self,
        history: &History<G>,
        played: G::Move,
    ) -> Result<MoveReview<G::Move>, SearchError> {
        let game = history.current();
        let mover = game.to_move().ok_or(SearchError::GameOver)?;
        game.check(played).map_err(SearchError::Illegal)?;
        let [best, own] = if self.is_solvable(game) {
            self.prove(history, mover, played)?
        } else if self.uses_mcts(game) {
            self.sample(history, played)?
        } else {
            self.estimate(history, played)?
        };
        let loss = (best.score - own.score).max(0.0);
        let is_in_points = game.plies_left().is_some();
        let grade =
            Grade::of(loss, if is_in_points { INACCURACY_IN_POINTS } else { INACCURACY_IN_CHANCE });
        let better = if loss > 0.0 { &best.line } else { &own.line };
        let mut reasons = game.faults(&own.line, better);
        // A lost game is worth telling however little the move lost, but only if it is sure.
        let is_lost = own.wins == Some(false) || own.line.len() <= game.seats();
        reasons.retain(|reason| match reason.kind {
            ReasonKind::AllowsWin | ReasonKind::AllowsWipeOut => is_lost,
            ReasonKind::MissesWin | ReasonKind::MissesWipeOut => best.wins == Some(true),
            _ => grade > Grade::Good,
        });
        Ok(MoveReview {
            ply: history.ply(),
            mover,
            played,
            score: own.score,
            loss,
            grade,
            is_exact: best.is_exact && own.is_exact,
            is_endgame: game.is_endgame(),
            best: better[0],
            best_line: better[1..].to_vec(),
            line: own.line[1..].to_vec(),
            reasons,
        })
    }

    fn is_solvable(&self, game: &G) -> bool {
        game.plies_left().is_some_and(|plies| plies <= self.exact_from)
    }

    /// With three or four seats alpha-beta takes the others for allies, so its chances are too low.
    fn uses_mcts(&self, game: &G) -> bool {
        let is_free = self.opponent.settings().algorithm.is_none_or(|it| it == Algorithm::Mcts);
        game.seats() > 2 && is_free && self.limits.depth.is_none()
    }

    /// The best move and the one played, from a solve before it and one after it.
    fn prove(
        &mut self,
        history: &History<G>,
        mover: Seat,
        played: G::Move,
    ) -> Result<[Appraisal<G::Move>; 2], SearchError> {
        let report = self.solve(history)?;
        let best = Appraisal::of(history.current(), &report.moves()[0], report.is_exact());
        if report.best_move() == played {
            return Ok([Appraisal { line: best.line.clone(), ..best }, best]);
        }
        let mut next = History::new(history.current().clone());
        next.play(played).map_err(SearchError::Illegal)?;
        let mut own = Appraisal { line: vec![played], score: 0.0, is_exact: true, wins: None };
        if let Some(outcome) = next.current().outcome() {
            own.score = outcome.margin_for(mover).unwrap_or(0).into();
        } else {
            let reply = self.solve(&next)?;
            let score = reply.score().to_f64();
            // Subtracted, since a draw must not become a negative zero.
            own.score = if next.current().to_move() == Some(mover) { score } else { 0.0 - score };
            own.is_exact = reply.is_exact();
            own.line.extend(reply.line());
        }
        own.wins = own.is_exact.then_some(own.score > 0.0);
        Ok([best, own])
    }

    /// MCTS hardly looks at a bad move, so the one played gets a search of its own.
    fn sample(
        &mut self,
        history: &History<G>,
        played: G::Move,
    ) -> Result<[Appraisal<G::Move>; 2], SearchError> {
        let (game, mut half) = (history.current(), self.limits_for(history.current()));
        half.nodes = half.nodes.map(|nodes| nodes.div_ceil(2));
        half.time = half.time.map(|time| time - time / 2);
        let best = self.opponent.analyse(history, &half, Some(Algorithm::Mcts))?;
        let own = match best.best_move() == played {
            true => best.clone(),
            false => self.opponent.analyse_move(history, &half, played)?,
        };
        Ok([best, own].map(|report| Appraisal::of(game, &report.moves()[0], report.is_exact())))
    }

    /// Scores every move in one search, so that both are seen to the same depth.
    fn estimate(
        &mut self,
        history: &History<G>,
        played: G::Move,
    ) -> Result<[Appraisal<G::Move>; 2], SearchError> {
        let limits = self.limits_for(history.current());
        let report = self.opponent.score_every_move(history, &limits)?;
        let own = report.moves().iter().find(|scored| scored.get() == played).ok_or(UNLISTED)?;
        let best = Appraisal::of(history.current(), &report.moves()[0], report.is_exact());
        Ok([best, Appraisal::of(history.current(), own, own.is_exact())])
    }

    fn limits_for(&self, game: &G) -> Limits {
        let limits = self.limits.clone();
        let nodes = if self.uses_mcts(game) { DEFAULT_ITERATIONS } else { DEFAULT_NODES };
        if limits.are_given() { limits } else { limits.nodes(nodes) }
    }

    fn solve(&mut self, history: &History<G>) -> Result<Report<G::Move>, SearchError> {
        let limits = Limits { cancel: self.limits.cancel.clone(), ..Limits::new().unbounded() };
        self.opponent.analyse(history, &limits, Some(Algorithm::AlphaBeta))
    }
}

impl<M: Copy> Appraisal<M> {
    fn of(game: &impl Teachable, scored: &ScoredMove<M>, is_exact: bool) -> Appraisal<M> {
        let score = match game.plies_left() {
            Some(_) => scored.score().to_f64(),
            None => 100.0 * f64::from(scored.chance()),
        };
        Appraisal { line: scored.line().to_vec(), score, is_exact, wins: proven_win(scored) }
    }
}

/// Only a proof gives a chance of 0 or 1.
fn proven_win<M: Copy>(scored: &ScoredMove<M>) -> Option<bool> {
    matches!(scored.chance(), 0.0 | 1.0).then_some(scored.chance() == 1.0)
}

impl<G: Game> fmt::Debug for Coach<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Coach")
            .field("limits", &self.limits)
            .field("exact_from", &self.exact_from)
            .finish_non_exhaustive()
    }
}
