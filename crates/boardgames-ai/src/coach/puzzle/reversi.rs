//! Endgames of weak play, put to the solver.

use super::Puzzle;
use crate::control::Limits;
use crate::error::SearchError;
use crate::evaluator::Level;
use crate::hash::mix;
use crate::opponent::Opponent;
use crate::reversi::{Color, Solver};
use boardgames_core::{Game, Reversi};

const EMPTIES_A_DIFFICULTY: usize = 4;
const FEWEST_MOVES: usize = 3;
/// Strong enough that its games look like people's, and still very quick.
const PLAYER: Level = Level(3);

pub(super) fn find(mut seed: u64, difficulty: usize) -> Result<Puzzle<Reversi>, SearchError> {
    let (mut player, mut solver) = (Opponent::new(PLAYER), Solver::new().memory(1 << 20));
    loop {
        seed = mix(seed, difficulty as u64);
        player = player.seed(seed);
        // Without this the one to move would nearly always be Black.
        let mut game = Reversi::new().with_mover(Color::ALL[(seed >> 63) as usize]);
        let empties = EMPTIES_A_DIFFICULTY * difficulty;
        while game.empty_squares().len() > empties && game.outcome().is_none() {
            game.play_unchecked(player.choose(&game)?);
        }
        if game.count_moves() < FEWEST_MOVES {
            continue;
        }
        let solution = solver.solve_within(&game, &Limits::new().top(2))?;
        if matches!(solution.moves(), [(_, 1..), (_, ..=0)]) {
            return Puzzle::assemble(game, solution.line());
        }
    }
}
