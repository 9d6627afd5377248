//! The endgame solver.
//!
//! Every search in it is a test: is the score above `bar`? Bars are odd and scores even, so
//! there is no tie. `root` closes in on the score with such tests, and `far`, `near` and `last`
//! answer them as the board fills.

mod far;
mod handover;
mod last;
mod lookahead;
mod near;
mod player;
mod root;
mod solution;
mod split;
mod stability;
mod table;
mod worker;

pub(super) use near::{freedom, square_merit};
pub use player::Player;
pub use solution::{Goal, Solution};

use super::{Move, Reversi, Weights, board::Board};
use crate::control::{Control, Crew, Limits, Threads};
use crate::error::SearchError;
use crate::opponent::Settings;
use boardgames_core::internals::{Isa, dispatch};
use std::{fmt, sync::Arc};
use table::{PROVEN, Table};
use worker::{Memory, Team, Worker};

/// With fewer empty squares, a solve is over before a helper wakes.
const FEWEST_EMPTIES_FOR_HELPERS: u32 = 15;

/// Even scores between which the exact one is wanted. A result at either end is a bound.
type Window = (i32, i32);
const EVERY_SCORE: Window = (-64, 64);

#[derive(Clone, Copy)]
struct Request {
    window: Window,
    /// How many of the best moves to score.
    top: usize,
}

/// Finds the result of a Reversi position under best play.
///
/// Twenty empty squares take some hundredths of a second, and each one more about doubles
/// that. The score never depends on the kernel, the threads or earlier solves. Keep a solver
/// for a game's later positions, since its table makes them quick.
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
pub struct Solver {
    goal: Goal,
    threads: Threads,
    memory: usize,
    weights: Option<Weights>,
    /// Made by the first solve.
    tables: Option<(Table, Memory)>,
}

impl Solver {
    /// The size of the table unless [`memory`](Solver::memory) sets another.
    pub const DEFAULT_MEMORY: usize = 64 << 20;

    /// A solver for exact scores, on the caller's thread alone.
    pub fn new() -> Solver {
        Solver::from_option(Weights::if_embedded())
    }

    pub(super) fn from_option(weights: Option<Weights>) -> Solver {
        Solver {
            goal: Goal::Exact,
            threads: Threads::ONE,
            memory: Solver::DEFAULT_MEMORY,
            weights,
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

    /// Caps the table at `bytes`, from 64 KiB to 1 TiB. Memory is committed only as it is used, and
    /// each thread takes 1 MB more.
    pub fn memory(self, bytes: usize) -> Solver {
        Solver { memory: bytes, tables: None, ..self }
    }

    /// Orders moves with these weights. They change the time that a proof takes, not its score.
    pub fn weights(self, weights: Weights) -> Solver {
        Solver { weights: Some(weights), tables: None, ..self }
    }

    /// Forgets earlier solves, and frees the table.
    pub fn forget(&mut self) {
        self.tables = None;
    }

    /// Solves `game`, however long that takes.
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
    pub fn solve_within(
        &mut self,
        game: &Reversi,
        limits: &Limits,
    ) -> Result<Solution, SearchError> {
        Settings::check_memory(self.memory)?;
        let window = if self.goal == Goal::Exact { EVERY_SCORE } else { (-2, 2) };
        let request = Request { window, top: limits.top.unwrap_or(1) };
        let mut solution =
            self.run(game, request, &Control::start(limits, 1)?, &self.threads.clone())?;
        if self.goal == Goal::WinLossDraw {
            solution.score = solution.score.signum();
            solution.moves.iter_mut().for_each(|(_, score)| *score = score.signum());
        }
        Ok(solution)
    }

    /// Answers `request`, and counts the nodes in `control`.
    fn run(
        &mut self,
        game: &Reversi,
        request: Request,
        control: &Control,
        threads: &Threads,
    ) -> Result<Solution, SearchError> {
        threads.check()?;
        let (table, memory) = match &mut self.tables {
            Some(tables) => tables,
            none => none.insert((Table::new(self.memory)?, Memory::new())),
        };
        let (board, kernel) = (Board::from(game), game.kernel());
        table.begin(board, control);
        let shared = threads.count > 1 && board.empties() >= FEWEST_EMPTIES_FOR_HELPERS;
        let team = Arc::new(Team {
            table: table.clone(),
            weights: self.weights.clone(),
            control: control.part(u64::MAX, None),
            splits: shared.then(Default::default),
        });
        let helpers = Arc::clone(&team);
        let help =
            move |_| dispatch!(kernel, |isa| Worker::new(isa, &helpers, &mut Memory::new()).help());
        let crew = shared.then(|| Crew::start(threads, &team.control, help));
        let solution =
            dispatch!(kernel, |isa| Worker::new(isa, &team, memory).solve(board, request));
        drop(crew);
        let nodes = team.control.nodes();
        control.spend(nodes);
        Ok(Solution { nodes, elapsed: control.elapsed(), ..solution })
    }
}

impl<I: Isa> Worker<'_, I> {
    fn solve(&mut self, board: Board, Request { window, top }: Request) -> Solution {
        let mut solution = Solution {
            score: board.margin(),
            proven: true,
            reached_end: true,
            moves: Vec::new(),
            line: Vec::new(),
            nodes: 0,
            elapsed: Default::default(),
        };
        let mut moves = board.moves(self.isa);
        if moves == 0 && board.passed().moves(self.isa) != 0 {
            self.nodes += 1;
            solution =
                self.solve(board.passed(), Request { window: (-window.1, -window.0), top: 1 });
            solution.score = -solution.score;
            solution.moves = vec![(Move::PASS, solution.score)];
            solution.line.insert(0, Move::PASS);
        }
        while moves != 0 && solution.moves.len() < top && solution.proven {
            let root::Finding { best, confidence } = self.solve_among(board, moves, window);
            moves ^= 1 << best.square;
            solution.proven = confidence == Some(PROVEN);
            solution.reached_end = confidence.is_some();
            let mut score = best.score;
            match solution.moves.last() {
                Some(&(_, previous)) => score = score.min(previous),
                None => (solution.score, solution.line) = (score, vec![to_move(best.square)]),
            }
            if solution.moves.is_empty() && solution.proven && window == EVERY_SCORE {
                let rest = self.proven_line(board.play(self.isa, best.square), -score);
                solution.line.extend(rest.into_iter().map(to_move));
            }
            solution.moves.push((to_move(best.square), score));
        }
        solution
    }
}

fn to_move(square: u32) -> Move {
    Move::from_index(square as usize).unwrap_or(Move::PASS)
}

/// A clone has the same settings, and an empty table of its own.
impl Clone for Solver {
    fn clone(&self) -> Solver {
        Solver {
            threads: self.threads.clone(),
            weights: self.weights.clone(),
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
