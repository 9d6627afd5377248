use super::board::Board;
use super::network::{DISC, Evaluation, patterns::Patterns, probcut::shallow_depth};
use super::ordering::{square_value, weighted_mobility};
use super::{Color, Move, Reversi, Weights, levels, params::Params, solver::Solver, untrained};
use crate::error::EvalError;
use crate::evaluator::{
    Effort, EvalCache, Evaluator, Handover, Level, ProbCut, Proof, SolveTask, Tunable, Tuning,
};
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
    /// Each score and its uncertainty.
    cache: EvalCache<[i16; 2], 8192>,
    /// It also holds the weights and the tuned numbers.
    solver: Solver,
}

/// What a [`ReversiEvaluator`] keeps up to date along a line of play.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReversiState(Patterns);

impl ReversiEvaluator {
    /// The evaluator with the embedded weights, if the build has them.
    pub fn new() -> ReversiEvaluator {
        ReversiEvaluator::assemble(Weights::if_embedded(), Params::TUNED)
    }

    /// Uses weights of your own.
    #[must_use]
    pub fn weights(self, weights: Weights) -> ReversiEvaluator {
        ReversiEvaluator::assemble(Some(weights), self.solver.params)
    }

    fn assemble(weights: Option<Weights>, params: Params) -> ReversiEvaluator {
        ReversiEvaluator { cache: EvalCache::default(), solver: Solver::assemble(weights, params) }
    }

    /// The mover's expected final margin in discs, with no search.
    pub fn estimate(&self, game: &Reversi) -> f32 {
        self.evaluate(&Patterns::of(game.into()), game).score as f32 / DISC as f32
    }

    #[inline(always)]
    fn evaluate(&self, patterns: &Patterns, game: &Reversi) -> Evaluation {
        let (board, moves) = (Board::from(game), game.legal_squares().bits());
        dispatch!(game.kernel(), isa => match &self.solver.weights {
            Some(weights) => weights.network().evaluate(isa, board, patterns, moves),
            None => Evaluation { score: untrained::score(isa, board, moves), uncertainty: DISC },
        })
    }

    #[inline(always)]
    fn evaluate_with_cache(&mut self, patterns: &Patterns, game: &Reversi) -> Evaluation {
        let hash = Board::from(game).hash();
        if let Some([score, uncertainty]) = self.cache.get(hash) {
            return Evaluation { score: score.into(), uncertainty: uncertainty.into() };
        }
        let evaluation = self.evaluate(patterns, game);
        self.cache.insert(hash, [evaluation.score as i16, evaluation.uncertainty as i16]);
        evaluation
    }
}

/// `evaluator` with other tuned numbers.
pub fn with_params(evaluator: ReversiEvaluator, params: Params) -> ReversiEvaluator {
    ReversiEvaluator::assemble(evaluator.solver.weights, params)
}

impl std::fmt::Debug for ReversiEvaluator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ReversiEvaluator")
            .field("weights", &self.solver.weights)
            .finish_non_exhaustive()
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
        ReversiEvaluator::assemble(self.solver.weights.clone(), self.solver.params)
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
        let score = self.evaluate_with_cache(&state.0, game).score;
        Ok(if seat == game.mover().seat() { score } else { -score })
    }

    #[inline(always)]
    fn start(&mut self, game: &Reversi) -> ReversiState {
        self.cache.open();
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
        let (params, empties) = (&self.solver.params, Board::from(game).empties());
        Tuning {
            unit: DISC,
            spread: (4 + empties as i32 / 12) * DISC,
            perfect_score: Some(64 * DISC),
            turns_left: empties.div_ceil(2).max(2),
            deepening_step: 2,
            aspiration: Some(params.aspiration),
            look_ahead_from: Some(params.look_ahead_from as u8),
            smoothing: params.smoothing as u8,
            variety: if empties > 50 { params.variety } else { 0 },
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
        |m| square_value(m.index() as u32) * self.solver.params.square_weight
    }

    #[inline(always)]
    fn order_bonus(&self, after: &Reversi) -> i32 {
        -weighted_mobility(after.legal_squares().bits()) * self.solver.params.reply_cost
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
        let params = &self.solver.params;
        let network = self.solver.weights.as_ref()?.network();
        let deviation = network.deviations.get(Board::from(game).empties(), depth, DISC);
        let margin = params.probcut_margin(depth, deviation);
        Some(ProbCut::new(shallow_depth(depth), margin).gate(margin * params.probcut_gate / 100))
    }

    #[inline(always)]
    fn uncertainty(&mut self, state: &ReversiState, game: &Reversi) -> i32 {
        self.evaluate_with_cache(&state.0, game).uncertainty * 100 / DISC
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
