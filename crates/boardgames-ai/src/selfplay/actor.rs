//! Handing out the games' leaves in batches, and taking the answers back.

use super::SelfPlay;
use super::sample::Episode;
use super::slot::{NO_MOVE, Slot};
use crate::control::lock;
use crate::error::SearchError;
use crate::evaluator::{Algorithm, Batch, Ticket, Tuning};
use crate::hash::mix;
use crate::search::mcts::Stepper;
use crate::search::memory::{HEADROOM, check_available};
use boardgames_core::Game;
use std::collections::{BTreeSet, VecDeque};
use std::fmt;
use std::sync::{Arc, Mutex};

/// How many answered batches are kept for their allocations.
const SPARE_BATCHES: usize = 4;
/// More than an answer adds to its game, for each move of its leaf.
const BYTES_A_MOVE: usize = 128;

/// The games of a [`SelfPlay`] under way. Each waits for the answer to one leaf.
///
/// It starts no thread. To use more cores, run one on each, with seeds of their own.
#[must_use = "games are played only as their leaves are answered"]
pub struct Actor<G: Game> {
    settings: SelfPlay<G>,
    tuning: Tuning,
    stepper: Stepper<G>,
    /// `None` once a slot has played its last episode.
    slots: Vec<Option<Slot<G>>>,
    /// The slots whose leaves are in no batch, in the order in which they will be.
    ready: VecDeque<u32>,
    /// The slots whose batches were dropped.
    lost: Arc<Mutex<Vec<u32>>>,
    /// The slots whose games have no move and are not over. Each fails its next batch, so that the
    /// error costs no other game its episode.
    broken: BTreeSet<u32>,
    spares: Vec<Batch<G>>,
    batches: u64,
    /// What the games may still add before the system is asked again whether it has the memory.
    assured_bytes: usize,
}

impl<G: Game> Actor<G> {
    pub(super) fn new(settings: SelfPlay<G>) -> Result<Actor<G>, SearchError> {
        let games = settings.slots();
        check_available(HEADROOM + games * size_of::<Slot<G>>())?;
        let mut slots = Vec::with_capacity(games);
        for number in 0..games as u64 {
            slots.push(Some(Slot::new(&settings, number)?));
        }
        let (algorithm, exploration) = (Algorithm::Mcts, settings.exploration);
        let tuning = Tuning { algorithm, priors: true, exploration, ..Tuning::default() };
        let (seats, search) = (settings.start.seats(), settings.root_search());
        Ok(Actor {
            stepper: Stepper::new(&tuning, seats, search, settings.iterations),
            settings,
            tuning,
            slots,
            ready: (0..games as u32).collect(),
            lost: Arc::default(),
            broken: BTreeSet::new(),
            spares: Vec::new(),
            batches: 0,
            assured_bytes: 0,
        })
    }

    /// Hands out up to `most` leaves, one from each game that has none away.
    ///
    /// So to fill a second batch while the first is away, have twice as many games as `most`.
    /// The leaves of a batch that is dropped are handed out again.
    ///
    /// It gives `None` if every leaf is away, if all the [episodes](SelfPlay::episodes) have
    /// ended, or if `most` is 0.
    pub fn next_batch(&mut self, most: usize) -> Option<Batch<G>> {
        self.ready.extend(lock(&self.lost).drain(..));
        let count = Some(most.min(self.ready.len())).filter(|&count| count > 0)?;
        let mut batch = self.spares.pop().unwrap_or_else(|| Batch::new(&self.tuning));
        let lost = Arc::clone(&self.lost);
        let ticket = Ticket { games: self.ready.drain(..count).collect(), lost };
        for slot in ticket.games.iter().filter_map(|&game| self.slots[game as usize].as_ref()) {
            batch.push(slot.search.leaf());
        }
        self.batches += 1;
        (batch.ticket, batch.seed) = (Some(ticket), mix(!self.settings.seed, self.batches));
        Some(batch)
    }

