use super::board::Board;
use super::network::{DISC, layout::shallow_depth, patterns::Patterns};
use super::solver::{Solver, freedom, square_merit};
use super::{Color, Move, Reversi, Weights, levels, untrained};
use crate::error::EvalError;
use crate::evaluator::{Effort, Evaluator, Handover, Level, ProbCut, Proof, SolveTask, Tuning};
use boardgames_core::internals::dispatch;
use boardgames_core::{Game, Outcome, Seat};

/// The evaluator that Reversi opponents use: the trained network, ProbCut and the solver.
///
/// Scores are the expected final margin, in hundredths of a disc. Without the `reversi-weights`
/// feature and without [`weights`](ReversiEvaluator::weights), it judges by corners
/// and mobility, which is much weaker.
///
/// ```
/// use boardgames_ai::{Reversi, reversi::ReversiEvaluator};
///
/// let discs = ReversiEvaluator::new().estimate(&Reversi::new());
/// assert!(discs.abs() < 5.0);
/// ```
pub struct ReversiEvaluator {
    /// A search scores a position again to order, to prune and at each depth. Made on first use.
    recent: Vec<Recent>,
    weights: Option<Weights>,
    solver: Solver,
}

/// A score, and the low bits of its position's hash. The high bits chose its place.
#[derive(Clone, Copy, Default)]
struct Recent {
    check: u32,
    score: i32,
}

const RECENT_SCORES: usize = 1 << 13;

/// What a [`ReversiEvaluator`] keeps up to date along a line of play.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReversiState(Patterns);

impl ReversiEvaluator {
    /// The evaluator with the embedded weights, if the build has them.
    pub fn new() -> ReversiEvaluator {
        ReversiEvaluator::from_option(Weights::if_embedded())
    }

    /// Uses weights of your own.
    #[must_use]
    pub fn weights(self, weights: Weights) -> ReversiEvaluator {
        ReversiEvaluator::from_option(Some(weights))
    }

    pub(super) fn from_option(weights: Option<Weights>) -> ReversiEvaluator {
        ReversiEvaluator {
            recent: Vec::new(),
            solver: Solver::from_option(weights.clone()),
            weights,
        }
    }

    /// The mover's expected final margin in discs, with no search.
    pub fn estimate(&self, game: &Reversi) -> f32 {
        self.movers_score(&Patterns::of(game.into()), game) as f32 / DISC as f32
    }

    #[inline(never)]
    fn movers_score(&self, patterns: &Patterns, game: &Reversi) -> i32 {
        let (board, moves) = (Board::from(game), game.legal_squares().bits());
        dispatch!(game.kernel(), |isa| match &self.weights {
            Some(weights) => weights.network().score(isa, board, patterns, moves),
            None => untrained::score(isa, board, moves),
        })
    }
}

impl std::fmt::Debug for ReversiEvaluator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ReversiEvaluator").field("weights", &self.weights).finish_non_exhaustive()
    }
}

impl Default for ReversiEvaluator {
    fn default() -> ReversiEvaluator {
        ReversiEvaluator::new()
    }
}

/// A clone shares the weights, and starts with an empty solver of its own.
impl Clone for ReversiEvaluator {
    fn clone(&self) -> ReversiEvaluator {
        ReversiEvaluator::from_option(self.weights.clone())
    }
}

impl Evaluator<Reversi> for ReversiEvaluator {
    type State = ReversiState;

    #[inline(always)]
    fn score(
        &mut self,
        state: &ReversiState,
        game: &Reversi,
        seat: Seat,
    ) -> Result<i32, EvalError> {
        let hash = Board::from(game).hash();
        let (slot, check) = ((hash >> (64 - RECENT_SCORES.ilog2())) as usize, hash as u32 | 1);
        let score = match self.recent.get(slot) {
            Some(recent) if recent.check == check => recent.score,
            _ => {
                let score = self.movers_score(&state.0, game);
                if let Some(recent) = self.recent.get_mut(slot) {
                    *recent = Recent { check, score };
                }
                score
            }
        };
        Ok(if seat == game.mover().seat() { score } else { -score })
    }

    #[inline(always)]
    fn start(&mut self, game: &Reversi) -> ReversiState {
        self.recent.resize(RECENT_SCORES, Recent::default());
        ReversiState(Patterns::of(game.into()))
    }

    #[inline(always)]
    fn advance(
        &mut self,
        state: &ReversiState,
        before: &Reversi,
        m: Move,
        after: &Reversi,
    ) -> ReversiState {
        ReversiState(state.0.after(m.index() as u32, before.bits().1 ^ after.bits().0))
    }

    fn tuning(&self, game: &Reversi) -> Tuning {
        let empties = Board::from(game).empties();
        Tuning {
            unit: DISC,
            spread: (4 + empties as i32 / 12) * DISC,
            perfect_score: Some(64 * DISC),
            turns_left: empties.div_ceil(2).max(2),
            aspiration: Some(DISC * 3 / 2),
            look_ahead_from: Some(3),

            exploration: 0.3,
            batch: 1,
            ..Tuning::default()
        }
    }

    fn effort(&self, _: &Reversi, level: Level) -> Effort {
        levels::effort(level)
    }

    #[inline(always)]
    fn final_score(&self, outcome: Outcome, seat: Seat) -> Option<i32> {
        let margin = outcome.margin()? * DISC;
        Some(if seat == Color::Black.seat() { margin } else { -margin })
    }

    #[inline(always)]
    fn move_priorities<'a>(&'a self, _: &'a Reversi) -> impl Fn(Move) -> i32 + 'a {
        |m| square_merit(m.index() as u32) * DISC / 5
    }

    #[inline(always)]
    fn order_bonus(&self, after: &Reversi) -> i32 {
        -freedom(after.legal_squares().bits()) * DISC * 2 / 5
    }

    #[inline(always)]
    fn for_each_noisy(&self, _: &Reversi, _: impl FnMut(Move)) {}

    #[inline(always)]
    fn move_code(&self, m: Move) -> usize {
        m.index()
    }

    #[inline(always)]
    fn legal_move_with_code(&self, game: &Reversi, code: usize) -> Option<Move> {
        Move::from_index(code).filter(|&m| game.is_legal(m))
    }

    #[inline(always)]
    fn probcut(&self, game: &Reversi, depth: u32) -> Option<ProbCut> {
        let network = self.weights.as_ref().filter(|_| depth > 1)?.network();
        let margin = network.probcut_margin(Board::from(game).empties(), depth);
        Some(ProbCut::new(shallow_depth(depth), margin).gate(margin / 2))
    }

    fn handover(&self, game: &Reversi) -> Option<Handover> {
        self.solver.handover(game)
    }

    fn solve(
        &mut self,
        game: &Reversi,
        task: &mut SolveTask<Move>,
    ) -> Result<Option<Proof<Move>>, EvalError> {
        self.solver.take_over(game, task, DISC)
    }
}
