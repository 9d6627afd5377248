//! Short searches by the midgame's alpha-beta. They order the solver's moves and prune its
//! selective passes, so nothing here can change a proven score.

use super::children::{Best, Children};
use super::worker::{Halt, Worker};
use crate::reversi::board::{Board, NO_SQUARE};
use crate::reversi::network::{DISC, Network, patterns::Patterns};
use boardgames_core::internals::{Isa, from_bits};

/// Beyond every estimate.
const INFINITY: i32 = 65 * DISC;

impl<I: Isa> Worker<'_, I> {
    /// The mover's score by a search of `depth` plies, or a bound outside `window`.
    pub(super) fn look_ahead(
        &mut self,
        board: Board,
        depth: u32,
        window: (i32, i32),
    ) -> Result<i32, Halt> {
        self.poll()?;
        // The table's keys tell the colours apart. A pass makes this one wrong, and costs a miss.
        let root = &self.shared.root;
        let is_root_s_turn = (Board::from(root).empties() - board.empties()).is_multiple_of(2);
        let mover = if is_root_s_turn { root.mover() } else { !root.mover() };
        let game = from_bits(board.own, board.other, mover, root.kernel());
        self.look_ahead.score((game, mover.seat()), depth, window).ok_or(Halt)
    }

    /// The best of `children` by look-aheads of `depth` plies in all, in score units. It becomes
    /// the first of them.
    pub(super) fn best_by_look_ahead(
        &mut self,
        board: Board,
        children: &mut Children,
        depth: u32,
    ) -> Result<Best, Halt> {
        let mut best = Best { score: -INFINITY, square: NO_SQUARE };
        for child in &*children {
            let (next, floor) = (board.after(child.square, child.flips), best.score);
            let may_lead = depth == 1
                || best.square == NO_SQUARE
                || -self.look_ahead(next, depth - 1, (-floor - 1, -floor))? > floor;
            if may_lead {
                best.offer(-self.look_ahead(next, depth - 1, (-INFINITY, -floor))?, child.square);
            }
        }
        children.sort_by_key(|child| child.square != best.square);
        Ok(best)
    }

    /// ProbCut: whether the exact score is above `alpha`, if a look-ahead of `depth` is clear of it
    /// by this many `hundredths` of a standard deviation.
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        network: &Network,
        (board, moves): (Board, u64),
        (depth, hundredths): (u32, i32),
        alpha: i32,
    ) -> Result<Option<bool>, Halt> {
        // The node itself is counted already.
        let evaluation = network.evaluate(self.isa, board, &Patterns::of(board), moves);
        let margin =
            network.deviations.of_exact_score(depth, evaluation.uncertainty) * hundredths / 100;
        let lead = evaluation.score - alpha * DISC;
        let is_above = lead >= 0;
        let target = alpha * DISC + if is_above { margin } else { 1 - margin };
        let score = match depth {
            0 => evaluation.score,
            _ if lead.abs() < margin * self.shared.params.selective_gate / 100 => return Ok(None),
            _ if target.abs() >= 64 * DISC => return Ok(None),
            _ => self.look_ahead(board, depth, (target - 1, target))?,
        };
        Ok(((score >= target) == is_above).then_some(is_above))
    }
}
