//! The endgame solver.
//!
//! A search to the end has a null window: is the score above `alpha`? Alphas are odd and scores
//! even, so there is no tie. `root` finds the score by MTD(f), and calls `far`, which calls `near`
//! and then `last` as the board fills.

mod bounds;
mod children;
mod far;
mod last;
mod last_four;
mod line;
mod look_ahead;
mod near;
mod order;
mod player;
mod root;
mod solution;
mod speculation;
mod split;
mod stability;
mod table;
mod worker;
mod ybwc;

pub use player::SelfPlaySearcher;
pub use solution::{Goal, Solution};

use super::{Move, Reversi, Weights, board::Board, midgame::Midgame, params::Params};
use crate::control::{Control, HelperThreads, Limits, Threads, usable_threads};
use crate::error::{EvalError, SearchError};
use crate::evaluator::{Evaluator, Handover, Proof, SolveTask, Tunable};
use crate::search::alphabeta::{LookAheads, TranspositionTable};
use crate::search::settings::Settings;
use boardgames_core::internals::dispatch;
use bounds::Bounds;
use root::{EVERY_SCORE, RootQuery};
use split::Splits;
use std::{fmt, sync::Arc, sync::atomic::AtomicUsize};
use table::{EARLY_BYTES, MEDIUM_BYTES, SolverTable};
use worker::{Shared, Worker};

/// With fewer empty squares, a solve is over before a helper wakes.
const FEWEST_EMPTIES_FOR_HELPERS: u32 = 15;
/// The look-aheads' table, where they cannot use alpha-beta's. A larger one saves no nodes.
const LOOK_AHEAD_BYTES: usize = 1 << 18;

/// Finds the result of a Reversi position under best play.
///
/// Twenty empty squares take some hundredths of a second, and each one more takes two or three
/// times as long. The score never depends on the kernel, the threads or earlier solves. Keep a
/// solver for a game's later positions, since its table makes them quick.
///
/// ```
/// use boardgames_ai::{Reversi, reversi::Solver};
///
/// let game: Reversi =
///     "OOOOOOOXXOXOOOX-XXOXOOXXXXXXXXXXXXOOOXXXXXOXXXXXXXOXOX--XXXXXX-- O".parse()?;
/// let solution = Solver::new().solve(&game)?;
/// assert_eq!((solution.best_move(), solution.score()), (Some("g8".parse()?), 12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
#[doc(alias("endgame", "MTD(f)", "perfect play"))]
pub struct Solver {
    goal: Goal,
    threads: Threads,
    memory: usize,
    pub(super) midgame: Midgame,
    /// Made by the first solve.
    tables: Option<Tables>,
}

struct Tables {
    shared: SolverTable,
    bounds: Bounds,
    look_aheads: Arc<TranspositionTable>,
}

impl Tables {
    fn new(bytes: usize) -> Result<Tables, SearchError> {
        let look_aheads = Arc::new(TranspositionTable::new(LOOK_AHEAD_BYTES)?);
        Ok(Tables { shared: SolverTable::new(bytes)?, bounds: Bounds::new(), look_aheads })
    }
}

/// Where a solve counts its nodes and finds its helpers, and alpha-beta's table if it may use that.
type Resources<'a> = (&'a Control, &'a Threads, Option<Arc<TranspositionTable>>);

impl Solver {
    /// The size of the table unless [`memory`](Solver::memory) sets another.
    pub const DEFAULT_MEMORY: usize = 64 << 20;

    /// A solver for exact scores, on the caller's thread alone.
    pub fn new() -> Solver {
        Solver::assemble(Midgame::new(Weights::if_embedded(), Params::TUNED))
    }

    pub(super) fn assemble(midgame: Midgame) -> Solver {
        Solver {
            goal: Goal::Exact,
            threads: Threads::ONE,
            memory: Solver::DEFAULT_MEMORY,
            midgame,
            tables: None,
        }
    }

    /// Sets what to prove.
    pub fn goal(self, goal: Goal) -> Solver {
        Solver { goal, ..self }
    }

