//! Plays Reversi with an evaluation of your own, which is kept up to date move by move and hands
//! the endgame to the library's solver. An arena then measures it against a level.

use boardgames_ai::reversi::{Move, Solver, SquareSet};
use boardgames_ai::{Arena, EvalError, Evaluator, Game, Handover, Level, Limits, Opponent};
use boardgames_ai::{Outcome, Proof, Reversi, Seat, SolveTask, Tuning};
use std::error::Error;

/// Score units in a disc.
const DISC: i32 = 10;

/// Corners, the squares that give them away, and the rest of the edges.
const REGIONS: [(u64, i32); 3] =
    [(0x8100_0000_0000_0081, 80), (0x0042_0000_0000_4200, -30), (0x3c00_8181_8181_003c, 8)];

fn worth(squares: u64) -> i32 {
    let count = |region: u64| SquareSet::from_bits(squares & region).len() as i32;
    REGIONS.iter().map(|&(region, each)| count(region) * each).sum()
}

#[derive(Default)]
struct Squares {
    solver: Solver,
}

/// Each search thread gets a clone, and needs no copy of the solver's table.
impl Clone for Squares {
    fn clone(&self) -> Squares {
        Squares::default()
    }
}

impl Evaluator<Reversi> for Squares {
    /// The worth of the mover's squares less the other side's.
    type State = i32;

    fn start(&mut self, game: &Reversi) -> i32 {
        worth(game.bits().0) - worth(game.bits().1)
    }

    fn advance(&mut self, lead: &i32, before: &Reversi, m: Move, _after: &Reversi) -> i32 {
        let placed = m.square().map_or(0, |square| worth(1 << square.index()));
        -(lead + placed + 2 * worth(before.flips(m).bits()))
    }

    fn score(&mut self, lead: &i32, game: &Reversi, seat: Seat) -> Result<i32, EvalError> {
        let for_mover = lead + 6 * (game.count_moves() as i32 - 8);
        Ok(if game.to_move() == Some(seat) { for_mover } else { -for_mover })
    }

    fn tuning(&self, _: &Reversi) -> Tuning {
        let mut tuning = Tuning::default();
        (tuning.unit, tuning.spread, tuning.perfect_score) = (DISC, 8 * DISC, Some(64 * DISC));
        tuning.look_ahead_from = Some(3);
        tuning
    }

    fn final_score(&self, outcome: Outcome, seat: Seat) -> Option<i32> {
        Some(outcome.margin_for(seat)? * DISC)
    }

    fn handover(&self, game: &Reversi) -> Option<Handover> {
        self.solver.handover(game)
    }

    fn solve(
        &mut self,
        game: &Reversi,
        task: &mut SolveTask<Move>,
    ) -> Result<Option<Proof<Move>>, EvalError> {
        self.solver.take_over(game, task, DISC)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mine = Opponent::with_evaluator(Squares::default()).limits(Limits::new().nodes(50_000));
    let mut players = [mine, Opponent::new(Level::new(4)?)];
    let standings = Arena::new(Reversi::new()).games(40).random_plies(4).run(&mut players)?;
    let (mine, (elo, error)) = (&standings[0], standings[0].elo());
    println!(
        "Against level 4: +{} ={} -{}, Elo {elo:+.0} ± {error:.0}",
        mine.wins, mine.draws, mine.losses
    );
    Ok(())
}
