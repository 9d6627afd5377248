//! Positions far from the end, which are worth the shared table and a careful order of moves.

use super::last::odd_quadrants;
use super::lookahead::{Child, Children, Node, take_best};
use super::stability;
use super::table::{Bound, PROVEN};
use super::worker::{Halt, Worker};
use crate::reversi::board::{Board, CORNERS, NO_SQUARE, grown, squares};
use crate::reversi::network::DISC;
use boardgames_core::internals::Isa;

/// The fewest empty squares that are searched here.
const FAR: u32 = 12;

/// For each selective pass, by how many tenths of the network's spread a guess must be clear.
const MARGIN_TENTHS: [i32; PROVEN as usize] = [10, 22, 29];

/// What a move loses in merit for each reply that it leaves, for each that is a corner, and for
/// each empty square beside the mover's discs. Fewer of them make a smaller proof.
const REPLY_COST: i32 = 210;
const CORNER_COST: i32 = 100;
const EXPOSURE_COST: i32 = 60;

/// The result of a test, and the square that gave it.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) score: i32,
    pub(super) square: u32,
}

impl Best {
    pub(super) const NONE: Best = Best { score: i32::MIN, square: NO_SQUARE };

    #[inline(always)]
    pub(super) fn offer(&mut self, score: i32, square: u32) {
        if score > self.score {
            *self = Best { score, square };
        }
    }
}

