//! Many games that are stepped as one.

mod buffers;
mod episode;
mod error;
mod part;

pub use buffers::EnvBuffers;
pub use error::EnvError;

use crate::{Encode, MAX_SEATS, PlaneValue};
use alloc::vec::Vec;
use episode::{Episode, Random, Settings};
use error::{check_range, check_size};
use part::Part;

/// Many games that are stepped as one: a vectorised environment for reinforcement learning.
///
/// A step takes a [move index](Encode::move_index) for each game, and writes into your
/// [buffers](EnvBuffers). A game that ends starts again in the same step: its rewards and its
/// flag are then the old game's, and its planes, mask and seat the new one's.
///
/// A step allocates nothing. What happens in a game depends only on the settings, the game's
/// number and its moves, so a list of moves replays it. Each setting starts all the games afresh.
///
/// ```
/// use boardgames_core::{EnvBuffers, Reversi, VecEnv};
///
/// const GAMES: usize = 256;
/// let mut env = VecEnv::new(Reversi::new(), GAMES)?.seed(7);
/// let (mut planes, mut masks) = (vec![0f32; GAMES * 3 * 64], vec![false; GAMES * 65]);
/// let (mut moves, mut rewards) = ([0; GAMES], [0.0; GAMES * 2]);
/// env.observe(EnvBuffers::new().planes(&mut planes).masks(&mut masks))?;
///
/// let mut black_wins = 0;
/// for _ in 0..70 {
///     env.random_moves(&mut moves)?; // Your policy goes here.
///     let out = EnvBuffers::new().planes(&mut planes).masks(&mut masks).rewards(&mut rewards);
///     env.step(&moves, out)?;
///     black_wins += rewards.chunks(2).filter(|rewards| rewards[0] == 1.0).count();
/// }
/// assert!((90..150).contains(&black_wins));
/// # Ok::<(), boardgames_core::EnvError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
#[doc(alias("environment", "gym", "batch"))]
pub struct VecEnv<G> {
    settings: Settings<G>,
    games: Vec<G>,
    episodes: Vec<Episode>,
    finals: Vec<Option<G>>,
    /// For [`random_moves`](Self::random_moves), which must not disturb the openings.
    movers: Vec<Random>,
    #[cfg(feature = "parallel")]
    parallel: bool,
}

impl<G: Encode> VecEnv<G> {
    /// The most games.
    pub const MAX_GAMES: usize = 1_000_000;
    /// The most plies in a game, and the default limit.
    pub const MAX_PLIES: usize = 100_000;
    /// The most random plies in an opening.
    const MAX_RANDOM_PLIES: usize = 1000;

    /// This many games from `start`, with seed 0, on the calling thread.
    ///
    /// # Errors
    ///
    /// [`EnvError::OutOfRange`] unless `games` is from 1 to [`MAX_GAMES`](Self::MAX_GAMES) and
    /// there are two to four seats, [`EnvError::GameOver`] if `start` is a finished game, and
    /// [`EnvError::OutOfMemory`].
    pub fn new(start: G, games: usize) -> Result<VecEnv<G>, EnvError> {
        check_range("the number of games", games, (1, Self::MAX_GAMES))?;
        check_range("the number of seats", start.seats(), (2, MAX_SEATS))?;
        start.to_move().ok_or(EnvError::GameOver)?;
        // A game that only appends its planes gets its buffer now, and not in the first step.
        start.write_planes(&mut filled(start.plane_shape().values(), 0u8)?);
        let env = VecEnv {
            games: filled(games, start.clone())?,
            episodes: filled(games, Episode::new(0, 0))?,
            finals: filled(games, None)?,
            movers: filled(games, Random::new(0, 0))?,
            settings: Settings { start, seed: 0, max_plies: Self::MAX_PLIES, random_plies: 0 },
            #[cfg(feature = "parallel")]
            parallel: false,
        };
        Ok(env.restarted())
    }

    /// Sets the seed of the random openings and of [`random_moves`](Self::random_moves).
    #[doc(alias = "reset")]
    pub fn seed(mut self, seed: u64) -> VecEnv<G> {
        self.settings.seed = seed;
        self.restarted()
    }

    /// Cuts a game off after this many steps. It is then [truncated](EnvBuffers::truncated).
    ///
    /// # Errors
    ///
    /// [`EnvError::OutOfRange`] unless `plies` is from 1 to [`MAX_PLIES`](Self::MAX_PLIES).
    pub fn max_plies(mut self, plies: usize) -> Result<VecEnv<G>, EnvError> {
        self.settings.max_plies = check_range("the most plies", plies, (1, Self::MAX_PLIES))?;
        Ok(self.restarted())
    }

