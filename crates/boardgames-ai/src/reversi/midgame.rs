//! What alpha-beta needs of Reversi, in the midgame and in the solver's look-aheads.

use super::board::Board;
use super::network::{DISC, Evaluation, Weights, patterns::Patterns, probcut::shallow_depth};
use super::ordering::{square_value, weighted_mobility};
use super::{params::Params, untrained};
use crate::error::EvalError;
use crate::evaluator::{EvalCache, Evaluator, ProbCut, Tuning};
use boardgames_core::internals::dispatch;
use boardgames_core::reversi::{Color, Move, Reversi};
use boardgames_core::{Game, Outcome, Seat};

#[derive(Clone)]
pub(super) struct Midgame {
    pub(super) weights: Option<Weights>,
    pub(super) params: Params,
    /// Each score and its uncertainty.
    cache: EvalCache<[i16; 2], 8192>,
}

/// What a [`ReversiEvaluator`](super::ReversiEvaluator) keeps up to date along a line of play.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReversiState(Patterns);

impl Midgame {
    pub(super) fn new(weights: Option<Weights>, params: Params) -> Midgame {
        Midgame { weights, params, cache: EvalCache::default() }
    }

    #[inline(always)]
    pub(super) fn evaluate(&self, patterns: &Patterns, game: &Reversi) -> Evaluation {
        let (board, moves) = (Board::from(game), game.legal_squares().bits());
        dispatch!(game.kernel(), isa => match &self.weights {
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

impl Evaluator<Reversi> for Midgame {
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
        let (params, empties) = (&self.params, Board::from(game).empties());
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

    #[inline(always)]
    fn final_score(&self, outcome: Outcome, seat: Seat) -> Option<i32> {
        let margin = outcome.margin()? * DISC;
        Some(if seat == Color::Black.seat() { margin } else { -margin })
    }

    #[inline(always)]
    fn move_priorities<'a>(&'a self, _: &'a Reversi) -> impl Fn(Move) -> i32 + 'a {
        |m| square_value(m.index() as u32) * self.params.square_weight
    }

    #[inline(always)]
    fn order_bonus(&self, after: &Reversi) -> i32 {
        -weighted_mobility(after.legal_squares().bits()) * self.params.reply_cost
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
        let params = &self.params;
        let network = self.weights.as_ref()?.network();
        let deviation = network.deviations.get(Board::from(game).empties(), depth);
        let hundredths = match depth {
            ..=2 => params.probcut_near,
            3..=4 => params.probcut_middle,
            _ => params.probcut_far,
        };
        let margin = deviation * hundredths / 100;
        Some(ProbCut::new(shallow_depth(depth), margin).gate(margin * params.probcut_gate / 100))
    }

    #[inline(always)]
    fn uncertainty(&mut self, state: &ReversiState, game: &Reversi) -> i32 {
        self.evaluate_with_cache(&state.0, game).uncertainty * 100 / DISC
    }
}
