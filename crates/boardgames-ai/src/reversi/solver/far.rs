//! The null-window search from 12 empty squares up, where the shared table, a careful order of
//! moves and other threads all pay.

use super::children::{Best, Child, Children, take_best};
use super::lookahead::Node;
use super::split::{Progress, Split, Splits};
use super::stability;
use super::table::{Bound, PROVEN};
use super::worker::{Halt, Worker};
use crate::control::lock;
use crate::reversi::board::{Board, CORNERS, NO_SQUARE, grown, squares};
use crate::reversi::network::DISC;
use crate::reversi::ordering::odd_quadrants;
use boardgames_core::internals::Isa;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// The fewest empty squares that are searched here.
const FAR: u32 = 12;
/// Smaller nodes are over too soon to pay for a split.
const FEWEST_EMPTIES_TO_SHARE: u32 = 14;

impl<I: Isa> Worker<'_, I> {
    /// A bound on any position's score, above `alpha` or below it. `moves` are its legal squares.
    #[inline(always)]
    pub(super) fn search(&mut self, board: Board, moves: u64, alpha: i32) -> Result<i32, Halt> {
        debug_assert!(alpha % 2 != 0, "scores are even, so an odd bound cannot be tied");
        if board.empties() >= FAR {
            return self.search_far(board, moves, alpha);
        }
        let odd = odd_quadrants(board.empty());
        let fails_high = match board.empties() {
            ..5 => self.search_tiny(board, alpha),
            5 => self.search_five(board, moves, alpha, odd),
            _ => self.search_near(board, moves, alpha, odd),
        };
        Ok(if fails_high { alpha + 1 } else { alpha - 1 })
    }

    /// The same for the move `child` from `board`.
    #[inline(always)]
    pub(super) fn search_child(
        &mut self,
        board: Board,
        child: &Child,
        alpha: i32,
    ) -> Result<i32, Halt> {
        Ok(-self.search(board.after(child.square, child.flips), child.replies, -alpha)?)
    }

    fn search_far(&mut self, board: Board, moves: u64, alpha: i32) -> Result<i32, Halt> {
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                self.poll()?;
                if moves == 0 {
                    return match board.passed().moves(isa) {
                        0 => Ok(board.margin()),
                        theirs => Ok(-self.search_far(board.passed(), theirs, -alpha)?),
                    };
                }
                let known = self.shared.table.get(board);
                if known.lower.score > alpha && self.trusts(known.lower) {
                    return Ok(known.lower.score);
                } else if known.upper.score < alpha && self.trusts(known.upper) {
                    return Ok(known.upper.score);
                } else if stability::cuts_off(board, alpha) {
                    return Ok(alpha - 1);
                } else if let Some(guess) = self.selective_cutoff(board, moves, alpha)? {
                    return Ok(guess);
                }
                let guesses = self.guesses;
                let best = self.search_moves(board, moves, known.square, alpha)?;
                let confidence = if self.guesses == guesses { PROVEN } else { self.confidence };
                let square = (best.score > alpha).then_some(best.square);
                self.shared.table.put(board, Bound { score: best.score, confidence }, square);
                Ok(best.score)
            },
        )
    }

    /// Whether this pass may use `bound`. If it does and that is no proof, it counts a guess.
    #[inline(always)]
    fn trusts(&mut self, bound: Bound) -> bool {
        let trusted = bound.confidence >= self.confidence;
        self.guesses += u64::from(trusted && bound.confidence != PROVEN);
        trusted
    }

    /// ProbCut, in a selective pass: a bound that a look-ahead makes all but certain.
    #[inline(always)]
    fn selective_cutoff(
        &mut self,
        board: Board,
        moves: u64,
        alpha: i32,
    ) -> Result<Option<i32>, Halt> {
        let Some(network) = self.network.filter(|_| self.confidence != PROVEN) else {
            return Ok(None);
        };
        let empties = board.empties();
        let shallow = empties.saturating_sub(FAR) / 3;
        let params = &self.shared.params;
        let hundredths =
            [params.first_pass_margin, params.second_pass_margin, params.third_pass_margin]
                [usize::from(self.confidence)];
        let margin = |deviation| deviation * hundredths / 100;
        let node = Node::new(board, moves);
        let above = self.probcut(network, &node, (empties, shallow), alpha * DISC, margin)?;
        self.guesses += u64::from(above.is_some());
        Ok(above.map(|above| if above { alpha + 1 } else { alpha - 1 }))
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        board: Board,
        moves: u64,
        first: u32,
        alpha: i32,
    ) -> Result<Best, Halt> {
        let mut best = Best::NONE;
        let mut children = Children::new();
        let children_in_table = board.empties() > FAR;
        for square in squares(moves) {
            let child = Child::new(self.isa, board, square);
            if children_in_table {
                self.shared.table.prefetch(board.after(square, child.flips));
            }
            children.push(child);
        }
        if children_in_table {
            self.enhanced_transposition_cutoff(board, &mut children, &mut best, alpha);
        }
        if let Some(index) = children.iter().position(|child| child.square == first)
            && best.score < alpha
        {
            best.offer(self.search_child(board, &children.swap_remove(index), alpha)?, first);
        }
        if best.score < alpha {
            self.prioritise(board, moves, &mut children, alpha)?;
            self.search_in_order(board, &mut children, &mut best, alpha)?;
        }
        Ok(best)
    }

    /// Enhanced transposition cut-off: takes out the children whose result the table has.
    #[inline(always)]
    fn enhanced_transposition_cutoff(
        &mut self,
        board: Board,
        children: &mut Children,
        best: &mut Best,
        alpha: i32,
    ) {
        let mut index = 0;
        while index < children.len() && best.score < alpha {
            let Child { square, flips, .. } = children[index];
            let known = self.shared.table.get(board.after(square, flips));
            if -known.upper.score > alpha && self.trusts(known.upper) {
                self.nodes += 1;
                best.offer(-known.upper.score, square);
            } else if -known.lower.score < alpha && self.trusts(known.lower) {
                self.nodes += 1;
                best.offer(-known.lower.score, children.swap_remove(index).square);
            } else {
                index += 1;
            }
        }
    }

    /// Gives each child its priority: how likely it is to fail high, and how cheap to prove.
    #[inline(always)]
    pub(super) fn prioritise(
        &mut self,
        board: Board,
        moves: u64,
        children: &mut Children,
        alpha: i32,
    ) -> Result<(), Halt> {
        let params = &self.shared.params;
        for child in children.iter_mut() {
            let next = board.after(child.square, child.flips);
            let count = |squares: u64| squares.count_ones() as i32;
            child.priority = -params.proof_reply_cost * count(child.replies)
                - params.proof_corner_cost * count(child.replies & CORNERS)
                - params.proof_frontier_cost * count(grown(next.other) & next.empty());
        }
        let Some(network) = self.network.filter(|_| children.len() > 1) else { return Ok(()) };
        let node = Node::new(board, moves);
        let depth = (board.empties().saturating_sub(FAR + 1) / 2).min(12);
        let (low, high) = ((alpha - 8) * DISC, (alpha + 12) * DISC);
        for child in children.iter_mut() {
            let lead =
                -self.look_ahead(network, &node.after(child), depth, -high, -low)? - alpha * DISC;
            // Like the logarithm of the chance to fail high, this flattens once that is likely.
            let shortfall = (params.proof_safe_lead - lead).max(0);
            child.priority += lead * params.proof_lead_weight / 100
                - shortfall * shortfall / params.proof_shortfall_scale;
        }
        Ok(())
    }

    /// Searches `children` in order until one fails high. Other threads may take all but the first.
    #[inline(always)]
    pub(super) fn search_in_order(
        &mut self,
        board: Board,
        children: &mut Children,
        best: &mut Best,
        alpha: i32,
    ) -> Result<(), Halt> {
        while best.score < alpha {
            if best.square != NO_SQUARE && self.is_worth_sharing(board, children) {
                return self.share(board, children, best, alpha);
            }
            let Some(child) = take_best(children) else { break };
            best.offer(self.search_child(board, &child, alpha)?, child.square);
        }
        Ok(())
    }
}

