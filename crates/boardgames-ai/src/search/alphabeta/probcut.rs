//! Whether to try ProbCut at a node, and with what search.

use super::node::Node;
use super::worker::Worker;
use crate::evaluator::{Evaluator, MAX_SCORE};
use boardgames_core::Game;

/// A shallow search whose null window lies a margin outside the node's window, on the side where
/// the static evaluation is.
pub(super) struct ShallowSearch {
    /// At 0 the static evaluation decides.
    pub(super) depth: u32,
    pub(super) window: (i32, i32),
    pub(super) static_score: i32,
    /// What the node scores if it is cut: the edge of its window.
    pub(super) score: i32,
    is_high: bool,
}

impl ShallowSearch {
    #[inline(always)]
    pub(super) fn is_confirmed_by(&self, shallow_score: i32) -> bool {
        (shallow_score >= self.window.1) == self.is_high
    }
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        node: &Node<G, E::State>,
        depth: u32,
        (alpha, beta): (i32, i32),
    ) -> Option<ShallowSearch> {
        if !self.selective || beta - alpha > 1 || alpha < -self.decisive || beta > self.decisive {
            return None;
        }
        let cut = self.evaluator.probcut(&node.game, depth)?;
        let hundredths = i64::from(self.evaluator.uncertainty(&node.state, &node.game));
        let most = i64::from(MAX_SCORE);
        let scaled = |score: i32| (i64::from(score) * hundredths / 100).clamp(-most, most) as i32;
        let margin = scaled(cut.margin).max(0);
        let static_score = self.evaluate(node);
        let is_high = static_score >= beta;
        let (score, low) =
            if is_high { (beta, beta + margin - 1) } else { (alpha, alpha - margin) };
        // No cut may claim a decided game. Near one, cuts on the other side still keep the tree small.
        if low <= -self.decisive || low + 1 >= self.decisive {
            return None;
        }
        let search = ShallowSearch {
            depth: cut.depth.min(depth - 1),
            window: (low, low + 1),
            static_score,
            score,
            is_high,
        };
        ((static_score - score).abs() >= scaled(cut.gate)).then_some(search)
    }
}
