//! Short searches with the evaluation. They order the solver's moves and prune its selective
//! passes, so nothing here can change a proven score.

use super::children::{Child, Children, take_best};
use super::thread_tables::{ESTIMATES, Estimate};
use super::worker::{Halt, Worker};
use crate::reversi::board::{Board, CORNERS, NO_SQUARE, squares};
use crate::reversi::network::{DISC, Network, patterns::Patterns, probcut::shallow_depth};
use crate::reversi::ordering::{prefer, square_value, weighted_mobility};
use boardgames_core::internals::Isa;

/// Beyond every estimate.
pub(super) const INFINITY: i32 = 65 * DISC;
/// Squares that are seldom best.
const BESIDE_CORNERS: u64 = 0x42c3_0000_0000_c342;

/// A position with what the network needs of it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) patterns: Patterns,
    pub(super) board: Board,
    pub(super) moves: u64,
}

impl Node {
    #[inline(always)]
    pub(super) fn new(board: Board, moves: u64) -> Node {
        Node { patterns: Patterns::of(board), board, moves }
    }

    #[inline(always)]
    pub(super) fn after(&self, child: &Child) -> Node {
        let Child { square, flips, replies, .. } = *child;
        let patterns = self.patterns.after(square, flips);
        Node { patterns, board: self.board.after(square, flips), moves: replies }
    }
}

impl<I: Isa> Worker<'_, I> {
    /// The network's score of `node`, as one more node.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, network: &Network, node: &Node) -> i32 {
        self.nodes += 1;
        network.evaluate(self.isa, node.board, &node.patterns, node.moves).score
    }

    /// A fail-soft alpha-beta search, `depth` plies deep.
    #[inline(always)]
    pub(super) fn shallow_score(
        &mut self,
        network: &Network,
        node: &Node,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Halt> {
        match depth {
            0 => Ok(self.evaluate(network, node)),
            _ => Ok(self.shallow_search(network, node, depth, alpha, beta)?.0),
        }
    }

    /// [`shallow_score`](Worker::shallow_score) with the best square, for a depth of at least 1.
    pub(super) fn shallow_search(
        &mut self,
        network: &Network,
        node: &Node,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<(i32, u32), Halt> {
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if node.moves == 0 {
                    let board = node.board.passed();
                    let score = match board.moves(isa) {
                        0 => node.board.margin() * DISC,
                        moves => -self.shallow_score(
                            network,
                            &Node::new(board, moves),
                            depth,
                            -beta,
                            -alpha,
                        )?,
                    };
                    return Ok((score, NO_SQUARE));
                }
                if depth == 1 {
                    return Ok(self.search_depth_1(network, node, beta));
                }
                let hash = node.board.hash();
                let slot = (hash >> (64 - ESTIMATES.ilog2())) as usize;
                let known = self.tables.estimates[slot];
                let first = if known.hash == hash { known.square.into() } else { NO_SQUARE };
                if known.hash == hash && u32::from(known.depth) >= depth {
                    let (lower, upper) = (i32::from(known.lower), i32::from(known.upper));
                    if lower >= beta || lower == upper {
                        return Ok((lower, first));
                    } else if upper <= alpha {
                        return Ok((upper, first));
                    }
                }
                let (score, square) = self.shallow_pvs(network, node, first, depth, alpha, beta)?;
                self.tables.estimates[slot] = Estimate {
                    hash,
                    lower: if score > alpha { score } else { -INFINITY } as i16,
                    upper: if score < beta { score } else { INFINITY } as i16,
                    depth: depth as u8,
                    square: square as u8,
                };
                Ok((score, square))
            },
        )
    }

    #[inline(always)]
    fn search_depth_1(&mut self, network: &Network, node: &Node, beta: i32) -> (i32, u32) {
        let (mut moves, mut best) = (node.moves, (-INFINITY, NO_SQUARE));
        while moves != 0 && best.0 < beta {
            let likely = prefer(prefer(moves, CORNERS), !BESIDE_CORNERS);
            let square = likely.trailing_zeros();
            moves ^= 1 << square;
            let score =
                -self.evaluate(network, &node.after(&Child::new(self.isa, node.board, square)));
            best = std::hint::select_unpredictable(score > best.0, (score, square), best);
        }
        best
    }

    #[inline(always)]
    fn shallow_pvs(
        &mut self,
        network: &Network,
        node: &Node,
        first: u32,
        depth: u32,
        mut alpha: i32,
        beta: i32,
    ) -> Result<(i32, u32), Halt> {
        self.poll()?;
        if beta - alpha == 1 {
            let params = &self.shared.params;
            let margin = |deviation| params.probcut_margin(depth, deviation);
            let depths = (depth, shallow_depth(depth));
            if let Some(above) = self.probcut(network, node, depths, beta, margin)? {
                return Ok((if above { beta } else { alpha }, first));
            }
        }
        let mut best = (-INFINITY, NO_SQUARE);
        let mut unlisted = node.moves;
        let mut children = Children::new();
        if unlisted & 1u64.unbounded_shl(first) != 0 {
            unlisted ^= 1 << first;
            children.push(Child::new(self.isa, node.board, first));
        }
        while best.0 < beta {
            if children.is_empty() {
                self.order_shallow(
                    network,
                    node,
                    std::mem::take(&mut unlisted),
                    depth,
                    &mut children,
                );
            }
            let Some(child) = take_best(&mut children) else { break };
            let next = node.after(&child);
            let mut score = alpha + 1;
            if best.1 != NO_SQUARE && beta - alpha > 1 {
                score = -self.shallow_score(network, &next, depth - 1, -alpha - 1, -alpha)?;
            }
            if score > alpha && (score < beta || score == alpha + 1) {
                score = -self.shallow_score(network, &next, depth - 1, -beta, -alpha)?;
            }
            if score > best.0 {
                (best, alpha) = ((score, child.square), alpha.max(score));
            }
        }
        Ok(best)
    }

    #[inline(always)]
    fn order_shallow(
        &mut self,
        network: &Network,
        node: &Node,
        moves: u64,
        depth: u32,
        children: &mut Children,
    ) {
        for square in squares(moves) {
            let mut child = Child::new(self.isa, node.board, square);
            child.priority = match depth {
                2 => square_value(square) - 2 * weighted_mobility(child.replies),
                _ => {
                    -self.evaluate(network, &node.after(&child))
                        - weighted_mobility(child.replies) * DISC / 2
                }
            };
            children.push(child);
        }
    }

    /// Whether a search of `depth` would reach `beta`, if a `shallow` one is clear of it by the
    /// margin for their standard deviation.
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        network: &Network,
        node: &Node,
        (depth, shallow): (u32, u32),
        beta: i32,
        margin: impl Fn(i32) -> i32,
    ) -> Result<Option<bool>, Halt> {
        // The node itself is counted already.
        let evaluation = network.evaluate(self.isa, node.board, &node.patterns, node.moves);
        let margin =
            margin(network.deviations.get(node.board.empties(), depth, evaluation.uncertainty));
        let static_score = evaluation.score;
        let above = static_score >= beta;
        let target = if above { beta + margin } else { beta - margin + 1 };
        let score = match shallow {
            0 => static_score,
            _ if (static_score - beta).abs() < margin / 2 || target.abs() >= 64 * DISC => {
                return Ok(None);
            }
            _ => self.shallow_score(network, node, shallow, target - 1, target)?,
        };
        Ok(((score >= target) == above).then_some(above))
    }
}
