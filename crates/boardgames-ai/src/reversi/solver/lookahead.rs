//! Short searches with the evaluation. They order the solver's moves and prune its selective
//! passes, so nothing here can change a proven score.

use super::last::prefer;
use super::near::{freedom, square_merit};
use super::worker::{Halt, Worker};
use crate::reversi::board::{Board, CORNERS, NO_SQUARE, squares};
use crate::reversi::network::{DISC, Network, layout::shallow_depth, patterns::Patterns};
use boardgames_core::internals::Isa;
use smallvec::SmallVec;

/// Beyond every estimate.
pub(super) const INFINITE: i32 = 65 * DISC;
/// Squares that are seldom best.
const BESIDE_CORNERS: u64 = 0x42c3_0000_0000_c342;

/// What a look-ahead found.
#[derive(Clone, Copy, Default)]
pub(super) struct Estimate {
    hash: u64,
    lower: i16,
    upper: i16,
    depth: u8,
    square: u8,
}

pub(super) const ESTIMATES: usize = 1 << 13;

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

/// A move, with what it turns and the replies that it leaves.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) flips: u64,
    pub(super) replies: u64,
    pub(super) square: u32,
    pub(super) merit: i32,
}

pub(super) type Children = SmallVec<[Child; 24]>;

impl Child {
    #[inline(always)]
    pub(super) fn new(isa: impl Isa, board: Board, square: u32) -> Child {
        let (flips, replies) = isa.flips_and_replies(board.own, board.other, square);
        Child { flips, replies, square, merit: 0 }
    }
}

/// Takes the child with the most merit out of a list.
#[inline(always)]
pub(super) fn take_best(children: &mut Children) -> Option<Child> {
    let mut top = i32::MIN;
    for (index, child) in children.iter().enumerate() {
        top = top.max(child.merit << 6 | index as i32);
    }
    (!children.is_empty()).then(|| children.swap_remove(top as usize % 64))
}

impl<I: Isa> Worker<'_, I> {
    /// The network's score of `node`, as one more node.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, network: Network, node: &Node) -> i32 {
        self.nodes += 1;
        let isa = self.isa;
        static_score(isa, network, node)
    }

    /// A fail-soft alpha-beta search, `depth` plies deep.
    #[inline(always)]
    pub(super) fn look(
        &mut self,
        network: Network,
        node: &Node,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Halt> {
        match depth {
            0 => Ok(self.evaluate(network, node)),
            _ => Ok(self.look_for_move(network, node, depth, alpha, beta)?.0),
        }
    }

    /// [`look`](Worker::look) with the best square, for a depth of at least 1.
    pub(super) fn look_for_move(
        &mut self,
        network: Network,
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
                        moves => {
                            -self.look(network, &Node::new(board, moves), depth, -beta, -alpha)?
                        }
                    };
                    return Ok((score, NO_SQUARE));
                }
                if depth == 1 {
                    return Ok(self.look_one_ply(network, node, beta));
                }
                let hash = node.board.hash();
                let slot = (hash >> (64 - ESTIMATES.ilog2())) as usize;
                let known = self.memory.estimates[slot];
                let first = if known.hash == hash { known.square.into() } else { NO_SQUARE };
                if known.hash == hash && u32::from(known.depth) >= depth {
                    let (lower, upper) = (i32::from(known.lower), i32::from(known.upper));
                    if lower >= beta || lower == upper {
                        return Ok((lower, first));
                    } else if upper <= alpha {
                        return Ok((upper, first));
                    }
                }
                let (score, square) = self.look_deeper(network, node, first, depth, alpha, beta)?;
                self.memory.estimates[slot] = Estimate {
                    hash,
                    lower: if score > alpha { score } else { -INFINITE } as i16,
                    upper: if score < beta { score } else { INFINITE } as i16,
                    depth: depth as u8,
                    square: square as u8,
                };
                Ok((score, square))
            },
        )
    }

    #[inline(always)]
    fn look_one_ply(&mut self, network: Network, node: &Node, beta: i32) -> (i32, u32) {
        let (mut moves, mut best) = (node.moves, (-INFINITE, NO_SQUARE));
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
    fn look_deeper(
        &mut self,
        network: Network,
        node: &Node,
        first: u32,
        depth: u32,
        mut alpha: i32,
        beta: i32,
    ) -> Result<(i32, u32), Halt> {
        self.poll()?;
        if beta - alpha == 1 {
            let shallow = shallow_depth(depth);
            let margin = network.probcut_margin(node.board.empties(), depth);
            if let Some(above) = self.predict(network, node, shallow, beta, margin)? {
                return Ok((if above { beta } else { alpha }, first));
            }
        }
        let mut best = (-INFINITE, NO_SQUARE);
        let mut unlisted = node.moves;
        let mut children = Children::new();
        if unlisted & 1u64.unbounded_shl(first) != 0 {
            unlisted ^= 1 << first;
            children.push(Child::new(self.isa, node.board, first));
        }
        while best.0 < beta {
            if children.is_empty() {
                self.list_for_look(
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
                score = -self.look(network, &next, depth - 1, -alpha - 1, -alpha)?;
            }
            if score > alpha && (score < beta || score == alpha + 1) {
                score = -self.look(network, &next, depth - 1, -beta, -alpha)?;
            }
            if score > best.0 {
                (best, alpha) = ((score, child.square), alpha.max(score));
            }
        }
        Ok(best)
    }

    #[inline(always)]
    fn list_for_look(
        &mut self,
        network: Network,
        node: &Node,
        moves: u64,
        depth: u32,
        children: &mut Children,
    ) {
        for square in squares(moves) {
            let mut child = Child::new(self.isa, node.board, square);
            child.merit = match depth {
                2 => square_merit(square) - 2 * freedom(child.replies),
                _ => {
                    -self.evaluate(network, &node.after(&child)) - freedom(child.replies) * DISC / 2
                }
            };
            children.push(child);
        }
    }

    /// ProbCut: whether a search `shallow` plies deep is above or below `bar` by `margin`.
    #[inline(always)]
    pub(super) fn predict(
        &mut self,
        network: Network,
        node: &Node,
        shallow: u32,
        bar: i32,
        margin: i32,
    ) -> Result<Option<bool>, Halt> {
        // The node itself is counted already.
        let glance = static_score(self.isa, network, node);
        let above = glance >= bar;
        let target = if above { bar + margin } else { bar - margin + 1 };
        let score = match shallow {
            0 => glance,
            _ if (glance - bar).abs() < margin / 2 || target.abs() >= 64 * DISC => {
                return Ok(None);
            }
            _ => self.look(network, node, shallow, target - 1, target)?,
        };
        Ok(((score >= target) == above).then_some(above))
    }
}

#[inline(never)]
fn static_score(isa: impl Isa, network: Network, node: &Node) -> i32 {
    isa.run(
        #[inline(always)]
        || network.score(isa, node.board, &node.patterns, node.moves),
    )
}
