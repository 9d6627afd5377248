//! The computer player that users embed.

mod analysis;
mod background;
mod builder;
mod engine;
mod playable;
mod search;
mod slices;
mod task;
mod thinking;

pub use crate::search::settings::Settings;
pub use engine::AnyEvaluator;
pub use playable::Playable;
pub use slices::Slices;
pub use thinking::Thinking;

use crate::arena::{Choice, Player, PlayerError};
use crate::book::Book;
use crate::control::queue::Priority;
use crate::control::{Cancel, Clock, Control, Executor, Limits, Threads, run_to_end};
use crate::error::SearchError;
use crate::evaluator::Algorithm;
use crate::hash::{fresh_seed, hash_of, mix};
use crate::search::plan::{Progress, Request};
use crate::search::report::Report;
use boardgames_core::{Game, History};
use search::{EngineSlot, Search};
use std::sync::{Arc, Mutex};
use std::{fmt, slice, time::Duration};

/// What a search takes when it has neither a level nor a limit.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// How far back a search looks for repetitions, so that a move costs no more in a long game.
const REMEMBERED_PLIES: usize = 1000;
/// Keeps the choice between two levels apart from the searchers' own random numbers.
const LEVEL_DRAW: u64 = u64::MAX / 3;

/// A computer player for any [`Game`].
///
/// It thinks about one position at a time: a new search ends the one before, whose handle then
/// gives its best move so far. Settings are checked when a search starts.
///
/// ```
/// use boardgames_ai::{Game, Level, Opponent, Reversi};
///
/// let mut game = Reversi::new();
/// game.play("f5".parse()?)?;
/// let mut computer = Opponent::new(Level::new(5)?).seed(7);
/// let reply = computer.choose(&game)?;
/// game.play(reply)?;
/// println!("{reply}\n{game}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
#[doc(alias = "engine", alias = "bot", alias = "AI")]
pub struct Opponent<G: Game> {
    evaluator: AnyEvaluator<G>,
    settings: Settings,
    limits: Limits,
    book: Option<Book<G>>,
    executor: Option<Executor>,
    progress: Option<Progress<G::Move>>,
    slot: Arc<Mutex<EngineSlot<G>>>,
    last_search: Option<Cancel>,
    /// The clock of the last search that had one.
    last_clock: Option<Clock>,
}

impl<G: Game> Opponent<G> {
    /// The move to play, within the opponent's own [`limits`](Opponent::limits).
    ///
    /// In a game that can go in circles, as Focus can, [`think`](Opponent::think) plays better:
    /// it sees which positions have occurred in the last 1,000 plies.
    ///
    /// # Errors
    ///
    /// As [`think`](Opponent::think).
    ///
    /// # Panics
    ///
    /// As [`think`](Opponent::think).
    pub fn choose(&mut self, game: &G) -> Result<G::Move, SearchError> {
        let search =
            self.prepare(slice::from_ref(game), &self.limits.clone(), self.settings.clone())?;
        Ok(run_to_end(search.run(None))?.best_move())
    }

    /// Searches the current position within `limits`, and reports on it.
    ///
    /// # Errors
    ///
    /// For the call: [`SearchError::GameOver`], [`SearchError::OutOfRange`] for a limit or a
    /// setting, and [`SearchError::DepthWithMcts`]. From the search: [`SearchError::OutOfMemory`],
    /// [`SearchError::Evaluator`] and [`SearchError::BrokenGame`].
    ///
    /// # Panics
    ///
    /// If the game, the evaluator or the progress callback does, on any of the search's threads.
    #[doc(alias = "search", alias = "go")]
    pub fn think(
        &mut self,
        history: &History<G>,
        limits: &Limits,
    ) -> Result<Report<G::Move>, SearchError> {
        run_to_end(self.prepare(history.positions(), limits, self.settings.clone())?.run(None))
    }