impl<I: Isa> Worker<'_, I> {
    /// Tests whether the score of any position is above `bar`. `moves` are its legal squares.
    #[inline(always)]
    pub(super) fn test(&mut self, board: Board, moves: u64, bar: i32) -> Result<i32, Halt> {
        if board.empties() >= FAR {
            return self.test_far(board, moves, bar);
        }
        let odd = odd_quadrants(board.empty());
        let clears = match board.empties() {
            ..5 => self.clears_tiny(board, bar),
            5 => self.clears_five(board, moves, bar, odd),
            _ => self.clears_near(board, moves, bar, odd),
        };
        Ok(if clears { bar + 1 } else { bar - 1 })
    }

    /// The score of the move `child` from `board`, tested against `bar`.
    #[inline(always)]
    pub(super) fn test_child(
        &mut self,
        board: Board,
        child: &Child,
        bar: i32,
    ) -> Result<i32, Halt> {
        Ok(-self.test(board.after(child.square, child.flips), child.replies, -bar)?)
    }

    fn test_far(&mut self, board: Board, moves: u64, bar: i32) -> Result<i32, Halt> {
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                self.poll()?;
                if moves == 0 {
                    return match board.passed().moves(isa) {
                        0 => Ok(board.margin()),
                        theirs => Ok(-self.test_far(board.passed(), theirs, -bar)?),
                    };
                }
                let known = self.team.table.get(board);
                if known.lower.score > bar && self.trusts(known.lower) {
                    return Ok(known.lower.score);
                } else if known.upper.score < bar && self.trusts(known.upper) {
                    return Ok(known.upper.score);
                } else if stability::rules_out(board, bar) {
                    return Ok(bar - 1);
                } else if let Some(guess) = self.guess(board, moves, bar)? {
                    return Ok(guess);
                }
                let guesses = self.guesses;
                let best = self.try_moves(board, moves, known.square, bar)?;
                let confidence = if self.guesses == guesses { PROVEN } else { self.confidence };
                let square = (best.score > bar).then_some(best.square);
                self.team.table.put(board, Bound { score: best.score, confidence }, square);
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

    /// In a selective pass, the side of `bar` that a look-ahead makes all but certain.
    #[inline(always)]
    fn guess(&mut self, board: Board, moves: u64, bar: i32) -> Result<Option<i32>, Halt> {
        let Some(network) = self.network.filter(|_| self.confidence != PROVEN) else {
            return Ok(None);
        };
        let empties = board.empties();
        let shallow = empties.saturating_sub(FAR) / 3;
        let tenths = MARGIN_TENTHS[usize::from(self.confidence)];
        let margin = network.spread(empties, empties) * tenths / 10;
        let above = self.predict(network, &Node::new(board, moves), shallow, bar * DISC, margin)?;
        self.guesses += u64::from(above.is_some());
        Ok(above.map(|above| if above { bar + 1 } else { bar - 1 }))
    }

    #[inline(always)]
    fn try_moves(&mut self, board: Board, moves: u64, first: u32, bar: i32) -> Result<Best, Halt> {
        let mut best = Best::NONE;
        let mut children = Children::new();
        let children_in_table = board.empties() > FAR;
        for square in squares(moves) {
            let child = Child::new(self.isa, board, square);
            if children_in_table {
                self.team.table.prefetch(board.after(square, child.flips));
            }
            children.push(child);
        }
        if children_in_table {
            self.settle_from_table(board, &mut children, &mut best, bar);
        }
        if let Some(index) = children.iter().position(|child| child.square == first)
            && best.score < bar
        {
            best.offer(self.test_child(board, &children.swap_remove(index), bar)?, first);
        }
        if best.score < bar {
            self.rate(board, moves, &mut children, bar)?;
            self.try_in_order(board, &mut children, &mut best, bar)?;
        }
        Ok(best)
    }

    /// Takes out the children whose result the table has, and offers each result to `best`.
    #[inline(always)]
    fn settle_from_table(
        &mut self,
        board: Board,
        children: &mut Children,
        best: &mut Best,
        bar: i32,
    ) {
        let mut index = 0;
        while index < children.len() && best.score < bar {
            let Child { square, flips, .. } = children[index];
            let known = self.team.table.get(board.after(square, flips));
            if -known.upper.score > bar && self.trusts(known.upper) {
                self.nodes += 1;
                best.offer(-known.upper.score, square);
            } else if -known.lower.score < bar && self.trusts(known.lower) {
                self.nodes += 1;
                best.offer(-known.lower.score, children.swap_remove(index).square);
            } else {
                index += 1;
            }
        }
    }

    /// Gives each child its merit: how likely it is to clear `bar`, and how cheap to prove.
    #[inline(always)]
    pub(super) fn rate(
        &mut self,
        board: Board,
        moves: u64,
        children: &mut Children,
        bar: i32,
    ) -> Result<(), Halt> {
        for child in children.iter_mut() {
            let next = board.after(child.square, child.flips);
            let count = |squares: u64| squares.count_ones() as i32;
            child.merit = -REPLY_COST * count(child.replies)
                - CORNER_COST * count(child.replies & CORNERS)
                - EXPOSURE_COST * count(grown(next.other) & next.empty());
        }
        let Some(network) = self.network.filter(|_| children.len() > 1) else { return Ok(()) };
        let node = Node::new(board, moves);
        let depth = (board.empties().saturating_sub(FAR + 1) / 2).min(12);
        let (low, high) = ((bar - 8) * DISC, (bar + 12) * DISC);
        for child in children.iter_mut() {
            let lead = -self.look(network, &node.after(child), depth, -high, -low)? - bar * DISC;
            // Like the logarithm of the chance to clear the bar, this flattens once that is likely.
            let doubt = (8 * DISC - lead).max(0);
            child.merit += lead * 3 / 5 - doubt * doubt / (20 * DISC);
        }
        Ok(())
    }

    /// Tests `children` by merit until one clears `bar`. Other threads may take all but the first.
    #[inline(always)]
    pub(super) fn try_in_order(
        &mut self,
        board: Board,
        children: &mut Children,
        best: &mut Best,
        bar: i32,
    ) -> Result<(), Halt> {
        while best.score < bar {
            if best.square != NO_SQUARE && self.is_worth_sharing(board, children) {
                return self.share(board, children, best, bar);
            }
            let Some(child) = take_best(children) else { break };
            best.offer(self.test_child(board, &child, bar)?, child.square);
        }
        Ok(())
    }
}
