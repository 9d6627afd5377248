//! The order of moves from 12 empty squares up: the likeliest to fail high, and cheapest to prove.
//!
//! Most of a proof lies below blunders, where one side leads by 30 discs and nearly any move would
//! do. The network's time is saved there.

use super::children::{Child, Children, FAR};
use super::stability::discs_to_beat;
use super::worker::{Halt, Worker};
use crate::reversi::board::{Board, CORNERS};
use crate::reversi::network::{DISC, patterns::Patterns};
use crate::reversi::params::Params;
use boardgames_core::internals::{Isa, dilated, stable};
use std::cmp::Reverse;

/// The edges and the X-squares.
const RIM: u64 = 0xffc3_8181_8181_c3ff;
/// The priority of a move that leaves enough stable discs.
const STABILITY_CUTOFF: i32 = 200 * DISC;
/// The deepest look-ahead that orders moves.
const MAX_DEPTH: u32 = 12;

impl<I: Isa> Worker<'_, I> {
    /// Gives each child its priority and its lead. `lead` is the one that is expected of `board`.
    #[inline(always)]
    pub(super) fn prioritise(
        &mut self,
        board: Board,
        children: &mut Children,
        alpha: i32,
        lead: i32,
    ) -> Result<(), Halt> {
        let params = &self.shared.params;
        let all_node_lead = -params.proof_all_node_deficit;
        let wants_stable_discs =
            lead > all_node_lead && discs_to_beat(alpha) <= params.proof_stable_discs;
        for child in children.iter_mut() {
            let next = board.after(child.square, child.flips);
            child.priority = mobility_score(params, next, child);
            if wants_stable_discs {
                child.priority += stability_bonus(params, next, alpha);
            }
        }
        let Some(network) = self.network.filter(|_| children.len() > 1 && lead >= all_node_lead)
        else {
            return Ok(());
        };

        let (patterns, empties) = (Patterns::of(board), board.empties());
        let sixteenths = params.proof_depth_slope * (empties as i32 - params.proof_depth_empties);
        let depth = (sixteenths.max(0) as u32 / 16).min(MAX_DEPTH)
            >> u32::from(lead > params.proof_shallow_lead);
        let window =
            (-alpha * DISC - params.proof_most_lead, -alpha * DISC + params.proof_most_deficit);
        // The most that a larger lead is likely to add to a move's priority.
        let futility_margin = params.proof_futility_margin
            + params.proof_futility_slope * (empties as i32 - FAR as i32);
        let (mut top_priority, mut top_lead) = (i32::MIN, i32::MIN);
        children.sort_unstable_by_key(|child| Reverse((child.priority, child.square)));
        for child in children.iter_mut() {
            let is_futile = top_lead >= params.proof_futility_lead
                && child.priority + lead_bonus(params, top_lead) + futility_margin <= top_priority;
            let next = board.after(child.square, child.flips);
            child.lead = if is_futile {
                0
            } else if depth == 0 {
                // Most are this short, and would cost less than alpha-beta's set-up.
                self.nodes += 1;
                let patterns = patterns.after(child.square, child.flips);
                -network.evaluate(self.isa, next, &patterns, child.replies).score - alpha * DISC
            } else {
                -self.look_ahead(next, depth, window)? - alpha * DISC
            };
            child.priority += lead_bonus(params, child.lead);
            if child.priority > top_priority {
                (top_priority, top_lead) = (child.priority, child.lead);
            }
        }
        Ok(())
    }
}

/// How few moves the other side has at `next`, now and later, and how many the mover will have.
#[inline(always)]
fn mobility_score(params: &Params, next: Board, child: &Child) -> i32 {
    let count = |squares: u64| squares.count_ones() as i32;
    params.proof_access_gain * count(dilated(next.own) & next.empty())
        - params.proof_frontier_cost * count(dilated(next.other) & next.empty())
        - params.proof_reply_cost * count(child.replies)
        - params.proof_corner_cost * count(child.replies & CORNERS)
        - params.proof_rim_cost * count(child.replies & RIM)
}

/// How near the side that has moved to `next` is to a stability cut-off.
#[inline(always)]
fn stability_bonus(params: &Params, next: Board, alpha: i32) -> i32 {
    match discs_to_beat(alpha) - stable(next.other, next.empty(), 0).count_ones() as i32 {
        ..=0 => STABILITY_CUTOFF,
        missing => params.proof_stable_gain * (params.proof_stable_reach - missing).max(0),
    }
}

/// Like the logarithm of the chance to fail high, this flattens once that is likely.
#[inline(always)]
fn lead_bonus(params: &Params, lead: i32) -> i32 {
    let shortfall = (params.proof_safe_lead - lead).max(0);
    lead * params.proof_lead_weight / 100 - shortfall * shortfall / params.proof_shortfall_scale
}
