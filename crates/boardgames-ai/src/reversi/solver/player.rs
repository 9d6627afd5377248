use super::bounds::Bounds;
use super::children::list;
use super::root::{EVERY_SCORE, move_at};
use super::table::{PROVEN, SMALL_BYTES, SolverTable};
use super::worker::{Shared, Worker};
use crate::control::{Control, Limits};
use crate::error::SearchError;
use crate::evaluator::{Evaluator, Tunable};
use crate::reversi::board::Board;
use crate::reversi::network::{DISC, Evaluation, Weights, patterns::Patterns};
use crate::reversi::{midgame::Midgame, params::Params};
use crate::search::alphabeta::{LookAheads, TranspositionTable};
use boardgames_core::internals::dispatch;
use boardgames_core::reversi::{Move, Reversi};
use std::sync::Arc;

const LOOK_AHEAD_BYTES: usize = 1 << 17;

/// The solver's searches with no threads or limits, for the millions of moves of self-play.
#[allow(missing_debug_implementations)]
pub struct SelfPlaySearcher {
    shared: Shared,
    bounds: Bounds,
    midgame: Midgame,
}

impl SelfPlaySearcher {
    /// A player on one thread, with no limits.
    ///
    /// # Errors
    ///
    /// [`SearchError::OutOfMemory`] if the system refuses its tables.
    pub fn new(weights: &Weights) -> Result<SelfPlaySearcher, SearchError> {
        let (root, control) = (Reversi::new(), Control::start(&Limits::new(), 1)?);
        let midgame = Midgame::new(Some(weights.clone()), Params::TUNED);
        let table = Arc::new(TranspositionTable::new(LOOK_AHEAD_BYTES)?);
        let shared = Shared {
            root,
            table: SolverTable::new(SMALL_BYTES)?,
            look_aheads: LookAheads::new(&root, midgame.tuning(&root), &control, table),
            weights: Some(weights.clone()),
            params: Params::TUNED,
            control,
            splits: None,
        };
        Ok(SelfPlaySearcher { shared, bounds: Bounds::new(), midgame })
    }

    /// Forgets earlier searches, so that the next ones find what a new player would.
    pub fn forget(&mut self) {
        self.shared.table.clear();
        self.shared.look_aheads.forget();
        // A clone starts with an empty cache.
        self.midgame = self.midgame.clone();
    }

    /// What the network alone makes of `game`.
    pub fn evaluate(&self, game: &Reversi) -> Evaluation {
        self.midgame.evaluate(&Patterns::of(game.into()), game)
    }

    /// The mover's score in hundredths of a disc, and its best move, from a search `depth`
    /// plies deep. A depth that reaches the end gives the exact score. With a depth of 0 or no
    /// legal square, it gives the static evaluation and a pass.
    pub fn search(&mut self, game: &Reversi, depth: u32) -> (i32, Move) {
        let (board, moves) = (Board::from(game), game.legal_squares().bits());
        if depth == 0 || moves == 0 {
            return (self.evaluate(game).score, Move::PASS);
        }
        self.shared.root = *game;
        self.shared.table.begin(board, &self.shared.control);
        let SelfPlaySearcher { shared, bounds, midgame } = self;
        dispatch!(game.kernel(), |isa| {
            let mut worker = Worker::new(isa, shared, (bounds, midgame), 0);
            if depth >= board.empties() {
                let finding = worker.solve_among(board, moves, EVERY_SCORE);
                debug_assert_eq!(finding.selectivity, Some(PROVEN));
                return (finding.best.score * DISC, move_at(finding.best.square));
            }
            let mut children = list(isa, board, moves);
            let steps = (1..=depth).filter(|step| (depth - step).is_multiple_of(2));
            let found =
                steps.flat_map(|step| worker.best_by_look_ahead(board, &mut children, step));
            found.last().map_or((0, Move::PASS), |best| (best.score, move_at(best.square)))
        })
    }
}
