//! The solver as part of an [`Evaluator`](crate::Evaluator).

use super::{Request, Solver};
use crate::error::EvalError;
use crate::evaluator::{Handover, Proof, SolveTask};
use crate::reversi::{Move, Reversi, board::Board};

impl Solver {
    /// The answer to [`Evaluator::handover`](crate::Evaluator::handover), for an evaluator of
    /// your own that calls [`take_over`](Solver::take_over).
    pub fn handover(&self, game: &Reversi) -> Option<Handover> {
        let empties = Board::from(game).empties();
        let after_depth = match self.weights {
            // By then alpha-beta has spent a fair part of what the first selective pass takes.
            Some(_) => (empties * 7 / 5).saturating_sub(16).min(empties.saturating_sub(4)),
            // With no selective passes, the solver is of use only if it can finish.
            None => empties.saturating_sub(7),
        };
        Some(Handover::new(empties, after_depth.max(1)))
    }

    /// The answer to [`Evaluator::solve`](crate::Evaluator::solve), for an evaluator whose
    /// scores count `disc` to a disc. The task's threads and memory replace this solver's.
    pub fn take_over(
        &mut self,
        game: &Reversi,
        task: &mut SolveTask<Move>,
        disc: i32,
    ) -> Result<Option<Proof<Move>>, EvalError> {
        if self.memory != task.memory {
            (self.memory, self.tables) = (task.memory, None);
        }
        // Margins are even, so the window widens to even numbers of discs.
        let pair = 2 * i64::from(disc.max(1));
        let lower = i64::from(task.window.0).div_euclid(pair).clamp(-32, 31);
        let upper = (i64::from(task.window.1) + pair - 1).div_euclid(pair).clamp(lower + 1, 32);
        let request = Request { window: (2 * lower as i32, 2 * upper as i32), top: 1 };
        let found =
            self.run(game, request, &task.control, &task.threads).map_err(EvalError::new)?;
        let Some(best) = found.best_move().filter(|_| found.reached_end) else { return Ok(None) };
        let score = found.score.saturating_mul(disc);
        if !found.proven {
            task.suggest(best, score);
        }
        Ok(found.proven.then(|| Proof::new(best, score)))
    }
}
