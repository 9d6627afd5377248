//! Reading a move, its score and its line from the tree.

use super::node::Node;
use super::root_moves::sample;
use crate::evaluator::{Algorithm, Evaluator, Tuning};
use crate::search::plan::{Plan, TEMPERATURE};
use crate::search::report::{Line, Report, ScoredMove};
use crate::search::report::{ending_score, is_plain_win_or_loss, uncertain};
use boardgames_core::{Game, Seat};
use std::cmp::Reverse;

/// The longest line that is reported.
const MAX_LINE: usize = 128;

/// Orders children as `mover` likes them: proven wins, then by visits, then proven losses.
fn preference<M>(child: &Node<M>, mover: Seat, seats: usize) -> (i8, i32, u32, u32) {
    let (class, plies) =
        match child.solved().map(|v| (v.share(mover, seats), v.rank(mover, seats).1)) {
            Some((1.0, plies)) => (1, plies),
            Some((0.0, plies)) => (-1, plies),
            _ => (0, 0),
        };
    (class, plies, child.visits(), child.mean().unwrap_or(child.prior.max(0.0)).to_bits())
}

/// With a policy, a lower confidence bound on a root move's chance, in millionths. It prefers a move
/// whose worth came out too late to win the most visits. Other searches go by visits alone.
///
/// The most visited unproven move needs only one visit for it, to be weighed against a draw.
fn lower_bound<M>(
    tuning: &Tuning,
    (child, is_most_visited): (&Node<M>, bool),
    mover: Seat,
    seats: usize,
) -> Option<i32> {
    tuning.policy_temperature?;
    let is_thin = |visits| visits <= tuning.expansion_threshold.into() && !is_most_visited;
    let bound = match (child.solved(), child.visits()) {
        (Some(solved), _) => solved.share(mover, seats),
        // Its visits so far all ended there, and have seen no reply.
        (None, visits) if is_thin(visits) => return None,
        (None, visits) => child.mean()? - tuning.exploration / (visits as f32).sqrt(),
    };
    Some((bound * 1e6) as i32)
}

/// The report on the tree under `root`. Only the `last` one samples its move.
pub(super) fn report<G: Game, E: Evaluator<G>>(
    plan: &Plan<G>,
    evaluator: &E,
    root: &Node<G::Move>,
    nodes: u64,
    last: bool,
) -> Report<G::Move> {
    let seats = plan.game.seats();
    let untried = untried_chance(root, plan.mover, seats);
    let score = |child| (child, scored(plan, evaluator, child, untried));
    let mut ranked: Vec<_> = root.children().iter().map(score).collect();
    let unproven = root.children().iter().filter(|child| child.solved().is_none());
    let most_visited = unproven.min_by_key(|child| Reverse(preference(child, plan.mover, seats)));
    // Other threads may be visiting, so each child's key is read only once.
    ranked.sort_by_cached_key(|(child, (_, score))| {
        let (class, plies, visits, mean) = preference(child, plan.mover, seats);
        let ending = if class == 0 { 0 } else { *score };
        let is_most_visited = most_visited.is_some_and(|it| std::ptr::eq(it, *child));
        let bound = lower_bound(&plan.tuning, (child, is_most_visited), plan.mover, seats);
        Reverse((class, ending, plies, bound, visits, mean))
    });
    let open = ranked.iter().take_while(|(child, _)| preference(child, plan.mover, seats).0 == 0);
    let open: Vec<_> = open.map(|&(child, _)| child).collect();
    if let Some(index) = last
        .then(|| sample_by_temperature(plan, &open).or_else(|| best_with_errors(plan, &open)))
        .flatten()
    {
        ranked[..=index].rotate_right(1);
    }
    ranked.truncate(plan.request.top.unwrap_or(usize::MAX));
    let moves: Vec<_> = ranked.into_iter().map(|(_, (scored, _))| scored).collect();
    Report {
        exact: moves[0].exact && root.solved().is_some() && is_unbeatable(plan, &moves[0]),
        depth: moves[0].line.len() as u32,
        moves,
        nodes,
        elapsed: plan.request.control.elapsed(),
        algorithm: Algorithm::Mcts,
    }
}

/// The chance reported for an unvisited move: that of the worst tried move that is not lost, and
/// at most an even share.
fn untried_chance<M>(root: &Node<M>, mover: Seat, seats: usize) -> f32 {
    let chance = |child: &Node<M>| match child.solved() {
        Some(solved) => Some(solved.share(mover, seats)).filter(|&share| share > 0.0),
        None => child.mean(),
    };
    root.children().iter().filter_map(chance).fold(1.0 / seats as f32, f32::min)
}

