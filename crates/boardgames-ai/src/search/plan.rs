//! One search, with every setting resolved: what both searchers are handed.

use crate::control::{Control, Threads};
use crate::evaluator::{Algorithm, Effort, Tuning};
use crate::hash::mix;
use crate::search::report::Report;
use crate::search::settings::Settings;
use boardgames_core::{Game, Seat, internals::after};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::sync::Arc;

/// Equally likely sizes of a level's errors in one position, in quarters of its deviation.
/// Their root mean square is the whole of it.
const ERROR_SCALES: [i64; 12] = [1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 8];

/// The streams of random numbers. An MCTS thread's stream is its number.
const ERRORS: u64 = u64::MAX;
pub(crate) const TEMPERATURE: u64 = u64::MAX - 1;
pub(crate) const ROOT_VISIT: usize = usize::MAX - 2;
pub(crate) const ROOT_NOISE: u64 = u64::MAX - 3;

pub(crate) type Progress<M> = Arc<dyn Fn(&Report<M>) + Send + Sync>;

/// What a caller asks for, apart from all that has the game's types.
#[derive(Clone)]
pub(crate) struct Request {
    /// The repetition keys of the positions before this one.
    pub(crate) earlier: Arc<[u64]>,
    pub(crate) control: Control,
    pub(crate) depth: Option<u32>,
    pub(crate) top: Option<usize>,
    /// The one move that MCTS is to search, by its place among the legal moves.
    pub(crate) only_move: Option<usize>,
    pub(crate) settings: Settings,
    pub(crate) threads: Threads,
    /// Differs from position to position.
    pub(crate) seed: u64,
    /// Whether this is thinking on another seat's time.
    pub(crate) pondering: bool,
    /// Whether it may play a move short of the best, by [`Tuning::variety`].
    pub(crate) varies: bool,
}

pub(crate) struct Plan<G: Game> {
    pub(crate) game: G,
    /// The legal moves, in an order drawn from the seed. There is at least one.
    pub(crate) moves: Vec<G::Move>,
    pub(crate) mover: Seat,
    /// The seat that the search plays for: the mover, unless it is pondering.
    pub(crate) root_seat: Seat,
    pub(crate) algorithm: Algorithm,
    pub(crate) tuning: Tuning,
    /// A level's budget. With one, the result must not depend on earlier searches.
    pub(crate) effort: Option<Effort>,
    pub(crate) request: Request,
    pub(crate) progress: Option<Progress<G::Move>>,
}

impl<G: Game> Plan<G> {
    /// A search on one thread, with the default settings and no history.
    pub(crate) fn plain(
        game: G,
        algorithm: Algorithm,
        tuning: Tuning,
        control: Control,
    ) -> Plan<G> {
        let request = Request {
            earlier: Arc::default(),
            control,
            depth: None,
            top: None,
            only_move: None,
            settings: Settings::default(),
            threads: Threads::ONE,
            seed: 0,
            pondering: false,
            varies: false,
        };
        let (mover, moves) = (game.to_move().unwrap_or(Seat::FIRST), game.legal_moves().to_vec());
        let (root_seat, effort, progress) = (mover, None, None);
        Plan { game, moves, mover, root_seat, algorithm, tuning, effort, request, progress }
    }

    /// Random numbers of their own for each `purpose`.
    pub(crate) fn rng(&self, purpose: u64) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(mix(self.request.seed, purpose))
    }

    /// A level's error for each root move in turn: zeros with no level.
    pub(crate) fn misjudgements(&self) -> impl Iterator<Item = i32> + use<G> {
        let deviation = self.effort.map_or(0, |effort| effort.misjudgement);
        let deviation = i64::from(deviation.clamp(0, crate::evaluator::MAX_SCORE / 8));
        let mut rng = self.rng(ERRORS);
        // Some positions are read well and a few badly, as people read them.
        let scale = ERROR_SCALES[rng.random_range(0..ERROR_SCALES.len() as u32) as usize];
        // Three even draws from -1 to 1 add up to a bell of deviation 1 with no long tail.
        std::iter::repeat_with(move || {
            let bell: i64 = (0..3).map(|_| rng.random_range(-4096..=4096i64)).sum();
            (bell * deviation * scale / (4096 * 4)) as i32
        })
    }

    /// The moves that lead back to a position which the game has been through, and how many times.
    pub(crate) fn repeating_moves(&self) -> Vec<(G::Move, u32)> {
        let repeats = |&m: &G::Move| {
            let key = after(&self.game, m).repetition_key()?;
            let times = self.request.earlier.iter().filter(|&&earlier| earlier == key).count();
            (times > 0).then_some((m, times as u32))
        };
        let is_wanted = self.request.settings.selective && !self.request.earlier.is_empty();
        self.moves.iter().filter(|_| is_wanted).filter_map(repeats).collect()
    }

    /// Tells the caller's callback, if there is one.
    pub(crate) fn announce(&self, report: impl FnOnce() -> Report<G::Move>) {
        if let Some(progress) = &self.progress {
            progress(&report());
        }
    }
}