    /// Solves on `count` threads, from 1 to 1,024: the caller's, and helpers from the rayon pool
    /// that it is in, or the global one. Without the `parallel` feature there are no helpers.
    pub fn threads(self, count: usize) -> Solver {
        Solver { threads: Threads { count, executor: None }, ..self }
    }

    /// Caps the table at `bytes`, from 64 KiB to 1 TiB. Memory is committed as it is used, or
    /// up to 64 MiB of it sooner with helpers. A solve takes 260 KB more, and 280 KB for each
    /// thread.
    pub fn memory(self, bytes: usize) -> Solver {
        Solver { memory: bytes, tables: None, ..self }
    }

    /// Orders moves with these weights. They change the time that a proof takes, not its score.
    pub fn weights(self, weights: Weights) -> Solver {
        Solver { midgame: Midgame::new(Some(weights), self.midgame.params), tables: None, ..self }
    }

    /// Forgets earlier solves, and frees the table.
    pub fn forget(&mut self) {
        self.tables = None;
    }

    /// Solves `game`, however long that takes.
    ///
    /// # Errors
    ///
    /// If the threads or the memory are out of range, or the system refuses that memory.
    pub fn solve(&mut self, game: &Reversi) -> Result<Solution, SearchError> {
        self.solve_within(game, &Limits::new())
    }

    /// Solves `game`, or gives the best guess so far when a limit is reached.
    ///
    /// There is no default time, and a depth limit has no effect.
    ///
    /// ```
    /// use boardgames_ai::{Limits, Reversi, reversi::Solver};
    ///
    /// let guess = Solver::new().solve_within(&Reversi::new(), &Limits::new().nodes(10_000))?;
    /// assert!(guess.best_move().is_some() && !guess.is_proven());
    /// # Ok::<(), boardgames_ai::SearchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`solve`](Solver::solve), and if a limit is out of range.
    pub fn solve_within(
        &mut self,
        game: &Reversi,
        limits: &Limits,
    ) -> Result<Solution, SearchError> {
        Settings::check_memory(self.memory)?;
        let window = if self.goal == Goal::Exact { EVERY_SCORE } else { (-2, 2) };
        let request = RootQuery { window, top: limits.top.unwrap_or(1) };
        let (control, threads) = (Control::start(limits, 1)?, self.threads.clone());
        let mut solution = self.run(game, request, true, (&control, &threads, None))?;
        if self.goal == Goal::WinLossDraw {
            solution.score = solution.score.signum();
            solution.moves.iter_mut().for_each(|(_, score)| *score = score.signum());
        }
        Ok(solution)
    }

    /// The answer to [`Evaluator::handover`](crate::Evaluator::handover), for an evaluator of
    /// your own that calls [`take_over`](Solver::take_over).
    pub fn handover(&self, game: &Reversi) -> Option<Handover> {
        let empties = Board::from(game).empties();
        let after_depth = match self.midgame.weights {
            // By then alpha-beta has spent a fair part of what the first selective pass takes.
            Some(_) => {
                let Params { handover_depth, handover_slope, .. } = self.midgame.params;
                let tenths = handover_depth + handover_slope * (empties as i32 - 20);
                (tenths.max(0) as u32 / 10).min(empties.saturating_sub(4))
            }
            // With no selective passes, the solver is of use only if it can finish.
            None => empties.saturating_sub(7),
        };
        Some(Handover::new(empties, after_depth.max(1)))
    }

    /// The answer to [`Evaluator::solve`](crate::Evaluator::solve), for an evaluator whose
    /// scores count `disc` to a disc. The task's threads and memory replace this solver's.
    ///
    /// # Errors
    ///
    /// If the system refuses the table's memory.
    pub fn take_over(
        &mut self,
        game: &Reversi,
        task: &mut SolveTask<Move>,
        disc: i32,
    ) -> Result<Option<Proof<Move>>, EvalError> {
        self.take_over_with(game, task, disc, None)
    }

