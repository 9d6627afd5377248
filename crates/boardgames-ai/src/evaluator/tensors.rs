//! A batch as the tensors that a network takes and gives.

use super::batch::{Batch, softmax, turn_order};
use crate::error::EvalError;
use boardgames_core::{Encode, PlaneValue, Seat};

/// Each slice has the positions one after another, in the order of [`games`](Batch::games).
impl<G: Encode> Batch<G> {
    /// Writes each position's [planes](Encode::write_planes), as `f32` or as bytes.
    ///
    /// # Errors
    ///
    /// If `out` has the wrong length.
    pub fn write_planes<T: PlaneValue>(&self, out: &mut [T]) -> Result<(), EvalError> {
        let each = self.check_size("planes", out.len(), self.games[0].plane_shape().values())?;
        self.games[0].accelerate(
            #[inline(always)]
            || {
                for (game, planes) in self.games.iter().zip(out.chunks_exact_mut(each)) {
                    game.write_planes(planes);
                }
            },
        );
        Ok(())
    }

    /// Writes each position's [mask](Encode::write_mask) of legal moves.
    ///
    /// # Errors
    ///
    /// If `out` has the wrong length.
    pub fn write_masks(&self, out: &mut [bool]) -> Result<(), EvalError> {
        let each = self.check_size("masks", out.len(), self.games[0].move_space())?;
        self.games
            .iter()
            .zip(out.chunks_exact_mut(each))
            .for_each(|(game, mask)| game.write_mask(mask));
        Ok(())
    }

    /// Sets the priors from a logit for each [move index](Encode::move_index) of each position, by
    /// a softmax over the legal moves. The other logits are not read.
    ///
    /// # Errors
    ///
    /// If `logits` has the wrong length. A legal move's logit that is NaN or plus infinity is
    /// refused when the search takes the batch back.
    pub fn set_logits(&mut self, logits: &[f32]) -> Result<(), EvalError> {
        let each = self.check_size("logits", logits.len(), self.games[0].move_space())?;
        for (mut leaf, logits) in self.leaves().zip(logits.chunks_exact(each)) {
            let game = leaf.game();
            leaf.set_priors(|m| logits[game.move_index(m)]);
            softmax(leaf.priors);
        }
        Ok(())
    }

    /// Sets the chances of winning, from 0 to 1. Give each position one for every seat, in turn
    /// order from its mover, or only the [mover's](crate::Leaf::set_mover_value).
    ///
    /// # Errors
    ///
    /// If `values` has neither length. A value out of range is refused when the search takes the
    /// batch back.
    pub fn set_values(&mut self, values: &[f32]) -> Result<(), EvalError> {
        if values.len() == self.games.len() {
            self.leaves().zip(values).for_each(|(mut leaf, &value)| leaf.set_mover_value(value));
            return Ok(());
        }
        let seats = self.check_size("values", values.len(), self.games[0].seats())?;
        for (mut leaf, values) in self.leaves().zip(values.chunks_exact(seats)) {
            let order = turn_order(leaf.game().to_move().unwrap_or(Seat::FIRST), seats);
            order.zip(values).for_each(|(seat, &value)| leaf.set_value(seat, value));
        }
        Ok(())
    }

    /// Passes `each` if a slice of `len` has that many for every position.
    fn check_size(&self, name: &str, len: usize, each: usize) -> Result<usize, EvalError> {
        let count = self.games.len();
        if len == count * each {
            return Ok(each.max(1));
        }
        Err(EvalError::new(format!(
            "`{name}` has the length {len}, not {each} for each of {count} positions"
        )))
    }
}
