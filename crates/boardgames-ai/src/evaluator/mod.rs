//! All that a searcher knows about a game beyond its rules.

mod adapters;
mod algorithm;
mod batch;
mod cache;
pub(crate) mod dense;
mod level;
mod params;
mod playouts;
mod replica;
mod solving;
mod strength;
mod tensors;
mod tuning;
pub(crate) mod weights_file;

pub use adapters::{Heuristic, Network};
pub use algorithm::Algorithm;
pub use batch::{Batch, Leaf};
pub(crate) use batch::{Ticket, Values, softmax, turn_order, values_of};
pub(crate) use cache::EvalCache;
pub use level::{Effort, Level};
pub(crate) use params::params;
pub use params::{Param, Tunable};
pub use playouts::Playouts;
pub(crate) use replica::Replica;
pub use solving::{Handover, Proof, SolveTask};
pub use strength::Strength;
pub use tuning::{ProbCut, Tuning};
pub use weights_file::WeightsError;

use crate::error::EvalError;
use crate::hash::hash_of;
use boardgames_core::{Game, Outcome, Seat};

/// Scores are cut off at plus and minus this, which leaves room above them for wins.
pub const MAX_SCORE: i32 = 1_000_000;

/// [`Evaluator::move_code`] is taken modulo this.
pub const MOVE_CODES: usize = 8192;

