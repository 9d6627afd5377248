//! Self-play for training a network. It prints one sample a line: the planes, then the share of
//! the visits for each move index, then the mover's result, in each of the eight symmetries.

use boardgames_ai::{
    Arena, Batch, Encode, EvalError, Game, Limits, Network, Opponent, Reversi, Symmetry,
};
use std::error::Error;
use std::io::{self, BufWriter, Write};

/// Stands in for your model: from a position's planes to the mover's value and a weight for each
/// move index. This one likes the squares that are far from the centre.
fn model(planes: &[f32]) -> (f32, Vec<f32>) {
    let reach = |index: usize| ((index / 8) as f32 - 3.5).abs() * ((index % 8) as f32 - 3.5).abs();
    let lead: f32 = (0..64).map(|index| (planes[index] - planes[64 + index]) * reach(index)).sum();
    (0.5 + 0.5 * (lead / 40.0).tanh(), (0..=64).map(|index| 1.0 + reach(index)).collect())
}

fn assess(batch: &mut Batch<Reversi>) -> Result<(), EvalError> {
    let mut planes = Vec::new();
    batch.games().iter().for_each(|game| game.append_planes(&mut planes));
    let answers = planes.chunks(planes.len() / batch.games().len()).map(model);
    for (mut leaf, (value, policy)) in batch.leaves().zip(answers) {
        let game = leaf.game();
        leaf.set_mover_value(value);
        leaf.set_priors(|m| policy[game.move_index(m)]);
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let player = Opponent::with_evaluator(Network::new(assess).batch(16));
    let mut players =
        [player.root_noise(0.5, 0.25).temperature(1.0).limits(Limits::new().nodes(200))];
    let mut out = BufWriter::new(io::stdout().lock());
    for played in Arena::new(Reversi::new()).games(2).seed(1).stream(&mut players)? {
        for turn in &played.turns {
            let game = &played.history.positions()[turn.ply];
            let (Some(report), Some(mover)) = (&turn.report, game.to_move()) else { continue };
            let result = played.outcome().margin_for(mover).map_or(0, i32::signum);
            let total: u64 = report.moves().iter().filter_map(|scored| scored.visits()).sum();
            for symmetry in Symmetry::ALL {
                let (mut planes, mut policy) = (Vec::new(), vec![0.0; game.move_space()]);
                game.transformed(symmetry).append_planes(&mut planes);
                for scored in report.moves() {
                    let index = game.move_index(game.transformed_move(scored.get(), symmetry));
                    policy[index] = match total {
                        // A win on the spot is played without a visit.
                        0 => f32::from(scored.get() == report.best_move()),
                        _ => scored.visits().unwrap_or(0) as f32 / total as f32,
                    };
                }
                writeln!(out, "[{planes:?}, {policy:?}, {result}]")?;
            }
        }
    }
    Ok(out.flush()?)
}
