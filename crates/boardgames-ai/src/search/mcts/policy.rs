//! Priors that come from move priorities. Children are ranked by them, best first.

use super::node::{Block, Node};

const PLACE_BITS: u32 = 31;

/// The children for `moves`, each with its share of the softmax of the priorities over `scale`.
///
/// `ranks` is scratch space.
#[inline(always)]
pub(super) fn ranked_block<M: Copy>(
    moves: &[M],
    priority_of: impl Fn(M) -> i32,
    scale: i32,
    ranks: &mut Vec<i64>,
) -> Block<M> {
    ranks.resize(moves.len(), 0);
    for (place, (rank, &m)) in ranks.iter_mut().zip(moves).enumerate() {
        *rank = -i64::from(priority_of(m)) << PLACE_BITS | place as i64;
    }
    ranks.sort_unstable();
    let best = ranks.first().map_or(0, |rank| rank >> PLACE_BITS);
    let step = 1.0 / scale as f32;
    let odds = |rank: &i64| fast_exp_neg(((rank >> PLACE_BITS) - best) as f32 * step);
    let share = 1.0 / ranks.iter().map(odds).sum::<f32>();
    let place = |rank: &i64| (rank & ((1 << PLACE_BITS) - 1)) as usize;
    ranks.iter().map(|rank| Node::new(moves[place(rank)], odds(rank) * share)).collect()
}

/// The ranked children that `count` more visits can reach: PUCT takes new ones in order.
#[inline(always)]
pub(super) fn reachable<M>(children: &[Node<M>], count: u32) -> &[Node<M>] {
    let visited = children.iter().take_while(|child| child.visits() > 0).count();
    &children[..children.len().min(visited + count as usize)]
}

/// The exponential of minus `distance` to within 6%, from a float's bits: the same
/// on every machine.
///
/// It stops falling at about one in 400, so that every move is tried in the end.
#[inline(always)]
fn fast_exp_neg(distance: f32) -> f32 {
    const OCTAVE: f32 = (1 << 23) as f32;
    f32::from_bits(1f32.to_bits() - (distance.min(6.0) * std::f32::consts::LOG2_E * OCTAVE) as u32)
}