    /// Takes a batch back with its answers, and gives the games that have ended by them.
    /// Batches may come back in any order.
    ///
    /// # Errors
    ///
    /// [`SearchError::Evaluator`] if a value or a prior is out of range,
    /// [`SearchError::ForeignBatch`] if the batch is another actor's,
    /// [`SearchError::OutOfMemory`], and [`SearchError::BrokenGame`] if a game of your own has no
    /// move and is not over. No answer is then used, and the leaves are handed out again. A broken
    /// game is given up, and the next takes its place.
    pub fn submit(&mut self, mut batch: Batch<G>) -> Result<Vec<Episode<G>>, SearchError> {
        let ticket = batch.ticket.take().filter(|ticket| Arc::ptr_eq(&ticket.lost, &self.lost));
        let mut ticket = ticket.ok_or(SearchError::ForeignBatch)?;
        batch.check()?;
        self.check_memory(&batch)?;
        self.check_games(&mut ticket)?;
        let mut ended = Vec::new();
        for (index, &game) in ticket.games.iter().enumerate() {
            match self.answer(game, (&batch, index)) {
                Ok(None) => {}
                Ok(Some(episode)) => {
                    ended.push(episode);
                    self.restart(game);
                }
                Err(_) => _ = self.broken.insert(game),
            }
            self.ready.extend(self.slots[game as usize].is_some().then_some(game));
        }
        ticket.games.clear();
        if self.spares.len() < SPARE_BATCHES {
            batch.clear();
            self.spares.push(batch);
        }
        Ok(ended)
    }

    /// Takes a slot on to its next leaf, which may be in its next move, unless its game ends.
    #[inline(always)]
    fn answer(
        &mut self,
        game: u32,
        answer: (&Batch<G>, usize),
    ) -> Result<Option<Episode<G>>, SearchError> {
        let Actor { settings, stepper, slots, .. } = self;
        let Some(slot) = &mut slots[game as usize] else { return Ok(None) };
        let room = settings.memory_a_game().saturating_sub(slot.record_bytes());
        let has_leaf = settings.start.accelerate(
            #[inline(always)]
            || stepper.answer(&mut slot.search, answer, room, &mut slot.rng),
        );
        if has_leaf { Ok(None) } else { slot.play(settings, stepper) }
    }

    /// Starts a slot's next episode, or empties it after its last.
    fn restart(&mut self, game: u32) {
        let place = &mut self.slots[game as usize];
        let Some(slot) = place else { return };
        slot.number += self.settings.games as u64;
        let is_wanted = slot.number < self.settings.episodes;
        match is_wanted.then(|| Slot::new(&self.settings, slot.number)).transpose() {
            Ok(next) => *place = next,
            Err(_) => _ = self.broken.insert(game),
        }
    }

    /// Refuses a batch that has broken games, and gives those up.
    fn check_games(&mut self, ticket: &mut Ticket) -> Result<(), SearchError> {
        let found: Vec<_> =
            ticket.games.iter().copied().filter(|it| self.broken.remove(it)).collect();
        if found.is_empty() {
            return Ok(());
        }
        found.into_iter().for_each(|game| self.restart(game));
        ticket.games.retain(|&game| self.slots[game as usize].is_some());
        Err(NO_MOVE)
    }

    /// A tree's blocks are too small to fail cleanly, so the system is asked ahead.
    fn check_memory(&mut self, batch: &Batch<G>) -> Result<(), SearchError> {
        let bytes = BYTES_A_MOVE * batch.move_count();
        if bytes > self.assured_bytes {
            check_available(4 * HEADROOM + bytes)?;
            self.assured_bytes = 3 * HEADROOM + bytes;
        }
        self.assured_bytes -= bytes;
        Ok(())
    }
}

impl<G: Game> fmt::Debug for Actor<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, ready) = (self.slots.len(), self.ready.len());
        f.debug_struct("Actor")
            .field("games", &games)
            .field("ready", &ready)
            .finish_non_exhaustive()
    }
}
