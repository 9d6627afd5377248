use super::levels;
use super::network::{FocusState, ONE, log_odds};
use super::policy::MoveFeatures;
use super::weights::{Networks, Weights};
use super::{Focus, Move, order};
use crate::error::EvalError;
use crate::evaluator::{Algorithm, Batch, Effort, Evaluator, Level, Tuning};
use boardgames_core::{Game, Seat};
use std::fmt;

/// The log-odds of three to one.
const SPREAD: i32 = 281;
/// The lead from which a seat can afford to take all the others for one enemy.
const FAR_AHEAD: i32 = 3 * ONE;

/// The evaluation that [`Opponent`](crate::Opponent) uses for Focus: a small network for each
/// player count and goal, fitted on self-play.
///
/// A point of its score is one unit of log-odds, and zero is an even share of the wins.
///
/// ```
/// use boardgames_ai::focus::{Focus, FocusEvaluator, GREEN};
/// use boardgames_ai::Evaluator;
///
/// let game: Focus = "4/6/8/2(RRG)5/8/5R2/6/4 G GGGRRR/-".parse()?;
/// let mut evaluator = FocusEvaluator::new();
/// let state = evaluator.start(&game);
/// assert!(evaluator.score(&state, &game, GREEN)? > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct FocusEvaluator {
    networks: Networks,
}

impl FocusEvaluator {
    /// The evaluator with the embedded weights.
    pub fn new() -> FocusEvaluator {
        FocusEvaluator { networks: Networks::embedded() }
    }

    /// Uses weights of your own in the games that they [suit](Weights::suits).
    #[must_use]
    pub fn weights(mut self, weights: Weights) -> FocusEvaluator {
        self.networks.load(&weights);
        self
    }

    /// MCTS wins a fight among three or four. Alpha-beta wins a duel, and is the one that makes
    /// progress when chances are too near 1 for MCTS to tell moves apart.
    fn best_search(&self, game: &Focus) -> Algorithm {
        let rivals = Seat::all(game.seats()).filter(|&seat| game.can_move(seat)).count();
        let network = self.networks.under(game.rules());
        let outputs = network.outputs(&network.accumulators(game), game);
        let lead = game.to_move().map_or(0, |mover| log_odds(outputs, game.seats(), mover));
        if rivals <= 2 || lead >= FAR_AHEAD { Algorithm::AlphaBeta } else { Algorithm::Mcts }
    }
}

impl Default for FocusEvaluator {
    fn default() -> FocusEvaluator {
        FocusEvaluator::new()
    }
}

impl fmt::Debug for FocusEvaluator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FocusEvaluator").finish_non_exhaustive()
    }
}

impl Evaluator<Focus> for FocusEvaluator {
    type State = FocusState;

    #[inline(always)]
    fn score(
        &mut self,
        accumulators: &FocusState,
        game: &Focus,
        seat: Seat,
    ) -> Result<i32, EvalError> {
        Ok(log_odds(
            self.networks.under(game.rules()).outputs(accumulators, game),
            game.seats(),
            seat,
        ))
    }

    #[inline(always)]
    fn start(&mut self, game: &Focus) -> FocusState {
        self.networks.under(game.rules()).accumulators(game)
    }

    #[inline(always)]
    fn advance(
        &mut self,
        accumulators: &FocusState,
        before: &Focus,
        m: Move,
        after: &Focus,
    ) -> FocusState {
        self.networks.under(before.rules()).advance(accumulators, before, m, after)
    }

    fn tuning(&self, game: &Focus) -> Tuning {
        Tuning {
            algorithm: self.best_search(game),
            unit: ONE,
            spread: SPREAD,
            turns_left: if game.rules().is_short() { 15 } else { 35 },
            quiescence: 4,
            quiescence_width: 2,
            reverse_futility_margin: Some(100),
            reduce_after: Some(3),
            late_move_pruning: Some(4),
            repetition_penalty: 20,
            policy_temperature: Some(ONE * 5 / 4),
            batch: 4,
            ..Tuning::default()
        }
    }

    fn effort(&self, game: &Focus, level: Level) -> Effort {
        levels::effort(game, level)
    }

    fn assess(&mut self, batch: &mut Batch<Focus>) -> Result<(), EvalError> {
        for mut leaf in batch.leaves() {
            let game = leaf.game();
            let network = self.networks.under(game.rules());
            let outputs = network.outputs(&network.accumulators(game), game);
            let best = outputs[..game.seats()].iter().fold(i32::MIN, |best, &own| best.max(own));
            let odds = outputs.map(|output| libm::expf((output - best) as f32 / ONE as f32));
            let total: f32 = odds[..game.seats()].iter().sum();
            Seat::all(game.seats())
                .for_each(|seat| leaf.set_value(seat, odds[seat.index()] / total));
        }
        Ok(())
    }

    #[inline(always)]
    fn move_priorities<'a>(&'a self, game: &'a Focus) -> impl Fn(Move) -> i32 + 'a {
        let (policy, features) =
            (&self.networks.under(game.rules()).policy, MoveFeatures::of(game));
        #[inline(always)]
        move |m| {
            let [a, b, c, d, e] = features.weights_of(game, m);
            let weight = |index: usize| i32::from(policy[index]);
            weight(a) + weight(b) + weight(c) + weight(d) + weight(e)
        }
    }

    #[inline(always)]
    fn is_noisy(&self, game: &Focus, m: Move) -> bool {
        order::is_noisy(game, m)
    }

    #[inline(always)]
    fn for_each_noisy(&self, game: &Focus, f: impl FnMut(Move)) {
        order::for_each_noisy(game, f);
    }

    #[inline(always)]
    fn move_code(&self, m: Move) -> usize {
        order::code(m)
    }

    #[inline(always)]
    fn legal_move_with_code(&self, game: &Focus, code: usize) -> Option<Move> {
        order::legal_move_with_code(game, code)
    }
}
