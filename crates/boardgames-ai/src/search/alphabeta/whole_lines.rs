//! Proven lines, followed to the end of the game by the evaluator's solver.

use super::handover::Solving;
use super::ranking::Ranking;
use crate::error::EvalError;
use crate::evaluator::Evaluator;
use boardgames_core::Game;

impl<G: Game, E: Evaluator<G>> Solving<'_, G, E> {
    /// Extends each scored move's line, as far as the limits allow.
    pub(super) async fn finish_lines(
        &mut self,
        ranking: &mut Ranking<G::Move>,
    ) -> Result<(), EvalError> {
        let plan = self.plan;
        for root in &mut ranking.moves[..ranking.scored] {
            let mut game = plan.game.clone();
            root.line.iter().for_each(|&m| game.play_unchecked(m));
            while let Some(seat) = game.to_move() {
                let score = if seat == plan.mover { root.score } else { -root.score };
                let m = match game.legal_moves()[..] {
                    [forced] => forced,
                    // The score is known, so any move that reaches it is best.
                    _ => match self.solve(&game, (score - 1, score), score, 1).await? {
                        Some(proof) if game.is_legal(proof.best) => proof.best,
                        _ => return Ok(()),
                    },
                };
                root.line.push(m);
                game.play_unchecked(m);
                // A game that can go in circles might never end.
                if root.line.len() >= 2 * ranking.depth as usize {
                    break;
                }
            }
        }
        Ok(())
    }
}
