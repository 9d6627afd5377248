//! Who can take a seat in a match.

use crate::search::report::Report;
use boardgames_core::{Game, History};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::time::Duration;

/// Why a player could not move. It loses that game, and the match goes on.
pub type PlayerError = Box<dyn std::error::Error + Send + Sync>;

/// Anything that can take a seat in an [`Arena`](crate::Arena).
///
/// ```
/// use boardgames_ai::{Choice, Game, History, Player, PlayerError};
///
/// struct FirstMove;
///
/// impl<G: Game> Player<G> for FirstMove {
///     fn play(&mut self, history: &History<G>) -> Result<Choice<G::Move>, PlayerError> {
///         Ok(Choice::new(history.current().legal_moves()[0]))
///     }
/// }
/// ```
pub trait Player<G: Game> {
    /// Gets ready for a game, with a seed of its own for it. This is not timed.
    ///
    /// # Errors
    ///
    /// Any error forfeits the game.
    fn new_game(&mut self, _seed: u64) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Picks a move for the seat to move. It is never asked in a finished game.
    ///
    /// # Errors
    ///
    /// Any error forfeits the game.
    fn play(&mut self, history: &History<G>) -> Result<Choice<G::Move>, PlayerError>;

    /// Its time for a whole game and the increment after each move, if it plays on a clock.
    ///
    /// The arena runs such a clock for each of the player's seats. Running out loses.
    #[doc(alias = "time control")]
    fn clock(&self) -> Option<(Duration, Duration)> {
        None
    }

    /// [`play`](Player::play), for a player with this much left on its [`clock`](Player::clock).
    ///
    /// # Errors
    ///
    /// Any error forfeits the game.
    fn play_on_clock(
        &mut self,
        history: &History<G>,
        _remaining: Duration,
    ) -> Result<Choice<G::Move>, PlayerError> {
        self.play(history)
    }
}

impl<G: Game, P: Player<G> + ?Sized> Player<G> for Box<P> {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        (**self).new_game(seed)
    }

    fn play(&mut self, history: &History<G>) -> Result<Choice<G::Move>, PlayerError> {
        (**self).play(history)
    }

    fn clock(&self) -> Option<(Duration, Duration)> {
        (**self).clock()
    }

    fn play_on_clock(
        &mut self,
        history: &History<G>,
        remaining: Duration,
    ) -> Result<Choice<G::Move>, PlayerError> {
        (**self).play_on_clock(history, remaining)
    }
}

/// A player's move, with the search behind it if there was one.
#[derive(Clone, Debug)]
pub struct Choice<M> {
    pub(super) m: M,
    pub(super) report: Option<Report<M>>,
}

impl<M: Copy> Choice<M> {
    /// A move with no report.
    pub fn new(m: M) -> Choice<M> {
        Choice { m, report: None }
    }

    /// The move.
    pub fn get(&self) -> M {
        self.m
    }

    /// The search's scores and visits.
    pub fn report(&self) -> Option<&Report<M>> {
        self.report.as_ref()
    }
}

impl<M: Copy> From<Report<M>> for Choice<M> {
    fn from(report: Report<M>) -> Choice<M> {
        Choice { m: report.best_move(), report: Some(report) }
    }
}

/// Plays each legal move with the same chance.
#[derive(Clone, Debug)]
pub struct RandomPlayer(Xoshiro256PlusPlus);

impl RandomPlayer {
    /// A player whose moves follow from `seed`, until an arena gives it another.
    pub fn new(seed: u64) -> RandomPlayer {
        RandomPlayer(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A random legal move, or `None` in a finished game.
    pub fn choose<G: Game>(&mut self, game: &G) -> Option<G::Move> {
        let moves = game.legal_moves();
        (!moves.is_empty()).then(|| moves[self.0.random_range(0..moves.len() as u32) as usize])
    }
}

impl<G: Game> Player<G> for RandomPlayer {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        *self = RandomPlayer::new(seed);
        Ok(())
    }

    fn play(&mut self, history: &History<G>) -> Result<Choice<G::Move>, PlayerError> {
        Ok(Choice::new(self.choose(history.current()).ok_or("there is no legal move")?))
    }
}
