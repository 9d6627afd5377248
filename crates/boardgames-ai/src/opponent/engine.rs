//! Both searchers behind one object that hides the evaluator's type.

use crate::error::SearchError;
use crate::evaluator::{Algorithm, Evaluator};
use crate::search::alphabeta::AlphaBeta;
use crate::search::evaluators::Evaluators;
use crate::search::mcts::Mcts;
use crate::search::plan::{Plan, Progress, Request};
use crate::search::report::Report;
use boardgames_core::{Game, MAX_SEATS, Seat};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{SeedableRng, seq::SliceRandom};
use std::{fmt, pin::Pin, sync::Arc};

pub(crate) type SearchResult<G> = Result<Report<<G as Game>::Move>, SearchError>;
pub(crate) type SearchFuture<'a, G> = Pin<Box<dyn Future<Output = SearchResult<G>> + Send + 'a>>;

/// The tables and evaluators that an opponent keeps between moves.
pub(crate) trait Engine<G: Game>: Send {
    fn search(
        &mut self,
        game: G,
        request: Request,
        progress: Option<Progress<G::Move>>,
    ) -> SearchFuture<'_, G>;
}

/// Makes engines.
pub(crate) trait EngineFactory<G: Game>: Send + Sync {
    fn build(&self) -> Box<dyn Engine<G>>;
    fn turns_left(&self, game: &G) -> u32;
}

/// Any evaluator for `G`, with its type hidden. [`Playable`](crate::Playable) returns one.
pub struct AnyEvaluator<G: Game>(pub(crate) Arc<dyn EngineFactory<G>>);

impl<G: Game> AnyEvaluator<G> {
    /// Wraps `evaluator`.
    pub fn new(evaluator: impl Evaluator<G>) -> AnyEvaluator<G> {
        AnyEvaluator(Arc::new(FactoryOf(Arc::new(evaluator))))
    }
}

impl<G: Game> Clone for AnyEvaluator<G> {
    fn clone(&self) -> AnyEvaluator<G> {
        AnyEvaluator(Arc::clone(&self.0))
    }
}

impl<G: Game> fmt::Debug for AnyEvaluator<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyEvaluator").finish_non_exhaustive()
    }
}

struct FactoryOf<E>(Arc<E>);

impl<G: Game, E: Evaluator<G>> EngineFactory<G> for FactoryOf<E> {
    fn build(&self) -> Box<dyn Engine<G>> {
        Box::new(Searchers {
            evaluators: Evaluators::new(&self.0),
            alphabeta: AlphaBeta::default(),
            mcts: Mcts::default(),
            last_root_seat: None,
        })
    }

    fn turns_left(&self, game: &G) -> u32 {
        self.0.tuning(game).turns_left
    }
}

struct Searchers<G: Game, E> {
    evaluators: Evaluators<E>,
    alphabeta: AlphaBeta,
    mcts: Mcts<G>,
    /// Who it last moved for, and so who it ponders for.
    last_root_seat: Option<Seat>,
}

impl<G: Game, E: Evaluator<G>> Engine<G> for Searchers<G, E> {
    fn search(
        &mut self,
        game: G,
        request: Request,
        progress: Option<Progress<G::Move>>,
    ) -> SearchFuture<'_, G> {
        Box::pin(async move {
            let plan = Arc::new(self.plan(game, request, progress)?);
            self.last_root_seat = Some(plan.root_seat);
            // Only one searcher holds memory at a time, so the cap is for both together.
            if plan.algorithm == Algorithm::Mcts {
                if self.alphabeta.release() {
                    self.evaluators.renew_main();
                }
                self.mcts.search(&plan, &mut self.evaluators).await
            } else {
                self.mcts.release(&plan.request.control);
                self.alphabeta.search(&plan, &mut self.evaluators).await
            }
        })
    }
}

impl<G: Game, E: Evaluator<G>> Searchers<G, E> {
    fn plan(
        &self,
        game: G,
        request: Request,
        progress: Option<Progress<G::Move>>,
    ) -> Result<Plan<G>, SearchError> {
        let mover = game.to_move().ok_or(SearchError::GameOver)?;
        let mut moves = game.legal_moves();
        if !(2..=MAX_SEATS).contains(&game.seats()) || mover.index() >= game.seats() {
            return Err(SearchError::BrokenGame(
                "it needs two to four seats, and a mover among them",
            ));
        } else if moves.is_empty() {
            return Err(SearchError::BrokenGame("a seat is to move, but has no move"));
        }
        if let Some(place) = request.only_move {
            moves = vec![moves[place]];
        }
        // Equal moves are told apart by their order, so the seed decides it.
        moves.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(request.seed));

        let (settings, evaluator) = (&request.settings, &self.evaluators.main);
        let effort = settings.level.map(|level| evaluator.effort(&game, level));
        let mut tuning = evaluator.tuning(&game).clamped();
        tuning.quiescence =
            tuning.quiescence.min(effort.map_or(u8::MAX, |effort| effort.quiescence));
        let named = settings.algorithm.or(effort.and_then(|effort| effort.algorithm));
        let algorithm = match named.unwrap_or(tuning.algorithm) {
            Algorithm::Mcts if request.depth.is_some() => Algorithm::AlphaBeta,
            Algorithm::BestReply if game.seats() == 2 => Algorithm::AlphaBeta,
            chosen => chosen,
        };
        let tuning = if settings.selective { tuning } else { tuning.unselective() };
        let ponders_for = self
            .last_root_seat
            .filter(|root_seat| request.pondering && root_seat.index() < game.seats());
        let root_seat = ponders_for.unwrap_or(mover);
        Ok(Plan { game, moves, mover, root_seat, algorithm, tuning, effort, request, progress })
    }
}
