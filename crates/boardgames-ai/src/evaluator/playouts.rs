use crate::error::EvalError;
use crate::evaluator::{Algorithm, Batch, Evaluator, Tuning};
use boardgames_core::{Game, Seat, Status};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// A playout that runs longer than this counts as even.
const MAX_PLIES: usize = 1000;

/// The evaluator that knows nothing: MCTS with one uniform random game from each leaf.
///
/// It suits any game that random play finishes. Alpha-beta gets zero for every position
/// from it, and so finds only forced wins.
///
/// ```
/// use boardgames_ai::{Level, Opponent, Playouts, Reversi};
///
/// let mut computer = Opponent::with_evaluator(Playouts).level(Level::new(3)?);
/// let reply = computer.choose(&Reversi::new())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Playouts;

impl<G: Game> Evaluator<G> for Playouts {
    type State = ();

    fn score(&mut self, _: &(), _: &G, _: Seat) -> Result<i32, EvalError> {
        Ok(0)
    }

    fn tuning(&self, _: &G) -> Tuning {
        Tuning { algorithm: Algorithm::Mcts, batch: 4, ..Tuning::default() }
    }

    fn assess(&mut self, batch: &mut Batch<G>) -> Result<(), EvalError> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(batch.seed());
        let mut moves = Vec::new();
        for mut leaf in batch.leaves() {
            let mut game = leaf.game().clone();
            for _ in 0..MAX_PLIES {
                moves.clear();
                game.for_each_move(|m| moves.push(m));
                if moves.is_empty() {
                    break;
                }
                game.play_unchecked(moves[rng.random_range(0..moves.len() as u32) as usize]);
            }
            if let Status::Over(outcome) = game.status() {
                leaf.set_outcome(outcome);
            }
        }
        Ok(())
    }
}
