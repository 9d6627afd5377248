//! Compares the move that was played with the best one.

use crate::options::{LimitArgs, SearchArgs};
use anyhow::{Context, Result};
use boardgames_ai::reversi::Solver;
use boardgames_ai::{Algorithm, AnyGame, AnyMove, Game, History, Limits, Opponent, Reversi};
use boardgames_ai::{ScoredMove, Seat};
use std::time::Duration;

pub(super) struct Verdict {
    /// The move's place in the game, from 0.
    pub index: usize,
    pub mover: Seat,
    /// The move that was played, if nothing is better.
    pub best: AnyMove,
    /// Of the move that was played: discs in Reversi, and the chance to win out of 100 in Focus.
    pub score: f64,
    pub loss: f64,
    pub exact: bool,
}

/// The best move with its score, the played move's score, and whether both are proven.
type Comparison = (AnyMove, f64, f64, bool);

pub(super) struct Judge {
    opponent: Opponent<AnyGame>,
    limits: Limits,
    solver: Solver,
    most_empties: usize,
    /// The position that was solved last, and its score.
    solved: Option<(Reversi, i32)>,
}

impl Judge {
    /// Starts the search threads.
    pub(super) fn new(
        search: &SearchArgs,
        seed: Option<u64>,
        game: &AnyGame,
        most_empties: usize,
    ) -> Result<Judge> {
        let milliseconds = if matches!(game, AnyGame::Reversi(_)) { 250 } else { 100 };
        let usual =
            LimitArgs { time: Some(Duration::from_millis(milliseconds)), ..Default::default() };
        let mut opponent = search.opponent(game, seed.or(Some(0)))?;
        // MCTS hardly looks at a bad move, so it cannot say how bad.
        opponent.settings_mut().algorithm.get_or_insert(Algorithm::AlphaBeta);
        let bytes = search.hash.bytes.unwrap_or(Solver::DEFAULT_MEMORY);
        Ok(Judge {
            opponent,
            limits: search.limits.or(usual).get().every_move(),
            solver: Solver::new().threads(search.threads.start()?).memory(bytes),
            most_empties,
            solved: None,
        })
    }

    /// Judges `played` in the current position of `history`.
    pub(super) fn verdict(
        &mut self,
        history: &History<AnyGame>,
        played: AnyMove,
    ) -> Result<Verdict> {
        let mover = history.current().to_move().context("a move was played after the end")?;
        let (best, best_score, score, exact) = match (*history.current(), played) {
            (AnyGame::Reversi(game), AnyMove::Reversi(m))
                if game.empty_squares().len() <= self.most_empties =>
            {
                let mut after = game;
                after.play(m)?;
                self.prove(game, after)?
            }
            _ => self.estimate(history, played)?,
        };
        let loss = (best_score - score).max(0.0);
        let best = if loss > 0.0 { best } else { played };
        Ok(Verdict { index: history.ply(), mover, best, score, loss, exact })
    }

    fn prove(&mut self, game: Reversi, after: Reversi) -> Result<Comparison> {
        let reply = match self.solved.filter(|&(solved, _)| solved == after) {
            Some((_, score)) => score,
            None => self.solver.solve(&after)?.score(),
        };
        let solution = self.solver.solve(&game)?;
        self.solved = Some((game, solution.score()));
        let best = solution.best_move().context("the solver found no move")?;
        Ok((best.into(), solution.score().into(), (-reply).into(), true))
    }

    /// Scores every move in one search, so that both are seen to the same depth.
    fn estimate(&mut self, history: &History<AnyGame>, played: AnyMove) -> Result<Comparison> {
        let find = |moves: &[ScoredMove<AnyMove>]| moves.iter().position(|it| it.get() == played);
        let mut report = self.opponent.think(history, &self.limits)?;
        if find(report.moves()).is_none() {
            // The limit came before the first ply was done.
            let least = match report.algorithm() {
                Algorithm::Mcts => Limits::new().nodes(10_000),
                _ => Limits::new().depth(1),
            };
            report = self.opponent.think(history, &least.every_move())?;
        }
        let index = find(report.moves()).with_context(|| format!("{played} got no score"))?;
        let (best, played) = (&report.moves()[0], &report.moves()[index]);
        let value = |scored: &ScoredMove<AnyMove>| match scored.get() {
            AnyMove::Reversi(_) => scored.score().to_f64(),
            AnyMove::Focus(_) => 100.0 * f64::from(scored.chance()),
        };
        Ok((best.get(), value(best), value(played), report.is_exact() && played.is_exact()))
    }
}
