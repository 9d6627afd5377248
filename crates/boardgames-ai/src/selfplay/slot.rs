//! One game of self-play under way.

use super::SelfPlay;
use super::sample::{Episode, Sample};
use crate::error::SearchError;
use crate::evaluator::values_of;
use crate::hash::mix;
use crate::search::mcts::{Stepper, Stepwise};
use crate::search::memory::ALLOCATION_OVERHEAD;
use boardgames_core::Game;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{SeedableRng, seq::IndexedRandom};

pub(super) const NO_MOVE: SearchError = SearchError::BrokenGame("an unfinished game has no move");

pub(super) struct Slot<G: Game> {
    pub(super) search: Stepwise<G>,
    pub(super) rng: Xoshiro256PlusPlus,
    pub(super) number: u64,
    samples: Vec<Sample<G>>,
    policy_bytes: usize,
}

impl<G: Game> Slot<G> {
    /// Game `number` after its opening, which stops short of a move that would end
    /// it or cut it off.
    pub(super) fn new(settings: &SelfPlay<G>, number: u64) -> Result<Slot<G>, SearchError> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(mix(mix(0, settings.seed), number));
        let mut game = settings.start.clone();
        for _ in 0..settings.random_plies {
            let mut next = game.clone();
            next.play_unchecked(*game.legal_moves().choose(&mut rng).ok_or(NO_MOVE)?);
            if next.outcome().is_some() || Slot::least_bytes(&next) > settings.memory_a_game() {
                break;
            }
            game = next;
        }
        let search = Stepwise::new(&game).ok_or(NO_MOVE)?;
        Ok(Slot { search, rng, number, samples: Vec::new(), policy_bytes: 0 })
    }

    /// What it takes to search `game` at all.
    pub(super) fn least_bytes(game: &G) -> usize {
        size_of::<Self>() + Stepwise::root_bytes(game)
    }

    /// What it holds apart from its search.
    pub(super) fn record_bytes(&self) -> usize {
        size_of::<Self>() + self.samples.capacity() * size_of::<Sample<G>>() + self.policy_bytes
    }

    /// Plays the move of a search that is over. It gives the game if that has ended.
    #[inline(never)]
    pub(super) fn play(
        &mut self,
        settings: &SelfPlay<G>,
        stepper: &mut Stepper<G>,
    ) -> Result<Option<Episode<G>>, SearchError> {
        let (temperature, plies) = settings.temperature;
        let temperature = if self.samples.len() < plies { temperature } else { 0.0 };
        let decision = self.search.decide(settings.root_search(), temperature, &mut self.rng);
        let (mut game, estimate) = (self.search.root().clone(), decision.values);
        let old_bytes = self.record_bytes();
        self.policy_bytes += size_of_val(&*decision.policy) + ALLOCATION_OVERHEAD;
        let sample = Sample::new(game.clone(), decision);
        game.play_unchecked(sample.played());
        if self.samples.len() == self.samples.capacity() {
            // Doubling could take the game far past its share of the memory.
            self.samples.reserve_exact(self.samples.len() / 8 + 8);
        }
        self.samples.push(sample);
        stepper.make_room(self.record_bytes() - old_bytes);

        let outcome = game.outcome();
        let share = settings.memory_a_game();
        let has_room = self.record_bytes() + Stepwise::root_bytes(&game).max(share / 4) <= share;
        if outcome.is_none() && self.samples.len() < settings.max_plies && has_room {
            let next = Stepwise::new(&game).ok_or(NO_MOVE)?;
            stepper.discard(std::mem::replace(&mut self.search, next));
            return Ok(None);
        }
        let result = outcome.map_or(estimate, |outcome| values_of(outcome, game.seats()));
        let mut samples = std::mem::take(&mut self.samples);
        samples.iter_mut().for_each(|sample| sample.set_result(result));
        Ok(Some(Episode { number: self.number, outcome, samples }))
    }
}