    /// Advice for the seat to move: a search with no level, book, noise or temperature.
    ///
    /// It does not change what a level plays.
    ///
    /// # Errors
    ///
    /// As [`think`](Opponent::think).
    ///
    /// # Panics
    ///
    /// As [`think`](Opponent::think).
    #[doc(alias = "analyse", alias = "analyze")]
    pub fn hint(
        &mut self,
        history: &History<G>,
        limits: &Limits,
    ) -> Result<Report<G::Move>, SearchError> {
        run_to_end(self.prepare_hint(history, limits)?.run(None))
    }

    /// Starts [`think`](Opponent::think) in the background, and returns at once.
    ///
    /// It runs on the [`executor`](Opponent::executor), or else on the rayon pool that the caller
    /// is in, or on the global one.
    ///
    /// # Errors
    ///
    /// [`SearchError::NoThreads`] with neither an executor nor rayon, and those of
    /// [`think`](Opponent::think) that concern the call. The handle gives the search's own.
    pub fn spawn(
        &mut self,
        history: &History<G>,
        limits: &Limits,
    ) -> Result<Thinking<G>, SearchError> {
        self.check_background()?;
        let search = self.prepare(history.positions(), limits, self.settings.clone())?;
        Ok(Thinking::start(search.for_handle(Priority::High)))
    }

    /// Starts a [`hint`](Opponent::hint) in the background, and returns at once.
    ///
    /// # Errors
    ///
    /// As [`spawn`](Opponent::spawn).
    pub fn spawn_hint(
        &mut self,
        history: &History<G>,
        limits: &Limits,
    ) -> Result<Thinking<G>, SearchError> {
        self.check_background()?;
        Ok(Thinking::start(self.prepare_hint(history, limits)?.for_handle(Priority::High)))
    }

    /// Prepares [`think`](Opponent::think) to run a slice at a time, with no other thread.
    ///
    /// # Errors
    ///
    /// Those of [`think`](Opponent::think) that concern the call.
    /// The handle gives the search's own.
    pub fn sliced(
        &mut self,
        history: &History<G>,
        limits: &Limits,
    ) -> Result<Slices<G>, SearchError> {
        let mut search = self.prepare(history.positions(), limits, self.settings.clone())?;
        search.request.threads = Threads::ONE;
        Ok(Slices::new(search.for_handle(Priority::High)))
    }

    /// Thinks on another seat's time, until the handle is dropped or the next search starts.
    ///
    /// The next search finds the work in its table or tree. A level keeps neither, so it only
    /// predicts the move. Pondering gives way to any search that waits for a thread of its pool.
    ///
    /// # Errors
    ///
    /// [`SearchError::NoThreads`] with neither an executor nor rayon, and those of
    /// [`think`](Opponent::think) that concern the call. The handle gives the search's own.
    #[doc(alias = "permanent brain")]
    pub fn ponder(&mut self, history: &History<G>) -> Result<Thinking<G>, SearchError> {
        self.check_background()?;
        let limits = Limits::new().unbounded();
        let mut search = self.prepare(history.positions(), &limits, self.settings.clone())?;
        (search.request.pondering, search.progress, search.book) = (true, None, None);
        Ok(Thinking::start(search.for_handle(Priority::Low)))
    }

    /// Frees its tables and tree, so that it searches as a new opponent would.
    pub fn forget(&mut self) {
        self.slot = EngineSlot::empty();
    }

    /// Its level, seed and other choices.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes them between searches, keeping what its tables hold.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }

    fn check_background(&self) -> Result<(), SearchError> {
        let has_rayon = cfg!(all(feature = "parallel", not(target_family = "wasm")));
        if has_rayon || self.executor.is_some() { Ok(()) } else { Err(SearchError::NoThreads) }
    }

    fn prepare_hint(
        &mut self,
        history: &History<G>,
        limits: &Limits,
    ) -> Result<Search<G>, SearchError> {
        let plain =
            Settings { level: None, root_noise: None, temperature: 0.0, ..self.settings.clone() };
        let mut search = self.prepare(history.positions(), limits, plain)?;
        (search.request.varies, search.book) = (false, None);
        Ok(search)
    }

