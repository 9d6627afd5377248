//! Positions with exactly one winning move.

mod focus;
mod reversi;

use crate::error::SearchError;
use boardgames_core::{Focus, Game, History, Reversi};

/// A position in which exactly one move wins, by proof.
///
/// Within a release, the same seed and difficulty give the same puzzle.
///
/// | Difficulty | Reversi | Focus |
/// | --- | --- | --- |
/// | 1 | 4 empty squares | A win on the spot |
/// | 2 | 8 | A win in two moves |
/// | 3 | 12 | A win in three |
///
/// ```
/// use boardgames_ai::{Game, coach::Puzzle};
///
/// let puzzle = Puzzle::reversi(7, 2)?;
/// println!("{}\nThe answer is {}.", puzzle.position(), puzzle.answer());
/// assert!(puzzle.position().is_legal(puzzle.line()[0]));
/// # Ok::<(), boardgames_ai::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias("problem", "exercise"))]
pub struct Puzzle<G: Game>(
    /// From the position to the end of the game. It has a move.
    History<G>,
);

impl<G: Game> Puzzle<G> {
    /// Where the seat to move must find the win.
    pub fn position(&self) -> &G {
        self.0.start()
    }

    /// The one move that wins.
    pub fn answer(&self) -> G::Move {
        self.line()[0]
    }

    /// The answer, and then play to the end of the game against the best defence.
    pub fn line(&self) -> &[G::Move] {
        self.0.moves()
    }

    fn assemble(position: G, line: &[G::Move]) -> Result<Puzzle<G>, SearchError> {
        let mut history = History::new(position);
        line.iter().try_for_each(|&m| history.play(m)).map_err(SearchError::Illegal)?;
        Ok(Puzzle(history))
    }
}

impl Puzzle<Reversi> {
    /// An endgame with three moves or more, of which all but one draw or lose.
    ///
    /// # Errors
    ///
    /// If `difficulty` is not from 1 to 3, or the system refuses a megabyte.
    pub fn reversi(seed: u64, difficulty: u8) -> Result<Puzzle<Reversi>, SearchError> {
        reversi::find(seed, checked(difficulty)?)
    }
}

impl Puzzle<Focus> {
    /// A short game for two, in which every move but one lets the other seat win at once.
    ///
    /// # Errors
    ///
    /// If `difficulty` is not from 1 to 3.
    pub fn focus(seed: u64, difficulty: u8) -> Result<Puzzle<Focus>, SearchError> {
        focus::find(seed, checked(difficulty)?)
    }
}

fn checked(difficulty: u8) -> Result<usize, SearchError> {
    SearchError::check_range("the difficulty", difficulty, 1..=3).map(usize::from)
}
