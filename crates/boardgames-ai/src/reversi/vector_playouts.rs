use super::{Move, Reversi, playouts};
use crate::error::EvalError;
use crate::evaluator::{Algorithm, Batch, Evaluator, Tuning};
use boardgames_core::{Outcome, Seat};

/// [`Playouts`](crate::Playouts) for Reversi, many times faster: MCTS plays a batch of uniform
/// random games at once, in vectors. It needs no weights.
///
/// ```
/// use boardgames_ai::reversi::{Reversi, VectorPlayouts};
/// use boardgames_ai::{History, Limits, Opponent};
///
/// let mut computer = Opponent::with_evaluator(VectorPlayouts::new());
/// let report = computer.think(&History::new(Reversi::new()), &Limits::new().nodes(10_000))?;
/// assert_eq!(report.nodes(), 10_000);
/// # Ok::<(), boardgames_ai::SearchError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct VectorPlayouts {
    margins: Vec<i8>,
}

impl VectorPlayouts {
    /// The evaluator.
    pub fn new() -> VectorPlayouts {
        VectorPlayouts::default()
    }
}

impl Evaluator<Reversi> for VectorPlayouts {
    type State = ();

    fn score(&mut self, _: &(), _: &Reversi, _: Seat) -> Result<i32, EvalError> {
        Ok(0)
    }

    fn tuning(&self, _: &Reversi) -> Tuning {
        Tuning {
            algorithm: Algorithm::Mcts,
            unit: 100,
            spread: 1400,
            perfect_score: Some(6400),
            exploration: 0.5,
            batch: 256,
            expansion_threshold: 4,
            ..Tuning::default()
        }
    }

    fn final_score(&self, outcome: Outcome, seat: Seat) -> Option<i32> {
        Some(outcome.margin_for(seat)? * 100)
    }

    fn assess(&mut self, batch: &mut Batch<Reversi>) -> Result<(), EvalError> {
        self.margins.resize(batch.games().len(), 0);
        playouts(batch.games(), batch.seed(), &mut self.margins);
        for (mut leaf, margin) in batch.leaves().zip(&self.margins) {
            let for_black = 0.5 + 0.5 * f32::from(margin.signum());
            leaf.set_value(Seat::FIRST, for_black);
            leaf.set_value(Seat::SECOND, 1.0 - for_black);
        }
        Ok(())
    }

    #[inline(always)]
    fn move_code(&self, m: Move) -> usize {
        m.index()
    }
}
