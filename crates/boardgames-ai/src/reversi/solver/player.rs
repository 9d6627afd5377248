use super::EVERY_SCORE;
use super::lookahead::{INFINITE, Node};
use super::table::{PROVEN, SMALL_BYTES, Table};
use super::worker::{Memory, Team, Worker};
use crate::control::{Control, Limits};
use crate::error::SearchError;
use crate::reversi::{Move, Reversi, Weights, board::Board, network::DISC};
use boardgames_core::internals::dispatch;

/// The solver's searches without their set-up, for the millions of moves of self-play.
#[allow(missing_debug_implementations)]
pub struct Player {
    team: Team,
    memory: Memory,
}

impl Player {
    /// A player on one thread, with no limits.
    pub fn new(weights: &Weights) -> Result<Player, SearchError> {
        let (table, control) = (Table::new(SMALL_BYTES)?, Control::start(&Limits::new(), 1)?);
        let team = Team { table, weights: Some(weights.clone()), control, splits: None };
        Ok(Player { team, memory: Memory::new() })
    }

    /// The mover's score in hundredths of a disc, and its best move, from a search `depth`
    /// plies deep. A depth that reaches the end gives the exact score, and 0 gives no move.
    pub fn search(&mut self, game: &Reversi, depth: u32) -> (i32, Move) {
        let (board, moves) = (Board::from(game), game.legal_squares().bits());
        self.team.table.begin(board, &self.team.control);
        let Player { team, memory } = self;
        let network = team.weights.as_ref().expect("a player has weights").network();
        let (score, square) = dispatch!(game.kernel(), |isa| {
            let mut worker = Worker::new(isa, team, memory);

            let node = Node::new(board, moves);
            if moves != 0 && depth >= board.empties() {
                let finding = worker.solve_among(board, moves, EVERY_SCORE);
                debug_assert_eq!(finding.confidence, Some(PROVEN));
                (finding.best.score * DISC, finding.best.square)
            } else {
                let mut found = (worker.evaluate(network, &node), 64);
                for depth in (1..=depth).filter(|step| (depth - step).is_multiple_of(2)) {
                    let result = worker.look_for_move(network, &node, depth, -INFINITE, INFINITE);
                    found = result.unwrap_or(found);
                }
                found
            }
        });
        (score, super::to_move(square))
    }
}
