//! The order of moves from 12 empty squares up: the likeliest to fail high, and cheapest to prove.
//!
//! Most of a proof lies below blunders, where one side leads by 30 discs and nearly any move would
//! do. The network's time is saved there.

use super::children::{Child, Children};
use super::lookahead::Node;
use super::stability::{discs_to_beat, stable};
use super::worker::{Halt, Worker};
use crate::reversi::board::{Board, CORNERS, grown};
use crate::reversi::network::DISC;
use crate::reversi::params::Params;
use boardgames_core::internals::Isa;
use std::cmp::Reverse;

/// The edges and the X-squares.
const RIM: u64 = 0xffc3_8181_8181_c3ff;
/// A node that trails by more has nearly always to search every move, in whatever order.
const HOPELESS: i32 = -8 * DISC;
/// A move with this lead is very likely to fail high.
const SAFE: i32 = 6 * DISC;
/// A node that leads by more looks half as far ahead.
const FAR_AHEAD: i32 = 10 * DISC;
/// A mover that needs no more discs than this can often end its proof by making them stable.
const FEW_DISCS: i32 = 24;
/// Stable discs count in the order once they are within this many of enough.
const NEARLY_ENOUGH: i32 = 14;
/// The priority of a move that leaves enough stable discs.
const PROOF: i32 = 200 * DISC;

impl<I: Isa> Worker<'_, I> {
    /// Gives each child its priority and its lead. `lead` is the one that `board` is expected to have.
    #[inline(always)]
    pub(super) fn prioritise(
        &mut self,
        board: Board,
        moves: u64,
        children: &mut Children,
        alpha: i32,
        lead: i32,
    ) -> Result<(), Halt> {
        let params = &self.shared.params;
        let wants_stable_discs = lead > HOPELESS && discs_to_beat(alpha) <= FEW_DISCS;
        for child in children.iter_mut() {
            let next = board.after(child.square, child.flips);
            child.priority = cheapness(params, next, child);
            if wants_stable_discs {
                child.priority += stability_bonus(params, next, alpha);
            }
        }
        let Some(network) = self.network.filter(|_| children.len() > 1 && lead >= HOPELESS) else {
            return Ok(());
        };

        let (node, empties) = (Node::new(board, moves), board.empties());
        let depth = (empties.saturating_sub(14) * 3 / 8).min(12) >> u32::from(lead > FAR_AHEAD);
        let (low, high) = ((alpha - 8) * DISC, (alpha + 12) * DISC);
        // What a dearer move may hope to gain on the best so far by a larger lead.
        let hope = params.proof_hope + params.proof_hope_slope * (empties as i32 - 12);
        let (mut top_priority, mut top_lead) = (i32::MIN, i32::MIN);
        children.sort_unstable_by_key(|child| Reverse((child.priority, child.square)));
        for child in children.iter_mut() {
            let is_out_of_the_running = top_lead >= SAFE
                && child.priority + promise(params, top_lead) + hope <= top_priority;
            child.lead = match is_out_of_the_running {
                true => 0,
                false => {
                    -self.look_ahead(network, &node.after(child), depth, -high, -low)?
                        - alpha * DISC
                }
            };
            child.priority += promise(params, child.lead);
            if child.priority > top_priority {
                (top_priority, top_lead) = (child.priority, child.lead);
            }
        }
        Ok(())
    }
}

/// How few moves the other side has at `next`, now and later, and how many the mover will have.
#[inline(always)]
fn cheapness(params: &Params, next: Board, child: &Child) -> i32 {
    let count = |squares: u64| squares.count_ones() as i32;
    params.proof_access_gain * count(grown(next.own) & next.empty())
        - params.proof_frontier_cost * count(grown(next.other) & next.empty())
        - params.proof_reply_cost * count(child.replies)
        - params.proof_corner_cost * count(child.replies & CORNERS)
        - params.proof_rim_cost * count(child.replies & RIM)
}

/// How near the side that has moved to `next` is to a stability cut-off.
#[inline(always)]
fn stability_bonus(params: &Params, next: Board, alpha: i32) -> i32 {
    match discs_to_beat(alpha) - stable(next.other, next.empty()).count_ones() as i32 {
        ..=0 => PROOF,
        missing => params.proof_stable_gain * (NEARLY_ENOUGH - missing).max(0),
    }
}

/// Like the logarithm of the chance to fail high, this flattens once that is likely.
#[inline(always)]
fn promise(params: &Params, lead: i32) -> i32 {
    let shortfall = (params.proof_safe_lead - lead).max(0);
    lead * params.proof_lead_weight / 100 - shortfall * shortfall / params.proof_shortfall_scale
}
