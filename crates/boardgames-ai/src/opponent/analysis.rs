//! Searches whose scores are kept, in a review or a book. One that was cancelled is of no use.

use super::Opponent;
use crate::control::{Cancel, Limits, run_to_end};
use crate::error::{SearchError, UNLISTED};
use crate::evaluator::Algorithm;
use crate::search::report::Report;
use boardgames_core::{Game, History};

impl<G: Game> Opponent<G> {
    /// A [`hint`](Opponent::hint) by `algorithm`, or else by the usual search.
    pub(crate) fn analyse(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        algorithm: Option<Algorithm>,
    ) -> Result<Report<G::Move>, SearchError> {
        self.analyse_among(history, limits, algorithm, None)
    }

    /// A search of the legal move `m` alone, by MCTS.
    pub(crate) fn analyse_move(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        m: G::Move,
    ) -> Result<Report<G::Move>, SearchError> {
        let place = history.current().legal_moves().iter().position(|&legal| legal == m);
        self.analyse_among(history, limits, Some(Algorithm::Mcts), Some(place.ok_or(UNLISTED)?))
    }

    fn analyse_among(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        algorithm: Option<Algorithm>,
        only_move: Option<usize>,
    ) -> Result<Report<G::Move>, SearchError> {
        let own = self.settings.algorithm;
        self.settings.algorithm = algorithm.or(own);
        let search = self.prepare_hint(history, limits);
        self.settings.algorithm = own;
        let mut search = search?;
        search.request.only_move = only_move;
        let report = run_to_end(search.run(None));
        let is_cancelled = limits.cancel.as_ref().is_some_and(Cancel::is_cancelled);
        if is_cancelled { Err(SearchError::Cancelled) } else { report }
    }

    /// MCTS hardly looks at a bad move, so it cannot say how bad.
    pub(crate) fn scoring_algorithm(&self) -> Algorithm {
        self.settings.algorithm.unwrap_or(Algorithm::AlphaBeta)
    }

    /// A report with every legal move, all from one search, however tight the limits.
    pub(crate) fn score_every_move(
        &mut self,
        history: &History<G>,
        limits: &Limits,
    ) -> Result<Report<G::Move>, SearchError> {
        let algorithm = self.scoring_algorithm();
        let report = self.analyse(history, &limits.clone().every_move(), Some(algorithm))?;
        if report.moves().len() == history.current().count_moves() {
            return Ok(report);
        }
        let least = match algorithm {
            Algorithm::Mcts => Limits::new().nodes(10_000),
            _ => Limits::new().depth(1),
        };
        self.analyse(history, &least.every_move(), Some(algorithm))
    }
}