    /// The look-aheads share `table`, which must hold the scores of this solver's own weights.
    pub(super) fn take_over_with(
        &mut self,
        game: &Reversi,
        task: &mut SolveTask<Move>,
        disc: i32,
        table: Option<Arc<TranspositionTable>>,
    ) -> Result<Option<Proof<Move>>, EvalError> {
        if self.memory != task.memory {
            (self.memory, self.tables) = (task.memory, None);
        }
        // Margins are even, so the window widens to even numbers of discs.
        let pair = 2 * i64::from(disc.max(1));
        let lower = i64::from(task.window.0).div_euclid(pair).clamp(-32, 31);
        let upper = (i64::from(task.window.1) + pair - 1).div_euclid(pair).clamp(lower + 1, 32);
        let request = RootQuery { window: (2 * lower as i32, 2 * upper as i32), top: 1 };
        let found = self.run(game, request, false, (&task.control, &task.threads, table));
        let found = found.map_err(EvalError::new)?;
        let Some(best) = found.best_move().filter(|_| found.reached_end) else { return Ok(None) };
        let score = found.score.saturating_mul(disc);
        if !found.proven {
            task.suggest(best, score);
        }
        Ok(found.proven.then(|| Proof::new(best, score)))
    }

    /// Answers `request`, and counts the nodes in `control`.
    fn run(
        &mut self,
        game: &Reversi,
        request: RootQuery,
        with_lines: bool,
        (control, threads, alphabeta_table): Resources,
    ) -> Result<Solution, SearchError> {
        threads.check()?;
        let tables = match &mut self.tables {
            Some(tables) => tables,
            none => none.insert(Tables::new(self.memory)?),
        };
        let (board, kernel, midgame) = (Board::from(game), game.kernel(), &mut self.midgame);
        tables.shared.begin(board, control);
        tables.look_aheads.grow_older();
        let has_helpers = threads.count > 1 && board.empties() >= FEWEST_EMPTIES_FOR_HELPERS;
        let own_control = control.part(u64::MAX);
        let table = alphabeta_table.unwrap_or_else(|| Arc::clone(&tables.look_aheads));
        let shared = Arc::new(Shared {
            root: *game,
            table: tables.shared.clone(),
            look_aheads: LookAheads::new(game, midgame.tuning(game), &own_control, table),
            weights: midgame.weights.clone(),
            params: midgame.params,
            control: own_control,
            splits: has_helpers.then(|| Splits::new(usable_threads(threads.count))),
        });
        let (helpers, next_page) = (Arc::clone(&shared), AtomicUsize::new(0));
        if has_helpers {
            // This thread needs the first pages before a helper could have cleared them.
            shared.table.touch_huge_pages(MEDIUM_BYTES, &shared.control, &next_page);
        }
        let help = move |thread| {
            // There is no split to take until the root has its first guess.
            helpers.table.touch_huge_pages(EARLY_BYTES, &helpers.control, &next_page);
            let own =
                (&mut Bounds::new(), &mut Midgame::new(helpers.weights.clone(), helpers.params));
            dispatch!(kernel, |isa| Worker::new(isa, &helpers, own, thread)
                .help(Worker::search_child))
        };
        let helper_threads =
            has_helpers.then(|| HelperThreads::start(threads, &shared.control, help));
        let solution = dispatch!(kernel, |isa| {
            let mut worker = Worker::new(isa, &shared, (&mut tables.bounds, midgame), 0);
            let mut solution = worker.solve(board, request);
            for &(m, score) in solution.moves.iter().filter(|_| with_lines) {
                solution.lines.push(match solution.proven {
                    true => worker.whole_line(board, m, score, request.window),
                    false => vec![m],
                });
            }
            solution
        });
        shared.control.stop();
        shared.splits.iter().for_each(Splits::wake_all);
        drop(helper_threads);
        let nodes = shared.control.nodes();
        control.spend(nodes);
        tables.shared.warm(nodes);
        Ok(Solution { nodes, elapsed: control.elapsed(), ..solution })
    }
}

/// A clone has the same settings, and an empty table of its own.
impl Clone for Solver {
    fn clone(&self) -> Solver {
        Solver {
            threads: self.threads.clone(),
            midgame: self.midgame.clone(),
            tables: None,
            ..*self
        }
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("goal", &self.goal)
            .field("threads", &self.threads)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}
