use super::network::weights::{Networks, Weights};
use super::network::{self, ONE, Outputs, log_odds};
use super::{Focus, Move, levels, order, params::Params};
use crate::error::EvalError;
use crate::evaluator::{Algorithm, Batch, Effort, EvalCache, Evaluator, Level, Tunable, Tuning};
use boardgames_core::{Game, MAX_SEATS, Seat};
use std::fmt;

/// The log-odds of three to one.
const SPREAD: i32 = 281;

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
    params: Params,
    cache: EvalCache<Outputs, 4096>,
}

/// What a [`FocusEvaluator`] keeps for each position of a line of play.
// A search scores nearly every position that it makes, and some more than once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FocusState(Outputs);

impl FocusEvaluator {
    /// The evaluator with the embedded weights.
    pub fn new() -> FocusEvaluator {
        FocusEvaluator {
            networks: Networks::default(),
            params: Params::TUNED,
            cache: EvalCache::default(),
        }
    }

    /// Uses weights of your own in the games that they [suit](Weights::suits).
    #[must_use]
    pub fn weights(mut self, weights: Weights) -> FocusEvaluator {
        self.networks.load(&weights);
        FocusEvaluator { cache: EvalCache::default(), ..self }
    }

    /// MCTS wins a fight among three or four. Alpha-beta wins a duel, and is the one that makes
    /// progress when chances are too near 1 for MCTS to tell moves apart.
    fn best_search(&self, game: &Focus) -> Algorithm {
        let rivals = Seat::all(game.seats()).filter(|&seat| game.can_move(seat)).count();
        let lead = |mover| log_odds(self.outputs(game), game.seats(), mover);
        let is_far_ahead = || game.to_move().is_some_and(|it| lead(it) >= self.params.far_ahead);
        if rivals <= 2 || is_far_ahead() { Algorithm::AlphaBeta } else { Algorithm::Mcts }
    }

    #[inline(always)]
    fn outputs(&self, game: &Focus) -> Outputs {
        self.networks.under(game.rules()).outputs(game)
    }

    #[inline(always)]
    fn cached_outputs(&mut self, game: &Focus) -> Outputs {
        // A drawn position has the same key as one that is still in play, so it is not cached.
        let Some(hash) = game.to_move().and(game.repetition_key()) else {
            return self.outputs(game);
        };
        self.cache.get(hash).unwrap_or_else(|| {
            let outputs = self.outputs(game);
            self.cache.insert(hash, outputs);
            outputs
        })
    }
}

/// Each seat's chance of winning, with no search.
pub fn chances(evaluator: &FocusEvaluator, game: &Focus) -> [f32; MAX_SEATS] {
    network::chances(evaluator.outputs(game), game.seats())
}

/// `evaluator` with other tuned numbers.
pub fn with_params(evaluator: FocusEvaluator, params: Params) -> FocusEvaluator {
    FocusEvaluator { params, ..evaluator }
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
    fn score(&mut self, state: &FocusState, game: &Focus, seat: Seat) -> Result<i32, EvalError> {
        Ok(log_odds(state.0, game.seats(), seat))
    }

    #[inline(always)]
    fn start(&mut self, game: &Focus) -> FocusState {
        self.cache.open();
        FocusState(self.outputs(game))
    }

    #[inline(always)]
    fn advance(&mut self, _: &FocusState, _: &Focus, _: Move, after: &Focus) -> FocusState {
        FocusState(self.cached_outputs(after))
    }

    fn tuning(&self, game: &Focus) -> Tuning {
        let params = &self.params;
        Tuning {
            algorithm: self.best_search(game),
            unit: ONE,
            spread: SPREAD,
            turns_left: if game.rules().is_short() { 15 } else { 35 },
            quiescence: params.quiescence as u8,
            quiescence_width: params.quiescence_width as u16,
            reverse_futility_margin: Some(params.reverse_futility_margin),
            reduce_after: Some(params.reduce_after as u16),
            late_move_pruning: Some(params.late_move_pruning as u16),
            smoothing: params.smoothing as u8,
            repetition_penalty: params.repetition_penalty,
            exploration: params.exploration as f32 / 100.0,
            policy_temperature: Some(params.policy_temperature),
            expansion_threshold: params.expansion_threshold as u16,
            fixed_values: true,
            batch: 32,
            ..Tuning::default()
        }
    }

    fn effort(&self, game: &Focus, level: Level) -> Effort {
        levels::effort(game, level)
    }

    fn use_replica(&mut self, game: &Focus) {
        self.networks.use_replica(game.rules());
    }

    fn assess(&mut self, batch: &mut Batch<Focus>) -> Result<(), EvalError> {
        self.cache.open();
        for mut leaf in batch.leaves() {
            let game = leaf.game();
            let chances = network::chances(self.cached_outputs(game), game.seats());
            Seat::all(game.seats()).for_each(|seat| leaf.set_value(seat, chances[seat.index()]));
        }
        Ok(())
    }

    #[inline(always)]
    fn move_priorities<'a>(&'a self, game: &'a Focus) -> impl Fn(Move) -> i32 + 'a {
        let policy = self.networks.under(game.rules()).policy(game);
        #[inline(always)]
        move |m| policy.priority(m)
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

#[cfg(test)]
mod tests {
    use super::network::{layers::NUMBERS, weights::join_weights};
    use super::*;

    #[test]
    fn helpers_share_one_replica_of_the_weights_in_use() {
        let game = Focus::default();
        let address = |it: &FocusEvaluator| std::ptr::from_ref(it.networks.under(game.rules()));
        let own = join_weights(game.rules(), (0..NUMBERS).map(|index| (index % 7) as i16));
        let outputs = [FocusEvaluator::new(), FocusEvaluator::new().weights(own)].map(|main| {
            let mut helpers = [main.clone(), main.clone()];
            [0, 1, 1].into_iter().for_each(|number| helpers[number].use_replica(&game));
            assert_ne!(address(&helpers[0]), address(&main));
            assert_eq!(address(&helpers[0]), address(&helpers[1]));
            assert_eq!(helpers[0].outputs(&game), main.outputs(&game));
            main.outputs(&game)
        });
        assert_ne!(outputs[0], outputs[1]);
    }
}
