use super::lookahead::{INFINITY, Node};
use super::root::{EVERY_SCORE, move_at};
use super::table::{PROVEN, SMALL_BYTES, SolverTable};
use super::thread_tables::ThreadTables;
use super::worker::{Shared, Worker};
use crate::control::{Control, Limits};
use crate::error::SearchError;
use crate::evaluator::Tunable;
use crate::reversi::board::{Board, NO_SQUARE};
use crate::reversi::network::{DISC, Evaluation, Weights};
use crate::reversi::params::Params;
use boardgames_core::internals::dispatch;
use boardgames_core::reversi::{Move, Reversi};

/// The solver's searches without their set-up, for the millions of moves of self-play.
#[allow(missing_debug_implementations)]
pub struct SelfPlaySearcher {
    shared: Shared,
    tables: ThreadTables,
}

#[expect(clippy::missing_panics_doc, reason = "a player always has weights")]
impl SelfPlaySearcher {
    /// A player on one thread, with no limits.
    ///
    /// # Errors
    ///
    /// [`SearchError::OutOfMemory`] if the system refuses its table.
    pub fn new(weights: &Weights) -> Result<SelfPlaySearcher, SearchError> {
        let (table, control) = (SolverTable::new(SMALL_BYTES)?, Control::start(&Limits::new(), 1)?);
        let shared = Shared {
            table,
            weights: Some(weights.clone()),
            params: Params::TUNED,
            control,
            splits: None,
        };
        Ok(SelfPlaySearcher { shared, tables: ThreadTables::new() })
    }

    /// Forgets earlier searches, so that the next ones find what a new player would.
    pub fn forget(&mut self) {
        self.shared.table.clear();
        self.tables.forget_estimates();
    }

    /// What the network alone makes of `game`.
    pub fn evaluate(&self, game: &Reversi) -> Evaluation {
        let node = Node::new(game.into(), game.legal_squares().bits());
        let network = self.shared.weights.as_ref().expect("a player has weights").network();
        dispatch!(game.kernel(), isa => network.evaluate(isa, node.board, &node.patterns, node.moves))
    }

    /// The mover's score in hundredths of a disc, and its best move, from a search `depth`
    /// plies deep. A depth that reaches the end gives the exact score, and 0 gives no move.
    pub fn search(&mut self, game: &Reversi, depth: u32) -> (i32, Move) {
        let (board, moves) = (Board::from(game), game.legal_squares().bits());
        self.shared.table.begin(board, &self.shared.control);
        let SelfPlaySearcher { shared, tables } = self;
        let network = shared.weights.as_ref().expect("a player has weights").network();
        let (score, square) = dispatch!(game.kernel(), |isa| {
            let mut worker = Worker::new(isa, shared, tables, 0);
            let node = Node::new(board, moves);
            if moves != 0 && depth >= board.empties() {
                let finding = worker.solve_among(board, moves, EVERY_SCORE);
                debug_assert_eq!(finding.selectivity, Some(PROVEN));
                (finding.best.score * DISC, finding.best.square)
            } else {
                let mut found = (worker.evaluate(network, &node), NO_SQUARE);
                for depth in (1..=depth).filter(|step| (depth - step).is_multiple_of(2)) {
                    let result = worker.shallow_search(network, &node, depth, -INFINITY, INFINITY);
                    found = result.unwrap_or(found);
                }
                found
            }
        });
        (score, move_at(square))
    }
}
