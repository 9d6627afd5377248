use super::midgame::{Midgame, ReversiState};
use super::network::{DISC, patterns::Patterns};
use super::{Move, Reversi, Weights, levels, params::Params, solver::Solver};
use crate::error::EvalError;
use crate::evaluator::{Effort, Evaluator, Handover, Level, ProbCut, Proof, SolveTask, Tuning};
use boardgames_core::{Outcome, Seat, internals::is_amd};
use std::any::TypeId;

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
#[derive(Clone, Default)]
pub struct ReversiEvaluator {
    /// It holds the midgame's evaluator too. A clone shares the weights, and has empty tables.
    solver: Solver,
}

impl ReversiEvaluator {
    /// The evaluator with the embedded weights, if the build has them.
    pub fn new() -> ReversiEvaluator {
        ReversiEvaluator::default()
    }

    /// Uses weights of your own.
    #[must_use]
    pub fn weights(self, weights: Weights) -> ReversiEvaluator {
        ReversiEvaluator { solver: self.solver.weights(weights) }
    }

    /// The mover's expected final margin in discs, with no search.
    pub fn estimate(&self, game: &Reversi) -> f32 {
        self.solver.midgame.evaluate(&Patterns::of(game.into()), game).score as f32 / DISC as f32
    }
}

/// `evaluator` with other tuned numbers.
pub fn with_params(evaluator: ReversiEvaluator, params: Params) -> ReversiEvaluator {
    let midgame = Midgame::new(evaluator.solver.midgame.weights, params);
    ReversiEvaluator { solver: Solver::assemble(midgame) }
}

impl std::fmt::Debug for ReversiEvaluator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ReversiEvaluator")
            .field("weights", &self.solver.midgame.weights)
            .finish_non_exhaustive()
    }
}

impl Evaluator<Reversi> for ReversiEvaluator {
    type State = ReversiState;

    fn effort(&self, _: &Reversi, level: Level) -> Effort {
        levels::effort(level)
    }

    fn use_replica(&mut self, _: &Reversi) {
        // On a Zen 5, two threads are faster with one copy of so large a network than with two.
        if !is_amd() {
            let weights = &mut self.solver.midgame.weights;
            *weights = weights.as_ref().map(Weights::replica);
        }
    }

    fn handover(&self, game: &Reversi) -> Option<Handover> {
        self.solver.handover(game)
    }

    fn solve(
        &mut self,
        game: &Reversi,
        task: &mut SolveTask<Move>,
    ) -> Result<Option<Proof<Move>>, EvalError> {
        // An evaluator that wraps this one may have other scores.
        let is_ours = task.evaluator == TypeId::of::<Self>();
        let table = task.table.clone().downcast().ok().filter(|_| is_ours);
        self.solver.take_over_with(game, task, DISC, table)
    }

    #[inline(always)]
    fn score(
        &mut self,
        state: &ReversiState,
        game: &Reversi,
        seat: Seat,
    ) -> Result<i32, EvalError> {
        self.solver.midgame.score(state, game, seat)
    }

    #[inline(always)]
    fn start(&mut self, game: &Reversi) -> ReversiState {
        self.solver.midgame.start(game)
    }

    #[inline(always)]
    fn advance(
        &mut self,
        state: &ReversiState,
        before: &Reversi,
        m: Move,
        after: &Reversi,
    ) -> ReversiState {
        self.solver.midgame.advance(state, before, m, after)
    }

    fn tuning(&self, game: &Reversi) -> Tuning {
        self.solver.midgame.tuning(game)
    }

    #[inline(always)]
    fn final_score(&self, outcome: Outcome, seat: Seat) -> Option<i32> {
        self.solver.midgame.final_score(outcome, seat)
    }

    #[inline(always)]
    fn move_priorities<'a>(&'a self, game: &'a Reversi) -> impl Fn(Move) -> i32 + 'a {
        self.solver.midgame.move_priorities(game)
    }

    #[inline(always)]
    fn order_bonus(&self, after: &Reversi) -> i32 {
        self.solver.midgame.order_bonus(after)
    }

    #[inline(always)]
    fn for_each_noisy(&self, game: &Reversi, f: impl FnMut(Move)) {
        self.solver.midgame.for_each_noisy(game, f);
    }

    #[inline(always)]
    fn move_code(&self, m: Move) -> usize {
        self.solver.midgame.move_code(m)
    }

    #[inline(always)]
    fn legal_move_with_code(&self, game: &Reversi, code: usize) -> Option<Move> {
        self.solver.midgame.legal_move_with_code(game, code)
    }

    #[inline(always)]
    fn probcut(&self, game: &Reversi, depth: u32) -> Option<ProbCut> {
        self.solver.midgame.probcut(game, depth)
    }

    #[inline(always)]
    fn uncertainty(&mut self, state: &ReversiState, game: &Reversi) -> i32 {
        self.solver.midgame.uncertainty(state, game)
    }
}

#[cfg(all(test, feature = "reversi-weights"))]
mod tests {
    use super::super::network::Parameters;
    use super::*;

    fn file(evaluator: &ReversiEvaluator) -> &[u8] {
        evaluator.solver.midgame.weights.as_ref().unwrap().as_bytes()
    }

    #[test]
    fn helpers_share_one_replica_of_the_weights_in_use_except_on_amd() {
        let mut own = Parameters::of(&Weights::embedded()).unwrap();
        own.rows[0][0] ^= 1;
        let main = ReversiEvaluator::new().weights(own.to_weights());
        let mut helpers = [main.clone(), main.clone()];
        [0, 1, 1].into_iter().for_each(|number| helpers[number].use_replica(&Reversi::new()));
        assert!(file(&helpers[0]) == file(&main));
        assert_eq!(file(&helpers[0]).as_ptr() == file(&main).as_ptr(), is_amd());
        assert_eq!(file(&helpers[0]).as_ptr(), file(&helpers[1]).as_ptr());
    }
}