    /// Opens every game with this many random moves, or fewer if the next would end it.
    ///
    /// # Errors
    ///
    /// [`EnvError::OutOfRange`] if `plies` is over 1,000.
    pub fn random_plies(mut self, plies: usize) -> Result<VecEnv<G>, EnvError> {
        let range = (0, Self::MAX_RANDOM_PLIES);
        self.settings.random_plies = check_range("the random plies", plies, range)?;
        Ok(self.restarted())
    }

    /// Whether to step on rayon: in the pool that the call is made from, or else the global one.
    /// It changes no result, and pays from a few thousand games.
    ///
    /// Rayon's queue for work from outside a pool takes a block of memory every 63 steps. Steps
    /// that are made inside `ThreadPool::install` need no queue, and allocate nothing.
    #[cfg(feature = "parallel")]
    pub fn parallel(self, parallel: bool) -> VecEnv<G> {
        VecEnv { parallel, ..self }.restarted()
    }

    /// The position of each game. None is finished.
    pub fn games(&self) -> &[G] {
        &self.games
    }

    /// The position in which this game last ended or was cut off, if it has.
    ///
    /// It has the margin of a win, and is what to bootstrap a value from after a truncation.
    pub fn final_position(&self, game: usize) -> Option<&G> {
        self.finals.get(game)?.as_ref()
    }

    /// Writes the buffers with no move made, as before the first step.
    /// Rewards and flags are cleared.
    ///
    /// # Errors
    ///
    /// [`EnvError::BufferSize`] if a buffer has the wrong length.
    pub fn observe<T: PlaneValue>(&mut self, out: EnvBuffers<'_, T>) -> Result<(), EnvError> {
        self.run(&[], out)
    }

    /// Plays one move in each game, and writes the buffers.
    ///
    /// # Errors
    ///
    /// [`EnvError::BufferSize`] if `moves` or a buffer has the wrong length, and
    /// [`EnvError::IllegalMove`] for the first index that is not legal. No game then moves.
    pub fn step<T: PlaneValue>(
        &mut self,
        moves: &[usize],
        out: EnvBuffers<'_, T>,
    ) -> Result<(), EnvError> {
        check_size("moves", moves, self.games.len(), 1)?;
        for (game, (position, &index)) in self.games.iter().zip(moves).enumerate() {
            if !position.move_at(index).is_some_and(|m| position.is_legal(m)) {
                return Err(EnvError::IllegalMove { game, index });
            }
        }
        self.run(moves, out)
    }

    /// Writes the index of a uniformly random legal move for each game.
    ///
    /// # Errors
    ///
    /// [`EnvError::BufferSize`] unless `moves` has one place for each game.
    pub fn random_moves(&mut self, moves: &mut [usize]) -> Result<(), EnvError> {
        check_size("moves", moves, self.games.len(), 1)?;
        self.settings.start.accelerate(
            #[inline(always)]
            || {
                for ((game, random), index) in self.games.iter().zip(&mut self.movers).zip(moves) {
                    *index = random.legal_index(game);
                }
            },
        );
        Ok(())
    }

    fn run<T: PlaneValue>(
        &mut self,
        moves: &[usize],
        out: EnvBuffers<'_, T>,
    ) -> Result<(), EnvError> {
        out.check(self.games.len(), &self.settings.start)?;
        let VecEnv { settings, games, episodes, finals, .. } = self;
        let part = Part { settings, games, episodes, finals, moves, out };
        #[cfg(feature = "parallel")]
        if self.parallel {
            part.run_in_parallel();
            return Ok(());
        }
        part.run();
        Ok(())
    }

    fn restarted(mut self) -> VecEnv<G> {
        for (number, (game, episode)) in self.games.iter_mut().zip(&mut self.episodes).enumerate() {
            *episode = Episode::new(self.settings.seed, number);
            *game = episode.restart(&self.settings);
            self.movers[number] = Random::new(self.settings.seed, Self::MAX_GAMES + number);
        }
        self.finals.fill(None);
        self
    }
}

fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>, EnvError> {
    let (mut values, bytes) = (Vec::new(), len.saturating_mul(size_of::<T>()));
    values.try_reserve_exact(len).map_err(|_| EnvError::OutOfMemory { bytes })?;
    values.resize(len, value);
    Ok(values)
}
