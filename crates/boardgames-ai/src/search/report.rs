//! What a search found.

use crate::evaluator::{Algorithm, Evaluator, MAX_SCORE, Tuning};
use boardgames_core::{Game, Outcome, Seat};
use smallvec::SmallVec;
use std::{fmt, time::Duration};

/// The searchers' score for a game that is won now. Each ply of delay takes one off.
pub(crate) const WIN: i32 = 2 * MAX_SCORE;
/// What each point of a game's margin adds to that, where the evaluator has no score for it.
const POINT: i32 = 1024;

/// No estimated chance is nearer than this to 0 or 1.
const LEAST_DOUBT: f32 = 0.01;

/// An estimated chance, kept from looking like a proof.
pub(crate) fn uncertain(chance: f32) -> f32 {
    chance.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT)
}

/// Whether `score` tells how a game ends, with no margin that deeper search could change.
pub(crate) fn is_plain_win_or_loss(score: i32) -> bool {
    (MAX_SCORE + 1..=WIN).contains(&score.abs())
}

/// The searchers' score for `seat` of a game that ends `plies` from the root.
pub(crate) fn ending_score<G: Game>(
    evaluator: &impl Evaluator<G>,
    game: &G,
    outcome: Outcome,
    seat: Seat,
    plies: usize,
) -> i32 {
    let points = outcome.margin().filter(|_| game.seats() == 2).map_or(0, i32::abs);
    let win = WIN + points * POINT - plies as i32;
    match evaluator.final_score(outcome, seat) {
        Some(score) => score.clamp(-MAX_SCORE, MAX_SCORE),
        None if outcome.is_draw() || outcome.winners().len() == game.seats() => 0,
        None if outcome.winners().contains(seat) => win,
        None => -win,
    }
}

/// Moves in the order in which they are played.
pub(crate) type Line<M> = SmallVec<[M; 16]>;

/// How good a position or a move is for the seat to move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Score {
    /// The lead in the evaluator's points: in Reversi, the final margin in discs. In any game that
    /// keeps a margin, an exact score is that margin.
    Points(f64),
    /// A win within this many plies, with no margin or with one that is not known yet.
    ///
    /// The count is a bound: a longer search may find a quicker win.
    Win(u32),
    /// A loss within this many plies. The count is a bound, as for a win.
    Loss(u32),
}

impl Score {
    /// The score as a number that sorts rightly. A win is two million less its plies, and so is
    /// above an exact margin too.
    ///
    /// ```
    /// use boardgames_ai::Score;
    ///
    /// assert!(Score::Win(3).to_f64() > Score::Win(5).to_f64());
    /// assert_eq!(Score::Points(-2.5).to_f64(), -2.5);
    /// ```
    pub fn to_f64(self) -> f64 {
        match self {
            Score::Points(points) => points,
            Score::Win(plies) => f64::from(WIN) - f64::from(plies),
            Score::Loss(plies) => f64::from(plies) - f64::from(WIN),
        }
    }

    /// The score that [`to_f64`](Score::to_f64) gives this number for.
    pub(crate) fn from_f64(number: f64) -> Score {
        let plies = (f64::from(WIN) - number.abs()) as u32;
        match number {
            _ if number.abs() <= f64::from(MAX_SCORE) => Score::Points(number),
            0.0.. => Score::Win(plies),
            _ => Score::Loss(plies),
        }
    }

    fn from_units(score: i32, exact: bool, tuning: &Tuning) -> Score {
        let points = (score.abs() - WIN + POINT - 1).max(0) / POINT;
        let plies = (WIN + points * POINT).abs_diff(score.abs());
        match score {
            _ if score.abs() <= MAX_SCORE => {
                Score::Points(f64::from(score) / f64::from(tuning.unit))
            }
            _ if exact && points > 0 => Score::Points(f64::from(points * score.signum())),
            1.. => Score::Win(plies),
            _ => Score::Loss(plies),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Score::Points(points) if points.fract() == 0.0 => format!("{points:+}"),
            Score::Points(points) => format!("{points:+.2}"),
            Score::Win(plies) => format!("win in {plies}"),
            Score::Loss(plies) => format!("loss in {plies}"),
        })
    }
}

/// One legal move and what the search made of it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ScoredMove<M> {
    /// Never empty: it starts with the move itself.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "not_empty"))]
    #[cfg_attr(feature = "serde", serde(bound(deserialize = "M: serde::Deserialize<'de>")))]
    pub(crate) line: Line<M>,
    pub(crate) score: Score,
    pub(crate) chance: f32,
    pub(crate) exact: bool,
    pub(crate) visits: Option<u64>,
}

