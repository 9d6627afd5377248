//! Self-play that the caller drives, for training a network.

mod actor;
mod sample;
mod slot;

pub use actor::Actor;
pub use sample::{Episode, Sample};

use crate::error::SearchError;
use crate::search::mcts::RootSearch;
use boardgames_core::{Game, MAX_SEATS};
use slot::Slot;

const MAX_GAMES: usize = 100_000;
const MAX_ITERATIONS: u32 = 1_000_000;
const MAX_PLIES: usize = 100_000;
const MAX_RANDOM_PLIES: usize = 1000;
const MAX_CONSIDERED: usize = 4096;
/// Enough for a whole game of Reversi, and a small tree.
const LEAST_MEMORY_A_GAME: usize = 32 << 10;
const DEFAULT_MEMORY: usize = u32::MAX as usize;
/// Enough for about 700 plies of Focus.
const DEFAULT_MEMORY_A_GAME: usize = 1 << 20;

/// The settings for many games of MCTS self-play, whose leaves you assess in batches.
///
/// The [`Actor`] never calls your model. It hands out a [`Batch`](crate::Batch) and takes it back
/// when you like, so the model can be on another thread, device or machine. Games start again by
/// themselves. Each depends only on the settings, its number and the answers: not on the batches.
///
/// ```
/// use boardgames_ai::{Reversi, SelfPlay, Symmetry};
///
/// let settings = SelfPlay::new(Reversi::new()).games(8).episodes(8).iterations(16).gumbel(8);
/// let (mut actor, mut samples) = (settings.seed(1).start()?, Vec::new());
/// while let Some(mut batch) = actor.next_batch(8) {
///     let count = batch.games().len();
///     let mut planes = vec![0f32; count * 3 * 64];
///     batch.write_planes(&mut planes)?;
///     // Run your model on `planes` here.
///     batch.set_logits(&vec![0.0; count * 65])?;
///     batch.set_values(&vec![0.5; count])?;
///     for sample in actor.submit(batch)?.iter().flat_map(|episode| &episode.samples) {
///         samples.extend(Symmetry::ALL.map(|symmetry| sample.transformed(symmetry)));
///     }
/// }
/// assert!(samples.len() > 8 * 8 * 50);
/// # Ok::<(), boardgames_ai::SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
#[doc(alias("AlphaZero", "reinforcement learning"))]
pub struct SelfPlay<G> {
    start: G,
    games: usize,
    episodes: u64,
    seed: u64,
    iterations: u32,
    exploration: f32,
    noise: (f32, f32),
    temperature: (f32, usize),
    considered: Option<usize>,
    gumbel_scale: f32,
    random_plies: usize,
    max_plies: usize,
    memory: Option<usize>,
}

impl<G: Game> SelfPlay<G> {
    /// Endless self-play from `start`: 256 games at a time, by PUCT at 200 iterations, with seed 0.
    pub fn new(start: G) -> SelfPlay<G> {
        SelfPlay {
            start,
            games: 256,
            episodes: u64::MAX,
            seed: 0,
            iterations: 200,
            exploration: 1.0,
            noise: (0.3, 0.25),
            temperature: (1.0, 30),
            considered: None,
            gumbel_scale: 1.0,
            random_plies: 0,
            max_plies: MAX_PLIES,
            memory: None,
        }
    }

    /// Plays this many games at a time, up to 100,000. No batch has more leaves.
    pub fn games(self, games: usize) -> SelfPlay<G> {
        SelfPlay { games, ..self }
    }

    /// Plays this many games in all, each to its end. Stopping at a moment would favour short ones.
    pub fn episodes(self, episodes: u64) -> SelfPlay<G> {
        SelfPlay { episodes, ..self }
    }

    /// Sets the seed from which every game's follows.
    pub fn seed(self, seed: u64) -> SelfPlay<G> {
        SelfPlay { seed, ..self }
    }

    /// Sets the visits below the root for each move, up to a million. Each move has a new tree.
    /// A forced move takes none, and a proof ends a search early.
    #[doc(alias = "simulations")]
    pub fn iterations(self, iterations: u32) -> SelfPlay<G> {
        SelfPlay { iterations, ..self }
    }

    /// Sets PUCT's weight of exploring against values from 0 to 1, by default 1.
    #[doc(alias = "c_puct")]
    pub fn exploration(self, exploration: f32) -> SelfPlay<G> {
        SelfPlay { exploration, ..self }
    }

    /// Mixes Dirichlet noise into the root's priors, by default with `alpha` 0.3 and `weight` 0.25.
    pub fn root_noise(self, alpha: f32, weight: f32) -> SelfPlay<G> {
        SelfPlay { noise: (alpha, weight), ..self }
    }