/// Young brothers wait: the same search on several threads.
impl<I: Isa> Worker<'_, I> {
    #[inline(always)]
    fn is_worth_sharing(&self, board: Board, children: &Children) -> bool {
        self.shared.splits.is_some()
            && children.len() > 1
            && board.empties() >= FEWEST_EMPTIES_TO_SHARE
    }

    /// Searches `children` together with any idle threads.
    fn share(
        &mut self,
        board: Board,
        children: &mut Children,
        best: &mut Best,
        alpha: i32,
    ) -> Result<(), Halt> {
        let splits = self.shared.splits.as_ref().ok_or(Halt)?;
        let waiting = std::mem::take(children);
        let progress =
            Progress { waiting, running: 0, best: *best, guessed: false, incomplete: false };
        let split = Arc::new(Split {
            parent: self.split.clone(),
            board,
            alpha,
            confidence: self.confidence,
            cut_off: AtomicBool::new(false),
            progress: Mutex::new(progress),
        });
        let mut own = split.take();
        {
            let mut open = lock(&splits.open);
            let place = open.partition_point(|other| other.board.empties() >= board.empties());
            open.insert(place, Arc::clone(&split));
        }
        splits.changes.fetch_add(1, Relaxed);
        while let Some(child) = own {
            self.work_on(&split, &child);
            own = split.take();
        }
        lock(&splits.open).retain(|other| !Arc::ptr_eq(other, &split));
        self.wait_for_helpers(splits, &split)?;
        let progress = lock(&split.progress);
        if progress.incomplete && progress.best.score < alpha {
            return Err(Halt);
        }
        self.guesses += u64::from(progress.guessed);
        *best = progress.best;
        Ok(())
    }

    fn wait_for_helpers(&mut self, splits: &Splits, split: &Split) -> Result<(), Halt> {
        loop {
            let seen = splits.changes.load(Relaxed);
            if lock(&split.progress).running == 0 || split.cut_off.load(Relaxed) {
                return Ok(());
            }
            // This split's own flag is left out: if a helper has just set it, that is a result.
            let needless = split.parent.as_deref().is_some_and(Split::is_cut_off);
            if needless || !self.shared.control.spend(0) {
                return Err(Halt);
            }
            match splits.take(Some(split)) {
                Some((below, child)) => self.help_with(splits, &below, &child),
                None => splits.wait(seen),
            }
        }
    }

    /// Takes moves from any split until the solve ends.
    pub(super) fn help(&mut self) {
        let Some(splits) = &self.shared.splits else { return };
        while !self.shared.control.is_stopped() {
            let seen = splits.changes.load(Relaxed);
            match splits.take(None) {
                Some((split, child)) => self.help_with(splits, &split, &child),
                None => splits.wait(seen),
            }
        }
    }

    fn help_with(&mut self, splits: &Splits, split: &Arc<Split>, child: &Child) {
        self.work_on(split, child);
        splits.changes.fetch_add(1, Relaxed);
    }

    /// Searches a move that was taken from `split`, and hands in the result.
    fn work_on(&mut self, split: &Arc<Split>, child: &Child) {
        let outer = (self.split.replace(Arc::clone(split)), self.confidence, self.guesses);
        self.confidence = split.confidence;
        let result = self.search_child(split.board, child, split.alpha);
        let mut progress = lock(&split.progress);
        progress.running -= 1;
        progress.guessed |= self.guesses != outer.2;
        match result {
            Ok(score) => progress.best.offer(score, child.square),
            Err(Halt) => progress.incomplete = true,
        }
        if progress.best.score > split.alpha {
            split.cut_off.store(true, Relaxed);
        }
        if progress.best.score > split.alpha || progress.incomplete {
            progress.waiting.clear();
        }
        (self.split, self.confidence, self.guesses) = outer;
    }
}
