//! The null-window search from 12 empty squares up, where the shared table, a careful order of
//! moves and other threads all pay.

use super::children::{Best, Child, Children, FAR, take_best};
use super::stability;
use super::table::{Bound, PROVEN};
use super::worker::{Halt, Worker};
use crate::reversi::board::{Board, NO_SQUARE, squares};
use crate::reversi::ordering::odd_quadrants;
use boardgames_core::internals::Isa;

impl<I: Isa> Worker<'_, I> {
    /// A bound on the score of the move `child` from `board`, above `alpha` or below it.
    #[inline(always)]
    pub(super) fn search_child(
        &mut self,
        board: Board,
        child: &Child,
        alpha: i32,
    ) -> Result<i32, Halt> {
        debug_assert!(alpha % 2 != 0, "scores are even, so an odd bound cannot be tied");
        let (next, replies) = (board.after(child.square, child.flips), child.replies);
        if next.empties() >= FAR {
            return Ok(-self.search_far(next, replies, -alpha, -child.lead)?);
        }
        let odd = odd_quadrants(next.empty());
        let is_refuted = match next.empties() {
            ..5 => self.search_tiny(next, -alpha),
            5 => self.search_five(next, replies, -alpha, odd),
            _ => self.search_near(next, replies, -alpha, odd),
        };
        Ok(if is_refuted { alpha - 1 } else { alpha + 1 })
    }

    /// `moves` are the legal squares, and `lead` is how far above `alpha` the score is expected.
    fn search_far(&mut self, board: Board, moves: u64, alpha: i32, lead: i32) -> Result<i32, Halt> {
        debug_assert!(board.empties() >= FAR);
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                self.poll()?;
                if moves == 0 {
                    return match board.passed().moves(isa) {
                        0 => Ok(board.margin()),
                        theirs => Ok(-self.search_far(board.passed(), theirs, -alpha, -lead)?),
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
                let best = self.search_moves(board, moves, known.square, alpha, lead)?;
                let selectivity = if self.guesses == guesses { PROVEN } else { self.selectivity };
                let square = (best.score > alpha).then_some(best.square);
                self.shared.table.put(board, Bound { score: best.score, selectivity }, square);
                Ok(best.score)
            },
        )
    }

    /// Whether this pass may use `bound`. If it does and that is no proof, it counts a guess.
    #[inline(always)]
    fn trusts(&mut self, bound: Bound) -> bool {
        let trusted = bound.selectivity >= self.selectivity;
        self.guesses += u64::from(trusted && bound.selectivity != PROVEN);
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
        let Some(network) = self.network.filter(|_| self.selectivity != PROVEN) else {
            return Ok(None);
        };
        let params = &self.shared.params;
        let sixteenths =
            params.selective_depth + params.selective_depth_slope * (board.empties() - FAR) as i32;
        let grow = |margin, _| margin * params.selective_margin_growth / 100;
        let (depth, hundredths) =
            (sixteenths as u32 / 16, (0..self.selectivity).fold(params.selective_margin, grow));
        let above = self.probcut(network, (board, moves), (depth, hundredths), alpha)?;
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
        lead: i32,
    ) -> Result<Best, Halt> {
        let mut best = Best::NONE;
        let mut children = Children::new();
        let children_in_table = board.empties() > FAR;
        for square in squares(moves) {
            let child = Child { lead, ..Child::new(self.isa, board, square) };
            if children_in_table {
                self.shared.table.prefetch(board.after(square, child.flips));
            }
            children.push(child);
        }
        if children_in_table {
            self.enhanced_transposition_cutoff(board, &mut children, &mut best, alpha);
        }
        self.search_children(board, &mut children, (first, best), alpha, lead)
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

    /// Searches the move on `first` and then the others in order, until `best` fails high.
    #[inline(always)]
    pub(super) fn search_children(
        &mut self,
        board: Board,
        children: &mut Children,
        (first, mut best): (u32, Best),
        alpha: i32,
        lead: i32,
    ) -> Result<Best, Halt> {
        if let Some(index) = children.iter().position(|child| child.square == first)
            && best.score < alpha
        {
            best.offer(self.search_child(board, &children.swap_remove(index), alpha)?, first);
        }
        if best.score < alpha {
            self.prioritise(board, children, alpha, lead)?;
        }
        while best.score < alpha {
            if self.is_worth_splitting(board, children, best.square == NO_SQUARE) {
                return self.split(board, children, best, alpha, Self::search_child);
            }
            let Some(child) = take_best(children) else { break };
            best.offer(self.search_child(board, &child, alpha)?, child.square);
        }
        Ok(best)
    }
}