    /// Checks the call, starts its time and ends the last search. The current position is last.
    fn prepare(
        &mut self,
        positions: &[G],
        limits: &Limits,
        mut settings: Settings,
    ) -> Result<Search<G>, SearchError> {
        let (game, before) = positions.split_last().ok_or(SearchError::GameOver)?;
        game.to_move().ok_or(SearchError::GameOver)?;
        settings.check()?;
        if settings.algorithm == Some(Algorithm::Mcts) && limits.depth.is_some() {
            return Err(SearchError::DepthWithMcts);
        }
        let mut limits = limits.clone();
        if !limits.are_given() && settings.level.is_none() {
            limits = limits.time(DEFAULT_TIME);
        }
        limits.clock = limits.clock.map(|clock| clock.following(self.last_clock));
        let cancel = Cancel::new();
        let control = Control::start(&limits, self.evaluator.0.turns_left(game))?
            .for_opponent(Priority::High, None);
        self.last_clock = limits.clock.or(self.last_clock);
        if let Some(last) = self.last_search.replace(cancel.clone()) {
            last.cancel();
        }
        let forgotten = before.len().saturating_sub(REMEMBERED_PLIES);
        let earlier: Arc<[u64]> =
            before[forgotten..].iter().filter_map(G::repetition_key).collect();
        let count = if settings.level.is_some() { 1 } else { settings.threads };
        let varies = settings.level.is_none() && limits.top.is_none();
        let seed = seed_for(game, &earlier, forgotten, settings.seed.unwrap_or_else(fresh_seed));
        settings.level = settings.strength().map(|it| it.level_for(mix(seed, LEVEL_DRAW)));
        let request = Request {
            seed,
            earlier,
            control,
            depth: limits.depth,
            top: limits.top,
            only_move: None,
            threads: Threads::for_caller(count, self.executor.clone()),
            settings,
            pondering: false,
            varies,
        };
        Ok(Search {
            evaluator: self.evaluator.clone(),
            slot: Arc::clone(&self.slot),
            book: self.book.clone(),
            game: game.clone(),
            request,
            progress: self.progress.clone(),
            cancel,
        })
    }
}

/// A seed for this position alone, and another each time that play comes back to it.
fn seed_for<G: Game>(game: &G, earlier: &[u64], forgotten: usize, seed: u64) -> u64 {
    let position = game.key().unwrap_or_else(|| hash_of(&game.legal_moves()));
    let key = game.repetition_key();
    let returns = earlier.iter().filter(|&&earlier| Some(earlier) == key).count();
    mix(mix(seed, position), (returns + forgotten) as u64)
}

/// In an arena it takes each game's seed in place of its own, and plays within its own limits.
/// A clock among them is its time for each game.
impl<G: Game> Player<G> for Opponent<G> {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        (self.settings.seed, self.last_clock) = (Some(seed), None);
        // Under a clock no game repeats anyway, and a fresh table would cost its page faults.
        if !self.limits.is_timed() {
            self.forget();
        }
        Ok(())
    }

    fn play(&mut self, history: &History<G>) -> Result<Choice<G::Move>, PlayerError> {
        Ok(self.think(history, &self.limits.clone())?.into())
    }

    fn clock(&self) -> Option<(Duration, Duration)> {
        self.limits.clock.map(|clock| (clock.remaining, clock.increment))
    }

    fn play_on_clock(
        &mut self,
        history: &History<G>,
        remaining: Duration,
    ) -> Result<Choice<G::Move>, PlayerError> {
        let increment = self.limits.clock.map_or(Duration::ZERO, |clock| clock.increment);
        let limits = self.limits.clone().clock(remaining.min(Limits::MAX_TIME), increment);
        Ok(self.think(history, &limits)?.into())
    }
}

impl<G: Game> fmt::Debug for Opponent<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opponent").field("settings", &self.settings).finish_non_exhaustive()
    }
}
