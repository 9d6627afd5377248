use super::network::{ONE, StackSums, log_odds};
use super::policy::Outlook;
use super::weights::{Weights, WeightsError};
use super::{Focus, Move, Rules, order};
use crate::level::ladders;
use crate::{Batch, Effort, EvalError, Evaluator, Game, Level, Seat, Tuning};
use std::fmt;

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
    weights: Weights,
}

impl FocusEvaluator {
    /// The evaluation with the built-in weights.
    pub fn new() -> FocusEvaluator {
        FocusEvaluator { weights: Weights::built_in() }
    }

    /// Uses a file that `boardgames-train` wrote, for the player count and goal of `rules`.
    pub fn with_weights(mut self, rules: Rules, file: &[u8]) -> Result<Self, WeightsError> {
        self.weights.load(rules, file).map(|()| self)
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
    type State = StackSums;

    #[inline(always)]
    fn score(&mut self, sums: &StackSums, game: &Focus, seat: Seat) -> Result<i32, EvalError> {
        Ok(log_odds(self.weights.under(game.rules()).outputs(sums, game), game.seats(), seat))
    }

    #[inline(always)]
    fn start(&mut self, game: &Focus) -> StackSums {
        self.weights.under(game.rules()).sums(game)
    }

    #[inline(always)]
    fn advance(&mut self, sums: &StackSums, before: &Focus, m: Move, after: &Focus) -> StackSums {
        self.weights.under(before.rules()).advance(sums, before, m, after)
    }

    fn tuning(&self, _game: &Focus) -> Tuning {
        Tuning {
            unit: ONE,
            spread: 281,
            turns_left: 40,
            quiescence: 4,
            reduce_after: Some(3),
            prune_after: Some(8),
            priors: true,
            batch: 4,
            repetition_penalty: 20,
            ..Tuning::default()
        }
    }

    fn effort(&self, game: &Focus, level: Level) -> Effort {
        ladders::focus(game, level)
    }

    fn assess(&mut self, batch: &mut Batch<Focus>) -> Result<(), EvalError> {
        let wants_priors = batch.tuning.priors;
        for mut leaf in batch.leaves() {
            let game = leaf.game();
            let network = self.weights.under(game.rules());
            let outputs = network.outputs(&network.sums(game), game);
            let best = outputs[..game.seats()].iter().fold(i32::MIN, |best, &own| best.max(own));
            let odds = outputs.map(|output| libm::expf((output - best) as f32 / ONE as f32));
            let total: f32 = odds[..game.seats()].iter().sum();
            Seat::all(game.seats())
                .for_each(|seat| leaf.set_value(seat, odds[seat.index()] / total));
            if wants_priors {
                let priority = self.move_priorities(game);
                game.accelerate(
                    #[inline(always)]
                    || {
                        leaf.set_priors(
                            #[inline(always)]
                            |m| rough_odds(priority(m)),
                        )
                    },
                );
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn move_priority(&self, game: &Focus, m: Move) -> i32 {
        self.move_priorities(game)(m)
    }

    #[inline(always)]
    fn move_priorities<'a>(&'a self, game: &'a Focus) -> impl Fn(Move) -> i32 + 'a {
        let (policy, outlook) = (&self.weights.under(game.rules()).policy, Outlook::of(game));
        #[inline(always)]
        move |m| {
            let [a, b, c, d, e] = outlook.weights_of(game, m);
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

/// The odds that go with log-odds, to within 6%, made from a float's bits.
#[inline(always)]
fn rough_odds(log_odds: i32) -> f32 {
    const OCTAVE: f32 = (1 << 23) as f32;
    const STEP: i32 = (OCTAVE * std::f32::consts::LOG2_E) as i32 / ONE;
    f32::from_bits(1f32.to_bits().wrapping_add_signed(log_odds.clamp(-40 * ONE, 40 * ONE) * STEP))
}