/// The tree proves who wins. Where the margin matters, only the perfect one is sure to be best.
fn is_unbeatable<G: Game>(plan: &Plan<G>, best: &ScoredMove<G::Move>) -> bool {
    let units = best.score.to_f64() * f64::from(plan.tuning.unit);
    plan.moves.len() == 1
        || units == 0.0
        || units.abs().round() >= f64::from(plan.tuning.decisive())
}

/// What is reported of `child`, and its score in the searchers' units. Only that sorts endings
/// rightly, since a reported one is a margin if it is exact and a count of plies if not.
fn scored<G: Game, E: Evaluator<G>>(
    plan: &Plan<G>,
    evaluator: &E,
    child: &Node<G::Move>,
    untried_chance: f32,
) -> (ScoredMove<G::Move>, i32) {
    let (seats, tuning) = (plan.game.seats(), &plan.tuning);
    let (mut game, mut line, mut next) = (plan.game.clone(), Line::new(), Some(child));
    while let Some(node) = next.filter(|_| line.len() < MAX_LINE) {
        game.play_unchecked(node.m);
        line.push(node.m);
        let visited = node.children().iter().filter(|child| child.visits() > 0);
        next = game.to_move().and_then(|mover| visited.max_by_key(|c| preference(c, mover, seats)));
    }
    let (score, exact, chance) = match child.solved() {
        Some(solved) => {
            let outcome = game.outcome().unwrap_or(solved.outcome());
            let score = ending_score(evaluator, &game, outcome, plan.mover, solved.plies() + 1);
            let exact = line.len() == 1 || score == 0 || is_plain_win_or_loss(score);
            (score, exact, solved.share(plan.mover, seats))
        }
        None => {
            let chance = child.mean().unwrap_or(untried_chance);
            (lead(plan, chance), false, uncertain(chance))
        }
    };
    let visits = Some(child.visits().into());
    (ScoredMove { chance, visits, ..ScoredMove::new(line, score, exact, tuning) }, score)
}

/// The score for a chance of winning, with an even share of it as zero.
fn lead<G: Game>(plan: &Plan<G>, chance: f32) -> i32 {
    let rivals = plan.game.seats() as f32 - 1.0;
    plan.tuning.lead(chance * rivals / (chance * rivals + 1.0 - chance))
}

/// With a temperature, a move drawn in proportion to a power of its visits.
fn sample_by_temperature<G: Game>(plan: &Plan<G>, open: &[&Node<G::Move>]) -> Option<usize> {
    let temperature = Some(plan.request.settings.temperature).filter(|&t| t > 0.0)?;
    let visits: Vec<_> = open.iter().map(|child| child.visits() as f32).collect();
    sample(&visits, temperature, &mut plan.rng(TEMPERATURE))
}

/// With a level, the move that looks best through its errors. Few visits count against a move.
fn best_with_errors<G: Game>(plan: &Plan<G>, open: &[&Node<G::Move>]) -> Option<usize> {
    if plan.effort?.misjudgement <= 0 {
        return None;
    }
    let seen =
        open.iter().zip(plan.misjudgements()).enumerate().filter_map(|(index, (child, error))| {
            let uncertainty = plan.tuning.exploration / (child.visits() as f32).sqrt();
            let uncertainty = (uncertainty * 4.0 * plan.tuning.spread as f32) as i32;
            Some(((lead(plan, child.mean()?) + error).saturating_sub(uncertainty), index))
        });
    seen.max().map(|(_, index)| index)
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::{Node, Seat, Tuning, lower_bound};
    use crate::search::mcts::node::Solved;
    use boardgames_core::Outcome;
    use std::sync::atomic::Ordering::Relaxed;

    #[test]
    fn a_bound_needs_replies_to_have_been_seen_and_follows_a_proof() {
        let plain = Tuning { exploration: 0.27, expansion_threshold: 6, ..Tuning::default() };
        let guided = Tuning { policy_temperature: Some(300), ..plain.clone() };
        let child = |visits: u32, mean: f32| {
            let child = Node::new((), 0.0);
            child.visits.store(visits, Relaxed);
            child.add_value(visits as f32 * mean);
            child
        };
        let bound = |child: &Node<()>| lower_bound(&guided, (child, false), Seat::FIRST, 3);
        let (usual, late) = (child(10_000, 0.4), child(100, 0.5));
        assert!(bound(&late) > bound(&usual));
        assert!(bound(&child(100, 0.41)) < bound(&usual));
        assert!(bound(&child(6, 0.9)) < bound(&usual));
        assert_eq!(lower_bound(&plain, (&late, true), Seat::FIRST, 3), None);
        late.set_solved(Solved::new(Outcome::shared(Seat::all(3).collect())));
        assert!(bound(&late) < bound(&usual));
    }
}