impl<M: Copy> ScoredMove<M> {
    /// The first move of `line`, with a score in the evaluator's units.
    pub(crate) fn new(line: Line<M>, score: i32, exact: bool, tuning: &Tuning) -> ScoredMove<M> {
        let is_certain = score != 0 && (exact || score.abs() > MAX_SCORE);
        let chance =
            if is_certain { f32::from(score > 0) } else { uncertain(tuning.chance(score)) };
        ScoredMove {
            line,
            score: Score::from_units(score, exact, tuning),
            chance,
            exact,
            visits: None,
        }
    }

    /// The move.
    pub fn get(&self) -> M {
        self.line[0]
    }

    /// Its score for the seat that plays it.
    pub fn score(&self) -> Score {
        self.score
    }

    /// That seat's estimated chance of winning after it, from 0 to 1. An even game gives each seat
    /// an equal share. It is from 0.01 to 0.99 unless a search has proven the result.
    /// A move that repeats a position has its [penalty](crate::Tuning::repetition_penalty) taken off.
    pub fn chance(&self) -> f32 {
        self.chance
    }

    /// Whether the score is proven: the margin or, for a [`Score::Win`] or a loss, the result.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// The play that the search expects, starting with this move.
    ///
    /// With a solver's proof it runs to the end of the game, passes included, unless a limit comes
    /// while it is followed.
    pub fn line(&self) -> &[M] {
        &self.line
    }

    /// How often MCTS tried the move. `None` from alpha-beta.
    pub fn visits(&self) -> Option<u64> {
        self.visits
    }
}

/// The result of a search, or its progress so far.
///
/// ```
/// use boardgames_ai::{History, Limits, Opponent, Reversi};
///
/// let game = History::new(Reversi::new());
/// let report = Opponent::strongest().think(&game, &Limits::new().depth(4).every_move())?;
/// for scored in report.moves() {
///     println!("{} {}", scored.get(), scored.score());
/// }
/// assert_eq!(report.moves().len(), 4);
/// assert_eq!(report.line()[0], report.best_move());
/// # Ok::<(), boardgames_ai::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Report<M> {
    /// Never empty.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "not_empty"))]
    #[cfg_attr(feature = "serde", serde(bound(deserialize = "M: serde::Deserialize<'de>")))]
    pub(crate) moves: Vec<ScoredMove<M>>,
    pub(crate) exact: bool,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    pub(crate) algorithm: Algorithm,
}

impl<M: Copy> Report<M> {
    /// The move to play.
    pub fn best_move(&self) -> M {
        self.moves[0].get()
    }

    /// That move's score for the seat to move.
    pub fn score(&self) -> Score {
        self.moves[0].score
    }

    /// The play that the search expects, starting with the move to play.
    pub fn line(&self) -> &[M] {
        &self.moves[0].line
    }

    /// Whether the score is proven, and no move has a better result.
    ///
    /// A win is then sure, within its count of plies. It need not be the quickest.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// The move to play, then the next best.
    ///
    /// Alpha-beta gives as many as [`Limits::top`](crate::Limits::top) asked for. So does MCTS,
    /// which gives every move if it was not asked.
    pub fn moves(&self) -> &[ScoredMove<M>] {
        &self.moves
    }

    /// The plies that were searched in full. For MCTS, the length of the line.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The positions that were reached by a move or, for MCTS, the iterations.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time since the search was asked for.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The search that was used, or [`Algorithm::Book`].
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The same report with each move converted.
    pub(crate) fn map<N>(&self, convert: impl Fn(M) -> N) -> Report<N> {
        let moves = self.moves.iter().map(|scored| ScoredMove {
            line: scored.line.iter().copied().map(&convert).collect(),
            score: scored.score,
            chance: scored.chance,
            exact: scored.exact,
            visits: scored.visits,
        });
        let Report { exact, depth, nodes, elapsed, algorithm, .. } = *self;
        Report { moves: moves.collect(), exact, depth, nodes, elapsed, algorithm }
    }
}

/// Reads a list that must have a first move.
#[cfg(feature = "serde")]
fn not_empty<'de, D, L, T>(deserializer: D) -> Result<L, D::Error>
where
    D: serde::Deserializer<'de>,
    L: serde::Deserialize<'de> + std::ops::Deref<Target = [T]>,
{
    let list = Some(L::deserialize(deserializer)?).filter(|list| !list.is_empty());
    list.ok_or_else(|| serde::de::Error::invalid_length(0, &"at least one move"))
}
