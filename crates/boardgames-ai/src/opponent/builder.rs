//! Making an opponent and choosing how it plays.

use super::search::EngineSlot;
use super::{Opponent, engine::AnyEvaluator, playable::Playable};
use crate::book::Book;
use crate::control::Limits;
use crate::evaluator::{Algorithm, Evaluator, Level, Strength};
use crate::search::report::Report;
use crate::search::settings::Settings;
use boardgames_core::Game;
use std::sync::Arc;

impl<G: Playable> Opponent<G> {
    /// An opponent that plays at `level`.
    pub fn new(level: Level) -> Opponent<G> {
        Opponent::strongest().level(level)
    }

    /// An opponent with no level: it plays as well as its limits allow.
    pub fn strongest() -> Opponent<G> {
        Opponent::from(G::evaluator())
    }
}

/// An opponent with no level, as [`Opponent::with_evaluator`] makes.
impl<G: Game> From<AnyEvaluator<G>> for Opponent<G> {
    fn from(evaluator: AnyEvaluator<G>) -> Opponent<G> {
        Opponent {
            evaluator,
            settings: Settings::default(),
            limits: Limits::new(),
            book: None,
            executor: None,
            progress: None,
            slot: EngineSlot::empty(),
            last_search: None,
            last_clock: None,
        }
    }
}

impl<G: Game> Opponent<G> {
    /// An opponent for any game, which judges by `evaluator`. It has no level until you set one.
    pub fn with_evaluator(evaluator: impl Evaluator<G>) -> Opponent<G> {
        Opponent::from(AnyEvaluator::new(evaluator))
    }

    /// Plays at `level`, on one thread. Limits can still end a search before its budget does.
    pub fn level(self, level: Level) -> Opponent<G> {
        self.strength(level.into())
    }

    /// As [`level`](Opponent::level), at a strength that may lie between two levels.
    pub fn strength(mut self, strength: Strength) -> Opponent<G> {
        self.settings.set_strength(Some(strength));
        self
    }

    /// Makes its choices repeatable. Without a seed, games vary from the first move.
    pub fn seed(mut self, seed: u64) -> Opponent<G> {
        self.settings.seed = Some(seed);
        self
    }

    /// Uses this search, not the evaluator's choice for the game and its number of seats.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Opponent<G> {
        self.settings.algorithm = Some(algorithm);
        self
    }

    /// Searches on up to `count` threads, by default one: the caller's, and helpers from the
    /// rayon pool that the caller is in, or the global one, or the
    /// [`executor`](Opponent::executor).
    /// Alpha-beta takes at most one for each of the machine's cores, or four if that is more.
    /// MCTS and the solver take at most four for each core.
    #[doc(alias = "SMP")]
    pub fn threads(mut self, count: usize) -> Opponent<G> {
        self.settings.threads = count;
        self
    }

    /// Caps its tables and tree at `bytes` together, by default 96 MiB. Pages are taken only as
    /// they are used. A level takes what its budget needs, and keeps nothing between moves.
    #[doc(alias = "hash", alias = "transposition table")]
    pub fn memory(mut self, bytes: usize) -> Opponent<G> {
        self.settings.memory = bytes;
        self
    }

    /// With `false`, alpha-beta gives plain minimax at its depth: no ProbCut, reductions,
    /// quiescence or scoring of repetition. MCTS ignores repetition too. It is weaker, and useful
    /// for tests and for fitting.
    pub fn selective(mut self, selective: bool) -> Opponent<G> {
        self.settings.selective = selective;
        self
    }

    /// MCTS: mixes Dirichlet noise with this `alpha` into the root's priors, as `weight` of them.
    pub fn root_noise(mut self, alpha: f32, weight: f32) -> Opponent<G> {
        self.settings.root_noise = Some((alpha, weight));
        self
    }

    /// Draws its move in proportion to a weight to the power of one over `temperature`: in MCTS the
    /// move's visits, and in alpha-beta its odds of winning. At 0, the default, it plays the best.
    ///
    /// A forced win, or a solver's best move, is played at any temperature.
    pub fn temperature(mut self, temperature: f32) -> Opponent<G> {
        self.settings.temperature = temperature;
        self
    }

    /// Replaces all of the settings above.
    pub fn with_settings(mut self, settings: Settings) -> Opponent<G> {
        self.settings = settings;
        self
    }

    /// Plays from `book` with no search wherever it has the position, at any level.
    ///
    /// A position that the game has been through before is searched, since a book
    /// may go in circles.
    pub fn book(mut self, book: Book<G>) -> Opponent<G> {
        self.book = Some(book);
        self
    }

    /// The limits for [`choose`](Opponent::choose), and for its moves in an
    /// [`Arena`](crate::Arena).
    pub fn limits(mut self, limits: Limits) -> Opponent<G> {
        self.limits = limits;
        self
    }

    /// Calls `callback` on the searching thread after each iteration, or now and then in MCTS.
    pub fn on_progress(
        mut self,
        callback: impl Fn(&Report<G::Move>) + Send + Sync + 'static,
    ) -> Opponent<G> {
        self.progress = Some(Arc::new(callback));
        self
    }

    /// Hands background searches and helpers to `spawn`, such as `move |job| pool.spawn_fifo(job)`.
    ///
    /// A search that gives way to another is handed over again, so `spawn` should queue jobs in
    /// order. That call comes from a timer thread, and may block. A closure that captures nothing
    /// is called from its own pool instead, and must not.
    pub fn executor(
        mut self,
        spawn: impl Fn(Box<dyn FnOnce() + Send>) + Send + Sync + 'static,
    ) -> Opponent<G> {
        self.executor = Some(Arc::new(spawn));
        self
    }
}