    /// Draws each of a game's first `plies` moves in proportion to its visits to the power of 1
    /// over `temperature`, and then plays the most visited. The default is 1 for 30 plies.
    pub fn temperature(self, temperature: f32, plies: usize) -> SelfPlay<G> {
        SelfPlay { temperature: (temperature, plies), ..self }
    }

    /// Uses Gumbel's search at the root, among up to `considered` moves: 16 is usual. It improves
    /// the policy with far fewer iterations than PUCT, which it still uses below the root.
    ///
    /// It varies the games by itself, and ignores the root noise and the temperature.
    #[doc(alias = "sequential halving")]
    pub fn gumbel(self, considered: usize) -> SelfPlay<G> {
        SelfPlay { considered: Some(considered), ..self }
    }

    /// Sets how far Gumbel's search trusts values over priors, by default 1. A move's logit gains
    /// its chance of winning, times `scale`, times 50 more than the most visits of any move.
    #[doc(alias = "c_scale")]
    pub fn gumbel_scale(self, scale: f32) -> SelfPlay<G> {
        SelfPlay { gumbel_scale: scale, ..self }
    }

    /// Opens every game with up to 1,000 random moves, which give no samples.
    pub fn random_plies(self, random_plies: usize) -> SelfPlay<G> {
        SelfPlay { random_plies, ..self }
    }

    /// Cuts a game off after this many samples. The default is the most, 100,000.
    pub fn max_plies(self, max_plies: usize) -> SelfPlay<G> {
        SelfPlay { max_plies, ..self }
    }

    /// Caps the trees and the unfinished games' samples together. The default is 4 GiB, or 1 MiB
    /// for each game if that is more. Only what is needed is taken.
    ///
    /// Each game under way has an equal share, of at least 32 KiB. A tree stops growing when the
    /// share is full. A game is cut off when its samples fill three quarters of it, or leave no
    /// room for the next position's moves.
    pub fn memory(self, bytes: usize) -> SelfPlay<G> {
        SelfPlay { memory: Some(bytes), ..self }
    }

    /// Sets the games up, each waiting for the answer to its first leaf.
    ///
    /// # Errors
    ///
    /// [`SearchError::OutOfRange`] if a setting is past its limit, [`SearchError::GameOver`] if the
    /// start is a finished game, [`SearchError::BrokenGame`] and [`SearchError::OutOfMemory`].
    pub fn start(&self) -> Result<Actor<G>, SearchError> {
        SearchError::check_range("the number of seats", self.start.seats(), 2..=MAX_SEATS)?;
        SearchError::check_range("the number of games", self.games, 1..=MAX_GAMES)?;
        SearchError::check_range("the number of episodes", self.episodes, 1..=u64::MAX)?;
        SearchError::check_range("the iterations", self.iterations, 1..=MAX_ITERATIONS)?;
        SearchError::check_range("the exploration", self.exploration, 0.0..=1000.0)?;
        SearchError::check_range("the noise's alpha", self.noise.0, 0.001..=1000.0)?;
        SearchError::check_range("the noise's weight", self.noise.1, 0.0..=1.0)?;
        SearchError::check_range("the temperature", self.temperature.0, 0.0..=1000.0)?;
        let considered = self.considered.unwrap_or(1);
        SearchError::check_range("the moves considered", considered, 1..=MAX_CONSIDERED)?;
        SearchError::check_range("the Gumbel scale", self.gumbel_scale, 0.0..=1000.0)?;
        SearchError::check_range("the random plies", self.random_plies, 0..=MAX_RANDOM_PLIES)?;
        SearchError::check_range("the most plies", self.max_plies, 1..=MAX_PLIES)?;
        let least = LEAST_MEMORY_A_GAME.max(Slot::least_bytes(&self.start));
        let range = self.slots().saturating_mul(least)..=usize::MAX;
        SearchError::check_range("the memory for these games", self.whole_memory(), range)?;
        self.start.to_move().ok_or(SearchError::GameOver)?;
        Actor::new(self.clone())
    }

    fn root_search(&self) -> RootSearch {
        match self.considered {
            Some(considered) => RootSearch::Gumbel(considered, self.gumbel_scale),
            None => RootSearch::Puct(Some(self.noise).filter(|&(_, weight)| weight > 0.0)),
        }
    }

    /// How many games are under way at the start.
    fn slots(&self) -> usize {
        self.episodes.min(self.games as u64) as usize
    }

    fn whole_memory(&self) -> usize {
        let default = DEFAULT_MEMORY.max(self.slots().saturating_mul(DEFAULT_MEMORY_A_GAME));
        self.memory.unwrap_or(default)
    }

    fn memory_a_game(&self) -> usize {
        self.whole_memory() / self.slots()
    }
}
