//! Two of the root's searches at once.
//!
//! Most passes confirm the last one's score, by a search just below it and another just above.
//! Threads that take one each split less often, and so wait less for each other.

use super::children::{Best, Child, Children};
use super::root::Window;
use super::worker::{Halt, Worker};
use crate::reversi::board::Board;
use boardgames_core::internals::Isa;
use std::sync::Arc;

/// Above every priority that the order of moves gives.
const FIRST: i32 = 1 << 24;

impl<I: Isa> Worker<'_, I> {
    /// Tests whether the move in `guess` reaches its score, while helpers test whether any move
    /// beats it. Both end if the first fails low or the second fails high.
    ///
    /// The result is only a new guess. MTD(f) finds the bounds in the table.
    pub(super) fn speculate(
        &mut self,
        board: Board,
        children: &Children,
        (lower, upper): Window,
        guess: Best,
    ) -> Result<Best, Halt> {
        let needs_both = lower < guess.score && guess.score < upper;
        let index = children.iter().position(|child| child.square == guess.square);
        let (Some(splits), Some(index), true) = (&self.shared.splits, index, needs_both) else {
            return Ok(guess);
        };
        let (below, above) = (guess.score - 1, guess.score + 1);
        let mut children = children.clone();
        let first = Child { priority: FIRST, ..children.swap_remove(index) };
        self.prioritise(board, &mut children, above, 0)?;
        children.push(first);

        let split = self.new_split(board, children, Best::NONE, above);
        splits.open(&split);
        // Under the split, this search stops when a move fails high there.
        let outer = self.split.replace(Arc::clone(&split));
        let reached = self.search_child(board, &first, below);
        self.split = outer;
        if !reached.is_ok_and(|score| score > below) {
            split.abandon();
        }
        // An abandoned split halts too. If the solve was stopped, MTD(f) soon sees that.
        Ok(match self.finish(splits, &split, Self::search_child) {
            Ok(best) if best.score > above => Best { score: best.score.min(upper), ..best },
            _ => guess,
        })
    }
}
