//! Each game's own evaluator.

use super::engine::{AnyEvaluator, Engine, EngineFactory, SearchFuture};
use crate::evaluator::Playouts;
use crate::reversi::ReversiEvaluator;
use crate::search::plan::{Progress, Request};
use crate::search::report::Report;
use boardgames_core::{AnyGame, AnyMove, Focus, Game, Reversi};
use std::sync::Arc;

/// A game that has a default evaluator, so that
/// [`Opponent::new`](crate::Opponent::new) can play it.
///
/// For your own game an empty `impl` is enough: it then gets MCTS with random playouts. For a
/// game from another crate, use [`Opponent::with_evaluator`](crate::Opponent::with_evaluator).
///
/// ```
/// # use boardgames_ai::*;
/// # #[derive(Clone)] struct Race([i32; 2], Seat);
/// # impl Game for Race {
/// #     type Move = i32;
/// #     fn seats(&self) -> usize { 2 }
/// #     fn status(&self) -> Status {
/// #         let last = self.1.next(2);
/// #         let is_over = self.0[last.index()] >= 20;
/// #         if is_over { Status::Over(Outcome::win(last)) } else { Status::Turn(self.1) }
/// #     }
/// #     fn for_each_move(&self, f: impl FnMut(i32)) {
/// #         (1..=3).filter(|_| self.to_move().is_some()).for_each(f)
/// #     }
/// #     fn play_unchecked(&mut self, m: i32) {
/// #         self.0[self.1.index()] += m;
/// #         self.1 = self.1.next(2);
/// #     }
/// # }
/// impl Playable for Race {
///     fn evaluator() -> AnyEvaluator<Race> {
///         let lead = |it: &Race, seat: Seat| it.0[seat.index()] - it.0[seat.next(2).index()];
///         AnyEvaluator::new(Heuristic::new(lead).spread(1))
///     }
/// }
///
/// let stride = Opponent::new(Level::new(7)?).choose(&Race([0, 0], Seat::FIRST))?;
/// assert_eq!(stride, 3);
/// # Ok::<(), SearchError>(())
/// ```
pub trait Playable: Game {
    /// The evaluator that opponents use, which also sets the levels and the default search.
    fn evaluator() -> AnyEvaluator<Self> {
        AnyEvaluator::new(Playouts)
    }
}

impl Playable for Reversi {
    fn evaluator() -> AnyEvaluator<Reversi> {
        AnyEvaluator::new(ReversiEvaluator::new())
    }
}

impl Playable for Focus {
    fn evaluator() -> AnyEvaluator<Focus> {
        AnyEvaluator::new(crate::focus::FocusEvaluator::new())
    }
}

/// An opponent for [`AnyGame`] plays just as one for the game inside does.
impl Playable for AnyGame {
    fn evaluator() -> AnyEvaluator<AnyGame> {
        AnyEvaluator(Arc::new(BothGames(Reversi::evaluator(), Focus::evaluator())))
    }
}

/// Judges Reversi with this evaluator, such as one with other weights, and Focus as usual.
impl From<ReversiEvaluator> for AnyEvaluator<AnyGame> {
    fn from(reversi: ReversiEvaluator) -> AnyEvaluator<AnyGame> {
        AnyEvaluator(Arc::new(BothGames(AnyEvaluator::new(reversi), Focus::evaluator())))
    }
}

/// Judges Focus with this evaluator, and Reversi as usual.
impl From<crate::focus::FocusEvaluator> for AnyEvaluator<AnyGame> {
    fn from(focus: crate::focus::FocusEvaluator) -> AnyEvaluator<AnyGame> {
        AnyEvaluator(Arc::new(BothGames(Reversi::evaluator(), AnyEvaluator::new(focus))))
    }
}

#[derive(Clone)]
struct BothGames(AnyEvaluator<Reversi>, AnyEvaluator<Focus>);

impl EngineFactory<AnyGame> for BothGames {
    fn build(&self) -> Box<dyn Engine<AnyGame>> {
        Box::new(AnyGameEngine { both: self.clone(), reversi: None, focus: None })
    }

    fn turns_left(&self, game: &AnyGame) -> u32 {
        match game {
            AnyGame::Reversi(game) => self.0.0.turns_left(game),
            AnyGame::Focus(game) => self.1.0.turns_left(game),
        }
    }
}

/// Holds the engine of the game that it last saw.
struct AnyGameEngine {
    both: BothGames,
    reversi: Option<Box<dyn Engine<Reversi>>>,
    focus: Option<Box<dyn Engine<Focus>>>,
}

impl Engine<AnyGame> for AnyGameEngine {
    fn search(
        &mut self,
        game: AnyGame,
        request: Request,
        progress: Option<Progress<AnyMove>>,
    ) -> SearchFuture<'_, AnyGame> {
        match game {
            AnyGame::Reversi(game) => {
                self.focus = None;
                let engine = self.reversi.get_or_insert_with(|| self.both.0.0.build());
                forward(&mut **engine, game, request, progress)
            }
            AnyGame::Focus(game) => {
                self.reversi = None;
                let engine = self.focus.get_or_insert_with(|| self.both.1.0.build());
                forward(&mut **engine, game, request, progress)
            }
        }
    }
}

fn forward<G: Game<Move: Into<AnyMove>>>(
    engine: &mut dyn Engine<G>,
    game: G,
    request: Request,
    progress: Option<Progress<AnyMove>>,
) -> SearchFuture<'_, AnyGame> {
    let progress = progress.map(|outer| -> Progress<G::Move> {
        Arc::new(move |report: &Report<G::Move>| outer(&report.map(Into::into)))
    });
    let search = engine.search(game, request, progress);
    Box::pin(async move { Ok(search.await?.map(Into::into)) })
}