/// Judges positions for the searchers, and may guide them.
///
/// Only [`score`](Evaluator::score) is required. For a plain function use [`Heuristic`], and
/// for a network [`Network`].
///
/// | Group | Methods | When to write them |
/// | --- | --- | --- |
/// | Scoring | [`score`](Self::score), [`start`](Self::start), [`advance`](Self::advance), [`final_score`](Self::final_score) | Always: `score`. The rest for speed, and for a game with a margin. |
/// | Set-up | [`tuning`](Self::tuning), [`effort`](Self::effort) | To choose the search, its pruning, and what each level does. |
/// | MCTS | [`assess`](Self::assess) | For a network that takes batches, or gives priors. |
/// | Move ordering | [`move_priorities`](Self::move_priorities), [`order_bonus`](Self::order_bonus), [`likely_move`](Self::likely_move) | To search deeper in the same time. |
/// | Quiescence | [`is_noisy`](Self::is_noisy), [`for_each_noisy`](Self::for_each_noisy) | In a game with captures. |
/// | Move codes | [`move_code`](Self::move_code), [`legal_move_with_code`](Self::legal_move_with_code) | To save a hash and a scan at each node. |
/// | ProbCut | [`probcut`](Self::probcut), [`uncertainty`](Self::uncertainty) | Where shallow scores foretell deep ones. |
/// | Solving | [`handover`](Self::handover), [`solve`](Self::solve) | If you have an exact endgame solver. |
///
/// Each search thread works on its own clone, so scratch space and caches are ordinary
/// fields, and weights belong in an `Arc`.
///
/// ```
/// use boardgames_ai::{EvalError, Evaluator, Game, Limits, History, Opponent, Reversi, Seat};
///
/// /// Likes to have moves, and to leave the other side few.
/// #[derive(Clone)]
/// struct Mobility;
///
/// impl Evaluator<Reversi> for Mobility {
///     type State = ();
///
///     fn score(&mut self, _: &(), game: &Reversi, seat: Seat) -> Result<i32, EvalError> {
///         let moves = game.count_moves() as i32;
///         Ok(if game.to_move() == Some(seat) { moves } else { -moves })
///     }
/// }
///
/// let mut computer = Opponent::with_evaluator(Mobility);
/// let report = computer.think(&History::default(), &Limits::new().depth(4))?;
/// assert_eq!(report.depth(), 4);
/// # Ok::<(), boardgames_ai::SearchError>(())
/// ```
pub trait Evaluator<G: Game>: Clone + Send + Sync + 'static {
    /// What is kept up to date along a line of play, or `()`.
    type State: Default + Send + Sync;

    // Scoring.

    /// How good an unfinished position is for `seat`. Zero is even.
    ///
    /// With two seats, alpha-beta asks only about the seat to move.
    ///
    /// # Errors
    ///
    /// Any error ends the search, which returns it.
    #[doc(alias("evaluate", "static evaluation"))]
    fn score(&mut self, state: &Self::State, game: &G, seat: Seat) -> Result<i32, EvalError>;

    /// The state for a position, from nothing.
    #[inline(always)]
    fn start(&mut self, _game: &G) -> Self::State {
        Self::State::default()
    }

    /// The state after `m` took the game from `before` to `after`.
    #[doc(alias("accumulator", "incremental update"))]
    #[inline(always)]
    fn advance(
        &mut self,
        _state: &Self::State,
        _before: &G,
        _m: G::Move,
        after: &G,
    ) -> Self::State {
        self.start(after)
    }

    /// The score of a finished game for `seat`, where the margin matters.
    ///
    /// With `None`, a win is above every score. Among wins, a larger [margin](Outcome::margin)
    /// comes first if there are two seats, and then a nearer end.
    #[inline(always)]
    fn final_score(&self, _outcome: Outcome, _seat: Seat) -> Option<i32> {
        None
    }

    // Set-up.

    /// How to search from this position. It is read once a search.
    fn tuning(&self, _game: &G) -> Tuning {
        Tuning::default()
    }

    /// The work that a level does in this position.
    fn effort(&self, game: &G, level: Level) -> Effort {
        Effort::standard(level, &self.tuning(game))
    }

    /// Makes a helper thread's clone read a replica of the weights for this game.
    #[doc(hidden)]
    fn use_replica(&mut self, _game: &G) {}

    // MCTS.

    /// Values, and optionally priors, for the positions that MCTS has reached.
    ///
    /// The default turns scores into chances by [`Tuning::spread`].
    ///
    /// # Errors
    ///
    /// Any error ends the search, which returns it.
    #[doc(alias = "evaluate_batch")]
    fn assess(&mut self, batch: &mut Batch<G>) -> Result<(), EvalError> {
        batch.assess_by_score(self)
    }

    // Move ordering.

    /// How promising each move of `game` looks before it is played, in score units. Higher is
    /// tried sooner.
    ///
    /// It returns a function so that the moves can share work. `|m| merit(m)` is enough.
    #[doc(alias("move ordering", "policy"))]
    #[inline(always)]
    fn move_priorities<'a>(&'a self, _game: &'a G) -> impl Fn(G::Move) -> i32 + 'a {
        |_| 0
    }

    /// What to add to a move's score, seen from `after`, when a look-ahead orders the moves.
    #[inline(always)]
    fn order_bonus(&self, _after: &G) -> i32 {
        0
    }

    /// The move that a seat is taken to play when [best-reply search](crate::Algorithm) skips it.
    ///
    /// The default is the first with the highest priority. Return only a legal move.
    #[inline(always)]
    fn likely_move(&self, game: &G) -> Option<G::Move> {
        let (priority_of, mut best) = (self.move_priorities(game), None);
        game.for_each_move(
            #[inline(always)]
            |m| {
                let priority = priority_of(m);
                if best.is_none_or(|(_, highest)| priority > highest) {
                    best = Some((m, priority));
                }
            },
        );
        best.map(|(m, _)| m)
    }

    // Quiescence.

    /// Whether `m` can swing the score, as a capture does. See [`Tuning::quiescence`].
    #[doc(alias("capture", "tactical"))]
    #[inline(always)]
    fn is_noisy(&self, _game: &G, _m: G::Move) -> bool {
        false
    }

    /// Calls `f` with each legal move that [`is_noisy`](Evaluator::is_noisy).
    #[inline(always)]
    fn for_each_noisy(&self, game: &G, mut f: impl FnMut(G::Move)) {
        game.for_each_move(|m| {
            if self.is_noisy(game, m) {
                f(m);
            }
        });
    }

    // Move codes.

    /// A number below [`MOVE_CODES`] under which searches remember `m`. Moves may share one.
    #[inline(always)]
    fn move_code(&self, m: G::Move) -> usize {
        (hash_of(&m) >> 48) as usize
    }

    /// A legal move that has this code. Override it if that needs no scan of the moves.
    #[inline(always)]
    fn legal_move_with_code(&self, game: &G, code: usize) -> Option<G::Move> {
        let mut found = None;
        game.for_each_move(|m| {
            if self.move_code(m) % MOVE_CODES == code {
                found = Some(m);
            }
        });
        found
    }

    // ProbCut.

    /// How a shallow search predicts one of `depth`, so that hopeless lines can be dropped.
    #[doc(alias("MPC"))]
    #[inline(always)]
    fn probcut(&self, _game: &G, _depth: u32) -> Option<ProbCut> {
        None
    }

    /// How unreliable this position's score is, as a percentage of the usual. It scales ProbCut's
    /// margin and gate.
    #[inline(always)]
    fn uncertainty(&mut self, _state: &Self::State, _game: &G) -> i32 {
        100
    }

    // Solving.

    /// When [`solve`](Evaluator::solve) should take over from alpha-beta, if ever.
    fn handover(&self, _game: &G) -> Option<Handover> {
        None
    }

    /// Searches a two-seat position to the end. `None` if the task's control stopped it.
    ///
    /// # Errors
    ///
    /// Any error ends the search, which returns it.
    fn solve(
        &mut self,
        _game: &G,
        _task: &mut SolveTask<G::Move>,
    ) -> Result<Option<Proof<G::Move>>, EvalError> {
        Ok(None)
    }
}
